"""A panel's header: its tab among those of its group, a few words of its own, and its menu."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QPushButton, QTabBar, QVBoxLayout, QWidget

from gmscreen.game.views import Action
from gmscreen.ui.controls import widgets
from gmscreen.ui.look import Look

if TYPE_CHECKING:
    from gmscreen.ui.frame.docks import Dock


def _width(look: Look, text: str) -> int:
    return round(look.font("heading").width(text.upper()) + 1.1 * look.em)


def _write(painter: QPainter, look: Look, place: QRectF, text: str, ink: str, focused: bool) -> None:
    font = look.font("heading")
    painter.setFont(font.font)
    painter.setPen(look[ink])
    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, font.fitted(text.upper(), place.width()))
    if focused:
        painter.drawRoundedRect(place.adjusted(1, 3, -1, -4), 3, 3)


class Tabs(QTabBar):
    """Every panel of a group has one, on which its own tab is the current one. That tab drags the panel."""

    def __init__(self, header: "Header", look: Look) -> None:
        super().__init__(header)
        self._header = header
        self._look = look
        self.setAccessibleName("Panels")
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.currentChanged.connect(self._chosen)

    def show_tabs(self, tabs: Sequence[tuple[str, str]], own: str) -> None:
        self.blockSignals(True)
        while self.count():
            self.removeTab(0)
        for key, title in tabs:
            self.setTabData(self.addTab(widgets.menu_text(title)), key)
        self._own = [key for key, _ in tabs].index(own)
        self.setCurrentIndex(self._own)
        self.blockSignals(False)

    def _title(self, index: int) -> str:
        return self.tabText(index).replace("&&", "&")

    def _chosen(self, index: int) -> None:
        if index != self._own:
            by_key = self.hasFocus()
            self.setCurrentIndex(self._own)
            self._header.turn_to(self.tabData(index), by_key)

    def tabSizeHint(self, index: int) -> QSize:
        return QSize(_width(self._look, self._title(index)), self._header.sizeHint().height())

    minimumTabSizeHint = tabSizeHint

    def paintEvent(self, event: QPaintEvent) -> None:
        look, inset = self._look, 0.55 * self._look.em
        with QPainter(self) as painter:
            for index in range(self.count()):
                place, own = QRectF(self.tabRect(index)), index == self._own
                _write(painter, look, place, self._title(index), "text" if own else "dim", own and self.hasFocus())
                if own:
                    painter.fillRect(place.adjusted(inset, place.height() - 2, -inset, 0), look["accent_fill"])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index not in (-1, self._own):
            self.setCurrentIndex(index)
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        event.ignore()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on a tab mustn't float the panel that the first has brought up."""


class HeaderButton(QPushButton):
    greys = False
    """Whether it is grey while disabled. A panel's note isn't, being then only words."""

    def __init__(self, header: QWidget, look: Look, ink: str) -> None:
        super().__init__(header)
        self._look = look
        self._ink = ink
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = "text" if self.underMouse() and self.isEnabled() else self._ink
        ink = "empty" if self.greys and not self.isEnabled() else ink
        with QPainter(self) as painter:
            _write(painter, self._look, QRectF(self.rect()), self.text().replace("&&", "&"), ink, self.hasFocus())


class Header(QWidget):
    """What it doesn't handle goes to the dock, which drags and floats. Its controls are made when it is first seen."""

    def __init__(self, dock: "Dock") -> None:
        super().__init__(dock)
        self._dock = dock
        self._look = dock.docks.look
        self._shown: object = None
        self._listed: object = None
        self._left_out: list[tuple[str, str]] = []
        # Its height is an empty layout's margin. Qt asks for it thousands of times, which is too often for Python.
        self._room = QVBoxLayout(self)
        self.restyle()

    def restyle(self) -> None:
        self._room.setContentsMargins(0, round(2.1 * self._look.em), 0, 0)

    def _build(self) -> None:
        self.tabs = Tabs(self, self._look)
        self.note, self.more = HeaderButton(self, self._look, "accent"), HeaderButton(self, self._look, "dim")
        self.note.clicked.connect(self._follow_note)
        self.more.clicked.connect(lambda: self._offer(self.more.mapToGlobal(self.more.rect().bottomLeft())))
        self.tabs.show()
        self.more.show()

    def refresh(self) -> None:
        dock = self._dock
        if dock.docks.in_flux or not dock.showing:
            return
        tabs, note = [(each.panel.key, each.panel.title()) for each in dock.docks.tabbed_with(dock)], dock.panel.note()
        if (shown := (tabs, note, self.size(), self._look.edition)) != self._shown:
            if self._shown is None:
                self._build()
            self._shown = shown
            dock.setWindowTitle(dock.panel.title())
            self._set_out(tabs, note)

    def _set_out(self, tabs: list[tuple[str, str]], note: Action | None) -> None:
        """The panel's own title and note are whole. Tabs that there is no room for go into the menu."""
        look, own, height, edge = self._look, self._dock.panel.key, self.height(), round(0.35 * self._look.em)
        more, noted = round(2.6 * look.em), _width(look, note.label) if note else 0
        widths = {key: _width(look, title) for key, title in tabs}
        while len(widths) > 1 and edge + sum(widths.values()) + noted + more > self.width():
            del widths[next(key for key in reversed(widths) if key != own)]
        self._left_out = [tab for tab in tabs if tab[0] not in widths]
        if (listed := ([tab for tab in tabs if tab[0] in widths], look.edition)) != self._listed:
            self._listed = listed
            self.tabs.show_tabs(listed[0], own)
        self.tabs.setGeometry(edge, 0, sum(widths.values()), height)
        self.more.setText(f"+{len(self._left_out)} ▾" if self._left_out else "•••")
        self.more.setAccessibleName(f"{self._dock.panel.title()} menu")
        self.more.setToolTip(widgets.tip(", ".join(title for _, title in self._left_out) or "Float or close it"))
        self.more.setGeometry(self.width() - more, 0, more, height)
        noted = min(noted, self.more.x() - self.tabs.geometry().right())
        self.note.setVisible(note is not None)
        if note:
            self.note.setText(widgets.menu_text(note.label))
            self.note.setEnabled(bool(note.line or note.menu))
            self.note.setGeometry(self.more.x() - noted, 0, noted, height)

    def turn_to(self, key: str, by_key: bool) -> None:
        docks = self._dock.docks
        docks.bring_up(key)
        if by_key and (other := docks.docks[key]).showing:
            other.header.tabs.setFocus(Qt.FocusReason.TabFocusReason)

    def _follow_note(self) -> None:
        panel = self._dock.panel
        if (note := panel.note()) and note.menu:
            widgets.pop_up(self, note.menu, self.note.mapToGlobal(self.note.rect().bottomLeft()), panel.host.act)
        elif note:
            panel.host.act(note)

    def _offer(self, at: QPoint) -> None:
        panel, key = self._dock.panel, self._dock.panel.key
        menu = (
            *(Action(title, f":{other}") for other, title in self._left_out),
            *panel.menu(),
            Action("Re-dock", f":redock {key}") if self._dock.isFloating() else Action("Float", f":float {key}"),
            Action("Close", f":close {key}"),
            Action("Reset this layout", ":reset-layout"),
        )
        widgets.pop_up(self, menu, at, panel.host.act)

    def resizeEvent(self, event: QEvent) -> None:
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        em = self._look.em
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._look["header"])
            painter.drawRoundedRect(QRectF(0, 0, self.width(), self.height() + em), 0.45 * em, 0.45 * em)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self._offer(event.globalPosition().toPoint())
        else:
            event.ignore()
