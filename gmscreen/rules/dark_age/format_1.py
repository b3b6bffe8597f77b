"""What format 1 stored of an old-school fight."""

from gmscreen.game.memory import Memory
from gmscreen.game.state import Combatant, Value
from gmscreen.rules.dark_age import casting, morale


def combatant(c: Combatant, marks: dict[str, int], powers: dict[str, int]) -> Combatant:
    for level in range(1, casting.HIGHEST_LEVEL + 1):
        c = casting.SPENT.at(level).into(c, marks.get(f"day:spells of level {level}", 0))
    return morale.OWED.into(c, marks.get("fight:morale checks", 0))


def shared(marks: dict[str, int], facts: dict[str, dict[str, Value]]) -> tuple[Memory, dict[str, dict[str, Value]]]:
    return {}, facts
