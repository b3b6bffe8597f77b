"""Every line goes through here. What the screen shows is already on disk."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import msgspec

from gmscreen.commands.campaign import FIX, REDO, UNDO
from gmscreen.commands.parse import Command, parse
from gmscreen.dice.tape import Answer, Pause, Tape
from gmscreen.game.answers import Answer as SearchAnswer
from gmscreen.game.binder.pages import Page
from gmscreen.game.entries import Catalogue, Entry
from gmscreen.game.findings import Job
from gmscreen.game.play import Play
from gmscreen.game.resolution import Resolution
from gmscreen.game.rule_set import Verb
from gmscreen.game.scene import Scene
from gmscreen.game.state import Campaign, Combatant
from gmscreen.game.text import Line, LineTag, dim, plain, spans
from gmscreen.game.views import Action, Block
from gmscreen.gate import branches, this_turn, waiting
from gmscreen.gate.binder_history import BinderHistory
from gmscreen.gate.page_keeper import PageKeeper
from gmscreen.gate.prompt import Prompt
from gmscreen.gate.session_keeper import SessionKeeper
from gmscreen.gate.step_records import entries_read, label_of, record_of
from gmscreen.gate.verbs import Verbs
from gmscreen.refusal import Refused
from gmscreen.rules import catalogue_for, dark_age_tests, rules_of
from gmscreen.store.campaign_file import CampaignFile
from gmscreen.store.catalogue import CatalogueFile
from gmscreen.store.database import FileTrouble
from gmscreen.store.steps import Step

LOG_PAGE = 60


@dataclass(frozen=True)
class Outcome:
    log: tuple[Line, ...] = ()
    result: dict[str, Any] = field(default_factory=dict)
    shown: Entry | Combatant | list[Block] | None = None
    panel: str = ""
    job: Job | None = None
    """Long work that the front end is to do without holding anything up."""
    page: str = ""
    """The subject of a page to turn to."""
    saved: bool = False
    table_roll: tuple[str, tuple[int, ...]] | None = None
    """The id of the table that was rolled on, and the total."""
    tags: dict[int, LineTag] = field(default_factory=dict)
    """What sort each line of the log is."""
    step: Step | None = None
    found: tuple[SearchAnswer, ...] = ()
    """By a look-up, the best first."""
    recap: tuple[int, bool] | None = None
    """The session whose recap this is, and whether it is the players' version."""
    next_steps: tuple[Action, ...] = ()

    @property
    def text(self) -> str:
        return "\n".join(map(plain, self.log))


class Stage(Scene):
    """A scene that follows its campaign to other rules, as when a changed rule file is taken in or that is undone."""

    def __init__(self, campaign: Campaign, catalogue: Catalogue, verbs: Mapping[str, Verb] | None = None) -> None:
        rules, self._stored = rules_of(campaign), catalogue
        super().__init__(
            campaign,
            rules,
            dark_age_tests.WORLD,
            catalogue_for(rules, catalogue),
            Verbs(rules) if verbs is None else verbs,
        )

    def at(self, campaign: Campaign) -> Scene:
        scene = Stage(campaign, self._stored, self.verbs if campaign.rules_text == self.campaign.rules_text else None)
        scene.binder = self.binder
        return scene


