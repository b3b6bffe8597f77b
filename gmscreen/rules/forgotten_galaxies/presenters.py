"""What the stat block, the tracker and the party panel show."""

from gmscreen.game import sheets
from gmscreen.game.names import counted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, Span, dim, joined, spans, strong, with_dice
from gmscreen.game.views import Action, Block, Buttons, Row, Tile
from gmscreen.rules.forgotten_galaxies import actions, entrants
from gmscreen.rules.forgotten_galaxies import sheet as boxes


def _skills(scene: Scene, c: Combatant) -> list[str]:
    return [key for key in entrants.skills_of(scene, [c]) if key in c.sheet]


def _asking(scene: Scene, c: Combatant, key: str) -> Action:
    field = sheets.field_for(scene, c, key)
    return Action(
        "", f"{c.tag} sheet", (sheets.as_input(scene, field, c.word(key)),), title=f"{c.name}'s {field.label}"
    )


def tiles(scene: Scene, c: Combatant) -> list[Tile]:
    """The stats, which a click changes."""
    stats = []
    for label, value, modifier in (("Speed", boxes.speed(c), "speed_bonus"), ("Defense", boxes.defense(c), "shield")):
        key = "dexterity" if value is None else label.lower() if label.lower() in c.sheet else modifier
        stats.append(Tile(label, "?" if value is None else str(value), _asking(scene, c, key)))
    return [*stats, Tile("Armor", str(c.number("armor")), _asking(scene, c, "armor"))]


def _row(label: str, text: Part) -> list[Block]:
    return [Row((dim(label),), spans(text), indent=6, small=True)] if text else []


def _arms(c: Combatant) -> list[Block]:
    weapon = " ".join(filter(None, (c.word("weapon"), c.word("damage"))))
    return [*_row("Focuses", c.word("focuses")), *_row("Weapon", with_dice(weapon))]


def details(scene: Scene, c: Combatant) -> list[Block]:
    """A character's stat block lists the rest of their sheet already."""
    return [] if c.character else _arms(c)


def track(scene: Scene, c: Combatant) -> list[Block]:
    health = scene.health(c)
    words = Span(health.words, "warn") if health.down else strong(health.words) if health.most else dim("Not rolled")
    reached = dim(f" · {counted(c.meters.get('milestones', 0), 'milestone')}")
    return [Row(spans(c), spans(words, reached), actions=(actions.growing(c),), indent=6)]


def party(scene: Scene) -> list[Block]:
    return [Buttons(tuple(actions.for_the_table(scene)))]


def sheet(scene: Scene, c: Combatant) -> list[Block]:
    stats = (("Defense", boxes.defense(c)), ("Armor", c.number("armor")))
    skills = (
        Span(f"{sheets.label_of(key)} {c.word(key)}", "link", f"{c.tag} check {key}") for key in _skills(scene, c)
    )
    return [
        *_row("Stats", ", ".join(f"{label} {'?' if value is None else value}" for label, value in stats)),
        *_row("Skills", joined(skills)),
    ]
