"""Golden Age's part of the party panel."""

from collections import Counter

from gmscreen.game.names import listed
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, joined, spans, strong
from gmscreen.game.views import Action, Block, Buttons, Card, Input, Text
from gmscreen.rules.golden_age.gear import spoils
from gmscreen.rules.golden_age.magic import reserve
from gmscreen.rules.golden_age.presenters import form_fields, stat_block, steps, upkeep
from gmscreen.rules.golden_age.sheet import BUILDING, TRAITS


def actions(scene: Scene) -> list[Action]:
    build = Action("Build a character…", "create", (Input("Name", default=f"Hero {len(scene.characters) + 1}"),))
    if not (here := [c for c in scene.characters if c.here]):
        return [build]
    hours = Input("Hours", "number", options=("0", "1", "2", "6", "8", "12", "24"))
    return [
        build,
        Action("Rest…", "rest", (hours, Input("Disturbed", "toggle", "disturbed")), title="The party rests, in hours"),
        Action("Split…", "split", (form_fields.AMOUNT, upkeep.CURRENCY), title="The party splits"),
        *form_fields.submenu(
            "Group check", form_fields.trait_checks(scene, [c for c in here if not scene.down(c)] or here)
        ),
    ]


def _sharing(scene: Scene) -> Buttons:
    earned = [Action("Share out", "loot", primary=True)] if spoils.can_share(scene) else []
    to_one = form_fields.submenu("Give them to", [Action(c.name, f"{c.tag} loot") for c in scene.characters if c.here])
    return Buttons((*earned, *to_one, Action("Leave them", "loot leave")))


def heading(scene: Scene) -> list[Block]:
    """What is waiting to be finished comes first, where it is seen without scrolling."""
    found = spoils.summary(scene)
    waiting = [Card((Text(spans(strong("Spoils: "), found)), _sharing(scene)))] if found else []
    building = [Card(tuple(steps.page(scene, c))) for c in reversed(scene.characters) if BUILDING.of(c)]
    return [*building, *waiting, Buttons(tuple(actions(scene)))]


def sheet(scene: Scene, c: Combatant) -> list[Block]:
    if BUILDING.of(c):
        return [Text(spans(dim("Being built, at the top of this panel.")), small=True)]
    traits = " · ".join(f"{trait.capitalize()} {c.number(trait)}" for trait in TRAITS)
    purse = f"{c.number('coin')} Coin · {c.number('mana')} Mana · {reserve.left(scene, c)} Magic left"
    gear = listed([c.word(key) for key in ("weapon", "offhand", "relic", "dijinn") if key in c.sheet])
    carried = joined([*filter(None, [gear]), *stat_block.linked(scene, c, "items")], " · ")
    spares = Counter((*c.words("spares"), *c.words("relics")))
    rows = (
        ("Set: ", joined(stat_block.linked(scene, c, "gems"))),
        ("Spare: ", spans(", ".join(f"{n} × {name}" if n > 1 else name for name, n in spares.items()))),
    )
    rolls = form_fields.submenu("Ability rolls", upkeep.ability_rolls(scene, c))
    return [
        Text(spans(traits), small=True),
        Text(spans(purse), small=True),
        Text(carried or spans(dim("Carries nothing")), small=True),
        *(Text(spans(dim(label), things), small=True) for label, things in rows if things),
        Buttons((*upkeep.of_character(scene, c), *rolls, Action("Creation steps", f"{c.tag} steps"))),
    ]
