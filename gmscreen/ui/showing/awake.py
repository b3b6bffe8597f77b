"""Keeping the display from dimming or locking while a window is shown."""

import threading
from contextlib import suppress

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget


class Awake(QObject):
    """The system is asked from a thread, since a desktop may take seconds to answer."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._over = threading.Event()
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._over.set()
        if event.type() == QEvent.Type.Show:
            self._over = threading.Event()
            threading.Thread(target=_hold, args=(self._over,), name="awake", daemon=True).start()
        return False


def _hold(over: threading.Event) -> None:
    from wakepy import keep

    # wakepy raises this if the desktop's service has gone by the time that it is told to stop.
    with suppress(RuntimeError), keep.presenting(on_fail="pass"):
        over.wait()
