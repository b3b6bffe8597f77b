import pytest


def test_damage_is_the_weapon_and_the_difference(table):
    assert table.do("mia > t1 = 1 2 4 9 9  2 9  3").result["damage"] == 5
    assert table["t1"]["damage"] == 5


def test_the_difference_can_be_dice(table):
    assert table.do("set margin=d10", "mia > t1 = 1 2 9 9 9  9 9  1 2 3").result["damage"] == 6


def test_a_tie_misses(table):
    outcome = table.do("mia > t1 = 1 9 9 9 9  2 9")
    assert outcome.result["damage"] == 0
    assert "A tie goes to the defender" in outcome.text


def test_a_sword_that_lags_but_beats_the_defender_hits_at_a_cost(table):
    result = table.do("mia > t1 = 1 10 10 9 9  9 9  3").result
    assert (result["outcome"], result["damage"]) == ("cost", 4)


def test_maximum_damage_includes_the_margin_and_is_paid_for_only_on_a_hit(table):
    table.do("set margin=d4", "mia > t1 max = 9 9 9 9 9  9 9")
    assert table["mia"]["meters"]["epos"] == 2
    assert table.do("mia > t1 max = 1 2 9 9 9  9 9").result["damage"] == 6 + 2 * 4
    assert table["mia"]["meters"]["epos"] == 1


def test_maximum_damage_is_offered_between_the_hit_and_the_roll(new_table):
    table = new_table("dark-tidings", asking=True)
    table.do("pc Mia attack=0/2 damage=1d8", "extra Thug health=20", "mia > t1 undefended = 1 2")
    assert table.gate.answer("burn").result["damage"] == 10


def test_epos_buys_a_dodge_where_there_is_none(table):
    assert table.do("t1 > mia undefended = 1 9 9").result["damage"] == 3
    assert table.do("t1 > mia undefended dodge = 1 9 9  4 9 9 9").result["damage"] == 0
    assert table["mia"]["meters"]["epos"] == 1


def test_a_defence_rolled_again_takes_the_damage_back(table):
    table.do("t1 > mia = 1 2 9  9 9 9 9")
    assert table["mia"]["damage"] == 4
    table.do("mia epos reroll = 1 9 9 9")
    assert table["mia"]["damage"] == 3
    table.do("mia epos reroll = 1 2 9 9")
    assert (table["mia"]["damage"], table["mia"]["meters"]["epos"]) == (0, 0)


def test_a_miss_can_be_rolled_again(table):
    table.do("mia > t1 = 9 9 9 9 9  1 9", "mia epos reroll = 1 1 9 9 9  6")
    assert table["t1"]["damage"] == 7


def test_what_is_said_of_one_extra_holds_for_their_name(table):
    table.do("extra 2 Guard")
    assert "g1 attack=" in table.refused("g1 > mia")
    table.do("g1 attack=1 attribute=3 defense=2", "extra Guard", "g2 attack=4")
    assert table["g3"]["sheet"] == {"attack": "1", "attribute": 3, "defence": "2"}
    assert table["t1"]["sheet"]["attribute"] == 2


def test_odds_of_damage(table):
    # Three dice at 2 with no defence: 0.8^3, 3 x 0.2 x 0.8^2, 3 x 0.2^2 x 0.8, 0.2^3; the weapon adds 2.
    odds = table.do("odds t1 > mia undefended").result
    assert odds == pytest.approx({"0": 0.512, "3": 0.384, "4": 0.096, "5": 0.008})


def test_the_gm_sets_the_order(table):
    table.do("t2 move first", "start", "next", "next", "next")
    assert (table.order, table.active) == (["t2", "mia", "t1"], "t2")


def test_the_forecast_plays_it_out(table):
    assert (
        table.do("t1 t2 health=1 attack=0 damage=0", "mia health=500", "forecast trials=30").result["party_wins"] == 1
    )