class Gate:
    """One open campaign. A line that can't be run raises Refused, and has changed nothing."""

    def __init__(self, file: CampaignFile, catalogue: CatalogueFile, asking: bool, seed: int | None = None) -> None:
        self.file = file
        self.catalogue = catalogue
        self.asking = asking
        """Whether there is a person to put questions to. Without one, the program rolls and takes the defaults."""
        self.generator = random.Random(seed)
        self.selection: tuple[int, ...] = ()
        self.prompt: Prompt | None = None
        self.table_rolled = Outcome()
        self.latest: Outcome | None = None
        """How the step that made the present state came out, unless it was undone or made elsewhere."""
        self.watchers: list[Callable[[], None]] = []
        self._log_length = LOG_PAGE
        self.pages = PageKeeper(file.pages)
        self.changes = BinderHistory(file, self.pages)
        self._log: list[Step] | None = None
        self.scene: Scene = Stage(file.load(), catalogue)
        self.scene.binder = self.pages.binder
        self.pages.reread(self.campaign)
        self._sessions = SessionKeeper(file.sessions, self.pages.binder)
        self.chronicle = self._sessions.chronicle
        self._sessions.take_in_format_1(self.scene)
        self._sessions.reread()

    @property
    def campaign(self) -> Campaign:
        return self.scene.campaign

    @property
    def selected(self) -> list[Combatant]:
        return [self.scene[combatant_id] for combatant_id in self.selection]

    @property
    def log(self) -> list[Step]:
        if self._log is None:
            self._log = self.file.recent(self._log_length)
        return self._log

    def show_earlier(self) -> None:
        self._log_length, self._log = self._log_length * 2, None
        self._notify()

    @property
    def has_earlier(self) -> bool:
        return len(self.log) >= self._log_length

    def select(self, ids: tuple[int, ...]) -> None:
        if ids != self.selection:
            self.selection = ids
            self._notify()

    def run(self, line: str) -> Outcome:
        """At a prompt, undo cancels it, and a line is refused unless it leaves the waiting step as it is."""
        self.catch_up()
        is_way_round = self.prompt and any(way.line == line for way in self.prompt.instead)
        if self.prompt and is_way_round and line.startswith("+"):
            return self._attempt(self.prompt.command.with_words(line[1:]), self.prompt.answers)
        command = parse(self.scene, line, self.selection)
        if command.verb not in (UNDO, REDO):
            return self._attempt(command, {}, None if is_way_round else self.prompt)
        if command.verb is REDO and command.words:
            return self._branch(command)
        command.perform(Play(self.scene, Tape(self.generator, command.typed)))
        if command.verb is UNDO and (prompt := self.prompt):
            self.cancel()
            return Outcome((spans(dim("Cancelled: "), prompt.doing),))
        self.check_nothing_waits()
        return self._travel(forward=command.verb is REDO)

    def answer(self, text: str) -> Outcome:
        """Answer the prompt, wholly or in part. Nothing at all leaves it to the program."""
        self.catch_up()
        if not self.prompt:
            raise Refused("Nothing is being asked any more.")
        if instead := self.prompt.chosen_instead(text):
            return self.answer(instead[1:]) if instead.startswith("=") else self.run(instead)
        if waiting.is_a_line(self.scene, self.prompt, text):
            return self.run(text)
        return self._attempt(self.prompt.command, self.prompt.answers | self.prompt.read(text))

    def check_nothing_waits(self) -> None:
        if self.prompt:
            raise waiting.refusal(self.prompt)

    def job_of(self, line: str) -> Job:
        """The long work that a line such as `forecast` asks for, on the state as it is now."""
        play = self._play(Tape(self.generator))
        parse(self.scene, line).perform(play)
        assert play.job is not None
        return play.job

    def write_pages(self, pages: Iterable[Page]) -> None:
        """Store pages together, or refuse and change nothing."""
        self.pages.write(pages)
        self._notify()

    def change_pages(self, pages: Sequence[Page], label: str = "") -> None:
        """The same, as a change that the window's Undo takes back."""
        change = self.changes.change_to(pages, label)
        self.pages.write(pages)
        self.changes.add(change)
        self._notify()

    def type_page(self, page: Page) -> None:
        """For each key: what can't be written now is kept, and tried again at every chance. No watcher is told."""
        public, secret = (text.encode(errors="replace").decode() for text in (page.public, page.secret))
        typed = [msgspec.structs.replace(page, public=public, secret=secret)]
        self.changes.add(self.changes.change_to(typed))
        self.pages.hold(typed)
        self.pages.save()

    def next_label(self, forward: bool) -> str:
        """What the window's Redo, or Undo, would do."""
        change = self.changes.next(self.scene, forward)
        return change.label if change else self.file.label(forward)

    def cancel(self) -> None:
        self.prompt = None
        self._notify()

    def catch_up(self) -> None:
        """Take in what another copy of the program has written. If that upsets a prompt, refuse, to say so."""
        prompt = self.prompt
        if self.file.changed_elsewhere():
            campaign, self._log = self.file.load(), None
            self.pages.reread(campaign)
            self._sessions.reread()
            self._adopt(campaign, prompt if campaign == self.campaign else None)
        if self.catalogue.catch_up():
            self._notify()
        if prompt and not self.prompt:
            raise Refused(f"Another program has changed the campaign, so “{prompt.doing}” is cancelled.")

    def _play(self, tape: Tape, resolution: Resolution | None = None) -> Play:
        play = Play(self.scene, tape, resolution)
        play.is_turn_taken = lambda: this_turn.is_taken(self.scene, self.log)
        return play

    def _attempt(self, command: Command, answers: dict[str, Answer], standing: Prompt | None = None) -> Outcome:
        """Run a command. Beside a prompt that is `standing`, it may neither ask anything nor change the state."""
        fixing = command.verb is FIX
        tape = Tape(self.generator, () if fixing else command.typed, answers, self.asking)
        play = self._play(tape, None if command.verb.aside else Resolution(self.file.first_free_id()))
        try:
            if fixing and standing:
                raise waiting.refusal(standing)
            if fixing:
                return self._fix(command, tape)
            command.perform(play)
        except Refused:
            if standing and not command.verb.aside:
                # It may only fail for want of the step that is waiting, as `next` does before `start` is done.
                raise waiting.refusal(standing) from None
            raise
        except Pause as pause:
            if standing:
                raise waiting.refusal(standing) from None
            rolled = frozenset(roller.tag for roller in tape.rollers)
            self.prompt = Prompt(
                command,
                answers | tape.answers,
                pause.asks,
                tuple(play.log),
                play.instead,
                rolled,
                pause.together,
                play.tags,
                play.intent,
            )
            self._notify()
            return Outcome()
        if play.job and not self.asking:
            *_, finding = play.job()
            return Outcome(finding.log, finding.result)
        logged = play.shown is None and bool(play.log)
        if logged and standing and (play.bound or play.campaign != self.campaign):
            raise waiting.refusal(standing)
        change = None if logged or command.verb.name == "note" else self.changes.change_to(play.pages)
        self.pages.write(play.pages)
        self.changes.add(change)
        step = None
        if logged:
            record = record_of(play, command)
            stamp = self._sessions.stamp(self.scene, play, record)
            step = self.file.commit(self.campaign, play.campaign, label_of(play), record, entries_read(play), stamp)
            self._sessions.add(step.id, stamp)
            self.changes.forget_undone()
            self._log = None if self._log is None else [*self._log, step][-self._log_length :]
        outcome = Outcome(
            tuple(play.log) or (play.intent,),
            play.result,
            play.shown,
            play.panel,
            play.job,
            play.page,
            logged or bool(play.pages),
            play.table_roll,
            play.tags,
            step,
            play.answers,
            play.recap,
            tuple(play.next_steps.values()),
        )
        if play.table_roll:
            self.table_rolled = outcome
        self.selection = self.selection if play.selection is None else play.selection
        self._adopt(play.campaign if logged else self.campaign, standing, outcome if logged else self.latest)
        return outcome

    def _fix(self, command: Command, tape: Tape) -> Outcome:
        # Imported on first use, which keeps it out of the start.
        from gmscreen.gate.fixing.correction import Correction

        done = Correction(self.file, self.scene, command, tape)
        stamp = msgspec.structs.replace(self.chronicle.stamp("", False, ()), redone=done.redone)
        self.file.commit(self.campaign, done.campaign, done.label, done.record, done.entries, stamp)
        self._reread_steps()
        self._adopt(done.campaign, None, outcome := Outcome(done.record.log, panel="log", saved=True))
        return outcome

    def _travel(self, forward: bool) -> Outcome:
        if not (moved := self.file.travel(self.campaign, forward)):
            raise branches.nothing_to_redo(self.file) if forward else Refused("There is nothing to undo.")
        campaign, step = moved
        self._reread_steps(step.id)
        self._adopt(campaign)
        return Outcome((spans(dim("Redone: " if forward else "Undone: "), step.label),), saved=True)

    def _branch(self, command: Command) -> Outcome:
        if not (branch := branches.asked(self.file, command)):
            found = self.file.branches()
            result = {"branches": [{"number": each.number, "steps": list(each.labels)} for each in found]}
            return Outcome(branches.told(found), result, branches.page(found))
        self.check_nothing_waits()
        campaign = self.file.go_to(self.campaign, branch)
        self._reread_steps()
        self._adopt(campaign)
        return Outcome((spans(dim("Brought back: "), branches.summary(branch)),), saved=True)

    def _reread_steps(self, crossed: int = 0) -> None:
        self._log = None
        self._sessions.reread(crossed)

    def _adopt(self, campaign: Campaign, prompt: Prompt | None = None, latest: Outcome | None = None) -> None:
        self.latest = latest
        if campaign is not self.campaign:
            self.pages.follow(self.campaign, campaign)
            self.scene = self.scene.at(campaign)
            with suppress(FileTrouble):
                self.pages.save()
        self.selection = tuple(each for each in self.selection if each in campaign.combatants)
        self.prompt = prompt
        self._notify()

    def _notify(self) -> None:
        for watcher in self.watchers:
            watcher()
