"""The menus and their keys. Each item is a line, so a key, a click and typing all come to the same thing."""

import sys
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gmscreen.game.views import Action
from gmscreen.gate import branches
from gmscreen.presenters import actions
from gmscreen.ui.controls import widgets
from gmscreen.ui.frame import layouts
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.preferences import Preferences

UNDO_KEY = "⌘Z" if sys.platform == "darwin" else "Ctrl+Z"
_MOST_LISTED, _MOST_BRANCHES = 40, 12
_REPEATING = (":select-step", ":text-size")
"""The lines whose key can be held down. Any other would run dozens of times before it was let go."""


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
    Item("Encounters", ":encounters"),
    Item("Notes", ":notes"),
    Item("Forecast", ":forecast"),
    Item("Preview of the players' screen", ":players"),
    Item("Second stat block", ":beside"),
)

MENUS: dict[str, Sequence[Item | None]] = {
    "&Campaign": (
        Item("New campaign…", ":new", ("Ctrl+N",)),
        Item("Open…", ":open", ("Ctrl+O",)),
        Item("A fresh copy of the sample adventure", ":sample"),
        None,
        Item("Settings and house rules…", ":settings", ("Ctrl+,",)),
        Item("Rename…", ":rename"),
        Item("Duplicate", ":duplicate"),
        Item("Save elsewhere and play on…", ":save-as"),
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
        Item("Wait…", ":wait"),
        Item("Forecast this fight", "forecast", ("F7",)),
        None,
    ),
    "C&atalogue": (
        Item("Search the catalogue", ":catalogue", ("Ctrl+F",)),
        None,
        Item("New creature…", ":new-entry creature"),
        Item("New table…", ":new-entry table"),
        Item("New entry of another kind…", ":new-entry"),
        Item("Undo the last change to the catalogue", ":undo-catalogue"),
        Item("Restore a backup of your entries…", ":restore-catalogue"),
        None,
        Item("Import…", ":import", ("Ctrl+I",)),
        Item("Import from the clipboard…", ":paste", ("Ctrl+Shift+V",)),
        Item("Export your entries…", ":export"),
        Item("Export the log…", ":export-log"),
        Item("Make a PDF to print…", ":pdf", ("Ctrl+P",)),
    ),
    "&View": (
        Item("Players' screen", ":players-screen", ("F11",)),
        Item("Blank the players' screen", ":blank", ("F12",)),
        None,
        Item("Reset layout", ":reset-layout"),
        Item("Save this layout as…", ":save-layout"),
        Item("Delete this layout", ":delete-layout"),
        None,
        Item("Switch between dark and light", ":theme", ("Ctrl+Shift+T",)),
        Item("Larger text", ":text-size 1", ("Ctrl++", "Ctrl+=")),
        Item("Smaller text", ":text-size -1", ("Ctrl+-",)),
        Item("Normal text", ":text-size 0", ("Ctrl+0",)),
    ),
    "&Help": (Item("Keys and lines", ":help", ("F1",)), Item("About GM Screen", ":about")),
}
LAYOUTS = tuple(Item(f"Layout {n}", f":layout {n}", (f"Ctrl+{n}",)) for n in range(1, layouts.MOST + 1))
ITEMS = {item.line: item for items in (*MENUS.values(), PANELS, LAYOUTS) for item in items if item}


class Menus:
    def __init__(
        self, window: QMainWindow, host: PanelHost, preferences: Preferences, arrangements: layouts.Layouts
    ) -> None:
        self._window = window
        self._host = host
        self._preferences = preferences
        self._layouts = arrangements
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
        self.menus["&View"].aboutToShow.connect(self._label_layouts)
        self.extend(self.menus["&Fight"], self._of_the_moment)
        self.extend(self.submenu("&Campaign", "Open recent", ":sample"), self._recent)
        self.extend(self.submenu("&Edit", "Bring back undone steps", ":fix"), self._branches)
        self.extend(self.submenu("&Campaign", "Restore a backup", ":save-as"), self._backups)
        for title, items in (("Panels", PANELS), ("Layouts", LAYOUTS)):
            self.submenu("&View", title, ":reset-layout").addActions([self._action(item) for item in items])
        self._label_layouts()
        self._bind(preferences.mapping("keys"))

    def submenu(self, parent: str, title: str, before: str) -> QMenu:
        self.menus[title] = menu = QMenu(title, self.menus[parent])
        self.menus[parent].insertMenu(self.items[before], menu)
        return menu

    def _action(self, item: Item) -> QAction:
        self.items[item.line] = action = QAction(item.label, self._window)
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        action.setAutoRepeat(item.line.startswith(_REPEATING))
        action.triggered.connect(lambda: self._run(item.line))
        return action

    def _run(self, line: str) -> None:
        if line.startswith(_REPEATING) or not self._host.held_key.is_repeating:
            self._host.run(line)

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
            label = self._host.gate.file.label(forward)
            self.items[line].setText(
                widgets.menu_text(f"{line.capitalize()}: {label}" if label else f"Nothing to {line}")
            )
        if prompt := self._host.gate.prompt:
            self.items["undo"].setText(widgets.menu_text(f"Cancel: {prompt.command.text[:60]}"))

    def _of_the_moment(self) -> Sequence[Action]:
        gate = self._host.gate
        who = gate.selected or ([gate.scene.active] if gate.scene.active else [])
        about = [Action(actions.names_of(who), menu=actions.about(gate.scene, who))] if who else []
        return [*about, *gate.scene.rules.menu(gate.scene)]

    def _label_layouts(self) -> None:
        for item, name in zip_longest(LAYOUTS, self._layouts.names):
            action = self.items[item.line]
            action.setText(widgets.menu_text(f"{name} layout") if name else item.label)
            action.setCheckable(True)
            action.setChecked(name == self._layouts.current)
            # A hidden action's key is dead, so the window holds on to those of layouts that are yet to be saved.
            menu, window = self.menus["Layouts"], self._window
            (window if name else menu).removeAction(action)
            (menu if name else window).addAction(action)

    def _recent(self) -> Sequence[Action]:
        locate = self._host.library.locate
        found = ((each.name, locate(each.path, each.id)) for each in self._preferences.recent()[1:])
        return [Action(f"{name}  ({path.name})", f":open {path}") for name, path in found]

    def _backups(self) -> Sequence[Action]:
        made = self._host.library.backups_of(self._host.gate.file).all()
        return [Action(f"{when:%a %d %b %Y, %H:%M}", f":restore {path}") for when, path in made[:_MOST_LISTED]]

    def _branches(self) -> Sequence[Action]:
        found = self._host.gate.file.branches()
        offered = [branches.bringing_back(each, branches.summary(each)) for each in found[:_MOST_BRANCHES]]
        return [*offered, Action("List them with their steps", branches.LIST)] if found else []

    def extend(self, menu: QMenu, more: Callable[[], Sequence[Action]]) -> None:
        """End a menu with items that are made afresh each time it opens."""
        fixed = len(menu.actions())

        def refill() -> None:
            for stale in menu.actions()[fixed:]:
                menu.removeAction(stale)
                (stale.menu() or stale).deleteLater()
            widgets.fill_menu(menu, more(), self._host.act)
            if menu.isEmpty():
                menu.addAction("None yet").setEnabled(False)

        menu.aboutToShow.connect(refill)
