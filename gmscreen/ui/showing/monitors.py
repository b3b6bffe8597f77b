"""Where the players' window stands, as monitors come and go and the GM's window moves among them."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from gmscreen.ui.controls import widgets

_SETTLED = 400
"""Milliseconds for the system to finish moving windows about, which it does in several steps and in no set order."""
_SMALLEST_BESIDE = QSize(480, 270)
_GAP = 40
"""Room for a title bar and a frame."""


class Monitors(QObject):
    """By itself, the players' window only ever fills a monitor that the GM's window isn't on, or hides."""

    changed = Signal()
    """It has opened or hidden by itself."""

    def __init__(self, gms: QWidget, theirs: QWidget) -> None:
        super().__init__(theirs)
        self._gms, self._theirs = gms, theirs
        self.is_waiting = False
        """Whether it has lost its monitor, and is hidden until there is another."""
        self._own: QScreen | None = None
        """The monitor that it last had to itself."""
        self._has_stayed = False
        """Whether it stayed on the monitor that it was last sent to."""
        self._had_spare = self._was_away = bool(self._spare())
        self.settling = widgets.delayed(self, _SETTLED, self._settle)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._added)
        app.screenRemoved.connect(self._removed)
        for monitor in app.screens():
            monitor.geometryChanged.connect(self._stirred)
        for window in (gms, theirs):
            window.installEventFilter(self)
        theirs.setGeometry(spare[0].geometry() if (spare := self._spare()) else self._place_for_a_window())

    def open(self) -> None:
        """Full screen on a spare monitor if there is one, else a window to drag to one."""
        spare = self._spare()
        self.is_waiting, self._had_spare = False, bool(spare)
        if spare:
            self._fill(self._own if self._own and self._own in spare else spare[0])
        else:
            self._show_as_a_window()

    def _show_as_a_window(self) -> None:
        self._theirs.setWindowState(Qt.WindowState.WindowNoState)
        if self._was_away:
            self._theirs.setScreen(_monitor_of(self._gms))
            self._theirs.setGeometry(self._place_for_a_window())
        self._own, self._was_away, self.is_waiting = None, False, False
        self._theirs.show()

    @property
    def is_apart(self) -> bool:
        """Whether it is on a monitor that the GM's window isn't."""
        return _monitor_of(self._theirs) in self._spare()

    @property
    def _is_filling(self) -> bool:
        return self._theirs.isFullScreen() or self._theirs.isMaximized()

    def _spare(self) -> list[QScreen]:
        """Those with least of the GM's window come first. One that mirrors the GM's monitor isn't spare."""
        taken, window = _monitor_of(self._gms).geometry(), self._gms.geometry()
        spare = (each for each in QGuiApplication.screens() if not each.geometry().intersects(taken))
        return sorted(spare, key=lambda each: _area(each.geometry() & window))

    def _place_for_a_window(self) -> QRect:
        return place_for_a_window(self._gms.geometry(), _monitor_of(self._gms).availableGeometry())

    def _fill(self, monitor: QScreen) -> None:
        theirs, self._own, self._was_away, self._has_stayed = self._theirs, monitor, True, False
        # A window manager won't move a window that is full screen.
        theirs.hide()
        theirs.setWindowState(Qt.WindowState.WindowNoState)
        theirs.setScreen(monitor)
        theirs.setGeometry(monitor.geometry())
        # showFullScreen would take the keyboard from the GM's window.
        theirs.setWindowState(Qt.WindowState.WindowFullScreen)
        theirs.show()
        self.settling.start()

    def _step_aside(self) -> None:
        self.is_waiting = True
        self._theirs.hide()
        self.changed.emit()

    def _added(self, monitor: QScreen) -> None:
        monitor.geometryChanged.connect(self._stirred)
        self._stirred()

    def _removed(self, monitor: QScreen) -> None:
        if monitor is self._own:
            self._own = None
            if self._theirs.isVisible():
                self._step_aside()
        self._stirred()

    def _stirred(self) -> None:
        """Getting out of the GM's way doesn't wait for things to settle."""
        if self._theirs.isVisible() and self._own and self._is_filling and not self.is_apart:
            self._step_aside()
        if self._theirs.isVisible() or self.is_waiting:
            self.settling.start()

    def _settle(self) -> None:
        if not (self._gms.isVisible() and (self._theirs.isVisible() or self.is_waiting)):
            return
        spare = self._spare()
        is_new, self._had_spare = not self._had_spare, bool(spare)
        if self.is_apart and not self.is_waiting:
            self._own, self._was_away, self._has_stayed = _monitor_of(self._theirs), True, True
        elif self.is_waiting and self._own in spare and not self._has_stayed:
            # Some window managers put every new window on the GM's monitor, and would do so again.
            self._show_as_a_window()
            self.changed.emit()
        elif spare and (self.is_waiting or is_new):
            self.open()
            self.changed.emit()
        elif not self.is_waiting:
            self._own = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.ScreenChangeInternal):
            self._stirred()
        return False


def _area(rect: QRect) -> int:
    return rect.width() * rect.height()


def _monitor_of(window: QWidget) -> QScreen:
    """The one with most of it. Qt's own answer goes stale when a monitor moves from under a window."""
    place, said = window.geometry(), window.screen()
    return max(QGuiApplication.screens() or [said], key=lambda each: (_area(each.geometry() & place), each is said))


def place_for_a_window(gms: QRect, monitor: QRect) -> QRect:
    """Beside the GM's window if their monitor has room, else in its bottom right corner, which is clear of Now."""
    size = QSize(gms.height() * 8 // 9, gms.height() // 2)
    sides = (
        QRect(QPoint(gms.right() + 1, monitor.top()), monitor.bottomRight()),
        QRect(monitor.topLeft(), QPoint(gms.left() - 1, monitor.bottom())),
        QRect(QPoint(monitor.left(), gms.bottom() + 1), monitor.bottomRight()),
        QRect(monitor.topLeft(), QPoint(monitor.right(), gms.top() - 1)),
    )
    for room in (side.adjusted(_GAP, _GAP, -_GAP, -_GAP) for side in sides):
        if room.width() >= _SMALLEST_BESIDE.width() and room.height() >= _SMALLEST_BESIDE.height():
            return QRect(room.topLeft(), size.expandedTo(_SMALLEST_BESIDE).boundedTo(room.size()))
    place = QRect(QPoint(), size)
    place.moveBottomRight(gms.bottomRight() - QPoint(8, 8))
    return place
