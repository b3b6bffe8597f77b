"""What Enter will do, found by running the line as far as its first roll."""

import random
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import NoReturn

from gmscreen.commands import asking, odds
from gmscreen.commands.asking import Result
from gmscreen.commands.campaign import FIX, REDO, UNDO
from gmscreen.commands.parse import Command, NotACommand, NothingLikeOne, parse
from gmscreen.dice.tape import Tape
from gmscreen.game import card_text
from gmscreen.game.answers import Answer
from gmscreen.game.details import Details
from gmscreen.game.names import begins, fold, is_like, quoted
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Span, dim, joined, spans, strong
from gmscreen.gate import branches
from gmscreen.gate.fixing.request import MOST_BACK, asked
from gmscreen.gate.gate import Gate
from gmscreen.long_work import within
from gmscreen.patterns import deferred
from gmscreen.refusal import Refused
from gmscreen.store.search.ranking import is_known_by, says
from gmscreen.store.search.words import english, words_of


@dataclass(frozen=True)
class Preview:
    text: Line
    line: str = ""
    """What Enter runs; nothing where the text would be refused."""
    found: tuple[Result, ...] = ()
    command: Command | None = None
    """The command, if dice decide how it goes."""
    index: int = 0
    """Which of those found Enter is about."""
    doing: str = ""
    """What Enter does with it, in a word."""
    asked: str = ""
    """The words that were looked up, or that could be."""
    only_looks: bool = False
    """Whether Enter opens even a creature or a table."""
    refusal: str = ""
    """Why it is no line, where it began like one."""


class _FirstRoll(Exception):
    pass


class _NoDice(random.Random):
    def randint(self, a: int, b: int) -> NoReturn:
        raise _FirstRoll


_NO_DICE = _NoDice()
_PROSE = deferred(r"[^\W\d][\w\s,.'’?/-]*")
_TAG = deferred(r"[^\W\d]+[0-9]")
_GROUPS = ("party", "foes")
_OF_SOMEONE = ("is", "was", "has", "wants", "tries")
_MOST_TERSE, _SHORTEST_BEGUN = 4, 3
_A_MOMENT = 0.025


def preview(gate: Gate, line: str) -> Preview:
    scene, text = gate.scene, line.strip()
    try:
        return _of_command(gate, line)
    except NotACommand as refusal:
        if found := asking.find(scene, text):
            meant = tuple(dropwhile(lambda a: isinstance(a, Answer) and not _outweighs_command(scene, a, text), found))
            return of_search(Preview((), found=meant, asked=text)) if meant else _refusal(refusal)
        if not _is_prose(scene, text) or not (isinstance(refusal, NothingLikeOne) or len(text.split()) > 2):
            return _refusal(refusal)
        return Preview(spans(asking.nothing_for(scene, text)), asked=text)
    except Refused as refusal:
        # A question may well have a command's words in it.
        found = asking.find(scene, text) if _is_prose(scene, text) else []
        if found and isinstance(first := found[0], Answer) and _outweighs_command(scene, first, text):
            began_as_one = text.partition(" ")[0].lower() in scene.verbs
            return of_search(Preview((), found=tuple(found), asked=text, refusal=str(refusal) if began_as_one else ""))
        return _refusal(refusal)


def _outweighs_command(scene: Scene, answer: Answer, text: str) -> bool:
    """Words in the shape of a command are a question only for a card that accounts for them."""
    first, *rest = words = text.lower().split()
    if any(begins(fold(text), fold(name)) for name in answer.entry.names):
        return first not in scene.verbs or not answer.is_foreign
    is_sentence = len(words) > _MOST_TERSE or not english().empty.isdisjoint(words_of(text))
    if first in scene.verbs:
        if answer.is_foreign or any(_is_someone(scene, word) for word in rest):
            return False
        if all(map(str.isdecimal, rest)):
            return all(is_known_by(answer.entry, word) for word in words)
        if is_sentence and len(words) > 2:
            return not answer.is_partial
        is_its_object = answer.entry.kind == "status" and is_like(" ".join(rest), answer.entry.names)
        return is_its_object or is_known_by(answer.entry, first) or all(says(answer, word) for word in words)
    if not rest:
        begun = [verb for verb in scene.verbs if verb.startswith(first) and len(first) >= _SHORTEST_BEGUN]
        return not begun or any(is_known_by(answer.entry, word) for word in (first, *begun))
    if _is_someone(scene, rest[-1]) and any(verb.startswith(first) for verb in scene.verbs):
        return False
    has_subject = first in _GROUPS or (len(rest) > 1 and rest[0] in scene.verbs)
    return says(answer, first) or not (_TAG.match(first) or (has_subject and not is_sentence))


