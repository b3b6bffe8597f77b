"""What format 1 kept of gear, spoils, helpers and the builder."""

from gmscreen.game.memory import Memory
from gmscreen.game.state import Combatant, Value
from gmscreen.rules.golden_age.gear.purse import DOSES_USED
from gmscreen.rules.golden_age.sheet import BUILDING

Facts = dict[str, dict[str, Value]]


def combatant(c: Combatant, marks: dict[str, int]) -> Combatant:
    for mark, used in marks.items():
        if mark.startswith("used:"):
            c = DOSES_USED.at(mark.removeprefix("used:")).into(c, used)
    return BUILDING.into(c, "building" in marks)


def shared(facts: Facts) -> tuple[Memory, Facts]:
    return {}, facts
