"""Reading a line, `[who] what [details] [ = dice]`, as a command."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from gmscreen.commands import combatants
from gmscreen.dice.notation import may_be_dice, reads_as_dice
from gmscreen.dice.tape import Answer, read_typed
from gmscreen.game import joining, names, public, sheets, status_words, statuses
from gmscreen.game.details import Details, Word, is_number, is_sum, split, text_of
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.patterns import deferred
from gmscreen.refusal import Refused

MOST_CHARACTERS = 20_000
_SHORT_ADD = deferred(r"([0-9]+)([^\W\d].*)")
_MINUS = "-−–"
_UNPRINTABLE = deferred("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_LIKE_A_TAG = deferred(r"[^\W\d]+[0-9]+")
_SHORTEST_BEGINNING = 2
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
"""Their first letters are what GMs of most games call them, whether or not a sheet has them."""


class NotACommand(Refused):
    """Text that the window takes as a search."""


class NothingLikeOne(NotACommand):
    """Text that doesn't even begin with a slip for a command."""


@dataclass(frozen=True)
class Command:
    verb: Verb
    who: tuple[int, ...]
    words: tuple[Word, ...]
    raw: str
    typed: tuple[int | Answer, ...]
    text: str
    """The line without its dice."""
    groups: tuple[tuple[str, bool], ...] = ()
    """The groups among `who`, and whether each has its absent members."""

    def with_dice(self, typed: tuple[int | Answer, ...]) -> "Command":
        return replace(self, typed=self.typed or typed)

    def with_words(self, more: str) -> "Command":
        """The same line with more after it."""
        words = (*self.words, *split(more))
        return replace(self, words=words, raw=f"{self.raw} {more}".strip(), text=f"{self.text} {more}")

    def perform(self, play: Play) -> None:
        details, fight = Details(self.words, self.raw), public.fight_of(play.campaign)
        if not self.verb.aside:
            play.world.step_begins(play, self.verb.name)
        self.verb.run(play, [play[combatant_id] for combatant_id in self.who], details)
        details.finish(self.verb.example)
        # Adding refuses before it does the work. This catches those who come any other way, as from a parked fight.
        joining.check_room(play)
        statuses.cut_ties(play)
        public.clear_stage(play, fight)
        play.tape.finish()


def check_text(line: str) -> None:
    """Refuse what could be neither shown nor stored."""
    if len(line) > MOST_CHARACTERS:
        raise Refused(f"A line has {MOST_CHARACTERS:,} characters at most.")
    if _UNPRINTABLE.search(line):
        raise Refused("That line holds a character that isn't text.")


def parse(scene: Scene, line: str, selection: Sequence[int] = ()) -> Command:
    check_text(line)
    words, typed = split(line), []
    equals = next((word for word in words if word.bare.startswith("=")), None)
    before = words[: min(3, words.index(equals))] if equals else ()
    if equals and not any(_is_prose(scene, word, place) for place, word in enumerate(before)):
        typed = read_typed(line[equals.start + 1 :])
        line, words = line[: equals.start], words[: words.index(equals)]
    if not words:
        raise Refused("There is no command on that line.")
    selected = [c for i in selection if (c := scene.find(i))]
    if yielding := {word.bare for word in words if word.bare in scene.verbs and not scene.is_command(word.bare)}:
        without = {name: verb for name, verb in scene.verbs.items() if name not in yielding}
        with suppress(Refused):
            return _command(_Reader(scene, without, line, list(words), selected), line, typed)
    return _command(_Reader(scene, scene.verbs, line, words, selected), line, typed)


def _is_prose(scene: Scene, word: Word, place: int) -> bool:
    if not (verb := scene.verbs.get(word.bare)) or not verb.prose:
        return False
    return scene.is_command(word.bare) or not (
        place or any(names.fit(word.bare, c.name) < names.NO_MATCH for c in scene.everyone)
    )


