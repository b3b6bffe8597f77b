"""The boxes of a sheet, and the house rules. The book names no attributes or skills, so the GM adds those."""

from gmscreen.game import resting
from gmscreen.game.rule_set import HEALTH, Field

LOWEST, HIGHEST = 2, 8
"""The range of an attribute."""
TIERS = {"sprout": 10, "adventurer": 20, "professional": 25, "veteran": 30}
UNSET = -1
"""Epos until a new character's race has decided it."""

_ATTACK = Field("attack", "Attack skill", "text", about="A skill's name, or a number of ranks")
_DEFENCE = Field("defence", "Defence skill", "text", about="A skill's name, or a number of ranks")
_DAMAGE = Field("damage", "Weapon damage", "dice", basic=True, about="Added to the margin of a hit")

CHARACTER = (
    Field("race", "Race", "text", basic=True),
    HEALTH,
    _DAMAGE,
    _ATTACK,
    _DEFENCE,
    Field("epos", "Epos", default=UNSET, most=99, meter=True),
    Field("goals", "Goals", "text", many=True),
    Field("beliefs", "Beliefs", "text", many=True),
    Field("birthright", "Birthright", "text"),
    Field("qualities", "Qualities", "text", many=True),
    Field("connection", "Connection", most=99),
    Field("credits", "Credits"),
    Field("race_cost", "Race cost", least=-99, most=99, about="In Build Points"),
    Field("quality_cost", "Qualities cost", least=-99, most=99, about="In Build Points, all together"),
    Field("awesome", "Awesome Points", most=9999),
    Field("attribute", "Attribute", least=1, most=9, about="Stands in for every attribute not on the sheet"),
)
CREATURE = (
    HEALTH,
    Field("attribute", "Attribute", least=1, most=9, basic=True, about="Stands in for every attribute"),
    Field("attack", "Attack skill", "text", basic=True, about=_ATTACK.about),
    Field("defence", "Defence skill", "text", basic=True, about=_DEFENCE.about),
    _DAMAGE,
)
SETTINGS = (
    Field("pool", "Attribute dice", "choice", "full", options=("full", "half"), about="Half is rounded down"),
    Field("under", "A die equal to the target", "choice", "succeeds", options=("succeeds", "fails")),
    Field("exploding", "Exploding 1s", "choice", "off", options=("off", "on")),
    Field("exploding-from", "1s explode from skill rank", default=0, most=99),
    Field("margin", "Damage for each success ahead", "choice", "1", options=("1", "d4", "d6", "d8", "d10")),
    Field("epos-cap", "Most Epos held", default=5, least=1, most=20),
    Field("epos-awards", "Epos awards a game night", default=1, most=20),
    Field("offer-max", "Offer maximum damage on a hit", "choice", "yes", options=("yes", "no")),
    Field("tier", "Starting tier", "choice", "adventurer", options=tuple(TIERS)),
    resting.SETTING,
)
REST = resting.Resting()
