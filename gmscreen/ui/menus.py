"""The menus and their keys. Each item is a line, so a key, a click and typing all come to the same thing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gmscreen.game.views import Action
from gmscreen.pages import actions
from gmscreen.ui import widgets
from gmscreen.ui.desk import Desk
from gmscreen.ui.preferences import Preferences


class Item(NamedTuple):
    label: str
    line: str
    keys: tuple[str, ...] = ()


PANELS = (
    Item("Initiative", ":initiative", ("Alt+1",)),
    Item("Stat block", ":stat-block", ("Alt+2",)),
    Item("Dark Age tests", ":tests", ("Alt+3",)),
    Item("Fury and other meters", ":tracker", ("Alt+4",)),
    Item("Statuses", ":statuses", ("Alt+5",)),
    Item("Log", ":log", ("Alt+6",)),
    Item("Rules", ":rules", ("Alt+7",)),
    Item("Party", ":party", ("Alt+8",)),
    Item("Consequences", ":consequences", ("Alt+9",)),
    Item("Tables", ":tables", ("Alt+0",)),
    Item("Second stat block", ":beside"),
)

MENUS: dict[str, Sequence[Item | None]] = {
    "&Campaign": (
        Item("New campaign…", ":new", ("Ctrl+N",)),
        Item("Open…", ":open", ("Ctrl+O",)),
        None,
        Item("Settings and house rules…", ":settings", ("Ctrl+,",)),
        None,
        Item("Quit", ":quit", ("Ctrl+Q",)),
    ),
    "&Edit": (
        Item("Undo", "undo", ("Ctrl+Z",)),
        Item("Redo", "redo", ("Ctrl+Y", "Ctrl+Shift+Z")),
        Item("Fix the last roll…", ":fix"),
        None,
        Item("Select the one above", ":select-step -1", ("Alt+Up",)),
        Item("Select the one below", ":select-step 1", ("Alt+Down",)),
        Item("Go to the command bar", ":bar", ("Ctrl+L",)),
        None,
        Item("Keys…", ":keys"),
    ),
    "&Fight": (
        Item("Start the fight", "start"),
        Item("Next turn", "next"),
        Item("End the fight", "end", ("Ctrl+E",)),
        None,
        Item("Add a creature…", ":creature"),
        Item("Add a character…", ":character", ("Ctrl+Shift+N",)),
        Item("Add an extra…", ":extra"),
        None,
        Item("Roll dice…", ":dice", ("Ctrl+R",)),
        Item("Dark Age test", "test", ("Ctrl+T",)),
        None,
    ),
    "C&atalogue": (Item("Search the catalogue", ":catalogue", ("Ctrl+F",)),),
    "&View": (
        *PANELS,
        None,
        Item("Reset layout", ":reset-layout"),
        None,
        Item("Switch between dark and light", ":theme", ("Ctrl+Shift+T",)),
        Item("Larger text", ":text-size 1", ("Ctrl++", "Ctrl+=")),
        Item("Smaller text", ":text-size -1", ("Ctrl+-",)),
        Item("Normal text", ":text-size 0", ("Ctrl+0",)),
    ),
    "&Help": (Item("Keys and lines", ":help", ("F1",)), Item("About GM Screen", ":about")),
}
ITEMS = {item.line: item for items in MENUS.values() for item in items if item}


class Menus:
    def __init__(self, window: QMainWindow, desk: Desk, preferences: Preferences) -> None:
        self._window = window
        self._desk = desk
        self._preferences = preferences
        self.items: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self.bound: dict[str, str] = {}
        """The GM's own keys, by line. An empty one takes an item's key away."""
        for title, items in MENUS.items():
            self.menus[title] = menu = window.menuBar().addMenu(title)
            for item in items:
                if item:
                    menu.addAction(self._action(item))
                else:
                    menu.addSeparator()
        self.menus["&Edit"].aboutToShow.connect(self._label_history)
        self._extend("&Fight", self._of_the_moment)
        self._bind(preferences.mapping("keys"))

    def _action(self, item: Item) -> QAction:
        self.items[item.line] = action = QAction(item.label, self._window)
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        action.triggered.connect(lambda: self._desk.run(item.line))
        return action

    def rebind(self, keys: dict[str, str]) -> None:
        self._preferences.keep({"keys": keys})
        self._bind(keys)

    def _bind(self, keys: dict[str, str]) -> None:
        self.bound = keys
        for line in keys.keys() - self.items.keys():
            self._window.addAction(self._action(Item(line, line)))
        for line, action in self.items.items():
            usual = [key for key in ITEMS[line].keys if key not in keys.values()] if line in ITEMS else []
            action.setShortcuts([QKeySequence(key) for key in ([keys[line]] if line in keys else usual) if key])

    def key_for(self, line: str) -> str:
        return (
            self.items[line].shortcut().toString(QKeySequence.SequenceFormat.NativeText) if line in self.items else ""
        )

    def _label_history(self) -> None:
        for line, forward in (("undo", False), ("redo", True)):
            label = self._desk.gate.file.label(forward)
            self.items[line].setText(
                widgets.menu_text(f"{line.capitalize()}: {label}" if label else f"Nothing to {line}")
            )

    def _of_the_moment(self) -> Sequence[Action]:
        gate = self._desk.gate
        who = gate.selected or ([gate.scene.active] if gate.scene.active else [])
        about = [Action(actions.names_of(who), menu=actions.about(gate.scene, who))] if who else []
        return [*about, *gate.scene.rules.menu(gate.scene)]

    def _extend(self, title: str, more: Callable[[], Sequence[Action]]) -> None:
        """End a menu with items that are made afresh each time it opens."""
        menu = self.menus[title]
        fixed = len(menu.actions())

        def refill() -> None:
            for stale in menu.actions()[fixed:]:
                menu.removeAction(stale)
                (stale.menu() or stale).deleteLater()
            widgets.fill_menu(menu, more(), self._desk.act)

        menu.aboutToShow.connect(refill)
