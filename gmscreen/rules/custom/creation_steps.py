"""The steps for a new character of a rule file's game: its own boxes, health, and meters."""

from gmscreen.game import creation
from gmscreen.game.creation import Box, Boxes, Plan, Step, explained, filling, of_others, writing
from gmscreen.game.rule_set import Field
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action
from gmscreen.rules.custom import formulas
from gmscreen.rules.custom.game import FileRules
from gmscreen.rules.custom.layout import Formula, Game

_USUAL_DICE = ("1d4", "1d6", "1d8", "1d10")


def plan(scene: Scene, c: Combatant) -> Plan:
    assert isinstance(scene.rules, FileRules)
    game, fields = scene.rules.game, [field for field in scene.rules.character_fields if field.key != "health"]
    boxes, meters = [field for field in fields if not field.meter], [field for field in fields if field.meter]
    return Plan(
        (
            *([_sheet(scene, c, game, boxes)] if boxes else []),
            _health(scene, c, game),
            *([_meters(scene, c, meters)] if meters else []),
        )
    )


def _rolls(game: Game) -> dict[str, Formula]:
    """Each of the file's formulas, by what it is for."""
    found: dict[str, Formula] = {"Initiative": game.initiative.roll}
    if attack := game.attack:
        found |= {"An attack": attack.roll, "It must reach": attack.against, "Damage": attack.damage}
    for key, check in game.checks.items():
        against = f", against {check.against}" if check.against != "" else ""
        found[check.label or key.capitalize()] = f"{check.roll}{against}"
    return {what: formula for what, formula in found.items() if formula != ""}


def _sheet(scene: Scene, c: Combatant, game: Game, fields: list[Field]) -> Step:
    rolls = _rolls(game)
    used = {
        name.rpartition(".")[2] for each in (*rolls.values(), game.health.start) for name in formulas.names_in(each)
    }

    def box(field: Field) -> Box:
        usual = _USUAL_DICE if field.kind == "dice" else ()
        quick = field.options or (of_others(scene, c, field.key, *usual) if field.kind != "number" else ())
        offered = next(iter(of_others(scene, c, field.key)), "") if field.key in used else ""
        return creation.box(scene, c, field.key, quick=quick, offered=offered, needed=field.key in used)

    about = explained(*((what, str(formula).replace("target.", "the target's ")) for what, formula in rolls.items()))
    body = Boxes(tuple(map(box, fields)))
    summary = f"{sum(bool(each.value) for each in body.boxes)} of {len(fields)}"
    lead = f"The boxes of a sheet in {game.name}. How its rolls use them is at the right."
    return filling(c, "Sheet", "Fill in the sheet", body, summary, about=about, lead=lead)


def _health(scene: Scene, c: Combatant, game: Game) -> Step:
    label, start = game.health.label, game.health.start
    again = () if start == "" else (Action(f"Work it out afresh: {start}", writing(c, {"health": ""})),)
    quick = of_others(scene, c, "health", "5", "10", "20") if start == "" else ()
    box = creation.box(scene, c, "health", "At full strength.", quick=quick, needed=True)
    lead = "The rules leave this to you." if start == "" else f"It starts at {start}, once the sheet has those numbers."
    about = explained((label, f"Damage comes off it. With none left, they are {game.health.down.lower()}."))
    return filling(c, label, label, Boxes((box,), buttons=again), box.value, about=about, lead=lead)


def _meters(scene: Scene, c: Combatant, fields: list[Field]) -> Step:
    boxes = tuple(creation.box(scene, c, f.key, f"Usually starts at {f.default}, and holds {f.most}.") for f in fields)
    about = explained(
        ("Meters", "They rise and fall in play. Change one here only if this character starts otherwise.")
    )
    return filling(c, "Meters", "Starting meters", Boxes(boxes), about=about)
