"""What the window does with a line's outcome: which panel comes up, what work starts, and what Now says."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from gmscreen.game.binder import subjects
from gmscreen.game.entries import PASSAGE, Entry
from gmscreen.game.findings import Finding
from gmscreen.game.names import quoted
from gmscreen.game.public import SHOWN
from gmscreen.game.state import Campaign, Combatant
from gmscreen.game.text import Line
from gmscreen.game.views import Action, Block
from gmscreen.gate.gate import Outcome
from gmscreen.presenters.log import NAMED, departed
from gmscreen.presenters.now.playing import RESTING, for_encounter, for_players, without_echo
from gmscreen.ui.frame.binder_layout import BESIDE
from gmscreen.ui.frame.layouts import EXPLORE, FIGHT, PREP

if TYPE_CHECKING:
    from gmscreen.ui.window import Window

_FIGHTING_ON = ("start", "next", "begin", "resume")
"""The verbs that bring the GM back to the panels, as a rest does."""
_LONGEST_NOTE = 4
"""In lines of the log."""
_OF_SESSIONS = ("session", "play-session")


def _is_small_news(outcome: Outcome) -> bool:
    """A session's start or end, a change to a page, or an undo."""
    if outcome.step:
        return outcome.step.record.verb in _OF_SESSIONS
    return outcome.saved and (len(outcome.log) == 1 or bool(outcome.page))


def _puts_up(before: Campaign, now: Campaign) -> bool:
    """Whether what the players are shown has changed."""
    return before.facts.get(SHOWN) is not now.facts.get(SHOWN)


def _begun(campaign: Campaign, outcome: Outcome) -> str:
    """The subject of the encounter that a step has begun."""
    label = outcome.step.label if outcome.step and outcome.step.record.verb == "begin" else ""
    begun = (each for each in campaign.encounters.values() if label == f"Begin {each.name}")
    return next(map(subjects.subject_of_encounter, begun), "")


