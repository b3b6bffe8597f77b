"""The menus and their keys. Each item is a line, so a key, a click and typing all come to the same thing."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gmscreen.game.binder.pages import KINDS
from gmscreen.game.views import Action
from gmscreen.gate import branches
from gmscreen.presenters import actions
from gmscreen.ui.controls import finish, widgets
from gmscreen.ui.frame import layouts, mac, welcome
from gmscreen.ui.frame.binder_layout import BinderLayout
from gmscreen.ui.frame.panel_table import PANEL_KINDS
from gmscreen.ui.frame.screens import screen_of
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.preferences import Preferences
from gmscreen.ui.window_commands.record import WindowCommand
from gmscreen.ui.window_commands.table import COMMANDS, LAYOUTS

UNDO_KEY = "⌘Z" if mac.IS_HERE else "Ctrl+Z"
_MOST_LISTED, _MOST_BRANCHES = 40, 12
_REPEATING = (":select-step", ":text-size")
"""The lines whose key can be held down. Any other would run dozens of times before it was let go."""


ITEMS = COMMANDS
_UNLIKE_PANELS = {":second": ":beside"}
PANELS = tuple(ITEMS[_UNLIKE_PANELS.get(f":{kind.key}", f":{kind.key}")] for kind in PANEL_KINDS)
# The lines of each menu, in groups.
MENUS: dict[str, Sequence[Sequence[str]]] = {
    "&Campaign": (
        (":new", ":open"),
        (":settings", ":rename", ":duplicate", ":save-as"),
        (":export-log", ":pdf"),
        (":quit",),
    ),
    "&Edit": (("undo", "redo", ":fix"), (":select-step -1", ":select-step 1", ":bar"), (":keys",)),
    "&Fight": (("start", "next", "end"), (":creature", ":extra", ":improvise"), (":dice", "test", "forecast")),
    "&Party": ((":character", ":sheet", ":print-sheet"), (":shop", ":loot"), (":wait",)),
    "&Binder": (
        (":find-page", ":page-back", ":page-forward", ":edit-note", ":deleted-pages"),
        tuple(f":new-page {kind}" for kind in KINDS),
        ("play-session start", "play-session end", ":previously", ":edit-recap"),
        (":improvise", *(f":improvise {thing}" for thing in ("tavern", "rumour", "weather", "find"))),
        (":new-clock", ":gallery"),
        (":import-folder", ":undo-import", ":export-binder"),
    ),
    "C&atalogue": (
        (":catalogue",),
        (":shelf", ":shelve"),
        (
            ":my-entries",
            ":new-entry creature",
            ":new-entry table",
            ":new-entry",
            ":undo-catalogue",
            ":redo-catalogue",
            ":restore-catalogue",
        ),
        (":paste", ":import", ":import-entries", ":import-report", ":export"),
    ),
    "&View": (
        (":reset-layout", ":save-layout", ":delete-layout"),
        (":players-screen", ":players-forward", ":blank", ":phones", ":picture", ":add-pictures"),
        (":theme", ":text-size 1", ":text-size -1", ":text-size 0"),
    ),
    "&Help": ((":manual", ":help"), (":about",)),
}
_IN_MENUS = {line for groups in MENUS.values() for group in groups for line in group}
PLACED = {line: each for line, each in ITEMS.items() if line in _IN_MENUS or each.keys or each in PANELS}
"""Those that a menu or a key gives."""


class Menus:
    def __init__(
        self,
        window: QMainWindow,
        host: PanelHost,
        preferences: Preferences,
        arrangements: layouts.Layouts,
        binder: BinderLayout,
    ) -> None:
        self._window = window
        self._host = host
        self._preferences = preferences
        self._layouts = arrangements
        self._binder = binder
        self.items: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._dimmed: list[QAction] = []
        self.bound: dict[str, str] = {}
        """The GM's own keys, by line. An empty one takes an item's key away."""
        self.items.update({line: self._action(item) for line, item in PLACED.items()})
        for title, groups in MENUS.items():
            self.menus[title] = menu = window.menuBar().addMenu(title)
            menu.aboutToShow.connect(partial(finish.dress, menu))
            menu.aboutToShow.connect(self._dim)
            menu.aboutToHide.connect(self._undim)
            for group in groups:
                menu.addActions([self.items[line] for line in group])
                menu.addSeparator()
        self.menus["&Party"].aboutToShow.connect(self._hide_what_the_game_lacks)
        self.menus["&Edit"].aboutToShow.connect(self._label_history)
        self.menus["&View"].aboutToShow.connect(self._label_view)
        # It is hidden only while the menu is open, so that its key works in every game.
        test = self.items["test"]
        self.menus["&Fight"].aboutToShow.connect(lambda: test.setVisible(arrangements.offers("tests")))
        self.menus["&Fight"].aboutToHide.connect(lambda: test.setVisible(True))
        self.extend(self.menus["&Fight"], self._of_the_fight)
        self.extend(self.menus["&Party"], lambda: self._of_the_game(fighting=False))
        self.extend(self.submenu("&Campaign", "Open recent", ":open"), self._recent)
        self.extend(self.submenu("&Campaign", "Try a sample", ":open"), welcome.samples)
        self.extend(self.submenu("&Campaign", "Restore a backup", ":save-as"), self._backups)
        self.extend(self.submenu("&Edit", "Bring back undone steps", "redo"), self._branches)
        self.submenu("&View", "Panels", ":delete-layout").addActions([self.items[item.line] for item in PANELS])
        view = self.menus["&View"]
        view.insertSeparator(self.menus["Panels"].menuAction())
        self._after_layouts = view.insertSeparator(self.items[":reset-layout"])
        # A key works only while its action is in a menu or in the window.
        window.addActions([action for line, action in self.items.items() if line not in _IN_MENUS])
        self._bind(preferences.mapping("keys"))
        self._label_view()

    def follow_game(self) -> None:
        self.items[":tracker"].setText(widgets.menu_text(self._host.gate.scene.rules.tracker))

    def _hide_what_the_game_lacks(self) -> None:
        for line, item in PLACED.items():
            if item.needs:
                self.items[line].setVisible(item.needs in self._host.gate.scene.verbs)

    def submenu(self, parent: str, title: str, after: str) -> QMenu:
        self.menus[title] = menu = QMenu(title, self.menus[parent])
        there = self.menus[parent].actions()
        later = there[there.index(self.items[after]) + 1 :]
        self.menus[parent].insertMenu(next(each for each in later if not each.menu()), menu)
        return menu

    def _action(self, item: WindowCommand) -> QAction:
        action = QAction(widgets.menu_text(item.label), self._window)
        action.setMenuRole(mac.ROLES.get(item.line, QAction.MenuRole.NoRole))
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        action.setAutoRepeat(item.line.startswith(_REPEATING))
        action.triggered.connect(lambda: self._run(item.line))
        return action

    def _run(self, line: str) -> None:
        if line.startswith(_REPEATING) or not self._host.held_key.is_repeating:
            self._host.run(f":{line}" if line in ("undo", "redo") else line)

    def rebind(self, keys: dict[str, str]) -> None:
        self._preferences.keep({"keys": keys})
        self._bind(keys)

    def _bind(self, keys: dict[str, str]) -> None:
        self.bound = keys
        # This menu is newer than the GM's keys, and gives way to them.
        self.menus["&Binder"].setTitle("Binder" if "Alt+B" in keys.values() else "&Binder")
        for line in keys.keys() - self.items.keys():
            self.items[line] = self._action(ITEMS.get(line) or WindowCommand(line, line))
            self._window.addAction(self.items[line])
        for line, action in self.items.items():
            usual = [key for key in mac.suited(ITEMS[line].keys) if key not in keys.values()] if line in ITEMS else []
            action.setShortcuts([QKeySequence(key) for key in ([keys[line]] if line in keys else usual) if key])

    def key_for(self, line: str) -> str:
        return (
            self.items[line].shortcut().toString(QKeySequence.SequenceFormat.NativeText) if line in self.items else ""
        )

    def _dim(self) -> None:
        """Grey out what could only be refused. That lasts while the menu is open, so that a key still says why not."""
        gate = self._host.gate
        fighting = bool(gate.campaign.round)
        possible = {
            "start": not fighting,
            "next": fighting,
            "end": fighting,
            "undo": bool(gate.prompt or gate.next_label(forward=False)),
            "redo": bool(gate.next_label(forward=True)),
            ":delete-layout": self._layouts.current not in layouts.BUILT_IN and not self._binder.is_open,
            ":save-layout": not self._binder.is_open,
            "play-session start": not (running := gate.chronicle.running) or running.by_itself,
            "play-session end": bool(running),
            ":deleted-pages": bool(gate.scene.binder.deleted),
            ":edit-recap": bool(gate.chronicle.sessions),
            ":page-back": self._binder.is_in_front and self._binder.spread.back.isEnabled(),
            ":page-forward": self._binder.is_in_front and self._binder.spread.forward.isEnabled(),
        }
        self._undim()
        self._dimmed = [self.items[line] for line, can in possible.items() if not can]
        for action in self._dimmed:
            action.setEnabled(False)

    def _undim(self) -> None:
        while self._dimmed:
            self._dimmed.pop().setEnabled(True)

    def _label_history(self) -> None:
        for line, forward in (("undo", False), ("redo", True)):
            label = self._host.gate.next_label(forward)
            self.items[line].setText(
                widgets.menu_text(f"{line.capitalize()}: {label}" if label else f"Nothing to {line}")
            )
        if prompt := self._host.gate.prompt:
            self.items["undo"].setText(widgets.menu_text(f"Cancel: {prompt.doing[:60]}"))

    def _of_the_fight(self) -> Sequence[Action]:
        gate = self._host.gate
        who = gate.selected or ([gate.scene.active] if gate.scene.active else [])
        about = [Action(actions.names_of(who), menu=actions.about(gate.scene, who))] if who else []
        return [*about, *self._of_the_game(fighting=True)]

    def _of_the_game(self, fighting: bool) -> Sequence[Action]:
        scene = self._host.gate.scene
        verbs, given = screen_of(scene.rules.id).fighting, {*_IN_MENUS, ":new-character"}
        own = (each for each in scene.rules.menu(scene) if each.line not in given)
        return [each for each in own if (each.line.partition(" ")[0] in verbs) == fighting]

    def _label_view(self) -> None:
        menu, named = self.menus["&View"], dict(zip(self._layouts.names, LAYOUTS, strict=False))
        for item in LAYOUTS:
            menu.removeAction(self.items[item.line])
        in_binder, binder = self._binder.is_open, self.items[":binder"]
        binder.setCheckable(True)
        binder.setChecked(in_binder)
        for name in dict.fromkeys((*layouts.AS_SHOWN, *named)):
            action = self.items[named[name].line]
            action.setText(widgets.menu_text(f"Your own {name} layout" if name == layouts.BINDER else f"{name} layout"))
            action.setCheckable(True)
            action.setChecked(name == self._layouts.current and not in_binder)
            menu.insertAction(self._after_layouts, action)
            if name == layouts.AS_SHOWN[-1]:
                menu.insertAction(self._after_layouts, binder)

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
