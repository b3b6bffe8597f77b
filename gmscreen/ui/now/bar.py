"""The command bar: the one line that everything can be typed into."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLineEdit

from gmscreen.commands.complete import Completion
from gmscreen.commands.parse import MOST_CHARACTERS
from gmscreen.ui.look import Look

_CHORD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Bar(QLineEdit):
    spaced = Signal()
    """Space, with nothing typed."""
    stepped = Signal(int)
    """Down or Up, while `searching`."""
    moved = Signal(int)
    """Right or Left, with nothing typed."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._earlier: list[str] = []
        self._recalled = 0
        self._draft = ""
        self._completions: Sequence[Completion] = ()
        self._taken = -1
        self.searching = False
        self.setAccessibleName("Command bar")
        self.setFrame(False)
        self.setMaxLength(MOST_CHARACTERS + 1)
        self.textEdited.connect(self._edited)
        self.restyle()

    def restyle(self) -> None:
        em, palette = self._look.em, QPalette()
        palette.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
        self.setPalette(palette)
        self.setFont(self._look.font("bar").font)
        self.setTextMargins(round(0.8 * em), 0, em, 0)
        self.setFixedHeight(round(2.8 * em))

    def remember(self, lines: list[str]) -> None:
        self._earlier, self._recalled = lines, 0

    def _edited(self) -> None:
        self._recalled = 0

    def offer(self, completions: Sequence[Completion]) -> None:
        """What Tab can make of the line. While Tab is stepping through them, the last ones stay."""
        if not (0 <= self._taken < len(self._completions) and self._completions[self._taken].line == self.text()):
            self._completions, self._taken = completions, -1
            self.update()

    def accept_line(self, remember: bool) -> None:
        """Clear the bar, keeping its line for Up to recall."""
        if remember and self.text().strip() and self._earlier[-1:] != [self.text()]:
            self._earlier.append(self.text())
        self._recalled = 0
        self.setText("")

    def event(self, event: QEvent) -> bool:
        # With nothing typed, chords such as Ctrl+Z and Ctrl+E are the menus' and not the text's.
        overriding = event.type() == QEvent.Type.ShortcutOverride and not self.text()
        if overriding and isinstance(event, QKeyEvent) and event.modifiers() & _CHORD:
            event.ignore()
            return True
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._completions:
            step = (event.key() == Qt.Key.Key_Tab) - (event.key() == Qt.Key.Key_Backtab)
            if step:
                self._taken = ((self._taken if step > 0 else max(0, self._taken)) + step) % len(self._completions)
                self.setText(self._completions[self._taken].line)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = (event.key() == Qt.Key.Key_Up) - (event.key() == Qt.Key.Key_Down)
        if event.key() == Qt.Key.Key_Space and not self.text():
            if not event.isAutoRepeat():
                self.spaced.emit()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and not self.text():
            self.moved.emit(1 if event.key() == Qt.Key.Key_Right else -1)
        elif step and self.searching and not self._recalled:
            self.stepped.emit(-step)
        elif step:
            self._draft = self._draft if self._recalled else self.text()
            self._recalled = max(0, min(len(self._earlier), self._recalled + step))
            self.setText(self._earlier[-self._recalled] if self._recalled else self._draft)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = self._look
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(look["well"])
            painter.setPen(look["accent" if self.hasFocus() else "empty"])
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 0.45 * look.em, 0.45 * look.em)
            self._paint_completions(painter)
        super().paintEvent(event)

    def _paint_completions(self, painter: QPainter) -> None:
        look, text, middle = self._look, self.text(), Qt.AlignmentFlag.AlignVCenter
        bar, small = look.font("bar"), look.font("small")
        if not self._completions or self.cursorPosition() < len(text):
            return
        room = QRectF(self.rect()).adjusted(self.cursorRect().center().x() + 1, 0, -look.em, 0)
        painter.setPen(look["dim"])
        if self._taken < 0 and (line := self._completions[0].line).lower().startswith(text.lower()):
            painter.setFont(bar.font)
            painter.drawText(room, middle, line[len(text) :])
            room.adjust(bar.width(line[len(text) :]), 0, 0, 0)
        hint = small.fitted("Tab:  " + "  ·  ".join(each.label for each in self._completions), room.width() - look.em)
        painter.setFont(small.font)
        painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, hint)
