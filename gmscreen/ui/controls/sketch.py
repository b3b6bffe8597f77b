"""A drawing kept as a list of strokes, with the places in it that can be clicked."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from gmscreen.game.text import FACES, Line, Span
from gmscreen.game.views import Action
from gmscreen.ui.controls.spot import Spot as Spot
from gmscreen.ui.look import Font, Look

Stroke = Callable[[QPainter], None]
_WORDS = re.compile(r"\n|[^\S\n]+|\S+")
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_INKS = {"dim": "dim", "accent": "accent", "link": "accent", "warn": "warn"}
_FACE_TONES = {"hit": "good", "bad": "bad"}


def _draw_text(at: QPointF, text: str, font: Font, ink: QColor, painter: QPainter) -> None:
    painter.setFont(font.font)
    painter.setPen(ink)
    painter.drawText(at, text)


def _draw_box(rect: QRectF, fill: QColor | None, radius: float, edge: QColor | None, painter: QPainter) -> None:
    painter.setPen(edge or _NO_PEN)
    painter.setBrush(fill or _NO_BRUSH)
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5) if edge else rect, radius, radius)


def _draw_line(start: QPointF, end: QPointF, pen: QPen, painter: QPainter) -> None:
    painter.setPen(pen)
    painter.drawLine(start, end)


class Sketch:
    def __init__(self, look: Look, width: int) -> None:
        self.look = look
        self.width = width
        self.height = 0
        self.large = False
        self.strokes: list[Stroke] = []
        self.spots: list[Spot] = []
        self._picture: QPixmap | None = None

    def picture(self, ground: QColor, ratio: float) -> QPixmap:
        """Painted once, however often it is shown."""
        if self._picture is None or self._picture.devicePixelRatio() != ratio:
            self._picture = QPixmap(max(1, round(self.width * ratio)), max(1, round(self.height * ratio + 0.49)))
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(ground)
            with QPainter(self._picture) as painter:
                self.paint(painter)
        return self._picture

    def forget_picture(self) -> None:
        self._picture = None

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for stroke in self.strokes:
            stroke(painter)

    def spot_at(self, point: QPointF) -> Spot | None:
        return next((spot for spot in self.spots if spot.rect.contains(point)), None)

    def text(self, x: float, middle: float, text: str, font: Font, ink: QColor) -> None:
        """Text that starts at `x`, centred on the height `middle`."""
        at = QPointF(round(x), round(middle - font.height / 2 + font.ascent))
        self.strokes.append(partial(_draw_text, at, text, font, ink))

    def centred(self, rect: QRectF, text: str, font: Font, ink: QColor) -> None:
        text = font.fitted(text, rect.width())
        self.text(rect.center().x() - font.width(text) / 2, rect.center().y(), text, font, ink)

    def box(
        self, rect: QRectF, fill: QColor | None, radius: float = 0, edge: QColor | None = None, under: int | None = None
    ) -> None:
        """With `under`, the box goes beneath the strokes from that one on."""
        stroke = partial(_draw_box, QRectF(rect.toRect()), fill, radius, edge)
        self.strokes.insert(len(self.strokes) if under is None else under, stroke)

    def line(self, start: QPointF, end: QPointF, ink: QColor, width: float = 1, dotted: bool = False) -> None:
        pen = QPen(ink, width, Qt.PenStyle.DotLine if dotted else Qt.PenStyle.SolidLine)
        self.strokes.append(partial(_draw_line, start, end, pen))

    def rule(self, left: float, right: float, y: float, ink: QColor, dotted: bool = False) -> None:
        self.line(QPointF(left, round(y) + 0.5), QPointF(right, round(y) + 0.5), ink, dotted=dotted)

    # Chips and dice

    def token_width(self, span: Span) -> float:
        em, text = self.look.em, self.look.font("small").width(span.text)
        return max(1.45 * em, text + 0.7 * em) if span.style in FACES else text + 1.3 * em

    def token(self, x: float, middle: float, span: Span, room: float) -> None:
        look, em = self.look, self.look.em
        rect = QRectF(x, middle - 0.7 * em, min(room, self.token_width(span)), 1.4 * em)
        face = span.style in FACES
        fill, ink = look.tones[_FACE_TONES.get(span.style, "plain") if face else span.style.removeprefix("chip-")]
        dropped = span.style == "dropped"
        # A die's mark shows in its shape as well as its colour: round for a 1, edged for a success, hollow if dropped.
        radius = 0.28 * em if face and span.style != "bad" else 0.7 * em
        self.box(
            rect, None if dropped else fill, radius, look["empty"] if dropped else ink if span.style == "hit" else None
        )
        self.centred(rect, span.text, look.font("small"), look["dim"] if dropped else ink)
        if span.line:
            self.spots.append(Spot(rect, Action(span.text, span.line), link=True))

    # Running text

    def _font(self, span: Span, small: bool) -> Font:
        if self.large:
            return self.look.font("large-quiet" if span.style == "dim" else "large")
        if span.style == "code":
            return self.look.font("code")
        strong = span.style in ("strong", "accent")
        return self.look.font(("small-strong" if strong else "small") if small else "strong" if strong else "body")

    def line_width(self, line: Line, small: bool = False) -> float:
        return sum(self.token_width(s) + 3 if _is_token(s) else self._font(s, small).width(s.text) for s in line)

    def line_height(self, line: Line, small: bool = False) -> float:
        return self.look.em * (2.1 if self.large else 1.68 if any(map(_is_token, line)) else 1.3 if small else 1.48)

    def flow(
        self, left: float, top: float, room: float, line: Line, small: bool = False, most_rows: int = 400
    ) -> float:
        """Wrap text into the room, and return its height."""
        height = self.line_height(line, small)
        x, row = 0.0, 0
        for span in line:
            if _is_token(span):
                width = self.token_width(span)
                if x and x + width > room:
                    x, row = 0, row + 1
                if row >= most_rows:
                    break
                self.token(left + x, top + (row + 0.5) * height, span, room)
                x += width + 3 * (span.style in FACES)
                continue
            font = self._font(span, small)
            for index, piece in enumerate(_wrapped(span.text, font, room - x, room)):
                x, row = (0, row + 1) if index else (x, row)
                if row == most_rows - 1 and font.width(span.text) > room - x and most_rows == 1:
                    piece = font.fitted(span.text.replace("\n", " "), room - x)
                if piece and row < most_rows:
                    self._run(left + x, top + (row + 0.5) * height, piece, span, font)
                    x += font.width(piece)
        return min(row + 1, most_rows) * height

    def _run(self, x: float, middle: float, text: str, span: Span, font: Font) -> None:
        look = self.look
        ink = look.tones[span.style][1] if span.style in ("good", "secret") else look[_INKS.get(span.style, "text")]
        self.text(x, middle, text, font, ink)
        width = font.width(text.rstrip())
        if span.style == "link":
            self.rule(x, x + width, middle + font.height / 2 - 1, ink, dotted=True)
        if span.line:
            rect = QRectF(x - 1, middle - font.height / 2 - 1, width + 2, font.height + 2)
            self.spots.append(Spot(rect, Action(span.text, span.line), link=True))

    # Buttons

    def button_width(self, action: Action, compact: bool = False) -> float:
        font, em = self.look.font("small" if compact else "button"), self.look.em
        return max(2 * em, font.width(button_label(action)) + (0.9 if compact else 1.1) * em)

    def button(self, rect: QRectF, action: Action, compact: bool = False) -> None:
        look = self.look
        self.box(rect, look["accent_fill" if action.primary else "button"], 0.35 * look.em)
        ink = look["on_accent" if action.primary else "text"]
        self.centred(rect, button_label(action), look.font("small" if compact else "button"), ink)
        self.spots.append(Spot(rect, action))


def button_label(action: Action) -> str:
    return f"{action.label} ▾" if action.menu else f"{action.label}  {action.hint}".strip()


def _is_token(span: Span) -> bool:
    return span.style in FACES or span.style.startswith("chip-")


def _wrapped(text: str, font: Font, first: float, room: float) -> list[str]:
    """The text cut into rows, of which the first has only `first` of the room."""
    if "\n" not in text and font.width(text) <= first:
        return [text]
    rows, left = [""], first
    for word in _WORDS.findall(text):
        width = font.width(word)
        if word == "\n" or (width > left and not word.isspace() and left < room and word[0] not in ".,:;)"):
            rows.append("")
            left = room
        if word == "\n" or (word.isspace() and not rows[-1] and len(rows) > 1):
            continue
        while width > room and len(word) > 1:
            fits = max(1, int(len(word) * room / width) - 1)
            rows[-1], word = rows[-1] + word[:fits], word[fits:]
            rows.append("")
            width, left = font.width(word), room
        rows[-1] += word
        left -= width
    return rows
