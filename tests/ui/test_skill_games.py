"""What Dark Tidings and Forgotten Galaxies offer the mouse, and what their pages say."""

from pathlib import Path

import pytest

from gmscreen.game.views import Action, Tiles

TIDINGS = (
    "attribute logic",
    "skill hacking attribute=logic grade=easy",
    "pc Mia health=9 logic=4 hacking=2 attack=hacking defence=logic goals=Get rich beliefs=Never run",
    "pc Edge health=5 logic=3 attack=hacking defence=logic",
    "extra Thug health=6 attribute=3 attack=1 defence=1 hacking=1",
    "challenge Vault need=99 cooldown=2 days",
    "challenge Map need=1 progress=1",
    "mia hacking challenge=vault",
    "mia award",
    "edge -5",
    "edge build done",
)
SKILLED = (
    "communication=1 constitution=1 cunning=1 dexterity=1 fight=1 magic=1 perception=1 shoot=2 strength=1 "
    "technology=1 piloting=2 damage=1d6"
)
GALAXIES = (
    f"pc Mia health=20 focuses=Seeing, Heavy weapons {SKILLED}",
    f"pc Edge health=9 defense=15 {SKILLED}",
    f"extra Trooper health=9 {SKILLED}",
    "t1 -9",
)
SCENES = {"dark-tidings": TIDINGS, "forgotten-galaxies": GALAXIES}
WORDS = {
    "dark-tidings": {"cooldown={}": "3 hours", "damage={}": "1d6", "attack={}": "2", "defence={}": "2"},
    "forgotten-galaxies": {},
}


def actions_in(blocks):
    """Every button, menu item, tile and link, with menus opened."""
    for block in blocks:
        if isinstance(block, Action):
            yield from actions_in(block.menu) if block.menu else [block]
            continue
        spans = (span for part in ("line", "label", "text") for span in getattr(block, part, ()))
        yield from (Action(span.text, span.line) for span in spans if getattr(span, "line", ""))
        yield from actions_in(tile.action for tile in getattr(block, "tiles", ()) if tile.action)
        yield from actions_in(getattr(block, "actions", ()))


def plausible(game, blank):
    if blank.kind == "toggle":
        return "yes"
    if blank.options:
        return blank.options[0]
    return "3" if blank.kind == "number" else WORDS[game].get(blank.pattern, "Long watch")


@pytest.mark.parametrize("game", SCENES)
def test_every_action_writes_a_line_that_is_accepted(new_table, game):
    table = new_table(game)
    table.do(*SCENES[game])
    scene = table.gate.scene
    rules = scene.rules
    blocks = [*rules.menu(scene), *rules.party(scene), *rules.between_fights(scene), *rules.notices(scene)]
    blocks += [*rules.actions(scene, scene.characters)]
    for c in scene.everyone:
        blocks += [*rules.actions(scene, [c]), Tiles(tuple(rules.tiles(scene, c))), *rules.details(scene, c)]
        turn = rules.turn(scene, c)
        blocks += [*(each for each in turn.choices if each.line), *turn.others]
        blocks += [*rules.meters(scene, c), *rules.sheet(scene, c)] if c.character else []
    lines = {action.filled([plausible(game, blank) for blank in action.inputs]) for action in actions_in(blocks)}
    lines = {line for line in lines if not line.startswith(":")}
    assert len(lines) > 30
    for line in sorted(lines):
        table.do(line)
        if table.gate.campaign != scene.campaign:
            table.do("undo")


@pytest.mark.parametrize("game", SCENES)
def test_the_manual_has_every_verb_box_and_setting(library, game):
    rules, manual = library.rules(game), (Path(__file__).parents[2] / "docs" / f"{game}.md").read_text("utf-8")
    fields = (*rules.character_fields, *rules.creature_fields, *rules.settings)
    code = " ".join(manual.split("`")[1::2]).replace("=", " ").split()
    assert {*(verb.name for verb in rules.verbs), *(field.key for field in fields)} <= set(code)
