"""The docked panels: their headers, which double as tabs, and their arrangement."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import QByteArray, QChildEvent, QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QVBoxLayout, QWidget

from gmscreen.game.views import Action
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.sketch import Sketch, Spot
from gmscreen.ui.look import Look
from gmscreen.ui.panels.panel import Panel

# Columns, each of shares of the height and the panels tabbed there. Panels not named are closed.
Arrangement = Sequence[tuple[float, Sequence[tuple[float, Sequence[str]]]]]
_LEFT = Qt.DockWidgetArea.LeftDockWidgetArea


class Dock(QDockWidget):
    def __init__(self, docks: "Docks", panel: Panel) -> None:
        super().__init__(docks)
        self.docks = docks
        self.panel = panel
        self.showing = False
        """Whether it can be seen: open, and not behind another tab."""
        self.header = Header(self)
        self.setObjectName(panel.key)
        self.setTitleBarWidget(self.header)
        self.setWidget(panel)
        self.setMinimumSize(200, 90)
        self.visibilityChanged.connect(self._seen)

    def _seen(self, visible: bool) -> None:
        self.showing = visible
        if not visible:
            self.panel.rest()
        self.refresh()
        self.docks.rearranged.emit()

    def refresh(self) -> None:
        if self.showing and not self.docks.in_flux:
            self.panel.refresh()
            self.header.refresh()

    def bring_up(self) -> None:
        self.show()
        self.raise_()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A floating panel is a window of its own, and keys that it has no use for would stop here.
        self.docks.window().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return widgets.tab_through([self.panel], forward) if self.isFloating() else super().focusNextPrevChild(forward)

    def moveEvent(self, event: QEvent) -> None:
        self.docks.rearranged.emit()

    def resizeEvent(self, event: QEvent) -> None:
        self.docks.rearranged.emit()


class Header(QWidget):
    """Names this panel and those tabbed with it. What it doesn't handle goes to the dock, which drags and floats."""

    def __init__(self, dock: Dock) -> None:
        super().__init__(dock)
        self._dock = dock
        self._look = dock.docks.look
        self._shown: object = None
        self._sketch = Sketch(self._look, 0)
        # Its height is an empty layout's margin. Qt asks for it thousands of times, which is too often for Python.
        self._room = QVBoxLayout(self)
        self.restyle()

    def restyle(self) -> None:
        self._room.setContentsMargins(0, round(2.15 * self._look.em), 0, 0)

    def refresh(self) -> None:
        dock = self._dock
        if dock.docks.in_flux:
            return
        tabs = [(each.panel.key, each.panel.title()) for each in dock.docks.tabbed_with(dock)]
        shown = (tabs, dock.panel.note(), self.size(), self._look.edition)
        if shown != self._shown:
            self._shown, self._sketch = shown, self._draw(tabs, dock.panel.note())
            dock.setWindowTitle(dock.panel.title())
            self.update()

    def spots(self) -> list[Spot]:
        return self._sketch.spots

    def _draw(self, tabs: list[tuple[str, str]], note: Action | None) -> Sketch:
        look, em, height = self._look, self._look.em, self.sizeHint().height()
        sketch, font = Sketch(look, self.width()), look.font("heading")
        sketch.height = height
        sketch.box(QRectF(0, 0, self.width(), height + em), look["header"], 0.45 * em)
        more = QRectF(self.width() - 2 * em, 0, 2 * em, height)
        for dot in (-1, 0, 1):
            sketch.box(QRectF(more.center().x() - 1, height / 2 - 1.5 + dot * 0.33 * em, 3, 3), look["dim"], 1.5)
        sketch.spots.append(Spot(more, Action("Panel menu", ":menu")))
        x, gap = 0.9 * em, 1.1 * em
        widths = _shared([font.width(title.upper()) for _, title in tabs], more.x() - x - gap * (len(tabs) - 1))
        for (key, title), width in zip(tabs, widths, strict=True):
            own = key == self._dock.panel.key
            sketch.text(x, height / 2, font.fitted(title.upper(), width + 1), font, look["text" if own else "dim"])
            if own and len(tabs) > 1:
                sketch.box(QRectF(x, height - 2, width, 2), look["accent_fill"])
            elif not own:
                sketch.spots.append(Spot(QRectF(x - gap / 2, 0, width + gap, height), Action(title, f":{key}")))
            x += width + gap
        if note and more.x() - x > 2 * em:
            text = font.fitted(note.label.upper(), more.x() - x)
            place = QRectF(more.x() - font.width(text), 0, font.width(text), height)
            sketch.text(place.x(), height / 2, text, font, look["accent"])
            if note.line:
                sketch.rule(place.x(), place.right(), height / 2 + font.height / 2, look["accent"], dotted=True)
                sketch.spots.append(Spot(place, note))
        return sketch

    def resizeEvent(self, event: QEvent) -> None:
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._sketch.picture(self._look["window"], self.devicePixelRatioF()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot, dock = self._sketch.spot_at(event.position()), self._dock
        if event.button() == Qt.MouseButton.RightButton or (spot and spot.action.line == ":menu"):
            key = dock.panel.key
            floating = Action("Re-dock", f":redock {key}") if dock.isFloating() else Action("Float", f":float {key}")
            menu = (
                *dock.panel.menu(),
                floating,
                Action("Close", f":close {key}"),
                Action("Reset layout", ":reset-layout"),
            )
            widgets.pop_up(self, menu, event.globalPosition().toPoint(), dock.panel.host.act)
        elif spot:
            dock.panel.host.act(spot.action)
        else:
            event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.setAccepted(self._sketch.spot_at(event.position()) is not None)


def _shared(widths: list[float], room: float) -> list[float]:
    """The widths, with the widest cut down until all fit."""
    limit = max(widths, default=0)
    while limit > 20 and sum(min(width, limit) for width in widths) > room:
        limit -= 2
    return [min(width, limit) for width in widths]


class Docks(QMainWindow):
    rearranged = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self.docks: dict[str, Dock] = {}
        self.in_flux = False
        self._peeked: Dock | None = None
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._settle = widgets.delayed(self, 0, self._refresh_headers)
        self.rearranged.connect(self._settle.start)

    def add(self, panel: Panel) -> None:
        self.docks[panel.key] = dock = Dock(self, panel)
        dock.dockLocationChanged.connect(self.rearranged)
        dock.topLevelChanged.connect(self.rearranged)

    def childEvent(self, event: QChildEvent) -> None:
        """Qt's own tab bars are flattened away, since the headers show the tabs."""
        if event.polished() and isinstance(bar := event.child(), QTabBar) and not bar.styleSheet():
            bar.setDrawBase(False)
            bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            bar.setUsesScrollButtons(False)
            bar.setStyleSheet("QTabBar::tab { height: 0; max-height: 0; margin: 0; padding: 0; border: none; }")
        super().childEvent(event)

    def tabbed_with(self, dock: Dock) -> list[Dock]:
        others = [] if dock.isFloating() else self.tabifiedDockWidgets(dock)
        return [each for each in self.docks.values() if each is dock or (each in others and not each.isHidden())]

    def in_reading_order(self) -> list[Dock]:
        """Those that can be seen in the window, down each column in turn."""
        seen = (dock for dock in self.docks.values() if dock.showing and not dock.isFloating())
        columns: list[list[Dock]] = []
        for dock in sorted(seen, key=Dock.x):
            if not columns or all(dock.x() > each.geometry().right() for each in columns[-1]):
                columns.append([])
            columns[-1].append(dock)
        return [dock for column in columns for dock in sorted(column, key=Dock.y)]

    def refresh(self) -> None:
        for dock in self.docks.values():
            dock.refresh()

    def restyle(self) -> None:
        for dock in self.docks.values():
            dock.header.restyle()

    def _refresh_headers(self) -> None:
        for dock in self.docks.values():
            if dock.showing:
                dock.header.refresh()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Panels come and go many times while they are being arranged, and are drawn only once that is over."""
        self.in_flux = True
        try:
            yield
        finally:
            self.in_flux = False
        self.refresh()

    def arrange(self, arrangement: Arrangement) -> None:
        """Put every panel in a known place, wherever it has got to."""
        for dock in self.docks.values():
            dock.setFloating(False)
            self.removeDockWidget(dock)
        heads = [[self.docks[tabs[0]] for _, tabs in column] for _, column in arrangement]
        self.addDockWidget(_LEFT, heads[0][0])
        for before, column in pairwise(heads):
            self.splitDockWidget(before[0], column[0], Qt.Orientation.Horizontal)
        for column in heads:
            for above, below in pairwise(column):
                self.splitDockWidget(above, below, Qt.Orientation.Vertical)
        groups = [[self.docks[key] for key in tabs] for _, column in arrangement for _, tabs in column]
        for head, *others in groups:
            for dock in others:
                self.tabifyDockWidget(head, dock)
        for group in groups:
            for dock in group:
                dock.show()
            group[0].raise_()
        # The rest wait, closed, behind the last group, so that every panel has a place to come back to.
        for dock in self.docks.values():
            if not any(dock in group for group in groups):
                self.tabifyDockWidget(groups[-1][0], dock)
                dock.hide()
        groups[-1][0].raise_()
        self.share_out(arrangement)

    def share_out(self, arrangement: Arrangement) -> None:
        width, height = self.width(), self.height()
        tops = [self.docks[column[0][1][0]] for _, column in arrangement]
        self.resizeDocks(tops, [round(share * width) for share, _ in arrangement], Qt.Orientation.Horizontal)
        for _, column in arrangement:
            heads = [self.docks[tabs[0]] for _, tabs in column]
            self.resizeDocks(heads, [round(share * height) for share, _ in column], Qt.Orientation.Vertical)

    def bring_up(self, key: str) -> None:
        self.docks[key].bring_up()

    def peek(self, key: str) -> None:
        """Bring a panel into view for the moment, unless that would cover the order."""
        dock = self.docks[key]
        covered = next((each for each in self.tabbed_with(dock) if each.showing), dock)
        if not dock.showing and covered.panel.key != "initiative":
            self._peeked = covered
            self.bring_up(key)

    def end_peek(self, stay: bool = False) -> None:
        covered, self._peeked = self._peeked, None
        if covered and not stay:
            covered.raise_()

    def beside(self, first: Dock, second: Dock) -> None:
        """Open a panel next to another."""
        self.bring_up(first.panel.key)
        if not second.showing and not second.isFloating() and not first.isFloating():
            # Qt can't split beside a panel that has tabs, so those step aside and come back.
            tabs = self.tabifiedDockWidgets(first)
            closed, width = [each for each in tabs if each.isHidden()], first.width()
            for each in (*tabs, second):
                self.removeDockWidget(each)
            self.splitDockWidget(first, second, Qt.Orientation.Horizontal)
            for each in tabs:
                if each is not second:
                    self.tabifyDockWidget(first, each)
                    each.setVisible(each not in closed)
            second.show()
            first.raise_()
            self.resizeDocks([first, second], [round(0.8 * width)] * 2, Qt.Orientation.Horizontal)
        self.bring_up(second.panel.key)

    def redock(self, key: str) -> None:
        dock = self.docks[key]
        dock.setFloating(False)
        if self.dockWidgetArea(dock) == Qt.DockWidgetArea.NoDockWidgetArea:
            self.addDockWidget(_LEFT, dock, Qt.Orientation.Horizontal)
            dock.show()
            self.resizeDocks([dock], [self.width() // 4], Qt.Orientation.Horizontal)

    def restore(self, state: QByteArray) -> bool:
        """Go back to a saved arrangement, bringing home any panel that floated on a monitor that has gone."""
        if not self.restoreState(state):
            return False
        for dock in self.docks.values():
            grip = QRect(dock.pos(), QSize(dock.width(), dock.header.sizeHint().height()))
            if dock.isFloating() and not QGuiApplication.screenAt(grip.center()):
                room = self.screen().availableGeometry()
                dock.resize(dock.size().boundedTo(room.size()))
                dock.move(room.center() - dock.rect().center())
        return True
