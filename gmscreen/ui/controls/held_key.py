"""Telling a key that is held down from one that is pressed again."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow


class HeldKey(QObject):
    """Under X11, Qt misses many repeats. Each comes as a release and then a press, at the very same time."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_repeating = False
        """Whether the key press that is being handled is a repeat."""
        self._released = 0, 0
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        # A filter on the whole application would put every paint and timer through Python.
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        self.is_repeating = False
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            stroke = event.key(), event.timestamp()
            if event.type() == QEvent.Type.KeyRelease:
                self._released, self.is_repeating = stroke, False
            else:
                self.is_repeating = event.isAutoRepeat() or (stroke == self._released and event.timestamp() > 0)
        return False
