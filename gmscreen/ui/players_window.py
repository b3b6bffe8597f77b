"""The players' screen. It is handed the public view and one picture, and can reach nothing else."""

import math
import re

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from gmscreen.game.public import Exhibit, Fighter, View
from gmscreen.game.text import Span, chip, joined, spans
from gmscreen.game.views import Health
from gmscreen.ui.controls.sketch import Sketch
from gmscreen.ui.look import Font, Look
from gmscreen.ui.panels import initiative_row

_ROW = 3.0
_MOST_ROWS = 24
_FEWEST_LINES = 7
_BESIDE_PARTY, _BESIDE_FOE = 10.5, 7.0
_NAME_FONTS = (("tile", 1), ("number", 1), ("name", 2), ("strong", 2), ("small-strong", 3))
"""From the largest down, each with as many lines as a row holds of it."""


class PlayersWindow(QWidget):
    closed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.view: View | None = None
        """Nothing, while the screen is blanked."""
        self.picture = QPixmap()
        self._look = Look()
        self.setAccessibleName(name)
        self.setWindowTitle(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_view(self, view: View | None, picture: QPixmap) -> None:
        if view != self.view or picture.cacheKey() != self.picture.cacheKey():
            self.view, self.picture = view, picture
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._look["window"] if self.view else Qt.GlobalColor.black)
            if self.view:
                self._paint(painter, self.view)

    def _paint(self, painter: QPainter, view: View) -> None:
        order = _in_sight(view.order)
        share = 1.0 if not view.showing else 0.5 if order and view.round else 0.0
        columns = 2 if len(order) > 12 and share == 1 else 1
        lines = max(_FEWEST_LINES, math.ceil(len(order) / columns))
        # Text is as large as the rows allow, so that it can be read from across the room.
        em = max(6, int(min(self.height() / (lines * (_ROW + 0.2) + 4.5), self.width() * (share or 1) / columns / 25)))
        self._look.resize(em)
        look, sketch = self._look, Sketch(self._look, self.width())
        title = look.font("title")
        sketch.text(
            em,
            2 * em,
            title.fitted(f"Round {view.round}" if view.round else view.campaign, self.width() - 2 * em),
            title,
            look["accent"],
        )
        width = (self.width() * share - em) / columns - em
        longest = max((look.font("tile").width(fighter.name) for fighter in order), default=0)
        for index, fighter in enumerate(order if share else ()):
            place = QRectF(
                em + index // lines * (width + em), (4 + index % lines * (_ROW + 0.2)) * em, width, _ROW * em
            )
            self._fighter(sketch, place, fighter, longest)
        stage = QRectF(self.width() * share + em, 4 * em, self.width() * (1 - share) - 2 * em, self.height() - 5 * em)
        if view.showing and self.picture.isNull():
            self._exhibit(sketch, stage, view.showing)
        sketch.paint(painter)
        if view.showing and not self.picture.isNull():
            fitted = QRectF(
                stage.topLeft(), self.picture.size().toSizeF().scaled(stage.size(), Qt.AspectRatioMode.KeepAspectRatio)
            )
            fitted.moveCenter(stage.center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(fitted.toRect(), self.picture)

    def _fighter(self, sketch: Sketch, place: QRectF, fighter: Fighter, longest: float) -> None:
        look, em, middle = self._look, self._look.em, place.center().y()
        sketch.box(place, look["acting" if fighter.acting else "panel"], 0.3 * em)
        stripe = "empty" if fighter.down else "accent_fill" if fighter.acting else "party" if fighter.party else "foes"
        sketch.box(QRectF(place.x(), place.y(), 0.35 * em, place.height()), look[stripe], 0.1 * em)
        small, body = look.font("small-strong"), look.font("body")
        left = place.x() + 0.8 * em
        turn = "NOW" if fighter.acting else "NEXT" if fighter.next else ""
        sketch.text(left, middle, turn, small, look["accent" if fighter.acting else "dim"])
        left += small.width("NEXT") + 0.5 * em
        # The names take what they need, but for what health can't do without.
        beside = _BESIDE_PARTY if fighter.party else _BESIDE_FOE
        split = min(max(place.center().x(), left + longest + em), place.right() - beside * em)
        font, lines = name_lines(look, fighter.name, split - left - em / 2)
        step = min(font.height, place.height() / len(lines))
        for index, line in enumerate(lines):
            y = middle + (index - (len(lines) - 1) / 2) * step
            sketch.text(left, y, line, font, look["dim" if fighter.down else "text"])
            if fighter.down:
                sketch.line(QPointF(left, y), QPointF(left + font.width(line), y), look["dim"], em / 10)
        room = place.right() - split - em / 2
        condition = " · ".join(filter(None, ("Ally" if fighter.ally else "", fighter.condition)))
        if fighter.most is None:
            y = place.y() + 0.8 * em if fighter.statuses else middle
            sketch.text(split, y, body.fitted(condition, room), body, look["dim" if fighter.down else "text"])
        else:
            health = Health(fighter.left, fighter.most, fighter.condition)
            initiative_row.draw_health(
                sketch, QRectF(split, place.y() + 0.35 * em, min(room, 11 * em), 0.9 * em), health, fighter.down
            )
        chips = [
            chip(f"{each.name} {each.left or ''}".strip(), "good" if each.good else "bad") for each in fighter.statuses
        ]
        if fighter.most is not None or chips:
            words = Span(f"{condition}  " if fighter.most is not None else "", "dim")
            sketch.flow(
                split, place.y() + (1.3 if chips else 1.55) * em, room, spans(words, joined(chips, " ")), True, 1
            )

    def _exhibit(self, sketch: Sketch, stage: QRectF, shown: Exhibit) -> None:
        look, em, top = self._look, self._look.em, stage.y() + self._look.em
        sketch.box(stage, look["panel"], 0.4 * em)
        left, room = stage.x() + em, stage.width() - 2 * em
        if shown.title:
            font = look.font("title" if look.font("title").width(shown.title) < room else "name")
            sketch.text(left, top + em, font.fitted(shown.title, room), font, look["text"])
            top += 3 * em
        across = max(1, int(room / (3.6 * em)))
        for index, face in enumerate(shown.faces):
            die = QRectF(left + index % across * 3.6 * em, top + index // across * 3.6 * em, 3.2 * em, 3.2 * em)
            sketch.box(die, look["button"], 0.5 * em)
            sketch.centred(die, face, look.font("tile"), look["text"])
        top += math.ceil(len(shown.faces) / across) * 3.6 * em
        small = len(shown.text) * 0.55 * em / room * 1.5 * em + shown.text.count("\n") * em > stage.bottom() - top
        rows = int((stage.bottom() - top) / sketch.line_height((), small))
        sketch.flow(left, top, room, spans(shown.text), small, max(2, rows))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.closed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.isWindow():
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isWindow() and event.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            event.ignore()


def name_lines(look: Look, name: str, room: float) -> tuple[Font, list[str]]:
    """A name in the largest type that shows it whole, over several lines if need be."""
    for size, most in _NAME_FONTS:
        font = look.font(size)
        if len(lines := _wrapped(font, name, room)) <= most and " ".join(lines) == name:
            return font, lines
    return font, [*lines[: most - 1], font.shortened(" ".join(lines[most - 1 :]), room)] if len(lines) > most else lines


def _wrapped(font: Font, name: str, room: float) -> list[str]:
    """A number stays with the word before it, and a word is broken only if no line would hold it."""
    lines: list[str] = []
    for word in re.split(r" (?!\d+$)", name):
        if lines and font.width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if lines[-1] and font.width(lines[-1] + letter) > room:
                lines.append("")
            lines[-1] += letter
    return lines


def _in_sight(order: tuple[Fighter, ...]) -> tuple[Fighter, ...]:
    """Of a long order, the stretch around the turn."""
    acting = next((index for index, fighter in enumerate(order) if fighter.acting), 0)
    first = max(0, min(acting - 2, len(order) - _MOST_ROWS))
    return order[first : first + _MOST_ROWS]
