"""Reading a line, `[who] what [details] [ = dice]`, as a command."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from gmscreen.dice.notation import reads_as_dice
from gmscreen.dice.tape import Answer, read_typed
from gmscreen.game import joining, names, sheets, statuses
from gmscreen.game.details import Details, Word, is_number, split, text_of
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.refusal import Refused

MOST_CHARACTERS = 20_000
_SHORT_ADD = re.compile(r"([0-9]+)([^\W\d].*)")
_MINUS = "-−–"
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_LIKE_A_TAG = re.compile(r"[^\W\d]+[0-9]+")
_MORE_DICE = re.compile(r"[-+−–*/×÷()\d].*|x\d*|d[\d%].*")


class NotACommand(Refused):
    """Text that the window takes as a search."""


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

    def perform(self, play: Play) -> None:
        details = Details(self.words, self.raw)
        self.verb.run(play, [play[combatant_id] for combatant_id in self.who], details)
        details.finish(self.verb.example)
        # Adding refuses before it does the work. This catches those who come any other way, as from a parked fight.
        joining.check_room(play)
        statuses.cut_ties(play)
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
    # A note is prose, in which an equals sign is only itself.
    if equals and not any(word.bare == "note" for word in words[: min(3, words.index(equals))]):
        typed = read_typed(line[equals.start + 1 :])
        line, words = line[: equals.start], words[: words.index(equals)]
    if not words:
        raise Refused("There is no command on that line.")
    reader = _Reader(scene, line, words, [c for i in selection if (c := scene.find(i))])
    verb, rest = reader.read()
    raw = line[rest[0].start :].strip() if rest else ""
    who = reader.subjects(verb, rest)
    return Command(
        verb, tuple(c.id for c in who), tuple(rest), raw, tuple(typed), line.strip(), tuple(reader.roster.groups)
    )


class _Reader:
    def __init__(self, scene: Scene, line: str, words: list[Word], selection: list[Combatant]) -> None:
        self.scene = scene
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
        absent = any(word.bare in self.scene.verbs and self.scene.verbs[word.bare].trailing for word in self.words)
        while self.words:
            self.split_arrow()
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
        if self.words and (self.named or self.selection) and (status := self.status(self.words, names.BEGINNING)):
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
        if not acts and (self.named or self.selection) and self.status(self.words, names.BEGINNING):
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
            or text in self.scene.verbs
            or (text and self.scene.matches(text, statuses.KINDS, names.WHOLE))
        )

    def what(self) -> tuple[Verb, list[Word]] | None:
        verbs, word, rest = self.scene.verbs, self.words[0], self.words[1:]
        text = word.bare
        someone = bool(self.named or self.selection)
        if word.key:
            return verbs["sheet"], self.words
        if text.startswith("?"):
            return verbs["?"], [Word(word.text[1:], start=word.start + 1), *rest] if len(text) > 1 else rest
        if text[:1] in (*_MINUS, "+") and (amount := self.amount(word, rest)):
            return amount
        if text[:1] in tuple(_MINUS) and someone:
            return verbs["lift"], [Word(word.text[1:], start=word.start + 1), *rest] if len(text) > 1 else rest
        if text and reads_as_dice(" ".join(each.text for each in self.words)):
            return verbs["roll"], self.words
        if is_number(text):
            if self.named:
                raise Refused(f"After a name, a number needs its sign: -{text} harms and +{text} heals.")
            if self.selection:
                return verbs["hurt"], self.words
        if someone and (status := self.status(self.words, names.WHOLE, fewest=2)):
            return status
        if text in verbs:
            return verbs[text], rest
        if status := self.status(self.words, names.WHOLE):
            return status
        if text and any(self.has_box(c, text) for c in self.meant):
            return verbs["box"], self.words
        if text and any(self.scene.rules.knows_check(self.scene, c, text) for c in self.meant):
            return verbs["check"], self.words
        acting = self.scene.active
        if text and not someone and acting and text in sheets.named_numbers(self.scene, acting):
            self.named = {acting.id: acting}
            return verbs["box"], self.words
        if not self.named and all(shorts := [_SHORT_ADD.fullmatch(each.bare) for each in self.words]):
            return verbs["add"], [Word(part) for short in shorts if short for part in short.groups()]
        return None

    def has_box(self, c: Combatant, key: str) -> bool:
        return key in c.sheet or any(field.key == key for field in self.scene.rules.fields(c))

    def amount(self, word: Word, rest: list[Word]) -> tuple[Verb, list[Word]] | None:
        """Damage or healing: a sign, then a number or dice."""
        verb = self.scene.verbs["heal" if word.text[0] == "+" else "hurt"]
        words = [Word(word.text[1:], start=word.start + 1), *rest] if len(word.text) > 1 else rest
        size = words[0].bare if words else ""
        if size[:1].isdigit() and is_number(size):
            return verb, words
        if not (reads_as_dice(size) and (self.named or self.selection)):
            return None
        # Dice may be spaced out, as in `-2d6 + 1 fire`.
        length = 1 + len(list(takewhile(lambda each: _MORE_DICE.fullmatch(each.bare), words[1:])))
        return verb, [Word(text_of(words[:length]), start=words[0].start), *words[length:]]

    def status(self, words: list[Word], worst: int, fewest: int = 1) -> tuple[Verb, list[Word]] | None:
        """A status named by the opening words, which may start with its detail, as in `fire barrier`."""
        for length in range(min(len(words), 6), fewest - 1, -1):
            run = words[:length]
            if any(word.key or is_number(word.bare) for word in run):
                continue
            found = self.scene.matches(text_of(run), statuses.KINDS, worst)
            if len(found) > 1 and worst != names.WHOLE:
                unclear = names.ambiguous(text_of(run), [entry.name for entry in found])
                raise unclear if self.named else NotACommand(str(unclear))
            if found:
                return self.scene.verbs["status"], [Word(found[0].id or found[0].name, True), *words[length:]]
            if length == 2:
                for entry in self.scene.matches(run[1].text, statuses.KINDS, names.WHOLE):
                    if run[0].text.capitalize() in entry.read(statuses.Status).details:
                        return self.scene.verbs["status"], [Word(entry.id, True), run[0], *words[2:]]
        return None

    def puzzled(self) -> Refused:
        fields = (*self.scene.rules.character_fields, *self.scene.rules.creature_fields)
        known = [*self.scene.verbs, *(s.name.lower() for s in self.scene.own("status")), *(f.key for f in fields)]
        if not self.words:
            return NotACommand(f"Say what happens to them, as in “{self.line} -3” or “{self.line} poisoned 3”.")
        word = self.words[0].text
        if self.named:
            hint = names.did_you_mean(word, known) or f" “status {word} 3” would make one up."
            message = f"“{word}” isn't a command, a status or a box on the sheet.{hint}"
            return Refused(message) if self.by_tag else NotACommand(message)
        tag = _LIKE_A_TAG.fullmatch(word)
        if any(self.could_be_what(each) and (tag or each.bare not in known) for each in self.words[1:]):
            return self.roster.unknown(word)
        if is_number(word):
            hint = f" To add creatures, try “add {self.line}”." if len(self.words) > 1 else ""
            return NotACommand(f"A bare number harms the selection, and nobody is selected.{hint}")
        tags = [c.tag for c in self.scene.everyone]
        hint = names.did_you_mean(word, [*known, *tags]) or f" To look it up, try “? {self.line[:60]}”."
        return NotACommand(f"“{word[:60]}” isn't a command or anyone's name.{hint}")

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
