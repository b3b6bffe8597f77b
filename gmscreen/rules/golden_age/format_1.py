"""What Golden Age kept in a campaign of format 1."""

from gmscreen.game.memory import Memory
from gmscreen.game.state import Combatant
from gmscreen.rules.golden_age.gear import format_1 as gear


def combatant(c: Combatant, marks: dict[str, int], powers: dict[str, int]) -> Combatant:
    return gear.combatant(c, marks)


def shared(marks: dict[str, int], facts: gear.Facts) -> tuple[Memory, gear.Facts]:
    return gear.shared(facts)
