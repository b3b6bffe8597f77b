"""Golden Age's sheets and house rules."""

from gmscreen.game.rule_set import HEALTH, Field

TRAITS = ("physical", "mental", "social", "magic")
# The wheel: each beats the next, and the last beats the first.
ELEMENTS = ("Earth", "Thunder", "Water", "Fire", "Light", "Dark", "Wind")

CHARACTER = (
    *(Field(trait, trait.capitalize(), default=0, most=30, basic=True) for trait in TRAITS),
    Field("weapon", "Weapon", entries="weapon", basic=True),
    Field("calling", "Calling", entries="calling", basic=True),
    Field("race", "Race", entries="race"),
    Field("path", "Path", entries="path"),
    # Two callings require personas that the list of 31 lacks.
    Field("persona", "Persona", entries="persona", options=("Outgoing", "Extrovert")),
    Field("relic", "Relic worn", entries="relic"),
    Field("abilities", "Abilities", entries="ability", many=True),
    Field("items", "Items", entries="item", many=True),
    Field("coin", "Coin"),
    Field("mana", "Mana"),
    Field("fury", "Fury", most=10, meter=True),
)

CREATURE = (
    Field("attack", "Attack", most=100, basic=True),
    Field("defence", "Defence", most=100, basic=True),
    HEALTH,
    Field("speed", "Speed", most=100, basic=True),
    Field("element", "Element", "choice", options=ELEMENTS),
    Field("type", "Type", "choice", options=("Fury", "NPC")),
)

SETTINGS = (
    Field(
        "boxes",
        "Health boxes in each wound band",
        default=2,
        least=1,
        most=6,
        about="The book never says. With 2, a character is Serious at 5 damage, Critical at 7 and Terminal at 9.",
    ),
    Field(
        "pools",
        "Dice from a trait in combat and skills",
        "choice",
        "half",
        options=("half", "full"),
        about="The book says both. Half, rounded up, is its rule for all rolls.",
    ),
)
