"""Tiles, charts and the wheel, each painted into a rectangle."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gmscreen.game.views import Chart, Tile, Wheel
from gmscreen.ui.controls.painting import CENTRE, RIGHT, box, words
from gmscreen.ui.look import Look

WHEEL_CAPTION = "Each beats the next"
_NODE = 2.2


def tile(painter: QPainter, look: Look, rect: QRectF, shown: Tile, lit: bool = False) -> None:
    em = look.em
    box(painter, rect, look["button" if lit else "well"], 0.45 * em)
    font = look.font("tile" if look.font("tile").width(shown.value) < rect.width() - 0.4 * em else "strong")
    value = QRectF(rect.x(), rect.y() + 0.15 * em, rect.width(), 1.9 * em)
    words(painter, value, shown.value, font, look["accent" if shown.action else "text"], CENTRE)
    words(painter, value.translated(0, 1.55 * em), shown.label, look.font("small"), look["dim"], CENTRE)
    if shown.action:
        half, y = min(font.width(shown.value), rect.width()) / 2, round(rect.y() + 1.85 * em) + 0.5
        painter.setPen(QPen(look["accent"], 1, Qt.PenStyle.DotLine))
        painter.drawLine(QPointF(rect.center().x() - half, y), QPointF(rect.center().x() + half, y))


def wheel_height(look: Look, room: float) -> float:
    node = _NODE * look.em
    return 2 * (max(2.6 * node, min(7.2 * look.em, room / 2 - node)) + node)


def wheel(painter: QPainter, look: Look, rect: QRectF, shown: Wheel) -> None:
    em, node, small = look.em, _NODE * look.em, look.font("small")
    turns = (2 * math.pi * index / len(shown.names) for index in range(len(shown.names)))
    places = [rect.center() + QPointF(math.sin(turn), -math.cos(turn)) * (rect.height() / 2 - node) for turn in turns]
    for name, here, beaten in zip(shown.names, places, [*places[1:], places[0]], strict=True):
        disc = QRectF(here.x() - node, here.y() - node, 2 * node, 2 * node)
        box(painter, disc, look["button"], node)
        words(painter, disc, name, small, look["text"], CENTRE)
        angle = math.atan2(beaten.y() - here.y(), beaten.x() - here.x())
        along = QPointF(math.cos(angle), math.sin(angle))
        tip, across = beaten - along * (node + 2), QPointF(-along.y(), along.x()) * 0.3 * em
        painter.setPen(QPen(look["accent"], 2))
        for start in (here + along * (node + 1), tip - along * 0.5 * em + across, tip - along * 0.5 * em - across):
            painter.drawLine(start, tip)
    words(painter, rect, WHEEL_CAPTION, small, look["dim"], CENTRE)


def chart(painter: QPainter, look: Look, rect: QRectF, shown: Chart) -> None:
    em, font = look.em, look.font("small")
    step = min(4.5 * em, rect.width() / len(shown.bars))
    tallest, floor = max(chance for _, chance in shown.bars) or 1, rect.bottom() - 1.6 * em
    every = math.ceil((max(font.width(label) for label, _ in shown.bars) + 0.4 * em) / step)
    for index, (label, chance) in enumerate(shown.bars):
        x, height = rect.x() + index * step, max(1, 4 * em * chance / tallest)
        box(painter, QRectF(x + 1, floor - height, max(1, step - 2), height), look["accent_fill"], 2)
        beneath = QRectF(x + step / 2 - rect.width(), floor, 2 * rect.width(), 1.6 * em)
        if index % every == 0:
            words(painter, beneath, label, font, look["dim"], CENTRE)
        if font.width(f"{tallest:.0%}") < step + 2 and chance >= 0.005:
            words(painter, beneath.translated(0, -height - 1.4 * em), f"{chance:.0%}", font, look["text"], CENTRE)


def small_chart(painter: QPainter, look: Look, rect: QRectF, shown: Chart) -> None:
    em, font = look.em, look.font("small")
    first, last = (font.fitted(shown.bars[end][0], 4.5 * em) for end in (0, -1))
    step = min(1.1 * em, (rect.width() - font.width(first) - font.width(last) - em) / len(shown.bars))
    tallest, floor = max(chance for _, chance in shown.bars) or 1, rect.bottom() - 0.2 * em
    left = rect.right() - font.width(last) - 0.3 * em - step * len(shown.bars)
    words(painter, QRectF(0, floor - em, left - 0.3 * em, em), first, font, look["dim"], RIGHT)
    words(painter, QRectF(0, floor - em, rect.right(), em), last, font, look["dim"], RIGHT)
    for index, (_, chance) in enumerate(shown.bars):
        height = max(1, 1.6 * em * chance / tallest)
        box(painter, QRectF(left + index * step, floor - height, max(1, step - 1.5), height), look["accent_fill"], 1)