def _command(reader: "_Reader", line: str, typed: Sequence[int | Answer]) -> Command:
    verb, rest = reader.read()
    raw = line[rest[0].start :].strip() if rest else ""
    who = reader.subjects(verb, rest)
    return Command(
        verb, tuple(c.id for c in who), tuple(rest), raw, tuple(typed), line.strip(), tuple(reader.roster.groups)
    )


class _Reader:
    def __init__(
        self, scene: Scene, verbs: Mapping[str, Verb], line: str, words: list[Word], selection: list[Combatant]
    ) -> None:
        self.scene = scene
        self.verbs = verbs
        self.line = line.strip()
        self.words = words
        self.selection = selection
        self.roster = Roster(scene)
        self.named: dict[int, Combatant] = {}
        self.by_tag = False

    @property
    def meant(self) -> list[Combatant]:
        """Those named so far, else the selection."""
        return list(self.named.values()) or self.selection

    def read(self) -> tuple[Verb, list[Word]]:
        """Take names until something is found to do."""
        absent = any(word.bare in self.verbs and self.verbs[word.bare].trailing for word in self.words)
        while self.words:
            self.split_arrow()
            if (word := self.words[0].bare) in self.verbs and not self.scene.is_command(word):
                # The line made no sense with this as anything else.
                return self.verbs[word], self.words[1:]
            if found := self.roster.named(self.words, names.WHOLE, fewest=1 if self.is_protected() else 2):
                self.name([found[0]], found[1])
            elif tagged := self.roster.tagged(self.words[0], absent):
                self.by_tag = True
                self.name(tagged, 1)
            elif what := self.what():
                return what
            elif self.named and self.words[0].bare in ("and", ","):
                self.name([], 1)
            elif not self.partial_name():
                break
        if self.words and self.meant and (status := self.loose_status()):
            return status
        raise self.puzzled()

    def is_protected(self) -> bool:
        """Whether quotes make the next word someone's name first, though a status may be called the same."""
        return self.words[0].quoted and (not self.named or any(map(self.could_be_what, self.words[1:])))

    def name(self, who: list[Combatant], length: int) -> None:
        self.named |= {c.id: c for c in who}
        self.words = self.words[length:]

    def split_arrow(self) -> None:
        """Part `j1>mia` and `>mia`, without touching names or dice that hold the sign."""
        word = self.words[0]
        before, arrow, after = word.bare.partition(">")
        if arrow and (before or after) and (not before or self.roster.tagged(Word(before))):
            pieces = (before, 0), (arrow, len(before)), (after, len(before) + 1)
            self.words[:1] = [Word(text, start=word.start + at) for text, at in pieces if text]

    def partial_name(self) -> bool:
        """The beginning of a name counts only where something could follow it."""
        acts = any(self.could_be_what(word) for word in self.words[1:])
        if not acts and self.meant and self.loose_status():
            return False
        try:
            found = self.roster.named(self.words, names.LATER_WORD)
        except Refused as unclear:
            raise (unclear if acts else NotACommand(str(unclear))) from None
        if found:
            self.name([found[0]], found[1])
        return found is not None

    def could_be_what(self, word: Word) -> bool:
        text = word.bare
        return bool(
            word.key
            or text[:1] in (*_MINUS, "+", ">")
            or text in self.verbs
            or (text and self.scene.matches(text, statuses.KINDS, names.WHOLE))
        )

    def what(self) -> tuple[Verb, list[Word]] | None:
        verbs, word, rest = self.verbs, self.words[0], self.words[1:]
        text = word.bare
        someone = bool(self.meant)
        if word.key:
            # A few verbs are written as a key, as `init=-5` is, unless the game has a box of that name.
            is_box = any(self.has_box(c, word.key) for c in self.meant)
            return verbs["sheet" if is_box or f"{word.key}=" not in verbs else f"{word.key}="], self.words
        if text == "about" and rest and rest[0].key in combatants.ABOUT:
            return combatants.DESCRIBE, rest
        if text.startswith("?"):
            return verbs["?"], [Word(word.text[1:], start=word.start + 1), *rest] if len(text) > 1 else rest
        if text[:1] in (*_MINUS, "+") and (amount := self.amount(word, rest)):
            return amount
        if text[:1] in tuple(_MINUS) and someone:
            return verbs["lift"], [Word(word.text[1:], start=word.start + 1), *rest] if len(text) > 1 else rest
        # Where anyone has been a `w`, `w6` is a tag, even after they have gone.
        is_dice = reads_as_dice if "w" in self.scene.campaign.tags or self.is_taken(text) else may_be_dice
        if text and is_dice(" ".join(each.text for each in self.words)):
            return verbs["roll"], self.words
        if is_number(text):
            if self.named:
                raise Refused(f"After a name, a number needs its sign: -{text} harms and +{text} heals.")
            if self.selection:
                return verbs["hurt"], self.words
        if someone and (status := self.status(status_words.named, fewest=2)):
            return status
        if text in verbs:
            return verbs[text], rest
        if not self.begins_with_name() and (status := self.status(status_words.named)):
            return status
        if text and any(self.has_box(c, text) for c in self.meant):
            # `mia paralysis 2` is the status even where a sheet has a save against it, which is `paralysis=2`.
            entry = status_words.whole(self.scene, text)
            is_status = entry is not None and names.fold(entry.name) == text
            return (is_status and self.status(status_words.whole)) or (verbs["box"], self.words)
        acting, rules = self.scene.active, self.scene.rules
        if text and not someone and acting and text in sheets.named_numbers(self.scene, acting):
            self.named = {acting.id: acting}
            return verbs["box"], self.words
        who = self.meant or ([acting] if acting else [])
        if text and any(rules.knows_check(self.scene, c, text) for c in who):
            self.named = self.named if someone else {c.id: c for c in who}
            return verbs["box" if len(rest) == 1 and rest[0].bare.isdigit() else "check"], self.words
        if not self.named and all(shorts := [_SHORT_ADD.fullmatch(each.bare) for each in self.words]):
            return verbs["add"], [Word(part) for short in shorts if short for part in short.groups()]
        return None

    def is_taken(self, key: str) -> bool:
        return key in self.verbs or any(self.has_box(c, key) for c in self.meant)

    def has_box(self, c: Combatant, key: str) -> bool:
        return key in c.sheet or any(field.key == key for field in self.scene.rules.fields(c))

    def amount(self, word: Word, rest: list[Word]) -> tuple[Verb, list[Word]] | None:
        """Damage or healing: a sign, then a number, a sum or dice."""
        verb = self.verbs["heal" if word.text[0] == "+" else "hurt"]
        words = [Word(word.text[1:], start=word.start + 1), *rest] if len(word.text) > 1 else rest
        size = words[0].bare if words else ""
        if (size[:1].isdigit() and is_number(size)) or (is_sum(size) and self.meant):
            return verb, words
        return (verb, words) if may_be_dice(" ".join(each.bare for each in words)) and self.meant else None

    def begins_with_name(self) -> bool:
        """Whether a word that is a status is here a name, as in `shadow -3` with a Shadow in the fight."""
        if self.named or len(self.words) < 2 or not self.could_be_what(self.words[1]):
            return False
        return bool(names.best(self.words[0].text, ((c, (c.name,)) for c in self.scene.everyone)))

    def status(self, find: Callable[[Scene, str], Entry | None], fewest: int = 1) -> tuple[Verb, list[Word]] | None:
        """A status named by the opening words, which may start with its detail, as in `fire barrier`."""
        verb, words = self.verbs["status"], self.words
        for length in range(min(len(words), 6), fewest - 1, -1):
            run = words[:length]
            if any(word.key or is_number(word.bare) for word in run):
                continue
            if entry := find(self.scene, text_of(run)):
                return verb, [Word(entry.id or entry.name, True), *words[length:]]
            entry = status_words.whole(self.scene, run[1].text) if length == 2 else None
            if entry and run[0].text.capitalize() in entry.read(statuses.Status).details:
                return verb, [Word(entry.id or entry.name, True), run[0], *words[2:]]
        return None

    def loose_status(self) -> tuple[Verb, list[Word]] | None:
        """When the words can be nothing else: the whole name of another game's status, or the beginning of ours."""
        return self.status(status_words.whole) or self.status(self.only_beginning)

    def only_beginning(self, scene: Scene, text: str) -> Entry | None:
        found = status_words.begun(scene, text)
        if len(found) > 1:
            unclear = names.ambiguous(text, [entry.name for entry in found])
            raise unclear if self.named else NotACommand(str(unclear))
        verbs = (word for word, verb in self.verbs.items() if verb.who is not Who.NOBODY)
        boxes = (key for c in self.meant for key in (*c.sheet, *(field.key for field in scene.rules.fields(c))))
        typed = names.fold(text)
        if len(typed) < _SHORTEST_BEGINNING or any(w.startswith(typed) for w in (*verbs, *boxes, *_ABILITIES, "rest")):
            return None
        return next(iter(found), None)

    def puzzled(self) -> Refused:
        fields = (*self.scene.rules.character_fields, *self.scene.rules.creature_fields)
        known = [
            *self.verbs,
            *(s.name.lower() for s in status_words.offered(self.scene)),
            *(f.key for f in fields),
        ]
        if not self.words:
            return NotACommand(f"Say what happens to them, as in “{self.line} -3” or “{self.line} poisoned 3”.")
        word = self.words[0].text
        if self.named:
            begun = [entry.name.lower() for entry in status_words.begun(self.scene, word)]
            hint = f" Did you mean “{begun[0]}”?" if len(begun) == 1 else names.did_you_mean(word, known)
            hint = hint or f" “status {word} 3” would make one up."
            message = f"“{word}” isn't a command, a status or a box on the sheet.{hint}"
            return Refused(message) if self.by_tag else NotACommand(message)
        tag = _LIKE_A_TAG.fullmatch(word)
        if any(self.could_be_what(each) and (tag or each.bare not in known) for each in self.words[1:]):
            return self.roster.unknown(word)
        if is_number(word):
            hint = f" To add creatures, try “add {self.line}”." if len(self.words) > 1 else ""
            return NotACommand(f"A bare number harms the selection, and nobody is selected.{hint}")
        if box := next((field for field in fields if field.key == self.words[0].bare), None):
            return NotACommand(f"{box.label} is a box on a sheet, so name someone first.")
        tags = [c.tag for c in self.scene.everyone]
        hint, said = names.did_you_mean(word, [*known, *tags]), f"“{word[:60]}” isn't a command or anyone's name."
        return NotACommand(said + hint) if hint else NothingLikeOne(f"{said} To look it up, try “? {self.line[:60]}”.")

    def subjects(self, verb: Verb, rest: list[Word]) -> list[Combatant]:
        """Whom the command is about. Names that trail it are taken out of `rest`."""
        if verb.trailing and rest and not self.named:
            details = Details(rest)
            self.name(self.roster.take(details, absent=True), 0)
            rest[:] = details.words
        who = list(self.named.values())
        if verb.who is Who.NOBODY:
            if who and verb.name == "?" and not rest:
                rest.append(Word(f"#{who[0].id}"))
            elif who:
                raise Refused(f"“{verb.name}” takes no name before it. Try the likes of “{verb.example}”.")
            return []
        if not who and verb.who is not Who.NAMED:
            who = [c for c in self.selection if c.character or verb.who is not Who.OPTIONAL]
        if not who and verb.who is Who.ACTOR and self.scene.active:
            who = [self.scene.active]
        if not who and verb.who in (Who.SOME, Who.ACTOR):
            problem = NotACommand if self.line[:1].isalpha() and not re.search(r"[\d=]", self.line) else Refused
            raise problem(f"Name or select someone first, as in “{verb.example}”.")
        return who
