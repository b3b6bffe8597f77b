"""What Enter will do, found by running the line as far as its first roll."""

import random
from dataclasses import dataclass
from typing import NoReturn

from gmscreen.commands import looking
from gmscreen.commands.campaign import REDO, UNDO
from gmscreen.commands.parse import Command, NotACommand, parse
from gmscreen.dice.tape import Tape
from gmscreen.game.entries import Entry
from gmscreen.game.names import quoted
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Span, dim, joined, spans, strong
from gmscreen.refusal import Refused
from gmscreen.screen.gate import Screen


@dataclass(frozen=True)
class Preview:
    text: Line
    line: str = ""
    """What Enter runs; nothing where the text would be refused."""
    found: tuple[Entry | Combatant, ...] = ()
    command: Command | None = None
    """The command, if dice decide how it goes."""


class _FirstRoll(Exception):
    pass


class _NoDice(random.Random):
    def randint(self, a: int, b: int) -> NoReturn:
        raise _FirstRoll


_NO_DICE = _NoDice()


def preview(screen: Screen, line: str) -> Preview:
    try:
        return _of_command(screen, line)
    except NotACommand as refusal:
        found = looking.find(screen.scene, line.strip())
        return of_search(found) if found else _refusal(refusal)
    except Refused as refusal:
        return _refusal(refusal)


def _refusal(refusal: Refused) -> Preview:
    return Preview((Span(str(refusal), "warn"),))


def _of_command(screen: Screen, line: str) -> Preview:
    command = parse(screen.scene, line, screen.selection)
    play = Play(screen.scene, Tape(_NO_DICE, command.typed))
    try:
        command.perform(play)
    except _FirstRoll:
        warnings = [spans(each, " ") for each in play.log if each and each[0].style == "warn"]
        return Preview(spans(warnings, play.intent or command.verb.summary), line, command=command)
    if command.verb in (UNDO, REDO):
        label = screen.file.label(forward=command.verb is REDO)
        if not label:
            raise Refused(f"There is nothing to {command.verb.name}.")
        return Preview(spans(dim(f"{command.verb.name.capitalize()}: "), label), line)
    found = (play.shown,) if isinstance(play.shown, Entry | Combatant) else ()
    return Preview(joined(play.log[:6], " ") or play.intent, line, found)


def natural(found: Entry | Combatant) -> tuple[str, str]:
    """What one would do with a thing found, as a word and as a line."""
    if isinstance(found, Combatant):
        return "selects", f"select {found.tag}"
    name = quoted(found.id or found.name)
    if found.kind == "creature":
        return "adds", f"add {name}"
    return ("rolls on", f"table {name}") if found.kind == "table" else ("opens", f"? {name}")


def of_search(found: list[Entry | Combatant]) -> Preview:
    first = found[0]
    doing, line = natural(first)
    about = dim(f" · {looking.summary(first)}") if isinstance(first, Entry) else ""
    return Preview(spans(f"Enter {doing} ", strong(first.name), about), line, tuple(found))
