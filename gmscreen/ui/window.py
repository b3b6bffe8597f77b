"""The main window, which joins the gate to the console and the panels."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent
from PySide6.QtGui import QCloseEvent, QKeyEvent, Qt
from PySide6.QtWidgets import QApplication, QMainWindow, QVBoxLayout, QWidget

from gmscreen.commands import looking
from gmscreen.game import clock
from gmscreen.game.entries import Entry
from gmscreen.game.findings import Finding
from gmscreen.game.names import quoted
from gmscreen.game.state import Combatant
from gmscreen.game.text import chip, joined, plain
from gmscreen.game.views import Action, Block, Text
from gmscreen.refusal import Refused
from gmscreen.screen.gate import Outcome, Screen
from gmscreen.screen.library import Library
from gmscreen.screen.preview import preview, with_quick_odds
from gmscreen.ui import widgets
from gmscreen.ui.console import Console
from gmscreen.ui.docks import Docks
from gmscreen.ui.errands import Errands
from gmscreen.ui.look import NORMAL_SIZE, Look
from gmscreen.ui.menus import Menus
from gmscreen.ui.page import Page
from gmscreen.ui.panels import trackers
from gmscreen.ui.panels.catalogue import Catalogue
from gmscreen.ui.panels.initiative import Initiative
from gmscreen.ui.panels.rules import Rules
from gmscreen.ui.panels.stat_block import StatBlock
from gmscreen.ui.panels.tables import Tables
from gmscreen.ui.preferences import Preferences
from gmscreen.ui.sketch import Spot
from gmscreen.ui.working import Working


class Window(QMainWindow):
    def __init__(self, library: Library, gate: Screen, preferences: Preferences) -> None:
        super().__init__()
        self.library = library
        self.gate = gate
        self.preferences = preferences
        self.look = Look(preferences.text("theme"), preferences.number("text-size", NORMAL_SIZE))
        self.console = Console(self)
        self.docks = Docks(self.look)
        self.stat_blocks = (StatBlock(self, "stat-block", "Stat block"), StatBlock(self, "second", "Second stat block"))
        self.rules = Rules(self)
        for panel in (
            *(kind(self) for kind in (Initiative, trackers.Party, trackers.Tracker)),
            *self.stat_blocks,
            *(
                kind(self)
                for kind in (Catalogue, trackers.Statuses, trackers.Tests, Tables, trackers.Consequences, trackers.Log)
            ),
            self.rules,
        ):
            self.docks.add(panel)
        self.menus = Menus(self, self, preferences)
        self.errands = Errands(self, self, self.console, self.docks, self.menus, preferences, self.take_up)
        self._where, self._saved = widgets.label(""), widgets.label("● Saved")
        self.pinned_tables = Page(self, "Pinned tables", "window", snug=True)
        self.pinned_tables.most_rows = 1
        self.working: Working[Finding] = Working(self, self._found, self.console.warn)
        self._lay_out()
        self.keeping = widgets.delayed(self, 300, self.keep_layout)
        self.docks.rearranged.connect(self.keeping.start)
        self.take_up(gate)

    def _lay_out(self) -> None:
        centre = QWidget()
        column = QVBoxLayout(centre)
        column.setContentsMargins(8, 2, 8, 0)
        column.setSpacing(2)
        column.addWidget(self.console)
        column.addWidget(self.docks, 1)
        self.setCentralWidget(centre)
        self._where.setMinimumWidth(1)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(12, 0, 12, 0)
        self.statusBar().addWidget(self._where)
        self.statusBar().addWidget(self.pinned_tables, 1)
        self.statusBar().addPermanentWidget(self._saved)
        if not self.restoreGeometry(self.preferences.data("geometry")):
            room = self.screen().availableGeometry()
            self.resize(min(1440, room.width()), min(900, room.height()))
        self.docks.resize(self.width() - 16, self.height() - 130)
        if not self.docks.restore(self.preferences.data("layout")):
            self.docks.arrange()
        self.console.bar.setFocus()

    def keep_layout(self) -> None:
        if self.isVisible():
            self.preferences.keep({"geometry": self.saveGeometry(), "layout": self.docks.saveState()})

    def take_up(self, gate: Screen) -> None:
        """Show a campaign, in place of any that is open."""
        if gate is not self.gate:
            self.gate.file.close()
            self.console.close_form()
        self.gate = gate
        gate.watchers.append(self.refresh)
        for panel in self.stat_blocks:
            panel.pinned = None
        self.preferences.keep({"campaign": str(gate.file.path)})
        self.working.cancel()
        self.console.bar.remember([step.record.line for step in gate.log if step.record.line not in ("", "next")])
        self.console.tell(())
        self.refresh()

    def refresh(self) -> None:
        campaign = self.gate.campaign
        # Qt reads "[*]" in a title as a marker, and a doubled one as the text.
        self.setWindowTitle(f"{campaign.name.replace('[*]', '[*][*]')} — GM Screen")
        self._where.setText(f"{campaign.name} · {self.gate.scene.rules.name}      {clock.reading(campaign.clock)}")
        self._saved.setToolTip(widgets.tip(f"Every step is written to {self.gate.file.path} before it is shown."))
        widgets.tint(self._where, self.look["dim"])
        widgets.tint(self._saved, self.look.tones["good"][1])
        tables = [entry for entry in looking.pinned(self.gate.scene) if entry.kind == "table"]
        rolls = [chip(f"Roll {entry.name}", "plain", f"table {quoted(entry.id)}") for entry in tables]
        self.pinned_tables.show_blocks([Text(joined(rolls, " "), small=True)])
        self.console.refresh()
        self.docks.refresh()

    # What panels may ask

    def act(self, action: Action) -> None:
        if action.inputs:
            self.console.open_form(action)
        else:
            self.run(action.line)

    def run(self, line: str) -> bool:
        """A line that begins with `:` is an errand of the window's, and one that begins with `=` answers the prompt."""
        try:
            if line.startswith(":"):
                self.errands.run(line[1:])
            else:
                self._report(self.gate.answer(line[1:]) if line[0] == "=" and self.gate.prompt else self.gate.run(line))
        except Refused as refusal:
            self.console.warn(str(refusal))
            return False
        return True

    def _report(self, outcome: Outcome) -> None:
        shown = outcome.shown
        if isinstance(shown, Combatant):
            self.gate.select((shown.id,))
            self.docks.bring_up("stat-block")
        elif shown:
            self.present(shown)
        if outcome.job:
            self.working.start(outcome.job)
        if outcome.panel:
            self.docks.bring_up(outcome.panel)
        self.console.tell([joined(outcome.log[:8], " ")] if outcome.log else ())
        if self.gate.prompt:
            self.activateWindow()
            self.console.bar.setFocus()

    def _found(self, finding: Finding) -> None:
        self.present(finding.blocks)
        self.console.tell(finding.log[:1])

    def present(self, shown: Entry | Sequence[Block]) -> None:
        self.docks.end_peek(stay=True)
        self.docks.bring_up("rules")
        self.rules.present(shown)
        self.docks.docks["rules"].refresh()

    def glimpse(self, blocks: Sequence[Block]) -> None:
        self.rules.glimpse(blocks)
        if blocks:
            self.docks.peek("rules")
        else:
            self.docks.end_peek()

    def tip(self, spot: Spot) -> str:
        action = spot.action
        if action.menu or action.line[:1] == "=":
            return ""
        key = self.menus.key_for(action.line)
        if action.line[:1] == ":":
            return widgets.tip(key)
        if action.inputs:
            return widgets.tip(f"Or type: {action.line} {action.inputs[0].pattern.replace('{}', '…')}".strip())
        does = plain(with_quick_odds(self.gate, preview(self.gate, action.line)))
        return widgets.tip(
            does if action.line[:1] == "?" else f"{does}\n{key + ', or' if key else 'Or'} type: {action.line}"
        )

    def point_at(self, c: Combatant) -> bool:
        return self.console.point_at(c)

    # Events

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that nothing else wanted: typing anywhere goes to the command bar."""
        bar = self.console.bar
        if event.key() == Qt.Key.Key_Escape:
            self.working.cancel()
            self.console.escape()
        elif event.text() and event.text().isprintable() and QApplication.focusWidget() is not bar:
            self.activateWindow()
            bar.setFocus()
            bar.keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.isVisible():
            self.run(":catch-up")

    def moveEvent(self, event: QEvent) -> None:
        self.keeping.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.keep_layout()
        self.working.cancel()
        self.console.odds.cancel()
        for dock in self.docks.docks.values():
            if dock.isFloating():
                dock.hide()
