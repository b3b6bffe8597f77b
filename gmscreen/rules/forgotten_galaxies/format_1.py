"""What Forgotten Galaxies kept in format 1: three marks, and each race's base Health among the facts."""

from gmscreen.game.memory import Memory
from gmscreen.game.state import Combatant, Value
from gmscreen.rules.forgotten_galaxies import health, order

Facts = dict[str, dict[str, Value]]
_RACE = "race/"
_FATES: dict[int, health.Fate] = {1: "unconscious", 2: "dead"}


def combatant(c: Combatant, marks: dict[str, int], powers: dict[str, int]) -> Combatant:
    c = health.FATE.into(c, _FATES.get(marks.get("fallen", 0), ""))
    c = order.ROLL_OFF.into(c, marks.get("fight:roll-off", 0))
    return order.TOLD.into(c, "fight:no-speed" in marks)


def shared(marks: dict[str, int], facts: Facts) -> tuple[Memory, Facts]:
    memory: Memory = {}
    for subject, told in facts.items():
        if subject.startswith(_RACE) and isinstance(base := told["base"], int):
            memory |= health.RACE_BASE.at(subject.removeprefix(_RACE)).holding(base)
    return memory, {subject: told for subject, told in facts.items() if not subject.startswith(_RACE)}
