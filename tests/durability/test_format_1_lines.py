"""A Dark Age campaign of format 1, made by these lines:

pc Odo health=9; extra Orc health=9; odo -1; odo blinded; o1 poisoned 3; o1 init 12; o1 init -5; odo damage +3
"""

import pytest

from tests.durability.test_format_1 import unpack


@pytest.fixture
def old(table, tmp_path):
    table.path = unpack("borrowed-statuses.gmscreen", tmp_path / "old.gmscreen")
    table.reopen()
    return table


def test_another_games_status_is_still_borne_and_its_card_is_true(old):
    assert (old["odo"]["statuses"], old["o1"]["statuses"]) == ({"Blinded": 3}, {"Poisoned": 3})
    assert "miss" not in old.do('? "#status/blinded"').text
    old.do("wait 3 rounds")
    assert old["o1"]["damage"] == 3


def test_a_step_that_gave_another_games_status_follows_a_fix(old):
    old.do("fix 7 extra Goblin health=9", "fix 4 instead=odo")
    assert (old["odo"]["statuses"], old["g1"]["statuses"]) == ({"Blinded": 3, "Poisoned": 3}, {})


def test_a_signed_number_still_sets_when_a_fix_plays_it_again(old):
    old.do("fix 6 odo -2")
    assert (old["o1"]["initiative"], old["odo"]["damage"]) == (-5, 3)


@pytest.fixture
def shortened(table, tmp_path):
    """Generic: pc Mia health=12; pc Al health=12; mia -3; mia rest 2; al con; al -1"""
    table.path = unpack("shortened-statuses.gmscreen", tmp_path / "old.gmscreen")
    table.reopen()
    return table


def test_the_beginning_of_a_status_is_still_that_status_in_a_fix(shortened):
    clock = shortened.gate.campaign.clock
    shortened.do("fix 4 mia -5")
    assert (shortened["mia"]["damage"], shortened.gate.campaign.clock) == (5, clock)
    shortened.do("fix 3 instead=al", "fix 2 instead=mia")
    assert (shortened["al"]["statuses"], list(shortened["mia"]["statuses"])) == ({"Restrained": 2}, ["Concentrating"])


def test_a_purse_still_replaces_the_coin_in_a_fix(table, tmp_path):
    """Golden Age: pc Mia physical=4 coin=50; mia purse = 3 4; mia coin +5"""
    table.path = unpack("second-purse.gmscreen", tmp_path / "old.gmscreen")
    table.reopen()
    assert "No longer" not in table.do("fix 3 pc Mia physical=4 coin=60").text
    table.do("fix 2 = 5 5")
    assert table["mia"]["sheet"]["coin"] == 15
