"""XP, for growth and for re-rolls."""

import pytest


@pytest.fixture
def crypt(crypt):
    crypt.do("mia xp +3")
    return crypt


def xp(table):
    return table["mia"]["meters"]["xp"]


def test_growth_needs_a_higher_roll_and_costs_either_way(crypt):
    crypt.do("mia grow agility = 13", "mia grow agility = 14")
    assert (crypt["mia"]["sheet"]["agility"], xp(crypt)) == (14, 1)


def test_life_grows_against_its_full_maximum(crypt):
    crypt.do("mia wounds 4", "mia -2", "mia grow life = 12", "mia grow life = 13", "mia grow endurance = 20")
    assert (crypt["mia"]["sheet"]["health"], crypt["mia"]["health"]) == (13, 9)


def test_faith_reached_later_brings_no_gift(crypt):
    assert "(ruling)" in crypt.do("mia faith=13", "mia grow faith = 20").text
    assert "gift" not in crypt["mia"]["sheet"]


def test_spending_with_none_is_against_the_rules(crypt):
    assert "Against the rules" in crypt.do("mia xp 0", "mia grow might = 20").text
    assert xp(crypt) == 0


def test_a_rerolled_check_keeps_its_terms_and_stands_even_if_worse(crypt):
    crypt.do("mia agility difficulty=5 = 5 6")
    assert crypt.do("mia reroll = 4 19").result == {"hits": 0, "intensity": 19, "outcome": "failure"}
    crypt.do("mia reroll check = 5 7", "mia > s1 = 6 2")
    assert (crypt["mia"]["initiative"], crypt["s1"]["damage"], xp(crypt)) == (7, 6, 1)


def test_a_rerolled_melee_takes_its_blows_back(crypt):
    crypt.do("mia > s1 = 4 17 5 8 3", "mia reroll check = 4 7 6 2")
    assert (crypt["s1"]["damage"], crypt["mia"]["damage"]) == (6, 0)


def test_rerolled_damage_meets_the_same_defense(crypt):
    crypt.do("s1 defense=1", "mia > s1 = 4 7 5 2 3", "mia reroll damage = 9 1")
    assert crypt["s1"]["damage"] == 6


def test_a_rerolled_defense_can_save_a_life(crypt):
    crypt.do("mia defense=1", "s1 > mia lands = 10 4 1 20 20", "mia reroll defense = 9")
    assert (crypt["mia"]["damage"], crypt["mia"]["down"]) == (5, False)


def test_a_rest_is_rerolled(crypt):
    crypt.do("mia -8", "rest = 20 20", "mia reroll = 1 2")
    assert (crypt["mia"]["meters"], crypt["mia"]["damage"]) == ({"xp": 2, "wounds": 2}, 0)


def test_a_prayer_is_rerolled(crypt):
    assert crypt.do("mia pray = 20 20", "mia reroll = 1 2").result["outcome"] == "success"


def test_hits_that_the_line_gave_are_rerolled(crypt):
    crypt.do("mia > s1 hits=0 difficulty=5 = 3")
    assert crypt.do("mia reroll check = 4 7 6 2 1").result == {"hits": 1, "damage": 6, "returned": 1}
    assert (crypt["s1"]["damage"], crypt["mia"]["damage"]) == (6, 1)


def test_a_penalty_counts_once_on_a_reroll(crypt):
    crypt.do("mia unnerved", "mia might aside = 20 20")
    assert crypt.do("mia reroll = 7 8").result["hits"] == 1


def test_the_death_check_is_rerolled_at_once_or_never(crypt):
    assert "7 last words" in crypt.do("mia -12 = 20 20", "mia reroll death = 1 2 7").text
    crypt.do("wait 1 turn")
    assert "no fresh" in crypt.refused("mia reroll death")


def test_a_reroll_buys_no_second_last_turn(crypt):
    crypt.do("s1 init 20", "start = 4 7", "mia -12 = 12 13", "next", "next")
    assert "no fresh" in crypt.refused("mia reroll death")


def test_more_life_does_not_raise_the_dead(crypt):
    assert "Against the rules" in crypt.do("mia -12 = 20 20", "mia grow life = 20").text
    assert crypt["mia"]["down"]


def test_a_reroll_must_come_at_once(crypt):
    assert "no fresh" in crypt.refused("mia reroll")
    crypt.do("mia > s1 = 4 7 5 8", "s1 -1")
    assert "too late" in crypt.refused("mia reroll check")
    crypt.do("wait 1 turn")
    assert "no fresh" in crypt.refused("mia reroll check")
