"""Layouts that the first release saved. Its panels filled the window, so their columns are set out again round Now."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QRect, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from gmscreen.ui.frame.docks import Docks
from gmscreen.ui.frame.screens import Arrangement, Column

_AS_GIVEN = {
    "Prep": (
        Column(0.33, ((1, "encounters party initiative"),)),
        Column(0.33, ((1, "catalogue stat-block"),)),
        Column(0.34, ((0.36, "notes tables"), (0.64, "forecast log rules"))),
    ),
    "Fight": (
        Column(0.39, ((0.69, "initiative party encounters"), (0.31, "tracker"))),
        Column(0.30, ((0.62, "stat-block catalogue"), (0.38, "statuses notes"))),
        Column(0.31, ((0.48, "tests tables consequences"), (0.52, "log rules forecast players"))),
    ),
    "Explore": (
        Column(0.36, ((1, "notes encounters"),)),
        Column(0.32, ((0.55, "party initiative stat-block"), (0.45, "consequences tracker"))),
        Column(0.32, ((0.52, "tables tests catalogue"), (0.48, "log rules players"))),
    ),
}
_NEAR = 0.03


def convert(docks: Docks, name: str, state: str) -> bool:
    """Arrange the panels as the state has them, unless it can't be read or the GM had left it as it was given."""
    columns, floating = _read(docks.docks, QByteArray.fromBase64(state.encode()), docks)
    if not columns or (not floating and _is_like(columns, _AS_GIVEN.get(name, ()))):
        return False
    middle = len(columns) // 2
    beneath = [replace(column, now=True) for column in columns[middle:][:1] if middle] or [Column(1, (), now=True)]
    docks.arrange([*columns[: middle or 1], *beneath, *columns[middle + 1 :]])
    for key, place in floating.items():
        docks.docks[key].setFloating(True)
        docks.docks[key].setGeometry(place)
        docks.docks[key].show()
    docks.bring_home()
    docks.given_for = ""
    return True


def _read(keys: Iterable[str], state: QByteArray, like: QWidget) -> tuple[Arrangement, dict[str, QRect]]:
    """Has Qt lay the state out in a window that is never seen, and measures that."""
    unseen = Qt.WidgetAttribute.WA_DontShowOnScreen
    window = QMainWindow()
    window.setAttribute(unseen)
    window.setDockNestingEnabled(True)
    window.resize(like.size())
    docks = [QDockWidget(window, objectName=key) for key in keys]  # type: ignore[call-overload,unused-ignore]
    for dock in docks:
        dock.setAttribute(unseen)
        dock.setWidget(QWidget())
    if not window.restoreState(state):
        return (), {}
    window.show()
    shown = [dock for dock in docks if not dock.isHidden()]
    floating = {dock.objectName(): dock.geometry() for dock in shown if dock.isFloating()}
    docked = [d for d in shown if not d.isFloating() and window.dockWidgetArea(d) != Qt.DockWidgetArea.NoDockWidgetArea]
    # Qt moves a panel that is behind a tab out of the window.
    in_front = sorted((dock for dock in docked if dock.x() >= 0), key=lambda dock: (dock.x(), dock.y()))
    stacks: list[list[QDockWidget]] = []
    for dock in in_front:
        if not stacks or dock.x() > min(each.geometry().right() for each in stacks[-1]):
            stacks.append([])
        stacks[-1].append(dock)

    def group(dock: QDockWidget, stack: list[QDockWidget]) -> tuple[float, str]:
        tabs = [dock, *(each for each in window.tabifiedDockWidgets(dock) if each in docked)]
        return dock.height() / sum(each.height() for each in stack), " ".join(each.objectName() for each in tabs)

    columns = [
        Column(min(dock.width() for dock in stack) / window.width(), tuple(group(dock, stack) for dock in stack))
        for stack in stacks
    ]
    window.hide()
    return columns, floating


def _is_like(one: Arrangement, other: Arrangement) -> bool:
    def tabs(columns: Arrangement) -> list[list[set[str]]]:
        return [[set(keys.split()) for _, keys in column.groups] for column in columns]

    def shares(columns: Arrangement) -> list[float]:
        return [share for column in columns for share in (column.share, *(share for share, _ in column.groups))]

    return tabs(one) == tabs(other) and all(abs(a - b) < _NEAR for a, b in zip(shares(one), shares(other), strict=True))
