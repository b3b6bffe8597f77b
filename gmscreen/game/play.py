"""One step in progress: a draft of the next state, its log, and the tape that answers it."""

import zlib
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from gmscreen.dice.rolls import Roll
from gmscreen.dice.tape import NO, YES, Question, Request, Rolled, Roller, Tape
from gmscreen.dice.why import OBJECTION, Why
from gmscreen.game import memory
from gmscreen.game.answers import Answer
from gmscreen.game.binder.pages import Page
from gmscreen.game.blows import LandedBlow
from gmscreen.game.entries import Entry, card_key, is_to_read
from gmscreen.game.findings import Job
from gmscreen.game.memory import Lifetime, Slot
from gmscreen.game.resolution import Resolution
from gmscreen.game.scene import Scene
from gmscreen.game.sessions.happenings import Bound
from gmscreen.game.state import Combatant, Consequence, Value
from gmscreen.game.text import Line, LineTag, Part, Span, dim, spans
from gmscreen.game.views import Action, Block
from gmscreen.refusal import Refused

T = TypeVar("T", bound=Hashable)
V = TypeVar("V")
ANYWAY = "Do it anyway"
_ANYONE = Roller("", "", real=False)


class Play(Scene):
    """Every change looks its combatant up afresh, so an out-of-date record is safe to pass in."""

    read = True
    """Whether anyone will read the log. Work that is only for the log can be left undone if not."""

    def __init__(self, scene: Scene, tape: Tape, resolution: Resolution | None = None) -> None:
        draft = replace(scene.campaign, combatants=dict(scene.campaign.combatants))
        super().__init__(draft, scene.rules, scene.world, scene.catalogue, scene.verbs)
        self.binder, self.resolution = scene.binder, resolution
        # A step notes all that it reads from the catalogue, so it must read it for itself.
        self.memo = {} if resolution else scene.memo
        self.tape = tape
        self.log: list[Line] = []
        self.tags: dict[int, LineTag] = {}
        """What sort each line of the log is, by its place."""
        self.result: dict[str, Any] = {}
        """What `gmscreen do --json` prints. Nothing in the program reads it."""
        self.intent: Line = ()
        """What the preview says, where dice keep the log from saying it."""
        self.shown: Entry | Combatant | list[Block] | None = None
        """What a look-up found."""
        self.answers: tuple[Answer, ...] = ()
        """All that it found, the best first."""
        self.harms = False
        """Whether anyone's damage has changed."""
        self.acts = False
        """Whether anyone has attacked, cast, or used a skill or an item."""
        self.blows: list[LandedBlow] = []
        self.halved: set[tuple[int, int]] = set()
        """The blows that the line halves: each target's id, and which of the blows on them it is."""
        self.attacks: list[tuple[str, tuple[str, ...]]] = []
        """Each attack in a few words, with the keys of its dice."""
        self.label = ""
        """What undo calls the step, where the log's first line won't do."""
        self.selection: tuple[int, ...] | None = None
        self.job: Job | None = None
        """Long work that the line has asked for, to be done once it has returned."""
        self.is_turn_taken: Callable[[], bool] = bool
        """Asks the log whether the one whose turn it is has acted in it. Only a look ahead may depend on that."""
        self.pages: list[Page] = []
        """Those that the line writes. They are stored beside the step, and neither undo nor a fix touches them."""
        self.page = ""
        """The subject of a page to turn to."""
        self.bound: Bound = ""
        """Whether the line starts or ends a session."""
        self.recap: tuple[int, bool] | None = None
        """The session whose recap the line has told, and whether that was the players' version."""
        self.table_roll: tuple[str, tuple[int, ...]] | None = None
        """The id of the table that the line rolled on, and the totals."""
        self.panel = ""
        """A panel to bring into view."""
        self.instead: tuple[Action, ...] = ()
        """What a prompt may offer in place of answering."""
        self.next_steps: dict[str, Action] = {}
        """What Now offers first under the outcome, each under a key of its own."""
        self._broken: set[Why] = set()
        self._looks_at_typed = 0
        self._outcome_of_line: Callable[[Hashable], Hashable] | None = _same

    # Telling

    def say(self, *parts: Part, tag: LineTag | None = None) -> None:
        if tag:
            self.tags[len(self.log)] = tag
        self.log.append(spans(*parts))

    def working(self, text: str) -> None:
        """A quiet line that shows how a number came about."""
        self.say(dim(text), tag="working")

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
        real = real if choice is None else choice
        return Roller(c.tag, c.name, real, c.id) if c else Roller("gm", "the GM", real)

    def _gm_dice(self) -> bool | None:
        return {"real": True, "program": False}.get(str(self.campaign.settings.get("gm")))

    def roll(self, c: Combatant | None, why: Why, roll: Roll[T], plain: bool = False) -> Rolled[T]:
        """A `plain` roll picks a row of a table or the like, and so no omen or penalty touches it."""
        return self.tape.roll(Request(self.roller(c), why, roll) if plain else self._request(c, why, roll))

    def _request(self, c: Combatant | None, why: Why, roll: Roll[T]) -> Request[T]:
        luck = self.world.luck(self, c, why) if c and (self.campaign.consequences or c.effects) else 0
        adjusted = roll.adjusted(luck) if luck else roll
        if adjusted is None:
            self.working(f"No rule says how {luck:+} bears on {roll.dice}, so that is the GM's call.")
        elif luck and adjusted.dice != roll.dice:
            why = why._replace(closed=True)
        return Request(self.roller(c), why, adjusted or roll)

    def together(
        self, rolls: Sequence[tuple[Combatant | None, Why, Roll[T]]], incidental: bool = False
    ) -> list[Rolled[T]]:
        """Rolls made at one moment. An `incidental` roll is one that the line didn't ask for: a GM who only tracks
        results makes those at the table, and then the list is empty."""
        if incidental and self.only_tracking:
            return []
        return self.tape.together([self._request(c, why, roll) for c, why, roll in rolls])

    @property
    def asking(self) -> bool:
        """Whether there was a person to put questions to when the line first ran."""
        return bool(self.resolve("asking", lambda: int(self.tape.asking)))

    @property
    def has_typed(self) -> bool:
        """Whether typed dice are waiting at this point of the line, or were when it first ran."""
        self._looks_at_typed += 1
        was = self.resolve(f"typed {self._looks_at_typed}", lambda: int(self.tape.has_typed))
        return bool(was) or self.tape.typed_now

    @property
    def only_tracking(self) -> bool:
        return self.campaign.rollers == "table" and not self.has_typed

    def choose(self, why: Why, options: Sequence[str] | Mapping[str, str], default: str = "") -> str:
        """One of several values. Where their words could change, give the words by value."""
        worded = dict(options) if isinstance(options, Mapping) else {option: option for option in options}
        first = next(iter(worded))
        return self.tape.ask(Question(why, worded, default or first)) if len(worded) > 1 else first

    def choose_who(self, why: Why, candidates: Sequence[Combatant]) -> Combatant:
        """One of several, the first by default."""
        return self[int(self.choose(why, {str(c.id): f"{c.name} ({c.tag})" for c in candidates}))]

    def confirm(self, why: Why, default: bool = True) -> bool:
        return self.choose(why, (YES, NO), YES if default else NO) == YES

    def ask(self, why: Why, default: str = "") -> str:
        """A number, dice or a name from the GM, as typed; empty where they give none."""
        return self.tape.ask(Question(why, {}, default))

    def object_to(self, why: Why) -> None:
        """Go on only if the GM says so."""
        self.tape.ask(Question(why._replace(tags=(OBJECTION,)), {YES: ANYWAY}, YES))

    def against_rules(self, rule: Why) -> None:
        """Break a game rule, if the GM says so. One line asks once about each."""
        if rule in self._broken:
            return
        self._broken.add(rule)
        self.object_to(rule)
        self.say(Span("Against the rules: ", "warn"), dim(rule.text), tag="objection")

    @contextmanager
    def offering(self, *instead: Action) -> Iterator[None]:
        """Have a prompt that arises inside offer other ways. One whose line is `+dodge` adds that word to the line
        that is waiting, and keeps the dice that are in. Any other line is run in its place."""
        before, self.instead = self.instead, instead
        yield
        self.instead = before

    @contextmanager
    def part(self, scope: str, outcome_of_line: Callable[[Hashable], Hashable] | None) -> Iterator[None]:
        """One part of a line, with dice of its own. What it decides settles the line only through the function."""
        outer, before = self.tape.scope, self._outcome_of_line
        self.tape.scope, self._outcome_of_line = scope, outcome_of_line if before is _same else None
        try:
            yield
        finally:
            self.tape.scope, self._outcome_of_line = outer, before

    # Changing

    def amend(self, **changes: Any) -> None:
        self.campaign = replace(self.campaign, **changes)
        if len(changes) > 1 or "active" not in changes:
            self._healths.clear()

    def new_id(self, kind: str, name: str = "") -> int:
        """An id that nothing else has had. When a fix plays the line again, the same thing gets the same one."""
        next_id = self.campaign.next_id
        number = self.resolution.id_for(kind, name, next_id) if self.resolution else next_id
        self.amend(next_id=max(next_id, number + 1))
        return number

    def put(self, c: Combatant) -> Combatant:
        self.campaign.combatants[c.id] = c
        return c

    def remove(self, c: Combatant) -> None:
        del self.campaign.combatants[c.id]

    def change(self, c: Combatant, **changes: Any) -> Combatant:
        everyone = self.campaign.combatants
        everyone[c.id] = changed = replace(everyone[c.id], **changes)
        return changed

    def seat(self, c: Combatant, **place: float) -> None:
        """Change their rank or initiative. Neither bears on health, which a large round needn't work out again."""
        was, known = self[c], self._healths.get(c.id)
        changed = self.change(c, **place)
        if known and known[0] is was:
            self._healths[c.id] = changed, known[1]

    def write(self, c: Combatant, key: str, value: Value | None) -> Combatant:
        """Write on a sheet. Nothing, or an empty list, clears the box."""
        return self.change(c, sheet=_with(self[c].sheet, key, None if value in ("", ()) else value))

    def set_meter(self, c: Combatant, key: str, value: int) -> Combatant:
        return self.change(c, meters={**self[c].meters, key: value})

    def store(self, c: Combatant, slot: Slot[V], value: V) -> Combatant:
        return self.put(slot.into(self[c], value))

    def store_shared(self, slot: Slot[V], value: V) -> None:
        """Remember something of the campaign as a whole."""
        self.amend(memory=slot.into(self.campaign, value).memory)

    def forget(self, period: Lifetime) -> None:
        """Drop what was remembered for a round, a fight or a day that has ended."""
        for c in self.everyone:
            if c.memory and len(left := memory.outlasting(c.memory, period)) < len(c.memory):
                self.change(c, memory=left)
        if len(left := memory.outlasting(self.campaign.memory, period)) < len(self.campaign.memory):
            self.amend(memory=left)

    def remember(self, subject: str, facts: dict[str, Value] | None) -> None:
        self.amend(facts=_with(self.campaign.facts, subject, facts))

    def set_damage(self, c: Combatant, damage: int) -> Combatant:
        """Mark damage, within bounds and with no rule applied."""
        most = self.health(c).most
        damage = max(0, damage if most is None else min(damage, most))
        self.harms |= damage != self[c].damage
        return self.change(c, damage=damage)

    def take_initiative(self, c: Combatant, rolled: Rolled[int]) -> Line:
        self.seat(c, initiative=rolled.value)
        return spans(rolled) if rolled.faces else ()

    def keep(self, entry: Entry) -> str:
        """Copy an entry into the campaign, and return its key there."""
        key = card_key(entry.kind, entry.name)
        if entry.kind == "creature":
            # Those already in the fight keep the version that they joined with.
            key += f"@{zlib.crc32(msgspec.json.encode(entry)):08x}"
        elif is_to_read(entry):
            # It never takes the place of a namesake that is played.
            key += f"@{zlib.crc32(entry.id.encode()):08x}"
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
        if self._outcome_of_line:
            self.tape.decide(self._outcome_of_line(outcome))

    def one(self, who: Sequence[Combatant], doing: str) -> Combatant:
        if len(who) != 1:
            raise Refused(f"Name just one to {doing}.")
        return who[0]


class Rehearsal(Play):
    """A play that nobody will read."""

    read = False

    def say(self, *parts: Part, tag: LineTag | None = None) -> None: ...

    def working(self, text: str) -> None: ...

    def intend(self, *parts: Part) -> None: ...

    def look_up(self, text: str, *kinds: str) -> Entry:
        """The catalogue is asked once, for all the rehearsals that start from one scene."""
        key = "look up", text, kinds, self.catalogue.edition
        if not ((known := self.memo.get(key)) and known[0].id):
            known = self.memo[key] = (super().look_up(text, *kinds),)
        entry: Entry = known[0]
        return entry


K = TypeVar("K")


def _same(outcome: Hashable) -> Hashable:
    return outcome


def _with(mapping: dict[K, V], key: K, value: V | None) -> dict[K, V]:
    """A copy with one key set, or left out where the value is None."""
    return {k: v for k, v in mapping.items() if k != key} if value is None else {**mapping, key: value}
