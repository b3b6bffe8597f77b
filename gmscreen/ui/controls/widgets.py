"""Small widgets in the program's own flat style, and tooltips and menus that keep people's text as text."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QPoint, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QComboBox, QLabel, QMenu, QPushButton, QScrollBar, QTableView, QWidget

from gmscreen.game.views import Action
from gmscreen.ui.controls.sketch import Sketch
from gmscreen.ui.look import Look

_LEAST_HANDLE = 26


def tip(text: str) -> str:
    """A tooltip that wraps, and in which nothing is markup."""
    return f"<p>{html.escape(text).replace(chr(10), '<br>')}</p>" if text else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


def label(text: str, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    return made


def tint(text: QLabel, ink: QColor) -> None:
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.WindowText, ink)
    text.setPalette(palette)


def combo(name: str) -> QComboBox:
    """A drop-down whose longest item doesn't set its width."""
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMaxVisibleItems(24)
    box.setMinimumContentsLength(8)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def tab_through(parts: Sequence[QWidget], forward: bool) -> bool:
    """Move the focus one control on or back among these parts of a window, and say whether there was one."""
    stops, here = [stop for part in parts for stop in _tab_stops(part)], parts[0].window().focusWidget()
    at = stops.index(here) if here and here in stops else -1 if forward else 0
    if stops:
        reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        stops[(at + (1 if forward else -1)) % len(stops)].setFocus(reason)
    return bool(stops)


def _tab_stops(part: QWidget) -> list[QWidget]:
    """The controls in it that Tab can reach: row by row, and each row from the left, unless it has a `tab_order`."""
    if order := getattr(part, "tab_order", None):
        return [stop for each in order if each.isVisible() and each.isEnabled() for stop in _tab_stops(each)]
    children = (each for each in part.children() if isinstance(each, QWidget))
    found = [each for each in children if each.isVisible() and each.isEnabled() and not each.isWindow()]
    rows: list[list[QWidget]] = []
    for each in sorted(found, key=QWidget.y):
        if not rows or each.y() >= rows[-1][0].geometry().bottom():
            rows.append([])
        rows[-1].append(each)
    takes_tab = part.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not part.focusProxy()
    inside = (stop for row in rows for each in sorted(row, key=QWidget.x) for stop in _tab_stops(each))
    # Qt's own editors are one stop each, but a table may have controls in its cells.
    return [*([part] if takes_tab else []), *(inside if not takes_tab or isinstance(part, QTableView) else ())]


def delayed(parent: QObject, milliseconds: int, then: Callable[[], object]) -> QTimer:
    """A timer that fires once, that long after it was last started."""
    timer = QTimer(parent)
    timer.setSingleShot(True)
    timer.setInterval(milliseconds)
    timer.timeout.connect(then)
    return timer


def fill_menu(menu: QMenu, actions: Sequence[Action], act: Callable[[Action], object]) -> None:
    """Each item shows its line where a shortcut would stand, so that the mouse teaches the keyboard."""
    for action in actions:
        if action.menu:
            fill_menu(menu.addMenu(menu_text(action.label)), action.menu, act)
        else:
            taught = action.line if len(action.line) < 32 and action.line[:1] not in ":=" and not action.inputs else ""
            item = menu.addAction(f"{menu_text(action.label)}\t{menu_text(taught)}")
            item.triggered.connect(lambda _=False, action=action: act(action))


def pop_up(parent: QWidget, actions: Sequence[Action], at: QPoint, act: Callable[[Action], object]) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill_menu(menu, actions, act)
    menu.popup(at)


class Button(QPushButton):
    """A flat button that a click doesn't take the focus from the command bar for."""

    def __init__(
        self, look: Look, text: str, clicked: Callable[[], object], primary: bool = False, tall: bool = False
    ) -> None:
        super().__init__(text)
        self._look = look
        self._primary = primary
        self._tall = tall
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: clicked())

    def sizeHint(self) -> QSize:
        em = self._look.em
        width = (
            self._look.font("strong" if self._tall else "button").width(self.text()) + (2 if self._tall else 1.4) * em
        )
        return QSize(round(width), round((2.8 if self._tall else 1.95) * em))

    minimumSizeHint = sizeHint

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, rect = self._look, QRectF(self.rect())
        ground = "panel" if self._tall and look.theme == "light" else "button"
        fill = look["accent_fill" if self._primary else ground]
        fill = (
            fill.darker(115) if self.isDown() else fill.lighter(112) if self.underMouse() and self.isEnabled() else fill
        )
        sketch = Sketch(look, self.width())
        sketch.box(rect, fill, 0.35 * look.em, look["text"] if self.hasFocus() else None)
        ink = look["empty" if not self.isEnabled() else "on_accent" if self._primary else "text"]
        sketch.centred(rect, self.text(), look.font("strong" if self._primary and self._tall else "button"), ink)
        with QPainter(self) as painter:
            sketch.paint(painter)


class ScrollBar(QScrollBar):
    def __init__(self, look: Look, ground: str = "panel") -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._look = look
        self._ground = ground

    def sizeHint(self) -> QSize:
        return QSize(11, 40)

    def paintEvent(self, event: QPaintEvent) -> None:
        # The same place as Fusion gives the handle. Asking QStyle would load its enums, which slows the start.
        groove = self.height() - 2 * self.width()
        length = min(groove, max(_LEAST_HANDLE, groove * self.pageStep() / (self.maximum() + self.pageStep() or 1)))
        top = self.width() + (groove - length) * self.value() / (self.maximum() or 1)
        sketch = Sketch(self._look, self.width())
        sketch.box(QRectF(self.rect()), self._look[self._ground])
        if self.maximum():
            sketch.box(QRectF(3, top, 5, length), self._look["empty"], 2.5)
        with QPainter(self) as painter:
            sketch.paint(painter)
