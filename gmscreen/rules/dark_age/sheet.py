"""The boxes of a sheet, and the house rules."""

from gmscreen.game.rule_set import HEALTH, Field
from gmscreen.rules.dark_age_tests import austerity, invoking, roll_test, saves
from gmscreen.rules.dark_age_tests.brigands import SILVER
from gmscreen.rules.dark_age_tests.soothsayer import CONSTITUTION

ARMOUR = Field("armour", "Armour class", "choice", "descending", options=("descending", "ascending"))
SETTINGS = (saves.STYLE, ARMOUR, austerity.TWICE_HALVED)

_CALLINGS = (invoking.CLERIC, invoking.SOOTHSAYER, "Fighter", "Magic-user", "Thief", "Other")
_FIGHTING = (
    Field("ac", "AC", least=-20, most=60, basic=True, about="Descending or ascending, as the house rule says"),
    Field(
        "thac0", "THAC0", least=-20, most=40, basic=True, about="This or the attack bonus: each is 19 less the other"
    ),
    Field("bonus", "Attack bonus", least=-20, most=40, basic=True),
    Field("damage", "Damage", "dice", basic=True),
)


def _saves(basic: bool) -> tuple[Field, ...]:
    numbers = (Field(kind, f"Save: {kind}", least=1, most=30, basic=basic) for kind in saves.KINDS)
    return *numbers, Field(saves.WILL, "Will", least=-saves.MOST_WILL, most=saves.MOST_WILL, basic=basic)


_ATTACKS = Field("attacks", "Attacks", least=1, most=20, about="In each round")
_SILVER = Field(SILVER, "Silver")
CHARACTER = (
    Field(invoking.CALLING, "Calling", "choice", invoking.CLERIC, options=_CALLINGS, basic=True),
    Field("level", "Level", least=1, most=99),
    HEALTH,
    *_FIGHTING,
    _ATTACKS,
    Field(CONSTITUTION, "Constitution", least=1, most=50, basic=True),
    Field("slots", "Spell uses", "text", basic=True, about="Each day's, by spell level, as in 2/1"),
    *_saves(basic=False),
    _SILVER,
    Field(roll_test.TRIGGERS, "Triggers", most=roll_test.MOST_TRIGGERS, meter=True),
)
# Only basic boxes are remembered for the next creature of a kind, and so a creature's saves are among them.
CREATURE = (
    Field("hd", "Hit dice", "text", basic=True, about="As in 1+1, which gives 1d8+1 hit points"),
    HEALTH,
    *_FIGHTING,
    Field("morale", "Morale", least=2, most=12, basic=True),
    _ATTACKS,
    Field("move", "Move", "text"),
    *_saves(basic=True),
    _SILVER,
)
