"""Spans as runs of Qt's formatted text. Nothing passes through HTML, so nothing can be markup or name a resource."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextCharFormat, QTextLayout, QTextOption

from gmscreen.game.text import FACES, Line, Span
from gmscreen.patterns import deferred
from gmscreen.ui.controls import painting
from gmscreen.ui.look import Look

PAD = "\u202f"
"""A space that only makes room, and is left out of what is copied."""
_NEW_LINE, _JOINING_SPACE = "\u2028", "\xa0"
# Qt would start a new paragraph or a frame at some of these.
_TAMED = str.maketrans({"\n": _NEW_LINE, "\u2029": _NEW_LINE, "\r": "", **dict.fromkeys("\t\ufdd0\ufdd1", " ")})
_READABLE = str.maketrans({PAD: "", _JOINING_SPACE: " ", _NEW_LINE: "\n", "\u2029": "\n"})
_INKS = {
    "dim": "dim",
    "accent": "accent",
    "link": "accent",
    "warn": "warn",
    "struck": "dim",
    "remark": "dim",
    "unmade": "dim",
    "tick": "accent",
}
_STRONG = {"body": "strong", "small": "small-strong", "large": "large"}
_BETWEEN_DICE = 3
_TWO_UNITS = deferred("[\U00010000-\U0010ffff]")


class Run(NamedTuple):
    text: str
    format: QTextCharFormat
    width: float
    span: Span | None = None
    """Where it is a link, a die or a chip."""


def readable(text: str) -> str:
    """A document's text as it is copied."""
    return "\n".join(line.strip() for line in text.translate(_READABLE).splitlines() if line.strip())


def length(text: str) -> int:
    """As Qt counts it."""
    return len(text) if text.isascii() else len(text) + len(_TWO_UNITS.findall(text))


def width(runs: Sequence[Run]) -> float:
    return sum(run.width for run in runs)


class Prose:
    """Makes runs in one theme and text size."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self._formats: dict[tuple[object, ...], QTextCharFormat] = {}
        self._unseen = QTextCharFormat()
        tiny = QFont(look.font("body").font)
        tiny.setPixelSize(1)
        self._unseen.setFont(tiny)
        self._unseen.setForeground(Qt.GlobalColor.transparent)

    def _format(self, font: str, style: str, spacing: float = 0) -> QTextCharFormat:
        if (made := self._formats.get(key := (font, style, spacing))) is None:
            look, made = self.look, self._formats.setdefault(key, QTextCharFormat())
            made.setFont(look.font(font).font)
            if style == "room":
                made.setForeground(Qt.GlobalColor.transparent)
                made.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                made.setFontLetterSpacing(spacing)
            elif painting.is_token(Span("", style)):
                made.setForeground(painting.token_ink(look, style))
            else:
                made.setForeground(
                    look.tones[style][1] if style in ("good", "secret") else look[_INKS.get(style, "text")]
                )
            if style in ("link", "unmade"):
                made.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
            if style in ("em", "strong-em", "remark"):
                made.setFontItalic(True)
            if style == "underlined":
                made.setFontUnderline(True)
            if style == "struck":
                made.setFontStrikeOut(True)
            if style == "marked":
                made.setBackground(look["acting"])
            if font == "heading":
                made.setFontCapitalization(QFont.Capitalization.AllUppercase)
        return made

    def run(self, text: str, font: str = "body", style: str = "", span: Span | None = None) -> Run:
        text = text.translate(_TAMED)
        return Run(text, self._format(font, style), self.look.font(font).width(text), span)

    def tab(self, font: str = "body") -> Run:
        return Run("\t", self._format(font, ""), 0)

    def described(self, text: str) -> Run:
        """Words for something that is painted, which a screen reader and the clipboard get in its place."""
        return Run(text.translate(_TAMED), self._unseen, 0)

    def room(self, wide: float, letter: str = PAD, font: str = "small") -> Run:
        """A letter that isn't seen, stretched to a width."""
        return Run(letter, self._format(font, "room", round(wide - self.look.font(font).width(letter), 1)), wide)

    def line(self, line: Line, size: str = "body") -> list[Run]:
        """`size` is body, small or large. A run of dice reads as `[9 7 3]`."""
        runs: list[Run] = []
        for index, span in enumerate(line):
            if not painting.is_token(span):
                runs.append(self.run(span.text, font_of(span, size), span.style, span if span.line else None))
                continue
            side = painting.token_side(self.look, span)
            if span.style not in FACES:
                before, after = [self.room(side)], [self.room(side)]
            else:
                follows = index > 0 and line[index - 1].style in FACES
                leads = index + 1 < len(line) and line[index + 1].style in FACES
                before = [self.room(side, PAD if follows else "[")]
                after = [self.room(side + _BETWEEN_DICE, " ") if leads else self.room(side + 1, "]")]
            runs += [*before, self.run(span.text.replace(" ", _JOINING_SPACE), "small", span.style, span), *after]
        return runs

    def cut(self, runs: list[Run], room: float, rows: int) -> list[Run]:
        """As much as fits in so many rows, with an ellipsis if that isn't all."""
        text = "".join(run.text for run in runs)
        if width(runs) <= room and _NEW_LINE not in text:
            return runs
        layout, done = QTextLayout(text), 0
        formats: list[Any] = []
        for run in runs:
            part: Any = QTextLayout.FormatRange()
            formats.append(part)
            part.start, part.length, part.format = done, length(run.text), run.format
            done += part.length
        layout.setFormats(formats)
        layout.setTextOption(_wrapping(anywhere=rows == 1))
        layout.beginLayout()
        end = kept = 0
        for _ in range(rows):
            if end < done:
                row = layout.createLine()
                row.setLineWidth(room)
                end = row.textStart() + row.textLength()
                kept = min(end - 1, row.xToCursor(room - 1.8 * self.look.em))
        layout.endLayout()
        if end >= done:
            return runs
        whole = [run for run, part in zip(runs, formats, strict=True) if part.start + part.length <= kept]
        last = runs[len(whole)]
        if last.span and painting.is_token(last.span):
            return [*whole, self.run("…", "small", "dim")]
        left = last.text.encode("utf-16-le", "surrogatepass")[: 2 * (kept - formats[len(whole)].start)]
        ending = last._replace(text=left.decode("utf-16-le", "ignore").rstrip() + "…")
        return [*whole, ending if last.text.strip(PAD + "[] ") else self.run("…", "small", "dim")]


def _wrapping(anywhere: bool) -> QTextOption:
    option, modes = QTextOption(), QTextOption.WrapMode
    option.setWrapMode(modes.WrapAnywhere if anywhere else modes.WrapAtWordBoundaryOrAnywhere)
    return option


def font_of(span: Span, size: str) -> str:
    if span.style == "code":
        return "code"
    if size == "large" and span.style == "dim":
        return "large-quiet"
    return _STRONG[size] if span.style in ("strong", "strong-em", "accent", "tick") else size