def _is_someone(scene: Scene, word: str) -> bool:
    return any(word in (c.tag, c.name.lower()) for c in scene.everyone)


def _is_prose(scene: Scene, text: str) -> bool:
    """Plain words that don't begin with someone in the campaign, unless as a sentence about them."""
    first, second, *_ = (*text.lower().split(), "", "")
    return bool(_PROSE.fullmatch(text)) and (second in _OF_SOMEONE or not _is_someone(scene, first))


def _refusal(refusal: Refused) -> Preview:
    return Preview((Span(str(refusal), "warn"),))


def _of_command(gate: Gate, line: str) -> Preview:
    command = parse(gate.scene, line, gate.selection)
    if command.verb is asking.VERB and (text := Details(command.words, command.raw).text()):
        found = tuple(asking.find(gate.scene, text))
        if not found and text[0] != "#":
            return Preview(spans(asking.nothing_for(gate.scene, text)), asked=text)
        if found and isinstance(found[0], Answer):
            return of_search(Preview((), found=found, asked=text, only_looks=True))
    if command.verb is FIX:
        step, _ = asked(gate.file.recent(MOST_BACK), command)
        return Preview(spans("Corrects ", strong(step.label), ", and plays the later steps again"), line)
    if command.verb is REDO and command.words:
        return Preview(branches.preview(gate.file, command), line)
    play, words = (
        Play(gate.scene, Tape(_NO_DICE, command.typed)),
        line.strip() if _is_prose(gate.scene, line.strip()) else "",
    )
    try:
        command.perform(play)
    except _FirstRoll:
        warnings = [spans(each, " ") for each in play.log if each and each[0].style == "warn"]
        return Preview(spans(warnings, play.intent or command.verb.summary), line, command=command, asked=words)
    if command.verb in (UNDO, REDO):
        label = gate.file.label(forward=command.verb is REDO)
        if not label:
            raise Refused(f"There is nothing to {command.verb.name}.")
        return Preview(spans(dim(f"{command.verb.name.capitalize()}: "), label), line)
    return Preview(joined(play.log[:6], " ") or play.intent, line, asked=words)


def with_quick_odds(gate: Gate, ahead: Preview) -> Line:
    """The preview, with its odds if they can be had in a moment."""
    with suppress(Refused), within(_A_MOMENT):
        if ahead.command and None not in (chances := odds.chances(gate.scene, ahead.command)):
            return spans(ahead.text, " · ", odds.headline(ahead.command, chances))
    return ahead.text


def natural(found: Result, is_named: bool = True) -> tuple[str, str]:
    """What one would do with a thing found, as a word and as a line. Unless it `is_named`, it is only read."""
    if isinstance(found, Combatant):
        return "selects", f"select {found.tag}"
    entry = found.entry
    name = quoted(f"#{entry.stats['subject']}" if entry.kind == "note" else entry.id or entry.name)
    if entry.kind == "creature" and is_named:
        return "adds", f"add {name}"
    return ("rolls on", f"table {name}") if entry.kind == "table" and is_named else ("opens", f"? {name}")


def of_search(search: Preview, index: int = 0) -> Preview:
    first = search.found[index]
    is_named = (
        isinstance(first, Answer)
        and first.entry.kind in ("creature", "table")
        and is_like(search.asked, first.entry.names)
    )
    doing, line = natural(first, is_named and not (search.only_looks or search.refusal))
    about = dim(f" · {card_text.summary(first.entry)}") if isinstance(first, Answer) else ""
    return replace(
        search, text=spans(f"Enter {doing} ", strong(first.name), about), line=line, index=index, doing=doing
    )
