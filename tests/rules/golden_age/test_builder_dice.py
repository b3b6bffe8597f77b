"""The builder, the sheet and the roll agree on every number of dice."""

import pytest

from gmscreen.game.text import plain
from gmscreen.game.views import Text
from gmscreen.rules.golden_age import creation_steps
from gmscreen.rules.golden_age.sheet_layout import LAYOUT


@pytest.fixture
def game(new_game):
    return new_game(pools="full")


def step(game, name):
    return next(each for each in creation_steps.plan(game.table.gate.scene, game["umi"]).steps if each.name == name)


def words(blocks):
    return " ".join(plain(block.line) for block in blocks if isinstance(block, Text))


def option(game, name, row):
    return next(each for each in step(game, name).body.options() if each.name == row)


def on_sheet(game, title):
    return next(each for each in LAYOUT.deeds(game.table.gate.scene, game["umi"]) if each.title == title).deeds


@pytest.mark.parametrize(
    ("calling", "dice"),
    [
        *((name, 5) for name in ("Ronin", "Quiver", "CORE Soldier", "Healer", "Bard", "Jewel Summoner")),
        ("Phantom Brave", 3),
        ("Tech-Knight", 4),
        *((name, None) for name in ("Freelancer", "Cut-purse", "Nightsire", "Riskbreaker")),
    ],
)
def test_the_class_skill(game, calling, dice):
    game.do("create Umi", f"umi sheet mental=3 magic=5 calling={calling}")
    assert (f"Umi rolls {dice} dice" if dice else "needs no roll") in words(step(game, "Skill").body.above)
    assert on_sheet(game, "Skills")[0].dice == (f"{dice} dice" if dice else "")


@pytest.mark.parametrize(
    ("calling", "trait", "gives"),
    [
        ("Phantom Brave", "social", "1 die in a check (Phantom Brave −1)"),
        ("Cut-purse", "physical", "4 dice to attack, 4 dice to dodge, 1 die in a check (Cut-purse −1)"),
        ("Healer", "physical", "3 dice to attack, 4 dice to dodge, 2 dice in a check"),
        ("Tech-Knight", "magic", "3 dice for skills that roll Magic (Tech-Knight −1)"),
    ],
)
def test_a_trait_counts_the_calling(game, calling, trait, gives):
    game.do("create Umi", f"umi sheet {trait}=4 calling={calling}")
    for name in ("Traits", "Free points"):
        assert next(box for box in step(game, name).body.boxes if box.key == trait).gives.startswith(gives)


def test_a_dijinn_shows_the_dice_that_the_spell_then_takes(game):
    game.do("create Umi", "umi sheet magic=5 path=courage")
    dice = [option(game, "Spells", name).cells[2] for name in ("Fire Dijinn", "Light Dijinn", "Ruby Ring")]
    assert dice == ["6 dice", "4 dice", "5 dice"]
    game.do(option(game, "Spells", "Fire Dijinn").actions[0].line, "umi cast ember o1 undefended = 7 2 2 2 2 2")
    assert game.damage("o1") == 3


@pytest.mark.parametrize("source", ["Fire Dijinn", "Ruby Ring"])
def test_a_source_of_spells_is_given_and_taken_back(game, source):
    game.do("create Umi", "umi sheet magic=5")
    before = game["umi"].sheet
    for first in ("Ember", "None yet"):
        game.do(option(game, "Spells", source).actions[0].line)
        assert on_sheet(game, "Spells")[0].name == first
    assert game["umi"].sheet == before


def test_a_calling_that_cannot_bond(game):
    game.do("create Umi", "umi sheet calling=core soldier")
    assert option(game, "Spells", "Fire Dijinn").unfit == "Not for a CORE Soldier"
    assert not option(game, "Spells", "Non-Elemental Dijinn").unfit
    game.do("umi sheet dijinn=fire")
    assert step(game, "Spells").faults == ("A CORE Soldier can bond only with a Non-Elemental Dijinn.",)


def test_an_ability_that_costs_too_much(game):
    game.do("create Umi", "umi sheet physical=8 mental=7 abilities=lucky")
    assert "It costs 20, and Umi is 15 free points short." in words(option(game, "Abilities", "Mimic").blocks)


def test_spells_open_on_what_they_can_have_and_a_barred_dijinn_promises_no_dice(game):
    game.do('pc Umi magic=4 calling="jewel summoner"')
    assert not step(game, "Spells").body.options()[0].unfit
    said = words(option(game, "Spells", "Fire Dijinn").blocks)
    assert "can't bond with a Dijinn" in said
    assert "Casts" not in said


def test_a_persona_says_which_callings_need_one(game):
    game.do("pc Umi")
    assert "needs Outgoing." in words(option(game, "Persona", "Hero").blocks)
