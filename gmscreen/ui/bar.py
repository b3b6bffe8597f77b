"""The command bar: the one line that everything can be typed into."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLineEdit

from gmscreen.commands.parse import MOST_CHARACTERS
from gmscreen.ui.look import Look
from gmscreen.ui.sketch import Sketch

_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class Bar(QLineEdit):
    spaced = Signal()
    """Space, with nothing typed."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._earlier: list[str] = []
        self._recalled = 0
        self.setAccessibleName("Command bar")
        self.setFrame(False)
        self.setMaxLength(MOST_CHARACTERS + 1)
        self.restyle()

    def restyle(self) -> None:
        em, palette = self._look.em, QPalette()
        palette.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
        self.setPalette(palette)
        self.setFont(self._look.font("bar").font)
        self.setTextMargins(round(0.8 * em), 0, em, 0)
        self.setFixedHeight(round(2.8 * em))

    def accept_line(self, remember: bool) -> None:
        """Clear the bar, keeping its line for Up to recall."""
        if remember and self.text().strip() and self._earlier[-1:] != [self.text()]:
            self._earlier.append(self.text())
        self._recalled = 0
        self.setText("")

    def event(self, event: QEvent) -> bool:
        # With nothing typed, undo and redo are the campaign's and not the text's.
        overriding = event.type() == QEvent.Type.ShortcutOverride and not self.text()
        if overriding and isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY_KEYS)):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = (event.key() == Qt.Key.Key_Up) - (event.key() == Qt.Key.Key_Down)
        if event.key() == Qt.Key.Key_Space and not self.text():
            if not event.isAutoRepeat():
                self.spaced.emit()
        elif step:
            self._recalled = max(0, min(len(self._earlier), self._recalled + step))
            self.setText(self._earlier[-self._recalled] if self._recalled else "")
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, sketch = self._look, Sketch(self._look, self.width())
        sketch.box(QRectF(self.rect()), look["well"], 0.45 * look.em, look["accent" if self.hasFocus() else "empty"])
        with QPainter(self) as painter:
            sketch.paint(painter)
        super().paintEvent(event)
