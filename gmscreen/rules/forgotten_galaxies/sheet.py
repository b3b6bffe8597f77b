"""The boxes of a sheet, the stats that follow from them, and the house rules."""

from gmscreen.game import resting
from gmscreen.game.rule_set import HEALTH, Field
from gmscreen.game.state import Combatant

SKILLS = (
    "communication",
    "constitution",
    "cunning",
    "dexterity",
    "fight",
    "magic",
    "perception",
    "shoot",
    "strength",
    "technology",
)
"""Those that the book names. Its list is missing, so a sheet takes others too."""
LADDER = {
    "routine": 7,
    "easy": 9,
    "average": 11,
    "challenging": 13,
    "hard": 15,
    "formidable": 17,
    "imposing": 19,
    "nigh impossible": 21,
}
UNAIDED_DEFENSE = 10


def _skills(*basic: str) -> tuple[Field, ...]:
    return tuple(Field(key, key.capitalize(), least=-99, most=99, basic=key in basic) for key in SKILLS)


_FIGHTING = (
    Field("damage", "Weapon damage", "dice", basic=True),
    Field("armor", "Armor", most=999, basic=True),
    Field("weapon", "Weapon", "text", about="A focus of the same name applies to its attacks"),
    Field("attack", "Attacks with", "choice", options=("Fight", "Shoot"), about="Left empty, the higher of the two"),
    Field("focuses", "Focuses", "text", many=True, about="Perception (Seeing) counts with Perception alone"),
    Field("shield", "Shield bonus", most=99),
    Field("speed_bonus", "Speed bonus", least=-99, most=99, about="From talents, items and circumstances"),
    Field("speed", "Speed", least=-99, most=99, about="Takes the place of Dexterity + the bonus"),
    Field("defense", "Defense", most=99, about="Takes the place of 10 + Dexterity + shield"),
)
CHARACTER = (
    Field("race", "Race", "text", basic=True),
    Field("base", "Base Health", most=9999, basic=True),
    HEALTH,
    *_skills("constitution", "dexterity", "fight", "shoot"),
    *_FIGHTING,
    Field("talents", "Talents", "text", many=True),
    Field("milestones", "Milestones", most=999, meter=True),
)
CREATURE = (HEALTH, *_skills("dexterity", "fight", "shoot"), *_FIGHTING)
SETTINGS = (
    Field("snake-eyes", "Snake eyes", "choice", "fail", options=("fail", "count"), about="Or the total still counts"),
    Field("tn", "Target number when none is given", default=LADDER["average"], least=1, most=99),
    resting.SETTING,
)


def speed(c: Combatant) -> int | None:
    if "speed" in c.sheet:
        return c.number("speed")
    return c.number("dexterity") + c.number("speed_bonus") if "dexterity" in c.sheet else None


def defense(c: Combatant) -> int | None:
    if "defense" in c.sheet:
        return c.number("defense")
    return UNAIDED_DEFENSE + c.number("dexterity") + c.number("shield") if "dexterity" in c.sheet else None
