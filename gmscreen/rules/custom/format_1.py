"""A game in a file kept nothing of its own in format 1: its state is all on sheets, meters and statuses."""

from gmscreen.game.memory import Memory
from gmscreen.game.state import Combatant, Value

Facts = dict[str, dict[str, Value]]


def combatant(c: Combatant, marks: dict[str, int], powers: dict[str, int]) -> Combatant:
    return c


def shared(marks: dict[str, int], facts: Facts) -> tuple[Memory, Facts]:
    return {}, facts
