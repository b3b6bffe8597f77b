"""Reading a `fix` line: which step it is about, and what should have happened."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from gmscreen.commands.parse import Command, parse
from gmscreen.dice.tape import Answer, read_typed
from gmscreen.game import halving, names
from gmscreen.game.details import Details, Word, is_number, read_number, split
from gmscreen.game.roster import Roster
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.patterns import deferred
from gmscreen.refusal import Refused
from gmscreen.store.steps import Step

MOST_BACK = 200
_EXAMPLE = "fix 3 = total 2"
_WHOLE = "whole"
_KEYS = ("line", "instead", halving.KEY, _WHOLE)
_ROLL = deferred("roll([0-9]{1,4})")


@dataclass(frozen=True)
class Wanted:
    line: str
    """Empty where the line was right."""
    target: str
    answers: dict[str, Answer]
    typed: Sequence[int | Answer]


def asked(timeline: list[Step], command: Command) -> tuple[Step, Wanted]:
    """The step that a `fix` line is about, and what should have happened."""
    details = Details(command.words, command.raw)
    wrong = chosen(timeline, details)
    return wrong, _wanted(wrong, command, details)


def chosen(timeline: list[Step], details: Details) -> Step:
    """By its number in the file, by how far back it is, or else the last that has dice."""
    steps, word = [step for step in timeline if step.record.line], details.words[0].bare if details else ""
    if word[:1] == "#" and word[1:].isdecimal():
        found = [step for step in steps if str(step.id) == word[1:]]
    elif word.isdecimal():
        back = read_number(word, "How far back", 1, MOST_BACK)
        found = steps[-back:][:1] if back <= len(steps) else []
    else:
        word, found = "", [step for step in steps if step.record.rolls][-1:] or steps[-1:]
    if not found:
        raise Refused(f"The last {MOST_BACK} entries of the log have no such step.")
    details.words = details.words[bool(word) :]
    return found[0]


def _wanted(step: Step, command: Command, details: Details) -> Wanted:
    rolls, answers = step.record.rolls, {}
    own = [word for word in details.words if word.key in _KEYS or _ROLL.fullmatch(word.key)]
    loose = details.words[: details.words.index(own[0])] if own else details.words
    line = command.text[loose[0].start : own[0].start if own else None].strip() if loose else ""
    details.words = details.words[len(loose) :]
    line, target = details.value("line") or line, details.value("instead") or ""
    if changes := [word for word in details.words if word.key in (halving.KEY, _WHOLE)]:
        details.words = [word for word in details.words if word not in changes]
        line = _halved(step, line or step.record.line, changes)
    for key, text in details.pairs():
        if not (numbered := _ROLL.fullmatch(key)) or not 1 <= int(numbered[1]) <= len(rolls):
            raise Refused(f"That step has {names.counted(len(rolls), 'roll')}, and no “{key}”.")
        typed = read_typed(f"total {text}" if is_number(text) else text.replace("=", " "))
        faces = tuple(each for each in typed if isinstance(each, int))
        answers[rolls[int(numbered[1]) - 1]] = typed[0] if isinstance(typed[0], Answer) else Answer(faces=faces)
    if not (line or target or answers or command.typed):
        raise Refused(f"Say what should have happened, as in “{_EXAMPLE}” or “fix 3 j1 > edge”.")
    return Wanted(line, target, answers, command.typed)


def _halved(step: Step, line: str, changes: Sequence[Word]) -> str:
    """The line with these blows halved, or made whole again."""
    halved = {blow.word: blow.is_halved for blow in step.record.blows}
    for word in changes:
        if (blow := word.text.lower().removesuffix(":1")) not in halved:
            known = f"It has {names.listed(list(halved))}." if halved else "It has none that can be halved."
            raise Refused(f"That step has no blow “{word.text}”. {known}")
        halved[blow] = word.key == halving.KEY
    words = split(line)
    ends = [*(word.start for word in words[1:]), len(line)]
    kept = "".join(line[word.start : end] for word, end in zip(words, ends, strict=True) if word.key != halving.KEY)
    return " ".join((kept.strip(), *(f"{halving.KEY}={blow}" for blow, is_halved in halved.items() if is_halved)))


def retargeted(scene: Scene, command: Command, target: Combatant) -> Command:
    """The same command with another target: the last one that it names, else whoever it was done to."""
    line = re.sub(r">(?=[^\W\d])", "> ", re.sub(r"(?<=\w)>(?=\s*[^\W\d])", " >", command.text))
    words = split(line)
    what = len(words) - len(split(command.raw))
    # A name is the tag or the whole of it, if there is such a one, since a beginning may be any other word.
    found = _last_name(scene, words[what:], exactly=True)
    found = found or (_last_name(scene, words[what:], exactly=False) if command.verb.name == ">" else None)
    if found:
        after = line[words[what + found[1]].start :] if len(words) > what + found[1] else ""
        return parse(scene, f"{line[: words[what + found[0]].start]}{target.tag} {after}".strip(), command.who)
    if command.verb.name == ">":
        acting = scene.active
        attackers = [acting.id] if acting and acting.id not in command.who else command.who
        return parse(scene, f"> {target.tag} {command.raw}".strip(), attackers)
    for first in range(len(words)):
        with suppress(Refused):
            aimed = parse(scene, line[words[first].start :], [target.id])
            if aimed.verb is command.verb and aimed.who == (target.id,):
                return aimed
    raise Refused(f"“{command.text}” is aimed at nobody. Correct its whole line instead.")


def _last_name(scene: Scene, words: list[Word], exactly: bool) -> tuple[int, int] | None:
    roster, index, found = Roster(scene), 0, None
    while index < len(words):
        length = 0
        if not is_number(words[index].bare) and not words[index].key:
            with suppress(Refused):
                length = roster.exact(words[index:]) if exactly else (roster.first(words[index:]) or ((), 0))[1]
        found = (index, index + length) if length else found
        index += length or 1
    return found
