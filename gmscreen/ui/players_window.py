"""The players' screen. It is handed the public view and the pictures that it names, and can reach nothing else."""

import math
import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from gmscreen.game.public import Fighter, View
from gmscreen.game.text import chip
from gmscreen.game.views import Health
from gmscreen.ui.controls import painting
from gmscreen.ui.look import Font, Look
from gmscreen.ui.panels import initiative_row
from gmscreen.ui.showing.reading import Pictures
from gmscreen.ui.showing.stage import Stage

_ROW = 3.3
_FEWEST_LINES = 6
_FACE, _FACE_OVER_BADGE = 2.6, 2.0
_BESIDE_PARTY, _BESIDE_FOE = 14.5, 6.5
_LEAST_WIDTH = 28
_ONE_LINE = 36
_BESIDE_STAGE = 0.56
"""The share of the width that the order keeps while something is shown in a fight."""
_NAME_FONTS = (("number", 1), ("name", 2), ("strong", 2), ("small-strong", 3))
"""From the largest down, each with as many lines as a row holds of it."""


class PlayersWindow(QWidget):
    closed = Signal()
    changed = Signal()
    """It looks different, whether or not it is open."""

    def __init__(self, name: str, face: Callable[[Look, Fighter, int, float], QPixmap], pictures: Pictures) -> None:
        super().__init__()
        self._face = face
        self.view: View | None = None
        """Nothing, while the screen is blanked."""
        self._look = Look()
        self._share, self._columns, self._lines = 1.0, 1, _FEWEST_LINES
        self.stage = Stage(self._look, pictures)
        self.stage.moved.connect(self.changed)
        self.changed.connect(self.update)
        self.setAccessibleName(name)
        self.setWindowTitle(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_view(self, view: View | None) -> None:
        if view != self.view:
            self.view = view
            self.setAccessibleDescription(_spoken(view) if view else "Blank")
            self._lay_out()
            self.changed.emit()

    def resizeEvent(self, event: QEvent) -> None:
        self._lay_out()
        self.changed.emit()

    def _lay_out(self) -> None:
        if not (view := self.view):
            return
        count = len(view.order)
        self._share = share = 1.0 if not view.showing else _BESIDE_STAGE if count and view.round else 0.0
        self._columns = 2 if count > 10 and share == 1 else 1
        self._lines = max(_FEWEST_LINES, math.ceil(count / self._columns) if share else 0)
        # Text is as large as the rows allow, so that it can be read from across the room.
        across = self.width() * (share or 1) / self._columns
        em = max(6, int(min(self.height() / (self._lines * (_ROW + 0.2) + 4.2), across / (_LEAST_WIDTH + 2))))
        self._look.resize(em)
        self.stage.put_up(view.showing)
        edge = 0 if self.stage.is_picture_alone else em
        place = QRectF(self.rect()).adjusted(self.width() * share or edge, edge, -edge, -edge)
        self.stage.lay_out(place, self.size())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_with(painter)

    def paint_with(self, painter: QPainter) -> None:
        """The preview is painted by this too, and so can't differ."""
        painter.fillRect(self.rect(), self._look["window"] if self.view else Qt.GlobalColor.black)
        if self.view and self._share:
            self._order(painter, self.view)
        if self.view and self.view.showing:
            self.stage.paint(painter)

    def _order(self, painter: QPainter, view: View) -> None:
        order, look, em, lines = view.order, self._look, self._look.em, self._lines
        title = f"Round {view.round}" if view.round else view.campaign
        head = QRectF(em, 0, self.width() - 2 * em, 3.6 * em)
        painting.words(painter, head, title, look.font("title"), look["accent"])
        width = (self.width() * self._share - em) / self._columns - em
        longest = _longest_names(look, order, width - (_FACE + 3 + _BESIDE_PARTY) * em)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for index, fighter in enumerate(order):
            x, y = em + index // lines * (width + em), head.bottom() + index % lines * (_ROW + 0.2) * em
            self._fighter(painter, QRectF(x, y, width, _ROW * em), fighter, longest[fighter.party])

    def _fighter(self, painter: QPainter, place: QRectF, fighter: Fighter, longest: float) -> None:
        look, em, middle = self._look, self._look.em, place.center().y()
        painting.box(painter, place, look["acting" if fighter.acting else "panel"], 0.3 * em)
        stripe = "empty" if fighter.down else "accent_fill" if fighter.acting else "party" if fighter.party else "foes"
        painting.box(painter, QRectF(place.x(), place.y(), 0.35 * em, place.height()), look[stripe], 0.1 * em)
        badged = fighter.acting or fighter.next
        side = (_FACE_OVER_BADGE if badged else _FACE) * em
        face = self._face(look, fighter, round(side), self.devicePixelRatioF())
        top = place.y() + 0.12 * em if badged else middle - side / 2
        painter.setOpacity(0.5 if fighter.down else 1)
        painter.drawPixmap(round(place.x() + (0.8 + _FACE / 2) * em - side / 2), round(top), face)
        painter.setOpacity(1)
        if badged:
            badge = QRectF(place.x() + (_FACE / 2 - 0.75) * em, place.bottom() - 1.05 * em, 3.1 * em, em)
            fill, ink = ("accent_fill", "on_accent") if fighter.acting else ("button", "text")
            painting.box(painter, badge, look[fill], 0.3 * em)
            turn = "NOW" if fighter.acting else "NEXT"
            painting.words(painter, badge, turn, look.font("heading"), look[ink], painting.CENTRE)

        # The names take what they need, but for what health can't do without.
        left, ink = place.x() + (_FACE + 1.5) * em, "dim" if fighter.down else "text"
        beside = _BESIDE_PARTY if fighter.party else _BESIDE_FOE
        split = min(left + longest + 1.5 * em, place.right() - beside * em)
        font, lines = name_lines(look, fighter.name, split - left - em / 2)
        step = min(font.height, place.height() / len(lines))
        for index, line in enumerate(lines):
            y = middle + (index - len(lines) / 2) * step
            painting.words(painter, QRectF(left, y, split - left, step), line, font, look[ink])
            if fighter.down:
                painter.fillRect(QRectF(left, y + step / 2, font.width(line), max(1, em / 10)), look["dim"])
        self._condition(painter, place.adjusted(split - place.x(), 0, -em / 2, 0), fighter)

    def _condition(self, painter: QPainter, room: QRectF, fighter: Fighter) -> None:
        """Health; and beside or beneath it, what the player keeps track of and their statuses."""
        look, em = self._look, self._look.em
        tokens = [chip(each.words, "party") for each in fighter.tracked]
        tokens += [chip(each.words, "good" if each.good else "bad") for each in fighter.statuses]
        condition = " · ".join(filter(None, ("Ally" if fighter.ally else "", fighter.condition)))
        wide = room.width() > _ONE_LINE * em
        both = bool(tokens and (condition or fighter.most)) and not wide
        upper = QRectF(room.x(), room.center().y() - (1.5 if both else 0.7) * em, room.width(), 1.4 * em)
        lower = upper.translated(0, 1.55 * em if both else 0)
        if wide and (condition or fighter.most):
            upper.setWidth(19 * em)
            lower.setLeft(upper.right())
        widths = [painting.token_width(look, each) + 0.3 * em for each in tokens]
        first, scale = chip_rows(widths, lower.width(), 1.3 if wide else 1, 0.75 if both else 1)
        rows = [row for row in (tokens[:first], tokens[first:]) if row]
        if both and len(rows) > 1:
            upper.translate(0, -0.25 * em)
            lower.translate(0, -0.25 * em)
        if fighter.most:
            bar = QRectF(upper.x(), upper.y() + 0.25 * em, min(0.55 * upper.width(), 10 * em), 0.9 * em)
            initiative_row.draw_health(painter, look, bar, Health(fighter.left, fighter.most, ""), fighter.down)
            upper.setLeft(bar.right() + 0.5 * em)
        font = look.font("body" if look.font("body").width(condition) <= upper.width() else "hint")
        painting.words(painter, upper, condition, font, look["dim" if fighter.down else "text"])
        for index, row in enumerate(rows):
            painter.save()
            painter.setClipRect(room)
            painter.translate(lower.x(), lower.center().y() + (index - (len(rows) - 1) / 2) * 1.45 * em * scale)
            painter.scale(scale, scale)
            for token in row:
                width = painting.token_width(look, token)
                painting.token(painter, look, QRectF(0, -lower.height() / 2, width, lower.height()), token)
                painter.translate(width + 0.3 * em, 0)
            painter.restore()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.closed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.isWindow():
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


def chip_rows(widths: list[float], room: float, largest: float, largest_of_two: float) -> tuple[int, float]:
    """How many chips go in the first of up to two rows, and their scale: whichever way sets them largest."""
    ways = [(min(largest, room / (sum(widths) or 1)), len(widths))]
    for first in range(1, len(widths)):
        ways.append((min(largest_of_two, room / max(sum(widths[:first]), sum(widths[first:]))), first))
    scale, first = max(ways)
    return first, max(0.5, scale)


def _longest_names(look: Look, order: tuple[Fighter, ...], room: float) -> dict[bool, float]:
    """The room for names, in the party and among the foes. It is the same for both where the longest leaves enough."""
    widths = {
        party: max((look.font("number").width(each.name) for each in order if each.party == party), default=0)
        for party in (True, False)
    }
    return dict.fromkeys(widths, longest) if (longest := max(widths.values())) + 8 * look.em <= room else widths


def _spoken(view: View) -> str:
    said = [f"Round {view.round}" if view.round else view.campaign]
    for each in view.order:
        details = [tracked.words for tracked in each.tracked] + [status.words for status in each.statuses]
        said.append(", ".join(filter(None, (each.name, "acting" if each.acting else "", each.condition, *details))))
    said += [view.showing.title, " ".join(view.showing.faces), view.showing.text] if view.showing else []
    return "\n".join(filter(None, said))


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
