"""One step in progress: a draft of the next state, its log, and the tape that answers it."""

import zlib
from collections.abc import Hashable, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from gmscreen.dice.rolls import Roll
from gmscreen.dice.tape import NO, YES, Question, Request, Rolled, Roller, Tape
from gmscreen.game.entries import Entry, card_key
from gmscreen.game.findings import Job
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Consequence, Value
from gmscreen.game.text import Line, Part, Span, dim, spans
from gmscreen.game.views import Action, Block
from gmscreen.refusal import Refused

T = TypeVar("T", bound=Hashable)
ANYWAY = "Do it anyway"
_ANYONE = Roller("", "", real=False)


class Play(Scene):
    """Every change looks its combatant up afresh, so an out-of-date record is safe to pass in."""

    read = True
    """Whether anyone will read the log. Work that is only for the log can be left undone if not."""

    def __init__(self, scene: Scene, tape: Tape) -> None:
        draft = replace(scene.campaign, combatants=dict(scene.campaign.combatants))
        super().__init__(draft, scene.rules, scene.world, scene.catalogue, scene.verbs)
        self.notes, self.memo = scene.notes, scene.memo
        self.tape = tape
        self.log: list[Line] = []
        self.result: dict[str, Any] = {}
        self.intent: Line = ()
        """What the preview says, where dice keep the log from saying it."""
        self.shown: Entry | Combatant | list[Block] | None = None
        """What a look-up found."""
        self.label = ""
        """What undo calls the step, where the log's first line won't do."""
        self.selection: tuple[int, ...] | None = None
        self.job: Job | None = None
        """Long work that the line has asked for, to be done once it has returned."""
        self.note: tuple[str, str] | None = None
        """Whose notes to turn to, and any line to add to them."""
        self.panel = ""
        """A panel to bring into view."""
        self.instead: Action | None = None
        """What a prompt may offer in place of rolling."""

    # Telling

    def say(self, *parts: Part) -> None:
        self.log.append(spans(*parts))

    def working(self, text: str) -> None:
        """A quiet line that shows how a number came about."""
        self.say(dim(text))

    def intend(self, *parts: Part) -> None:
        self.intent = self.intent or spans(*parts)

    # Asking

    def roller(self, c: Combatant | None) -> Roller:
        """Who rolls for someone. Players roll for their characters and their helpers, the GM for all the rest."""
        if not self.read:
            return _ANYONE
        rollers = self.campaign.rollers
        player = c and (self.find(c.owner) or c)
        real = rollers != "program" if player and player.character else rollers == "table"
        choice = player.real_dice if player else None
        choice = self._gm_dice() if choice is None and not (player and player.character) else choice
        return Roller(c.tag if c else "gm", c.name if c else "the GM", real if choice is None else choice)

    def _gm_dice(self) -> bool | None:
        return {"real": True, "program": False}.get(str(self.campaign.settings.get("gm")))

    def roll(self, c: Combatant | None, why: str, roll: Roll[T], plain: bool = False) -> Rolled[T]:
        """A `plain` roll picks a row of a table or the like, and so no omen or penalty touches it."""
        return self.tape.roll(Request(self.roller(c), why, roll) if plain else self._request(c, why, roll))

    def _request(self, c: Combatant | None, why: str, roll: Roll[T]) -> Request[T]:
        luck = self.world.luck(self, c, why) if c and (self.campaign.consequences or c.effects) else 0
        adjusted = roll.adjusted(luck) if luck else roll
        if adjusted is None:
            self.working(f"No rule says how {luck:+} bears on {roll.dice}, so that is the GM's call.")
        return Request(self.roller(c), why, adjusted or roll)

    def together(
        self, rolls: Sequence[tuple[Combatant | None, str, Roll[T]]], incidental: bool = False
    ) -> list[Rolled[T]]:
        """Rolls made at one moment. An `incidental` roll is one that the line didn't ask for: a GM who only tracks
        results makes those at the table, and then the list is empty."""
        if incidental and self.only_tracking:
            return []
        return self.tape.together([self._request(c, why, roll) for c, why, roll in rolls])

    @property
    def only_tracking(self) -> bool:
        return self.campaign.rollers == "table" and not self.tape.has_typed

    def choose(self, why: str, options: Sequence[str], default: str = "") -> str:
        return self.tape.ask(Question(why, tuple(options), default or options[0])) if len(options) > 1 else options[0]

    def choose_who(self, why: str, candidates: Sequence[Combatant]) -> Combatant:
        """One of several, the first by default."""
        labels = {f"{c.name} ({c.tag})": c for c in candidates}
        return labels[self.choose(why, list(labels))]

    def confirm(self, why: str, default: bool = True) -> bool:
        return self.choose(why, (YES, NO), YES if default else NO) == YES

    def ask(self, why: str, default: str = "") -> str:
        """A number or dice from the GM, as typed; empty where they give none."""
        return self.tape.ask(Question(why, (), default))

    def against_rules(self, rule: str) -> None:
        """Break a game rule, if the GM says so."""
        self.tape.ask(Question(rule, (ANYWAY,), ANYWAY))
        self.say(Span("Against the rules: ", "warn"), dim(rule))

    # Changing

    def amend(self, **changes: Any) -> None:
        self.campaign = replace(self.campaign, **changes)
        if len(changes) > 1 or "active" not in changes:
            self._healths.clear()

    def new_id(self) -> int:
        self.amend(next_id=self.campaign.next_id + 1)
        return self.campaign.next_id - 1

    def put(self, c: Combatant) -> Combatant:
        self.campaign.combatants[c.id] = c
        return c

    def remove(self, c: Combatant) -> None:
        """One who leaves while hidden is noted, so that the players never miss their number."""
        c = self.campaign.combatants.pop(c.id)
        stem, number = c.numbered
        if c.hidden and not c.character and (series := self.campaign.tags.get(stem)):
            self.amend(tags={**self.campaign.tags, stem: replace(series, unseen=(*series.unseen, number))})

    def change(self, c: Combatant, **changes: Any) -> Combatant:
        everyone = self.campaign.combatants
        everyone[c.id] = changed = replace(everyone[c.id], **changes)
        return changed

    def write(self, c: Combatant, key: str, value: Value | None) -> Combatant:
        """Write on a sheet. Nothing, or an empty list, clears the box."""
        return self.change(c, sheet=_with(self[c].sheet, key, None if value in ("", ()) else value))

    def set_meter(self, c: Combatant, key: str, value: int) -> Combatant:
        return self.change(c, meters={**self[c].meters, key: value})

    def set_mark(self, c: Combatant, key: str, value: int) -> Combatant:
        return self.change(c, marks=_with(self[c].marks, key, int(value) or None))

    def add_mark(self, c: Combatant, key: str, more: int = 1) -> Combatant:
        return self.set_mark(c, key, self[c].mark(key) + more)

    def set_campaign_mark(self, key: str, value: int) -> None:
        self.amend(marks=_with(self.campaign.marks, key, int(value) or None))

    def forget(self, period: str) -> None:
        """Drop the marks of a round, a fight or a day that has ended."""

        def lasting(marks: dict[str, int]) -> dict[str, int]:
            return {key: value for key, value in marks.items() if not key.startswith(f"{period}:")}

        for c in self.everyone:
            if c.marks and len(kept := lasting(c.marks)) < len(c.marks):
                self.change(c, marks=kept)
        if self.campaign.marks:
            self.amend(marks=lasting(self.campaign.marks))

    def remember(self, subject: str, facts: dict[str, Value] | None) -> None:
        self.amend(facts=_with(self.campaign.facts, subject, facts))

    def set_damage(self, c: Combatant, damage: int) -> Combatant:
        """Mark damage, within bounds and with no rule applied."""
        most = self.health(c).most
        return self.change(c, damage=max(0, damage if most is None else min(damage, most)))

    def take_initiative(self, c: Combatant, rolled: Rolled[int]) -> Line:
        self.change(c, initiative=rolled.value)
        return spans(rolled) if rolled.faces else ()

    def keep(self, entry: Entry) -> str:
        """Copy an entry into the campaign, and return its key there."""
        key = card_key(entry.kind, entry.name)
        if entry.kind == "creature":
            # Those already in the fight keep the version that they joined with.
            key += f"@{zlib.crc32(msgspec.json.encode(entry)):08x}"
        if self.campaign.cards.get(key) != entry:
            self.amend(cards={**self.campaign.cards, key: entry})
        return key

    def record(self, consequence: Consequence) -> Consequence:
        self.amend(consequences={**self.campaign.consequences, consequence.id: consequence})
        return consequence

    def settle(self, consequence: Consequence) -> None:
        self.amend(consequences=_with(self.campaign.consequences, consequence.id, None))

    def decide(self, outcome: Hashable) -> None:
        """Name how the line has come out, as soon as that is known. It is what the odds are the odds of."""
        self.tape.decide(outcome)

    def one(self, who: Sequence[Combatant], doing: str) -> Combatant:
        if len(who) != 1:
            raise Refused(f"Name just one to {doing}.")
        return who[0]


class Rehearsal(Play):
    """A play that nobody will read."""

    read = False

    def say(self, *parts: Part) -> None: ...

    def working(self, text: str) -> None: ...

    def intend(self, *parts: Part) -> None: ...


K = TypeVar("K")
V = TypeVar("V")


def _with(mapping: dict[K, V], key: K, value: V | None) -> dict[K, V]:
    """A copy with one key set, or left out where the value is None."""
    return {k: v for k, v in mapping.items() if k != key} if value is None else {**mapping, key: value}