class Outcomes:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.lingers = False
        """Whether Now stays over the Binder or a sheet, with what the last line came to."""
        self._were_watching = False

    def play(self, line: str) -> None:
        """Send a line through the gate, and show what came of it."""
        window = self._window
        gate, workspaces = window.gate, window.workspaces
        if window.players.phones:
            window.players.phones.check_not_crossed(line)
        if fighting_on := line.strip().partition(" ")[0].lower() in _FIGHTING_ON:
            workspaces.finish_typing()
            workspaces.stop_offering_back()
        if gone := departed(gate.scene, gate.log, line) if line.startswith(NAMED) else ():
            self._window.console.tell([gone], whole=self._window.binder.is_in_front)
            return
        before, answering = gate.campaign, line.startswith("=") and gate.prompt
        outcome = gate.answer(line[1:]) if answering else gate.run(line)
        if window.binder.is_open:
            window.binder.spread.note.tell(None)
        begun = _begun(gate.campaign, outcome)
        if begun and window.layouts.current in (PREP, EXPLORE):
            window.switch_layout(FIGHT)
        rested = outcome.step and outcome.step.record.verb in RESTING
        if fighting_on or (outcome.step and gate.campaign.round > before.round):
            self.to_the_fight()
        elif (rested and not self._window.binder.is_in_front) or (outcome.shown and self._is_over_a_sheet):
            workspaces.set_aside()
        if outcome.saved and self._window.saving.failed:
            self._window.saving.failed = False
            self._window.refresh_footer()
        self._follow(before, gate.campaign)
        self._show_in_panels(line, outcome)
        if begun and (note := gate.scene.binder.get(begun)) and not note.is_blank:
            self._turn_behind(begun)
        self._say_in_now(outcome, before)
        is_new = outcome.step and SHOWN in gate.campaign.facts and _puts_up(before, gate.campaign)
        # In the Binder, the note under the page says it.
        if is_new and not window.binder.is_in_front and (why := window.players.caution()):
            window.console.tell([why])

    @property
    def _is_over_a_sheet(self) -> bool:
        return bool(self._window.workspace and self._window.workspace.is_played_from)

    def to_the_fight(self) -> None:
        window = self._window
        if window.binder.is_open and window.layouts.current in (PREP, EXPLORE):
            window.switch_layout(FIGHT)
        window.workspaces.set_aside()

    def follow_players(self) -> None:
        """Now may still be saying that their screen is on."""
        was, self._were_watching = self._were_watching, self._window.players.is_on
        if was and not self._were_watching:
            self._window.console.drop_aside()

    def put_away(self) -> None:
        self.lingers = False
        self._window.console.tell(())

    def turn_to(self, subject: str, editing: bool = False) -> None:
        """Any chooser or sheet that is in the way is set aside."""
        if self._window.binder.is_open:
            self._window.binder.open()
        else:
            self._window.workspaces.set_aside()
        self._turn_behind(subject, editing)

    def _turn_behind(self, subject: str, editing: bool = False) -> None:
        window = self._window
        if window.binder.is_open:
            window.binder.spread.turn_to(subject, editing)
        else:
            self._bring_up("notes")
            window.notes.turn_to(subject, editing)

    def found(self, finding: Finding) -> None:
        """Long work that a line started has finished."""
        self.present(finding.blocks)
        self._window.console.tell(finding.log[:1])

    def present(self, shown: Entry | Sequence[Block]) -> None:
        if self._window.binder.is_open:
            self._window.binder.present(shown)
            return
        docks = self._window.docks
        docks.end_peek(stay=True)
        self._bring_up("rules")
        self._window.rules.present(shown)
        docks.docks["rules"].refresh()

    def _follow(self, before: Campaign, now: Campaign) -> None:
        """Turn to a fight that has just begun, and to an encounter that has just changed."""
        docks = self._window.docks
        if now.round and (not before.round or len(now.parked) != len(before.parked)):
            docks.bring_up("initiative")
        if now.encounters is not before.encounters:
            for key in (key for key, each in now.encounters.items() if each != before.encounters.get(key)):
                self._window.encounters.chosen_id = key
                docks.docks["encounters"].refresh()

    def _show_in_panels(self, line: str, outcome: Outcome) -> None:
        window = self._window
        for rules in {window.rules, window.card} if outcome.found else ():
            rules.remember(outcome.found)
        if isinstance(outcome.shown, Combatant):
            window.gate.select((outcome.shown.id,))
            if window.binder.is_open:
                window.binder.bring_up("stat-block")
            else:
                self._bring_up("stat-block")
        elif outcome.shown:
            self.present(outcome.shown)
            if isinstance(outcome.shown, Entry) and outcome.shown.kind == PASSAGE:
                self._open_book(outcome.shown)
        if outcome.panel in BESIDE and window.binder.is_in_front:
            window.binder.bring_up(outcome.panel).to_top()
        elif outcome.panel:
            if window.binder.is_in_front and not (outcome.step or outcome.saved):
                window.workspaces.set_aside()
            window.docks.end_peek(stay=True)
            self._bring_up(outcome.panel)
            window.docks.docks[outcome.panel].panel.to_top()
        if outcome.recap:
            from gmscreen.presenters.binder import sessions

            self.present(sessions.asked_for(window.gate.scene, *outcome.recap))
        if outcome.page:
            (self._turn_behind if outcome.saved else self.turn_to)(outcome.page)
        if outcome.job and outcome.panel == window.forecast.key:
            window.forecast.follow(line)
        elif outcome.job:
            window.working.start(outcome.job)

    def _open_book(self, passage: Entry) -> None:
        """Where that would take the whole window from the game, the card's button is left to do it."""
        window = self._window
        has_room = not window.binder.is_in_front and (window.docks.has_room_to_read or window.workspace)
        if has_room and window.gate.catalogue.by_id(passage.id):
            window.run(f":read {quoted(passage.id)}")

    def _say_in_now(self, outcome: Outcome, before: Campaign) -> None:
        window = self._window
        in_binder = window.binder.is_in_front
        rules_in_view = in_binder or (window.docks.docks["rules"].showing and not window.workspace)
        is_card = isinstance(outcome.shown, Entry) or (in_binder and (outcome.shown or outcome.recap))
        is_page = outcome.page and not outcome.saved and (in_binder or window.docks.docks["notes"].showing)
        self.lingers = False
        if not outcome.step and (is_page or (is_card and rules_in_view)):
            # It is there to be read, and Now keeps what it was showing.
            window.console.tell(())
            window.footer.tell(())
            window.refresh_footer()
        elif in_binder and _is_small_news(outcome):
            # It is told at the foot of the window.
            window.console.tell(outcome.log[:1], whole=True)
        else:
            played = self._is_over_a_sheet and outcome.step and (outcome.step.record.rolls or outcome.step.record.acts)
            self.lingers = bool(in_binder or played) and any(outcome.log) and not window.gate.prompt
            window.console.report(outcome)
            if self.lingers and in_binder and self._needs_no_answer(outcome, before):
                self.lingers = False
                window.binder.spread.note.tell(
                    partial(self._in_a_note, outcome, _puts_up(before, window.gate.campaign))
                )
            window.console.changed.emit()
        if window.gate.prompt:
            window.activateWindow()
            window.console.bar.setFocus()

    def _needs_no_answer(self, outcome: Outcome, before: Campaign) -> bool:
        now = self._window.gate.campaign
        is_beside_play = now == before or _puts_up(before, now)
        return len(outcome.log) <= _LONGEST_NOTE and bool(
            is_beside_play or not (now.round or self._window.console.has_notice)
        )

    def _in_a_note(self, outcome: Outcome, is_put_up: bool) -> tuple[list[Line], list[Action]]:
        lines, players = [without_echo(line) for line in outcome.log if line], self._window.players
        if not (is_put_up and SHOWN in self._window.gate.campaign.facts):
            return lines, for_encounter(outcome) or for_players(outcome)
        down = Action("Take it down", "show off")
        if not players.is_on:
            return lines, [Action("Open the players' screen", ":players-screen", primary=True), down]
        return [*lines, *filter(None, [players.caution()])], [down]

    def _bring_up(self, key: str) -> None:
        """For a line, which mustn't hide the order during a fight."""
        window = self._window
        if window.gate.campaign.round and window.layouts.current != PREP:
            window.docks.bring_up_sparing(key, "initiative")
        else:
            window.docks.bring_up(key)
