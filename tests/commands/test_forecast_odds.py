"""The forecast, against fights that can be worked out by hand. One die hits 4 times in 10."""

import pytest


def duel(table, ours, theirs):
    table.do(f"extra Guard ally defence=0 type=Fury {ours}", f"extra Troll defence=0 type=Fury {theirs}")


def test_whoever_always_strikes_first(table):
    """They win 0.4 / (1 - 0.6²) = 5/8 of the time, and a round ends the fight 64 times in 100."""
    duel(table, "attack=1 health=1 speed=20", "attack=1 health=1 speed=0")
    before = table.path.read_bytes()
    result = table.do("forecast").result
    assert result["trials"] == 2000
    assert result["party_wins"] == pytest.approx(5 / 8, abs=0.035)
    assert result["rounds"] == pytest.approx(1 / 0.64, abs=0.07)
    assert result["margin"] == pytest.approx(1.96 * (5 / 8 * 3 / 8 / 2000) ** 0.5, abs=0.001)
    assert table.path.read_bytes() == before


def test_a_fight_under_way_goes_on_from_whose_turn_it_is(table):
    """The Troll strikes first now, and is down to its last point: 0.6 × 5/8."""
    duel(table, "attack=1 health=1 speed=20", "attack=1 health=5 speed=0")
    table.do("start", "t1 -4", "next")
    assert table.do("forecast trials=1000").result["party_wins"] == pytest.approx(3 / 8, abs=0.05)


def test_a_character_who_cannot_hurt_the_foe_always_falls(table):
    table.do("pc Mia physical=0", "extra Troll attack=9 defence=0 health=999")
    result = table.do("forecast trials=50").result
    assert (result["party_wins"], result["characters"]["mia"]["falls"]) == (0, 1)


def test_a_fight_that_nobody_can_win_is_undecided(table):
    duel(table, "attack=0 health=1", "attack=0 health=1")
    result = table.do("forecast trials=3").result
    assert (result["party_wins"], result["undecided"], result["rounds"]) == (0, 1, 50)


def test_an_encounter_is_played_without_the_running_fights_foes(table):
    table.do("extra Guard ally attack=30 defence=30 health=99", "extra Troll attack=99 defence=99 health=999", "start")
    table.do("prepare Easy: 1 jelly")
    assert table.do("forecast easy trials=20").result["party_wins"] == 1


@pytest.mark.parametrize(
    "given",
    ["t1 charmed 99 by=mia", "t1 chibi", "t1 blinded 99", "t1 stone", "t1 sleeping", "t1 paralysis 99", "t1 squall 99",
     "t1 whirlpool", "t1 confused 99 ; t1 charmed 99 by=mia", "mia protect 99"],
)  # fmt: skip
def test_statuses_that_keep_a_character_from_harm(table, given):
    table.do("pc Mia physical=0", "extra Troll attack=9 defence=0 health=999", *given.split(" ; "))
    result = table.do("forecast trials=2").result
    assert (result["undecided"], result["characters"]["mia"]["falls"]) == (1, 0)


def test_the_charmed_turn_on_the_others(table):
    table.do("pc Mia", "pc Edge", "extra Troll attack=9 defence=0 health=999", "t1 charmed 99 by=mia")
    characters = table.do("forecast trials=3").result["characters"]
    assert (characters["mia"]["falls"], characters["edge"]["falls"]) == (0, 1)


def test_the_berserk_keep_to_their_enemy(table):
    table.do("pc Mia", "pc Edge", "edge protect 99", "extra Troll attack=9 defence=0 health=999", "t1 berserk")
    table.do("t1 > edge")
    assert table.do("forecast trials=2").result["characters"]["mia"]["falls"] == 0


def test_it_needs_two_sides(table):
    assert "each side" in table.refused("forecast")
