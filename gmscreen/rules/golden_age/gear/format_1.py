"""What format 1 kept of gear, spoils, helpers and the builder."""

import msgspec

from gmscreen.game.memory import Memory
from gmscreen.game.state import Combatant, Value
from gmscreen.rules.golden_age.gear.purse import DOSES_USED
from gmscreen.rules.golden_age.gear.spoils import LOOTED, UNSHARED, Haul
from gmscreen.rules.golden_age.magic.helpers import TOLD
from gmscreen.rules.golden_age.sheet import BUILDING, LEVEL, STAGE

Facts = dict[str, dict[str, Value]]


def combatant(c: Combatant, marks: dict[str, int]) -> Combatant:
    for mark, used in marks.items():
        if mark.startswith("used:"):
            c = DOSES_USED.at(mark.removeprefix("used:")).into(c, used)
    if c.character and "building" not in marks:
        c = STAGE.into(c, "played")
    # A prisoner with no initiative was taken in an earlier fight.
    c = LOOTED.into(c, c.side == "foes" and c.presence == "captured" and c.initiative is None)
    return BUILDING.into(LEVEL.into(c, marks.get("level", 0)), "building" in marks)


def shared(facts: Facts) -> tuple[Memory, Facts]:
    memory: Memory = {}
    left: Facts = {}
    for subject, known in facts.items():
        if subject == "spoils":
            haul = msgspec.convert({**known, "earners": known.get("standing", ())}, Haul, strict=False)
            memory |= UNSHARED.holding((haul,))
        elif subject.startswith("helper/"):
            memory |= TOLD.at(subject.removeprefix("helper/")).holding(msgspec.convert(known, dict[str, int]))
        else:
            left[subject] = known
    return memory, left
