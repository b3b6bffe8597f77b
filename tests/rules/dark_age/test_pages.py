"""Whatever the Dark Age panels offer to a click is a line that runs."""

from pathlib import Path

import pytest
from msgspec import Struct

from gmscreen.commands import every_verb
from gmscreen.game.text import Span
from gmscreen.game.views import Action
from gmscreen.rules import GAMES, rule_set
from gmscreen.rules.dark_age import choices, creation
from gmscreen.rules.dark_age.sheet import ABILITIES
from gmscreen.rules.dark_age_tests import consequences_panel, tests_panel
from gmscreen.rules.dark_age_tests.every_verb import VERBS as TEST_VERBS

EVERY_CONSEQUENCE = (
    "mia test 8 = 1 2 2 2 2",
    "befall Bless",
    "edge provide saved",
    "test 8 = 2 1 1 1 1",
    "test 12 = 6 2 5",
    "place name=The Mill",
    "mia enter failed",
    "test 12 = 3 2 1",
    "test 17 = 1 1 4 3",
    "brigands away",
    "test 17 = 1 1 4 3",
    "edge sooth = 2 1 5",
    "mia omen",
    "edge sooth = 10 1 5",
    "edge drain 1",
    "edge sooth = 12 5",
)


def clickable(thing):
    if isinstance(thing, Action):
        yield from clickable(thing.menu) if thing.menu else [thing]
    elif isinstance(thing, Span):
        yield from [Action(thing.text, thing.line)] if thing.line else []
    elif isinstance(thing, Struct):
        yield from clickable([getattr(thing, name) for name in thing.__struct_fields__])
    elif isinstance(thing, list | tuple):
        for each in thing:
            yield from clickable(each)


def plausible(blank):
    if blank.default or blank.options:
        return blank.default or blank.options[0]
    if blank.kind == "who":
        return "da2" if blank.side == "foes" else "edge"
    return "2" if blank.kind == "number" else "1d4" if "damage" in blank.pattern else "Bless"


def run_all(table, pages):
    """Run each from the same state, and return the verbs that were used."""
    lines = {action.filled([plausible(blank) for blank in action.inputs]) for action in clickable(pages)}
    lines = {line for line in lines if line and not line.startswith(":")}
    before = table.gate.campaign
    for line in sorted(lines):
        table.do(line)
        if table.gate.campaign != before:
            table.do("undo")
    return {word for line in lines for word in line.split()}


def world_pages(scene):
    return [
        [shown(scene, who) for shown in (tests_panel.page, consequences_panel.page)]
        for who in ([], scene.characters[:1])
    ]


@pytest.mark.parametrize("rules", ["saves=old-school armour=descending", "saves=will armour=ascending"])
def test_every_action_runs_and_every_verb_has_one(table, rules):
    table.do(
        f"set {rules}",
        *EVERY_CONSEQUENCE,
        "mia cast light = 2",
        "start = 6 1",
        "da1 -9",
        "da3 pillaging",
        "pc Bo",
        *(f"party {key}=9" for key in ABILITIES.values()),
    )
    scene = table.gate.scene
    game, armed = scene.rules, scene.everyone[:-1]
    pages = [world_pages(scene), game.menu(scene), game.actions(scene, armed[3:])]
    pages += [[game.tiles(scene, c), game.details(scene, c)] for c in scene.everyone if scene.standing(c)]
    pages += [game.actions(scene, [c]) for c in armed if scene.standing(c)]
    pages += [[game.meters(scene, c), game.sheet(scene, c)] for c in scene.characters]
    pages += [game.turn(scene, scene.active), game.between_fights(scene), scene.world.notices(scene)]
    pages += [each.actions for each in choices.spells(scene, scene.characters[0]).candidates]
    of_the_builder = {verb.name for verb in creation.VERBS}
    verbs, used = (*TEST_VERBS, *game.verbs), run_all(table, pages)
    assert {verb.name for verb in verbs if used.isdisjoint((verb.name, verb.spelt_out))} == of_the_builder


@pytest.mark.parametrize("game", GAMES)
def test_the_tests_and_consequences_run_in_every_game_with_or_without_a_party(new_table, game):
    table = new_table(game)
    table.do("test 8", "test 12", "test 17", "sooth 1", "sooth 2")
    run_all(table, world_pages(table.gate.scene))
    table = new_table(game)
    table.do("pc Mia", "pc Edge", *EVERY_CONSEQUENCE)
    run_all(table, world_pages(table.gate.scene))


@pytest.mark.parametrize("game", GAMES)
def test_the_verbs_that_every_campaign_has_shadow_nothing(game):
    rules = rule_set(game)
    taken = {name for verb in (*every_verb.VERBS, *rules.verbs) for name in (verb.name, *verb.aliases)}
    taken |= {field.key for field in (*rules.character_fields, *rules.creature_fields) if not field.meter}
    assert taken & {verb.name for verb in TEST_VERBS} == set()


def test_the_manual_has_every_verb():
    manual = (Path(__file__).parents[3] / "docs" / "dark-age.md").read_text("utf-8")
    words = {word for example in manual.split("`")[1::2] for word in example.split()}
    assert {verb.name for verb in (*TEST_VERBS, *rule_set("dark-age").verbs)} <= words
