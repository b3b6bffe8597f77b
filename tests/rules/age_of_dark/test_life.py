"""Life, death, rest and Wounds."""

import pytest

HOUR = 3600


def life(table):
    mia = table["mia"]
    return mia["health"] - mia["damage"], mia["health"], mia["meters"]["wounds"]


def test_life_starts_at_endurance_and_does_not_follow_it(crypt):
    crypt.do("mia endurance=15")
    assert life(crypt) == (12, 12, 0)


@pytest.mark.parametrize(("dice", "words"), [("13 20", "slain"), ("12 1 7", "7 last words"), ("12 13", "mortally")])
def test_every_death_check_ends_in_death(crypt, dice, words):
    assert words in crypt.do(f"mia -12 = {dice}").text
    assert crypt["mia"]["down"]


def test_a_mortal_wound_leaves_one_more_turn(crypt):
    crypt.do("s1 init 20", "start = 4 7", "mia -15 = 12 13", "mia -3", "next")
    assert (crypt.active, crypt["mia"]["down"]) == ("mia", False)
    assert "dies" in crypt.do("next").text
    assert (crypt["mia"]["down"], crypt["mia"]["statuses"]) == (True, {})


def test_a_turn_under_way_is_not_the_last(crypt):
    crypt.do("start = 4 7", "mia -12 = 12 13", *["next"] * 4)
    assert (crypt.active, crypt["mia"]["down"]) == ("mia", False)
    crypt.do("end")
    assert crypt["mia"]["down"]


def test_creatures_make_no_death_check(crypt):
    assert "left over" in crypt.refused("s1 -20 = 4 7")


def test_a_gm_who_only_tracks_is_asked_nothing(asked):
    asked.do("set rollers=table", "mia -12")
    assert (asked.gate.prompt, asked["mia"]["down"]) == (None, True)
    assert "slain" in asked.do("mia death = 20 20").text


def test_healing_the_dead_is_against_the_rules(crypt):
    assert "Against the rules" in crypt.do("mia -12 = 20 20", "mia +2").text
    assert life(crypt) == (2, 12, 0)


@pytest.mark.parametrize(
    ("lost", "dice", "after"),
    [(8, "1 12", (10, 10, 2)), (8, "1 13", (7, 7, 5)), (8, "20 13", (4, 4, 8)), (2, "1 13", (12, 12, 0))],
)
def test_a_short_rest(crypt, lost, dice, after):
    crypt.do(f"mia -{lost}", f"party rest = {dice}")
    assert (life(crypt), crypt.state["clock"]) == (after, 9 * HOUR)


def test_a_second_short_rest_is_useless_and_healing_stops_at_the_wounds(crypt):
    crypt.do("mia -8", "rest = 1 13", "rest", "mia +5")
    assert life(crypt) == (7, 7, 5)


def test_a_day_heals_a_wound_for_each_hit_and_restores_that_life(crypt):
    crypt.do("mia wounds 5", "mia rest day = 3 4")
    assert (life(crypt), crypt.state["clock"]) == ((9, 9, 3), 32 * HOUR)


def test_a_rest_that_is_broken_off_heals_nothing(crypt):
    crypt.do("mia wounds 5", "test 17 = 1 1 3 1")
    assert "broken off" in crypt.do("rest day").text
    assert life(crypt) == (7, 7, 5)
    assert crypt.state["clock"] < 9 * HOUR


def test_a_rest_mends_what_poison_does_during_it(crypt):
    crypt.do("mia poisoned 5", "rest = 1 13")
    assert (life(crypt), crypt["mia"]["statuses"]) == ((10, 10, 2), {})


def test_a_rest_does_not_raise_someone_who_died_during_it(crypt):
    crypt.do("mia -10", "mia poisoned 5", "rest")
    assert (crypt["mia"]["down"], crypt["mia"]["meters"]["wounds"]) == (True, 0)


def test_a_penalty_that_ends_during_a_rest_does_not_touch_its_check(crypt):
    crypt.do("mia -6", "mia unnerved 3", "rest = 11 12")
    assert life(crypt) == (12, 12, 0)


def test_a_mortal_wound_kills_as_the_clock_moves(crypt):
    crypt.do("s1 init 20", "start = 4 7", "mia -12 = 12 13")
    assert "dies of the mortal wound" in crypt.do("wait 1 minute").text
    assert (crypt["mia"]["down"], crypt["mia"]["statuses"]) == (True, {})


def test_wounds_leave_one_life(crypt):
    crypt.do("mia wounds 40")
    assert life(crypt) == (1, 1, 11)
