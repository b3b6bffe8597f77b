"""What the window does for itself rather than for the game: the lines that begin with a colon."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMainWindow, QWidget

from gmscreen.game.details import Details
from gmscreen.game.names import did_you_mean
from gmscreen.pages import actions, log
from gmscreen.refusal import Refused
from gmscreen.screen.correction import chosen
from gmscreen.screen.gate import Screen
from gmscreen.store.campaign_file import SUFFIX
from gmscreen.ui import dialogs, help
from gmscreen.ui.console import Console
from gmscreen.ui.desk import Desk
from gmscreen.ui.docks import Dock, Docks
from gmscreen.ui.keys import KeysDialog
from gmscreen.ui.look import NORMAL_SIZE, THEMES
from gmscreen.ui.menus import Menus
from gmscreen.ui.panels.stat_block import StatBlock
from gmscreen.ui.preferences import Preferences


class Errands:
    """`:reset-layout` runs `do_reset_layout`, with any words after it as the one argument."""

    def __init__(
        self,
        window: QMainWindow,
        desk: Desk,
        console: Console,
        docks: Docks,
        menus: Menus,
        preferences: Preferences,
        take_up: Callable[[Screen], None],
    ) -> None:
        self.window = window
        self.desk = desk
        self.console = console
        self.docks = docks
        self.menus = menus
        self.preferences = preferences
        self.take_up = take_up

    def run(self, line: str) -> None:
        name, _, rest = line.strip().partition(" ")
        if name in self.docks.docks:
            self.docks.bring_up(name)
            if name == "catalogue":
                self.docks.docks[name].activateWindow()
                self.docks.docks[name].panel.setFocus(Qt.FocusReason.TabFocusReason)
        elif errand := getattr(self, f"do_{name.replace('-', '_')}", None):
            errand(rest.strip())
        else:
            known = [*self.docks.docks, *(each[3:].replace("_", "-") for each in dir(self) if each.startswith("do_"))]
            raise Refused(f"The window has no “:{name}”.{did_you_mean(name, known)}")

    def _show(self, dialog: QDialog, modal: bool = False) -> None:
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setModal(modal)
        dialog.show()

    # Campaigns

    def do_new(self, _: str) -> None:
        dialog, library = dialogs.NewCampaign(self.window, self.desk), self.desk.library

        def create() -> None:
            name, game, rollers = dialog.name.text(), dialog.game.currentData(), dialog.rollers.currentData()
            try:
                self.take_up(library.open(library.create(name, game, None, rollers, dialog.house_rules())))
            except Refused as refusal:
                self.console.warn(str(refusal))

        dialog.accepted.connect(create)
        self._show(dialog, modal=True)

    def do_open(self, path: str) -> None:
        if not path:
            kinds = f"Campaigns (*{SUFFIX});;All files (*)"
            path = QFileDialog.getOpenFileName(self.window, "Open a campaign", str(self.desk.library.campaigns), kinds)[
                0
            ]
        if path:
            self.take_up(self.desk.library.open(Path(path)))

    def do_catch_up(self, _: str) -> None:
        self.desk.gate.catch_up()

    def do_quit(self, _: str) -> None:
        self.window.close()

    # Forms and the prompt

    def do_settings(self, _: str) -> None:
        self.desk.act(actions.settings(self.desk.gate.scene))

    def do_creature(self, _: str) -> None:
        self.run("catalogue")

    def do_fix(self, _: str) -> None:
        self.desk.act(log.fixing(chosen(self.desk.gate.log, Details(()))))

    def do_keys(self, _: str) -> None:
        self._show(KeysDialog(self.window, self.menus), modal=True)

    def do_close_card(self, _: str) -> None:
        self.desk.present(())

    def do_character(self, _: str) -> None:
        self.desk.act(actions.add_character(self.desk.gate.scene))

    def do_extra(self, _: str) -> None:
        self.desk.act(actions.add_extra(self.desk.gate.scene))

    def do_dice(self, _: str) -> None:
        self.desk.act(actions.roll_dice())

    def do_cancel(self, _: str) -> None:
        self.console.escape()

    def do_bar(self, _: str) -> None:
        if not QApplication.mouseButtons():
            self.window.activateWindow()
        self.console.bar.setFocus()

    def do_select_step(self, step: str) -> None:
        gate = self.desk.gate
        if order := [c.id for c in gate.scene.order]:
            start = gate.selection[-1] if gate.selection else gate.campaign.active
            place = order.index(start) + (-1 if step == "-1" else 1) if start in order else 0
            gate.select((order[place % len(order)],))

    def do_earlier(self, _: str) -> None:
        self.desk.gate.show_earlier()

    # Panels

    def _dock(self, key: str) -> Dock:
        if key not in self.docks.docks:
            raise Refused(f"There is no panel “{key}”. There are {', '.join(self.docks.docks)}.")
        return self.docks.docks[key]

    def do_pin(self, key: str) -> None:
        dock = self._dock(key or "stat-block")
        if isinstance(dock.panel, StatBlock):
            dock.panel.toggle_pin()
            dock.refresh()

    def do_beside(self, _: str) -> None:
        """Pin whoever the first stat block shows in a second one."""
        first, second = self._dock("stat-block"), self._dock("second")
        assert isinstance(second.panel, StatBlock)
        second.panel.pinned = None
        second.panel.toggle_pin()
        self.docks.beside(first, second)
        second.refresh()

    def do_float(self, key: str) -> None:
        self._dock(key).setFloating(True)

    def do_redock(self, key: str) -> None:
        self.docks.redock(self._dock(key).panel.key)

    def do_close(self, key: str) -> None:
        self._dock(key).close()

    def do_reset_layout(self, _: str) -> None:
        self.docks.arrange()

    # The look, and help

    def do_theme(self, theme: str) -> None:
        look = self.desk.look
        self._restyle(theme or THEMES[1 - THEMES.index(look.theme)], look.em)

    def do_text_size(self, step: str) -> None:
        look = self.desk.look
        self._restyle(look.theme, {"1": look.em + 1, "-1": look.em - 1}.get(step, NORMAL_SIZE))

    def _restyle(self, theme: str, size: int) -> None:
        look = self.desk.look
        look.change(theme, size)
        self.preferences.keep({"theme": look.theme, "text-size": look.em})
        self.console.bar.restyle()
        self.desk.refresh()
        for widget in QApplication.allWidgets():
            widget.updateGeometry()
            QWidget.update(widget)

    def do_help(self, _: str) -> None:
        blocks = help.page(self.desk.gate.scene, self.menus)
        self._show(dialogs.Reading(self.window, self.desk, "Keys and lines", blocks, (66, 52)))

    def do_about(self, _: str) -> None:
        self._show(dialogs.Reading(self.window, self.desk, "About GM Screen", dialogs.ABOUT, (38, 27)))
