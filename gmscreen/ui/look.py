"""The theme and the text size, as the colours and fonts that everything is drawn with."""

from dataclasses import dataclass, field

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from gmscreen.paths import shipped
from gmscreen.ui.controls import finish

THEMES = ("dark", "light")
SIZES = range(10, 29)
NORMAL_SIZE = 14
_MOST_MEASURED = 20_000

# Each font as a multiple of the text size, and its weight.
_FONTS = {
    "body": (1.0, 400), "strong": (1.0, 700), "small": (0.88, 400), "small-strong": (0.88, 700), "button": (0.95, 400),
    "heading": (0.8, 700), "name": (1.14, 700), "number": (1.3, 700), "tile": (1.55, 700), "title": (1.85, 400),
    "code": (0.88, 400), "bar": (1.15, 400), "button-strong": (0.95, 700), "hint": (0.8, 400),
    "large": (1.55, 700), "large-quiet": (1.14, 400),
}  # fmt: skip
_PALETTE = {
    "Window": "window", "WindowText": "text", "Base": "field", "AlternateBase": "panel", "Text": "text",
    "Button": "button", "ButtonText": "text", "ToolTipBase": "header", "ToolTipText": "text", "PlaceholderText": "dim",
    "Highlight": "accent_fill", "HighlightedText": "on_accent", "Link": "accent", "Light": "header", "Mid": "rule",
    "Dark": "rule", "Accent": "accent_fill",
}  # fmt: skip


@dataclass
class Font:
    font: QFont
    metrics: QFontMetricsF
    height: float
    ascent: float
    widths: dict[str, float] = field(default_factory=dict)

    def width(self, text: str) -> float:
        if text not in self.widths:
            if len(self.widths) > _MOST_MEASURED:
                self.widths.clear()
            self.widths[text] = self.metrics.horizontalAdvance(text)
        return self.widths[text]

    def fitted(self, text: str, room: float) -> str:
        """The text, cut short with an ellipsis if it is wider than the room."""
        if self.width(text) <= room:
            return text
        return self.metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)

    def shortened(self, name: str, room: float) -> str:
        """A name cut in the middle, since its number is at the end."""
        return name if self.width(name) <= room else self.metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room)


class Look:
    """Shared by every widget. `edition` rises with each change, so that what was drawn before can be thrown away."""

    def __init__(self, theme: str = THEMES[0], size: int = NORMAL_SIZE) -> None:
        self.edition = 0
        self.change(theme, size)

    def change(self, theme: str, size: int) -> None:
        self.theme = theme if theme in THEMES else THEMES[0]
        self.em = max(SIZES[0], min(SIZES[-1], size))
        data = msgspec.toml.decode((shipped("resources") / "themes" / f"{self.theme}.toml").read_bytes())
        self.tones = {name: (QColor(fill), QColor(ink)) for name, (fill, ink) in data.pop("tones").items()}
        self.colours = {name: QColor(value) for name, value in data.items()}
        self._fonts: dict[str, Font] = {}
        self.edition += 1

    def resize(self, em: int) -> None:
        """Any size at all, for a screen that is read from far away."""
        if em != self.em:
            self.em, self._fonts = em, {}

    def apply(self) -> None:
        """Make Qt's own widgets match."""
        QApplication.setPalette(palette := self._palette())
        QToolTip.setPalette(palette)
        # Fusion outlines a tick box in a darker shade of the window's colour, which is lost on a dark ground.
        palette.setColor(QPalette.ColorRole.Window, self["dim"])
        QApplication.setPalette(palette, "QCheckBox")  # type: ignore[arg-type,unused-ignore]
        if QApplication.font() != self.font("body").font:
            QApplication.setFont(self.font("body").font)
        finish.follow(self.colours, self.em)

    def __getitem__(self, colour: str) -> QColor:
        return self.colours[colour]

    def font(self, name: str) -> Font:
        if name not in self._fonts:
            scale, weight = _FONTS[name]
            kind = QFontDatabase.SystemFont.FixedFont if name == "code" else QFontDatabase.SystemFont.GeneralFont
            font = QFontDatabase.systemFont(kind)
            if name == "title":
                font.setFamilies(["Georgia", "serif"])
                font.setStyleHint(QFont.StyleHint.Serif)
            if name == "heading":
                font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.6)
            font.setPixelSize(round(self.em * scale))
            font.setWeight(QFont.Weight(weight))
            metrics = QFontMetricsF(font)
            self._fonts[name] = Font(font, metrics, metrics.height(), metrics.ascent())
        return self._fonts[name]

    def _palette(self) -> QPalette:
        palette = QPalette(self["button"], self["window"])
        for role, colour in _PALETTE.items():
            palette.setColor(QPalette.ColorRole[role], self[colour])
        for role in ("Text", "WindowText", "ButtonText"):
            palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], self["empty"])
        return palette
