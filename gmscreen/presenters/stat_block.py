"""One combatant, laid out for reading at a glance."""

from collections.abc import Sequence

from gmscreen.game import sheets
from gmscreen.game.notes import subject_of
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, Span, dim, joined, spans, with_dice
from gmscreen.game.views import Block, Buttons, Heading, Row, Text, Tile, Tiles, Title
from gmscreen.presenters import actions, cards, initiative, notes
from gmscreen.rules.dark_age_tests import borne

_MOST_LISTED = 30
_MOST_NOTED = 1500


def page(scene: Scene, who: Sequence[Combatant]) -> list[Block]:
    if not who:
        return [
            Text(spans("The stat block of whoever is acting or selected appears here.")),
            *initiative.nobody(scene)[2:],
        ]
    if len(who) > 1:
        rows = (Row(spans(c), scene.rules.condition(scene, c), indent=10) for c in who[:_MOST_LISTED])
        return [Title(f"{len(who)} selected"), Buttons(actions.about(scene, who)), *rows]
    c, rules = who[0], scene.rules
    entry, health = scene.entry_of(c), scene.health(c)
    label = _health_label(scene, c)
    life = Tile(label, f"{health.left}/{health.most}") if health.most else sheets.as_tile(scene, c, "health")
    blocks: list[Block] = [
        Title(c.name, " · ".join(filter(None, (rules.subtitle(scene, c), cards.game_of(entry), c.tag)))),
        Tiles((*rules.tiles(scene, c), life)),
        Buttons(actions.about(scene, who)),
    ]
    blocks += [Text(borne.status_line(scene, effect)) for effect in c.effects]
    blocks += map(Text, borne.austerity_lines(scene, c))
    blocks += rules.details(scene, c)
    if entry and entry.rules != rules.id and (own := cards.numbers_of(entry)):
        blocks += [Heading(f"In {cards.game_of(entry) or 'its own game'}"), *own]
    if note := scene.notes.get(subject_of(c)):
        blocks += [Heading("Notes"), *notes.page(scene, note[:_MOST_NOTED])]
    return blocks + (cards.description(scene, entry) if entry else []) + _sheet(scene, c)


def _health_label(scene: Scene, c: Combatant) -> str:
    return next((field.label for field in scene.rules.fields(c) if field.key == "health"), "Health")


def _sheet(scene: Scene, c: Combatant) -> list[Block]:
    """The boxes that nothing above has shown."""
    rows: list[Block] = []
    shown = {tile.label for tile in scene.rules.tiles(scene, c)} | {_health_label(scene, c)}
    for field in scene.rules.fields(c) if c.character else ():
        if field.key in c.sheet and field.label not in shown:
            values: list[Part] = [
                Span(word, "link", sheets.look_up_line(entry))
                if (entry := scene.card(field.entries, word))
                else with_dice(word)
                for word in c.words(field.key)
            ]
            rows.append(Row(spans(dim(field.label)), joined(values), indent=6, small=True))
    return [Heading("Sheet"), *rows] if rows else []
