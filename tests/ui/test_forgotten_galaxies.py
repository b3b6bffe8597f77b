from pathlib import Path

from gmscreen.game.views import Action, Tiles

GAME = "forgotten-galaxies"
SKILLED = (
    "communication=1 constitution=1 cunning=1 dexterity=1 fight=1 magic=1 perception=1 shoot=2 strength=1 "
    "technology=1 piloting=2 damage=1d6"
)
SCENE = (
    f"pc Mia health=20 focuses=Seeing, Heavy weapons {SKILLED}",
    f"pc Edge health=9 defense=15 {SKILLED}",
    f"extra Trooper health=9 {SKILLED}",
    "t1 -9",
)
WORDS = {}


def test_a_scene_by_mouse(start):
    gm = start(GAME, rollers="players")
    gm.given(
        "pc Mia base=10 constitution=2 dexterity=3 shoot=2 perception=1 damage=2d6 focuses=Seeing = 4",
        "extra Trooper health=9 dexterity=1 armor=2",
        "start",
    )
    assert gm.order == ["mia", "t1"]
    assert "Speed 3\nDefense 13" in gm.reads("stat-block")

    gm.click("stat-block", "Perception")
    gm.fill(focus="Seeing", takes="1 minute", secret_tn=True)
    gm.click("form", "Hard 15")
    assert "3d6+3" in gm.reads("strip")
    gm.enter("4 4 1 3")
    assert "= 15 (doubles) against secret TN 15: success" in gm.reads("log")
    assert "Day 1, 08:01" in gm.reads("log")

    gm.click("stat-block", "Attack")
    gm.click("form", "Trooper")
    gm.enter("11")
    gm.click("strip", "7")
    assert gm["t1"].damage == 5

    gm.click("tracker", "Milestone")
    gm.click("strip", "3")
    assert "21 of 21 · 1 milestone" in gm.reads("tracker")
    gm.given("mia -21")
    gm.click("log", "mia fallen unconscious")
    assert "Unconscious" in gm.reads("tracker")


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


def plausible(blank):
    if blank.kind == "toggle":
        return "yes"
    if blank.options:
        return blank.options[0]
    return "3" if blank.kind == "number" else WORDS.get(blank.pattern, "Long watch")


def test_every_action_writes_a_line_that_is_accepted(new_table):
    table = new_table(GAME)
    table.do(*SCENE)
    scene = table.screen.scene
    rules = scene.rules
    blocks = [*rules.menu(scene), *rules.party(scene), *rules.actions(scene, scene.characters)]
    for c in scene.everyone:
        blocks += [*rules.actions(scene, [c]), Tiles(tuple(rules.tiles(scene, c))), *rules.details(scene, c)]
        blocks += [*rules.meters(scene, c), *rules.sheet(scene, c)] if c.character else []
    lines = {action.filled([plausible(blank) for blank in action.inputs]) for action in actions_in(blocks)}
    assert len(lines) > 30
    for line in sorted(lines):
        table.do(line)
        if table.screen.campaign != scene.campaign:
            table.do("undo")


def test_the_manual_has_every_verb_box_and_setting(library):
    rules, manual = library.rules(GAME), (Path(__file__).parents[2] / "docs" / f"{GAME}.md").read_text("utf-8")
    fields = (*rules.character_fields, *rules.creature_fields, *rules.settings)
    code = " ".join(manual.split("`")[1::2]).replace("=", " ").split()
    assert {*(verb.name for verb in rules.verbs), *(field.key for field in fields)} <= set(code)
