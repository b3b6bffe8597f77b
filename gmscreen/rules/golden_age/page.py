"""Golden Age's part of a stat block."""

from gmscreen.game import sheets
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action, Tile
from gmscreen.rules.golden_age import pools
from gmscreen.rules.golden_age.sheet import TRAITS


def subtitle(scene: Scene, c: Combatant) -> str:
    fury = f"Fury {c.meters['fury']}" if c.meters.get("fury") else ""
    words = (c.word("calling") or "Character", fury) if c.character else (c.word("type"), c.word("element"))
    return " · ".join(filter(None, words))


def tiles(scene: Scene, c: Combatant) -> list[Tile]:
    if c.character:
        scores = {trait: pools.points(scene, c, trait) for trait in TRAITS}
        return [Tile(t.capitalize(), str(n), Action("", f"{c.tag} check trait={n}")) for t, n in scores.items()]
    rolled = [sheets.as_tile(scene, c, key, f"{c.tag} check dice={c.number(key)}") for key in ("attack", "defence")]
    return [*rolled, sheets.as_tile(scene, c, "speed")]
