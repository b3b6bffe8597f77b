"""Whatever can be clicked writes a line that is accepted."""

import pytest

from gmscreen.game.views import Buttons, Card, Meter, Row, Text, Tiles
from gmscreen.rules.age_of_dark import RULES

SCENE = (
    "mia intellect=9 presence=9 shield=1 defense=1 xp=2 wounds=2 relics=Saint's Nail",
    "pc Edge might=9 agility=9 skill=9 endurance=9 intellect=9 presence=9 faith=15 damage=1 ranged=1",
    "mia supply Lamp oil d8",
    "s2 shield=1",
    "mia -2",
)


def clickable(blocks):
    for block in blocks:
        match block:
            case Card():
                yield from clickable(block.blocks)
            case Tiles():
                yield from (tile.action for tile in block.tiles if tile.action)
            case Buttons() | Row() | Meter():
                yield from block.actions
            case _:
                assert isinstance(block, Text)


def leaves(actions):
    for action in actions:
        yield from leaves(action.menu) if action.menu else [action]


def offered(scene):
    found = [*RULES.menu(scene), *clickable(RULES.party(scene))]
    for c in scene.everyone:
        blocks = [Tiles(tuple(RULES.tiles(scene, c))), *RULES.details(scene, c)]
        blocks += [*RULES.meters(scene, c), *RULES.sheet(scene, c)] if c.character else []
        found += [*RULES.actions(scene, [c]), *clickable(blocks)]
    for side in ("party", "foes"):
        found += RULES.actions(scene, [c for c in scene.everyone if c.side == side])
    return dict.fromkeys(leaves(found))


def plausible(blank, fully):
    if blank.kind in ("who", "many"):
        return "s1" if blank.side == "foes" else "mia"
    if not fully and (blank.default or blank.pattern == "{}" or blank.kind == "toggle" or "=" in blank.pattern):
        return blank.default
    return {"toggle": "yes", "number": "3", "text": "Rope"}.get(blank.kind) or blank.options[-1]


@pytest.mark.parametrize("fully", [False, True], ids=["as it opens", "filled in"])
@pytest.mark.parametrize("lines", [(), ("start = 4 17 3 3", "mia > s1 s2 = 5 8 9 1 2"), ("edge -9 = 20 20",)])
def test_every_action_is_accepted(crypt, lines, fully):
    crypt.do(*SCENE, *lines)
    before, actions = crypt.gate.campaign, offered(crypt.gate.scene)
    assert len(actions) > 50
    for action in actions:
        assert crypt.do(action.filled([plausible(blank, fully) for blank in action.inputs])).text
        if crypt.gate.campaign != before:
            crypt.do("undo")
        assert crypt.gate.campaign == before


def test_blank_sheets_offer_to_be_filled(table):
    table.do("pc Mia", "add ghoul")
    scene = table.gate.scene
    for c in scene.everyone:
        for tile in RULES.tiles(scene, c):
            table.do(tile.action.filled(["3"]))
    assert table["g1"]["sheet"] == {"damage": 3, "defense": 3, "protection": 3}
    assert ":build mia" in [action.line for action in RULES.actions(scene, scene.characters)]


def test_every_verb_is_in_the_manual(request):
    manual = (request.config.rootpath / "docs" / "age-of-dark.md").read_text("utf-8")
    assert [verb.example for verb in RULES.verbs if f"`{verb.example}`" not in manual] == []
    assert [f.key for f in (*RULES.character_fields, *RULES.settings) if f"`{f.key}`" not in manual] == []
