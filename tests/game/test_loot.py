"""Loot of any name, in every game, and Golden Age's basket."""

import pytest

from gmscreen.presenters.choices import hoard
from gmscreen.rules import GAMES


def waiting(table):
    return [str(lot) for lot in hoard(table.gate.scene).waiting(table.gate.scene)]


def has(table, tag, name):
    scene = table.gate.scene
    return hoard(scene).has(scene, next(c for c in scene.characters if c.tag == tag), name)


@pytest.mark.parametrize("game", GAMES)
def test_anything_waits_until_it_is_given(new_table, game):
    table = new_table(game)
    table.do("pc Mia", "pc Edge", "loot add 2 brass key", "loot add 41")
    money = hoard(table.gate.scene).currencies(table.gate.scene)[0]
    before = has(table, "mia", money), has(table, "edge", money)
    table.reopen()
    assert waiting(table) == [f"41 {money}", "2 × Brass key"]
    table.do("loot", "edge loot brass key")
    assert (has(table, "mia", money) - before[0], has(table, "edge", money) - before[1]) == (21, 20)
    assert (has(table, "mia", "Brass key"), has(table, "edge", "Brass key"), waiting(table)) == (0, 1, ["Brass key"])
    table.do("loot leave")
    assert waiting(table) == []


def test_belongings_keep_the_gms_own_words(new_table):
    table = new_table("age-of-dark")
    table.do(
        "pc Mia", 'mia belongings="10 foot pole, Rope"', "mia loot 2 rope", "mia loot drop rope", "mia loot 5 coin"
    )
    assert set(table.gate.scene.characters[0].words("belongings")) == {"10 foot pole", "2 × Rope", "5 Coin"}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("loot add", "Name the loot"),
        ("loot add coin", "how much"),
        ("loot add 100 rope", "more than 99"),
        ("loot add 0 rope", "from 1"),
        ("loot leave rope", "No Rope is waiting"),
        ("mia loot drop rope", "belongings"),
        ("j1 loot rope", "Only characters"),
        ("mia gain leef tea", "Leaf Tea"),
        ("mia buy leaf tea drawn", "Only a weapon"),
        ("basket mia", "buy, upgrade or sell"),
        ("basket mia buy leaf tea; mia buy unicorn", "unicorn"),
    ],
)
def test_refusals(new_table, line, why):
    table = new_table()
    table.do("pc Mia coin=100", "add jelly")
    assert why in table.refused(line)


def test_a_thing_in_no_catalogue_can_be_gained_given_and_sold(new_table):
    table = new_table()
    table.do("pc Mia", "pc Edge", "mia gain 2 smuggler's map", "mia give smuggler's map to=edge")
    table.do("edge sell smuggler's map price=7")
    assert (has(table, "mia", "Smuggler's map"), has(table, "edge", "Smuggler's map")) == (1, 0)
    assert has(table, "edge", "Coin") == 7


def test_spoils_are_handed_out_piece_by_piece(new_table):
    """Each Jelly leaves 10 Coin and a Leaf Tea."""
    table = new_table()
    table.do("pc Mia", "pc Edge", "add 2 jelly", "start", "j1 j2 -9", "end", "loot add 5 coin")
    table.do("mia loot 22 coin", "edge loot leaf tea")
    assert waiting(table) == ["3 Coin", "Leaf Tea"]
    assert (has(table, "mia", "Coin"), has(table, "edge", "Leaf Tea")) == (22, 1)


def test_a_basket_is_one_step(new_table):
    table = new_table()
    table.do("pc Mia coin=100 weapon=rapier", "pc Edge coin=50")
    table.do("basket mia buy 2 leaf tea; mia upgrade gladius; edge buy green tea price=45")
    assert (has(table, "mia", "Coin"), has(table, "edge", "Coin"), has(table, "mia", "Rapier")) == (10, 5, 0)
    table.do("undo")
    assert (has(table, "mia", "Coin"), has(table, "edge", "Coin"), has(table, "mia", "Rapier")) == (100, 50, 1)


def test_everything_is_dealt_evenly_with_the_coin_rolled(new_table):
    """A Bull Rush has no fixed Coin, and so 1d10, and 1 Mana."""
    table = new_table()
    table.do("pc Mia", "pc Edge", "add bull rush", "start", "foes -9", "end = 7", "loot add 3 leaf tea", "loot evenly")
    got = [[has(table, tag, name) for name in ("Coin", "Mana", "Leaf Tea")] for tag in ("mia", "edge")]
    assert (got, waiting(table)) == ([[4, 1, 1], [3, 0, 2]], [])


def test_other_money_stays_out_of_the_sheets_own_box(new_table):
    table = new_table("dark-tidings")
    table.do("pc Mia credits=5", "mia loot 200 gold", "mia loot 100 credits", "mia loot 1 gold")
    assert (has(table, "mia", "Credits"), has(table, "mia", "Gold")) == (105, 201)
