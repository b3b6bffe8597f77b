"""After a click on the players' window, the GM's keys still go to the GM's window."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.ui.controls import widgets
from gmscreen.ui.now.bar import Bar
from gmscreen.ui.showing.monitors import Monitors

_PATIENCE = 150
"""Milliseconds to wait for the GM's window to get the keyboard, which a desktop may refuse it."""


class PassingKeys(QObject):
    """The menus' keys work in any window, and never come this far."""

    def __init__(self, gms: QWidget, theirs: QWidget, monitors: Monitors) -> None:
        super().__init__(theirs)
        self._gms, self._theirs, self._monitors = gms, theirs, monitors
        self._held: list[QKeyEvent] = []
        """What a key does depends on what has the focus, so these wait until something has."""
        self._giving_up = widgets.delayed(self, _PATIENCE, self._pass_on)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._pass_on)
        theirs.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        shares_monitor = not self._monitors.is_apart
        if shares_monitor and event.key() == Qt.Key.Key_Escape:
            self._theirs.close()
        elif shares_monitor and self._theirs.isFullScreen():
            # The players are looking at the GM's own monitor, so the GM's window must stay behind.
            QApplication.sendEvent(self._gms.findChild(Bar) or self._gms, event)
        else:
            self._held.append(
                QKeyEvent(event.type(), event.key(), event.modifiers(), event.text(), event.isAutoRepeat())
            )
            self._giving_up.start()
            self._gms.activateWindow()
        return True

    def _pass_on(self) -> None:
        held, self._held = self._held, []
        for event in held:
            QApplication.sendEvent(self._gms.focusWidget() or self._gms, event)
