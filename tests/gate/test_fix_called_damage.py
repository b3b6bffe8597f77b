"""A damage that was called as a total keeps its die when a fix changes what is added to it."""

import pytest


@pytest.fixture
def tidings(new_table):
    table = new_table("dark-tidings")
    table.do("extra Bram health=9 attribute=5 attack=1 damage=1d6", "extra Thug health=30")
    table.do("b1 > t1 undefended = total 4 total 6")
    return table


@pytest.mark.parametrize(("successes", "damage"), [(5, 7), (3, 5), (4, 6)])
def test_the_total_follows_the_margin(tidings, successes, damage):
    tidings.do(f"fix 1 roll1={successes}")
    assert tidings["t1"]["damage"] == damage


def test_a_total_that_is_corrected_too_stands(tidings):
    tidings.do("fix 1 roll1=5 roll2=9")
    assert tidings["t1"]["damage"] == 9


def test_a_later_total_follows_a_corrected_weapon(new_table):
    table = new_table("forgotten-galaxies")
    table.do("extra Brok health=9 fight=3", "extra Raider health=30 dexterity=0", "b1 damage=2d6+1")
    table.do("b1 > r1 = 4 5 6 total 8", "fix 2 b1 damage=2d6+3")
    assert table["r1"]["damage"] == 10
