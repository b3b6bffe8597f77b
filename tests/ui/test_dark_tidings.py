from pathlib import Path

from gmscreen.game.views import Action, Tiles

GAME = "dark-tidings"
SCENE = (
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
WORDS = {"cooldown={}": "3 hours", "damage={}": "1d6", "attack={}": "2", "defence={}": "2"}


def test_a_scene_by_mouse(start):
    gm = start(GAME, rollers="players")
    gm.given("pc Mia race=human health=6 damage=1d6", "extra Thug health=9 attribute=2 attack=1 defence=0")
    gm.click_row("mia")
    for item, blanks in (("Add an attribute…", {"name": "Body", "rating": 4}), ("Add a skill…", {"name": "Swords"})):
        gm.click("stat-block", "Skills")
        gm.choose(item)
        gm.fill(**blanks)
        gm.ok()

    gm.click("stat-block", "Swords")
    assert "5d10 at 4 or under" in gm.reads("strip")
    gm.click("strip", "0")
    gm.click("strip", "No")
    gm.click("log", "mia epos reroll number=1")
    gm.click("strip", "3")
    assert "3 successes: success" in gm.reads("log")
    assert "Mia 2/5" in gm.reads("tracker")

    gm.click("stat-block", "Attack")
    gm.fill(no_defence_allowed=True)
    gm.click("form", "Thug")
    for answer in ("Swords", "3", "Yes"):
        gm.click("strip", answer)
    assert gm["t1"].damage == 9

    gm.given("mia -6")
    gm.click("log", "mia epos survive")
    gm.click("tracker", "Award")
    gm.choose("For anything else")
    assert (gm["mia"].damage, gm["mia"].meters["epos"]) == (5, 1)

    gm.enter("challenge Vault need=9 cooldown=2 days")
    gm.click("party", "Roll")
    gm.choose("Mia…")
    gm.click("form", "Swords")
    gm.click("strip", "4")
    assert "4 of 9\nReady in 2 days" in gm.reads("party")
    gm.click("party", "Wait")
    assert "4 of 9\nReady ·" in gm.reads("party")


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
