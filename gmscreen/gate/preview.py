"""What Enter will do, found by running the line as far as its first roll."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from gmscreen.commands import looking, odds
from gmscreen.commands.campaign import FIX, REDO, UNDO
from gmscreen.commands.parse import Command, NotACommand, parse
from gmscreen.dice.tape import Tape
from gmscreen.game.entries import Entry
from gmscreen.game.names import quoted
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Span, dim, joined, spans, strong
from gmscreen.gate import branches
from gmscreen.gate.fixing.request import MOST_BACK, asked
from gmscreen.gate.gate import Gate
from gmscreen.long_work import within
from gmscreen.refusal import Refused


@dataclass(frozen=True)
class Preview:
    text: Line
    line: str = ""
    """What Enter runs; nothing where the text would be refused."""
    found: tuple[Entry | Combatant, ...] = ()
    command: Command | None = None
    """The command, if dice decide how it goes."""
    index: int = 0
    """Which of those found Enter is about."""


class _FirstRoll(Exception):
    pass


class _NoDice(random.Random):
    def randint(self, a: int, b: int) -> NoReturn:
        raise _FirstRoll


_NO_DICE = _NoDice()
_A_MOMENT = 0.025


def preview(gate: Gate, line: str) -> Preview:
    try:
        return _of_command(gate, line)
    except NotACommand as refusal:
        found = looking.find(gate.scene, line.strip())
        return of_search(found) if found else _refusal(refusal)
    except Refused as refusal:
        return _refusal(refusal)


def _refusal(refusal: Refused) -> Preview:
    return Preview((Span(str(refusal), "warn"),))


def _of_command(gate: Gate, line: str) -> Preview:
    command = parse(gate.scene, line, gate.selection)
    if command.verb is FIX:
        step, _ = asked(gate.file.recent(MOST_BACK), command)
        return Preview(spans("Corrects ", strong(step.label), ", and plays the later steps again"), line)
    if command.verb is REDO and command.words:
        return Preview(branches.preview(gate.file, command), line)
    play = Play(gate.scene, Tape(_NO_DICE, command.typed))
    try:
        command.perform(play)
    except _FirstRoll:
        warnings = [spans(each, " ") for each in play.log if each and each[0].style == "warn"]
        return Preview(spans(warnings, play.intent or command.verb.summary), line, command=command)
    if command.verb in (UNDO, REDO):
        label = gate.file.label(forward=command.verb is REDO)
        if not label:
            raise Refused(f"There is nothing to {command.verb.name}.")
        return Preview(spans(dim(f"{command.verb.name.capitalize()}: "), label), line)
    found = (play.shown,) if isinstance(play.shown, Entry | Combatant) else ()
    return Preview(joined(play.log[:6], " ") or play.intent, line, found)


def with_quick_odds(gate: Gate, ahead: Preview) -> Line:
    """The preview, with its odds if they can be had in a moment."""
    with suppress(Refused), within(_A_MOMENT):
        if ahead.command and None not in (chances := odds.chances(gate.scene, ahead.command)):
            return spans(ahead.text, " · ", odds.headline(ahead.command, chances))
    return ahead.text


def natural(found: Entry | Combatant) -> tuple[str, str]:
    """What one would do with a thing found, as a word and as a line."""
    if isinstance(found, Combatant):
        return "selects", f"select {found.tag}"
    name = quoted(f"#{found.stats['subject']}" if found.kind == "note" else found.id or found.name)
    if found.kind == "creature":
        return "adds", f"add {name}"
    return ("rolls on", f"table {name}") if found.kind == "table" else ("opens", f"? {name}")


def of_search(found: Sequence[Entry | Combatant], index: int = 0) -> Preview:
    first = found[index]
    doing, line = natural(first)
    about = dim(f" · {looking.summary(first)}") if isinstance(first, Entry) else ""
    return Preview(spans(f"Enter {doing} ", strong(first.name), about), line, tuple(found), index=index)
