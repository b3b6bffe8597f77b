"""The main window, which joins the gate to the console and the panels."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QVBoxLayout, QWidget

from gmscreen.game.answers import Answer
from gmscreen.game.binder.pages import Page
from gmscreen.game.entries import Entry
from gmscreen.game.findings import Finding
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Span, joined, spans
from gmscreen.game.views import Action, Block
from gmscreen.gate.gate import Gate
from gmscreen.gate.library import Library
from gmscreen.gate.waiting import StillWaiting
from gmscreen.refusal import Refused
from gmscreen.store.database import FileTrouble
from gmscreen.ui.controls import finish, widgets
from gmscreen.ui.controls.held_key import HeldKey
from gmscreen.ui.controls.spot import Spot
from gmscreen.ui.frame import stray_keys, welcome
from gmscreen.ui.frame.binder_layout import BinderLayout
from gmscreen.ui.frame.docks import Docks
from gmscreen.ui.frame.floating_now import FloatingNow
from gmscreen.ui.frame.footer import Footer
from gmscreen.ui.frame.layouts import PREP, Layouts
from gmscreen.ui.frame.menus import Menus
from gmscreen.ui.frame.outcomes import Outcomes
from gmscreen.ui.frame.panel_table import PANEL_KINDS
from gmscreen.ui.frame.saving import Saving
from gmscreen.ui.frame.tips import tip_for
from gmscreen.ui.frame.toolbar import Toolbar
from gmscreen.ui.frame.workspace_stack import WorkspaceStack
from gmscreen.ui.look import NORMAL_SIZE, Look
from gmscreen.ui.now.console import Console
from gmscreen.ui.panels.books import Books
from gmscreen.ui.panels.encounters import Encounters
from gmscreen.ui.panels.forecast import Forecast
from gmscreen.ui.panels.notes import Notes
from gmscreen.ui.panels.players import Players
from gmscreen.ui.panels.rules import Rules
from gmscreen.ui.panels.stat_block import StatBlock
from gmscreen.ui.preferences import Preferences, Recent
from gmscreen.ui.window_commands import table as window_commands
from gmscreen.ui.working import Working
from gmscreen.ui.workspaces.workspace import Workspace

_LARGEST_AT_FIRST = 1920, 1200
_SETTLED = 500
"""Milliseconds after the start, when what the first look-up needs is loaded."""
_SMALLEST = 640, 360


class Window(QMainWindow):
    def __init__(self, library: Library, gate: Gate, preferences: Preferences) -> None:
        super().__init__()
        self.library = library
        self.gate = gate
        self.preferences = preferences
        self.held_key = HeldKey(self)
        self.look = Look(preferences.text("theme"), preferences.number("text-size", NORMAL_SIZE))
        self.look.apply()
        finish.Dresser(self)
        self.console, self.docks, self.footer = Console(self), Docks(self.look), Footer(self)
        self.toolbar, self.workspaces = Toolbar(self, self.console), WorkspaceStack()
        for kind in PANEL_KINDS:
            self.docks.add(kind.make(self))
        panel = self.docks.panel
        self.stat_blocks = panel("stat-block", StatBlock), panel("second", StatBlock)
        self.rules, self.notes, self.players = panel("rules", Rules), panel("notes", Notes), panel("players", Players)
        self.forecast, self.encounters = panel("forecast", Forecast), panel("encounters", Encounters)
        self.books = panel("books", Books)
        self.layouts = Layouts(self.docks, preferences)
        self.binder = BinderLayout(self)
        self.menus = Menus(self, self, preferences, self.layouts, self.binder)
        self.outcomes = Outcomes(self)
        self.working: Working[Finding] = Working(self, self.outcomes.found, self.warn)
        self.keeping = widgets.delayed(self, 300, self.keep_layout)
        self.saving = Saving(self, self, self._tried_notes)
        self.toolbar.name_keys(self.menus.key_for)
        self._lay_out()
        self.docks.rearranged.connect(self.keeping.start)
        self.take_up(gate)
        widgets.delayed(self, _SETTLED, self.rules.get_ready).start()

    def _lay_out(self) -> None:
        centre = QWidget()
        column = QVBoxLayout(centre)
        column.setContentsMargins(8, 2, 8, 0)
        column.setSpacing(0)
        column.addWidget(self.toolbar)
        column.addSpacing(6)
        self.docks.centre.hold(self.console.now)
        self.workspaces.addWidget(self.docks)
        column.addWidget(self.workspaces, 1)
        column.addWidget(self.footer)
        self.setCentralWidget(centre)
        self._floating = FloatingNow(self.look, centre, self.outcomes.put_away, self.outcomes.to_the_fight)
        self.setAcceptDrops(True)
        self.setMinimumSize(*_SMALLEST)
        if not self.restoreGeometry(self.preferences.data("geometry")):
            room, (width, height) = self.screen().availableGeometry(), _LARGEST_AT_FIRST
            self.resize(min(width, room.width()), min(height, room.height()))
            if self.size() == room.size():
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.docks.resize(self.width() - 16, self.height() - 100)
        self.docks.centre.placed.connect(self._line_up_bar)
        self.console.changed.connect(self._float_now)
        self.workspaces.covering.connect(self._cover_panels)
        self.workspaces.opened.connect(self._drop_old_message)
        self.workspaces.left.connect(self._drop_old_message)
        self.workspaces.opened.connect(self.refresh_footer)
        self.workspaces.opened.connect(self._float_now)
        self.workspaces.left.connect(self._left_workspace)
        for signal in (self.workspaces.opened, self.workspaces.left):
            signal.connect(self.mark_layout)
        self.console.bar.setFocus()

    def _line_up_bar(self) -> None:
        place = self.docks.centre.geometry()
        self.toolbar.stand_over(place.left(), place.right() + 1)

    def _drop_old_message(self) -> None:
        self.outcomes.lingers = False
        if not self.saving.failed:
            self.console.drop_old_message()

    def _float_now(self) -> None:
        """Over a workspace, for as long as it is needed."""
        if workspace := self.workspace:
            if news := self.console.take_news():
                self.footer.tell(news)
                self.refresh_footer()
            now, needed = self.console.now, self.console.is_needed or self.outcomes.lingers
            size = QSize(self.docks.width_of_now, now.maximumHeight())
            wanted = workspace.place_for_now(size, now.form is not None) if needed else None
            spared = workspace.main_buttons() if needed else []
            self._floating.place(now, size, self.workspaces.geometry(), wanted, spared, needed)
            self._floating.offer_tabs(needed and not self.console.is_needed, bool(self.gate.campaign.round))

    def restyle(self) -> None:
        """Follow a change of theme or of text size."""
        self.console.restyle()
        self.console.bar.restyle()
        self.refresh()
        if not self.workspace:
            self.docks.centre.hold(self.console.now)
        self.toolbar.restyle()
        self.docks.restyle()

    def switch_layout(self, name: str) -> None:
        self.workspaces.set_aside()
        try:
            self.layouts.switch(name)
        finally:
            self.mark_layout()

    def mark_layout(self) -> None:
        self.toolbar.mark(self.layouts.current, self.binder.is_open)

    def keep_layout(self) -> None:
        if self.isVisible():
            self.preferences.keep({"geometry": self.saveGeometry()})
        if self.docks.isVisible() and not self.docks.put_away:
            self.layouts.keep()

    def take_up(self, gate: Gate) -> None:
        """Show a campaign, in place of any that is open."""
        self.working.cancel()
        self.forecast.follow("")
        if gate is not self.gate:
            self.binder.put_down()
            self.workspaces.close_all()
            self.workspaces.drop_set_aside()
            self.gate.file.close()
            self.console.close_form()
            self.console.welcome(None)
        self.gate, self.saving.failed = gate, False
        had_phones = self.players.phones is not None
        self.players.turn_to_campaign()
        gate.watchers.append(self.refresh)
        for panel in self.stat_blocks:
            panel.pinned = None
        self._remember()
        self.layouts.turn_to(gate.scene.rules.id)
        self.mark_layout()
        self.menus.follow_game()
        self.console.bar.remember([step.record.line for step in gate.log if step.record.line not in ("", "next")])
        self.console.tell(())
        self.refresh()
        welcome.back(self)
        self.binder.resume()
        if had_phones:
            self.warn("The phones are paused, since each campaign has its own code. Players ▸ Phones shows this one's.")

    def _remember(self) -> None:
        file = self.gate.file
        self.preferences.opened(Recent(file.path, self.gate.campaign.name, file.id), self.library.locate)

    def say_restored(self) -> None:
        text = f"This is the backup, as {self.gate.file.path}. The campaign that it was made from is left as it was."
        self.warn(text, plainly=True)

    def refresh(self) -> None:
        # Qt reads "[*]" in a title as a marker, and a doubled one as the text.
        title = f"{self.gate.campaign.name.replace('[*]', '[*][*]')} — GM Screen"
        if title != self.windowTitle():
            self.setWindowTitle(title)
            self._remember()
        self.players.keep_up()
        self.outcomes.follow_players()
        self.toolbar.refresh()
        self.console.refresh()
        if workspace := self.workspace:
            workspace.refresh()
        self.docks.refresh()
        self.refresh_footer()

    def refresh_footer(self) -> None:
        left = self.workspaces.title_set_aside
        self.footer.refresh(self.players.status, self.players.phones_status, left, self.saving.is_all_saved())

    def _tried_notes(self, stored: bool) -> None:
        if stored and self.saving.failed:
            self.saving.failed = False
            self.console.tell(())
        if stored:
            # Another program's lines may have come into the note as it was stored.
            self.docks.docks["notes"].refresh()
            if self.binder.is_in_front:
                self.binder.spread.follow_typing()
        self.refresh_footer()

    # What panels may ask

    def keep_page(self, page: Page) -> None:
        try:
            self.gate.type_page(page)
        except FileTrouble as trouble:
            self.explain(trouble)
        else:
            self._tried_notes(stored=True)

    def turn_to(self, subject: str, editing: bool = False) -> None:
        self.outcomes.turn_to(subject, editing)

    def act(self, action: Action) -> None:
        if action.inputs:
            self.console.open_form(action)
        elif action.line.startswith(":"):
            self.run(action.line)
        else:
            for line in action.line.split("\n"):
                if not self.run(line):
                    break

    def run(self, line: str) -> bool:
        """A line that begins with `:` is a command of the window's, and one that begins with `=` answers the prompt."""
        try:
            if line.startswith(":"):
                window_commands.run(self, line)
            else:
                self.outcomes.play(line)
        except Refused as refusal:
            self.explain(refusal)
            return False
        return True

    @property
    def preparing(self) -> str:
        chosen = self.encounters.chosen if self.layouts.current == PREP and not self.binder.is_open else None
        return chosen.name if chosen else ""

    @property
    def on_phones(self) -> set[int]:
        return self.players.phones.seated if self.players.phones else set()

    def explain(self, refusal: Refused) -> None:
        """Say why something was refused, with the way out where a file is at fault."""
        ways = self.saving.ways_out(refusal)
        self.refresh_footer()
        in_view = isinstance(refusal, StillWaiting) and self.console.now.isVisible() and not self.console.form
        said = "Answer this first, or cancel it." if in_view else refusal
        self.console.tell([spans(Span(f"{said} ", "warn"), joined(ways, "  ·  "))], whole=True)

    def warn(self, text: str, plainly: bool = False) -> None:
        self.console.tell([(Span(text, "" if plainly else "warn"),)], whole=True)

    def present(self, shown: Entry | Sequence[Block]) -> None:
        self.outcomes.present(shown)

    def glimpse(self, found: Sequence[Answer], chosen: Answer | None) -> None:
        if self.binder.is_open:
            self.binder.glimpse(found, chosen)
            return
        self.rules.glimpse(found, chosen)
        if chosen:
            self.docks.peek("rules")
        else:
            self.docks.end_peek()

    def tip(self, spot: Spot) -> str:
        return tip_for(spot.action, self.gate, self.menus.key_for(spot.action.line))

    @property
    def workspace(self) -> Workspace | None:
        return self.workspaces.top

    @property
    def card(self) -> Rules:
        """Where what is looked up is now shown."""
        return self.binder.spread.card if self.binder.is_open else self.rules

    def open_workspace(self, workspace: Workspace) -> None:
        self.workspaces.open(workspace)

    def close_workspace(self) -> None:
        self.workspaces.close_top()

    def _cover_panels(self) -> None:
        self.keep_layout()
        self.docks.put_floating_away()
        self.console.now.setParent(self.centralWidget())

    def _left_workspace(self) -> None:
        if not self.workspace:
            self._floating.hide()
            self.docks.centre.hold(self.console.now)
            self.docks.bring_floating_back()
            self.binder.keep()
        (self.workspaces.passing or self.console.bar).setFocus()
        self.refresh()

    def players_caution(self) -> Line:
        return self.players.caution()

    def players_menu(self) -> Sequence[Action]:
        return self.players.offers()

    def point_at(self, c: Combatant) -> bool:
        return self.console.point_at(c)

    # Events

    def keyPressEvent(self, event: QKeyEvent) -> None:
        stray_keys.handle(self, event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab follows the panels as they stand now. Qt would keep the order in which they were made, seen or not."""
        floating = [self.console.now] if self.console.now.isVisible() else []
        middle = [self.workspace, *floating] if self.workspace else self.docks.in_reading_order()
        return widgets.tab_through((self.toolbar, *middle, self.footer), forward)

    def resizeEvent(self, event: QEvent) -> None:
        if self.workspace:
            # The panels are out of sight, so where Now stood among them no longer holds.
            self.toolbar.stand_over(0, 0)
        self._float_now()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.isVisible():
            try:
                self.gate.catch_up()
            except Refused as refusal:
                self.explain(refusal)
            self.refresh_footer()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasImage() or any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        from gmscreen.ui.showing.commands import dropped

        dropped(self, event.mimeData())

    def moveEvent(self, event: QEvent) -> None:
        self.keeping.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        # An editor with unsaved work stays, and says so.
        opened: list[QDialog] = list(self.findChildren(QDialog))
        if staying := [each for each in opened if each.isVisible() and not each.close()]:
            staying[0].raise_()
            event.ignore()
            return
        if self.workspaces.show_unsaved():
            event.ignore()
            return
        try:
            self.saving.prepare_to_leave(quitting=True)
        except Refused as refusal:
            self.explain(refusal)
            event.ignore()
            return
        self.keep_layout()
        self.binder.keep()
        self.console.rest()
        self.players.stop_phones(for_good=False)
        for working in (self.working, self.forecast.working):
            working.cancel()
        for each in (*(dock for dock in self.docks.docks.values() if dock.isFloating()), self.players.outside):
            if each:
                each.hide()
