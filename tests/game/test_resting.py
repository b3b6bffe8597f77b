"""The plain rest, in each game that has it."""

import pytest

from gmscreen.game.state import Combatant

HOUR = 3600


@pytest.fixture(params=["generic", "dark-tidings", "forgotten-galaxies"])
def table(new_table, request):
    table = new_table(request.param)
    table.do("pc Mia health=12", "pc Edge health=9", "extra Thug health=9", "all -8")
    return table


def damage(table):
    return [table[tag]["damage"] for tag in ("mia", "edge", "t1")]


def rest_button(table):
    return next(each for each in table.gate.scene.rules.menu(table.gate.scene) if each.label == "Rest…")


@pytest.mark.parametrize(
    ("line", "seconds"),
    [("party rest", 8 * HOUR), ("rest", 8 * HOUR), ("party rest 6", 6 * HOUR), ("rest for 30 minutes", 1800)],
)
def test_time_passes_and_timed_statuses_with_it(table, line, seconds):
    start = table.state["clock"]
    table.do("mia status Dizzy 3", line)
    assert (table.state["clock"] - start, table["mia"]["statuses"]) == (seconds, {})


def test_only_the_generic_game_heals_unless_told_to(table):
    table.do("party rest")
    assert damage(table) == ([0, 0, 8] if table.gate.campaign.rules == "generic" else [8, 8, 8])


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("party rest heal=all", [0, 0, 8]),
        ("party rest heal=half", [2, 4, 8]),
        ("party rest heal=nothing", [8, 8, 8]),
        ("mia rest 1 heal=3", [5, 8, 8]),
        ("party rest 3 days heal=1d6+1 = 2 4", [5, 3, 8]),
        ("party rest 7", [8, 8, 8]),
    ],
)
def test_healing(table, line, left):
    table.do(line)
    assert damage(table) == left


def test_a_rest_that_is_cut_short_heals_nobody(table):
    table.do("count torch 2 every=hour")
    result = table.do("party rest heal=all").result
    assert (result["seconds"], result["stopped"], damage(table)) == (2 * HOUR, True, [8, 8, 8])


def test_resting_in_a_fight_is_against_the_rules(table):
    assert "A fight is running" in table.do("start", "rest").text


@pytest.mark.parametrize("line", ["rest soon", "rest 0", "rest heal=lots", "rest 999 days"])
def test_nonsense_is_refused(table, line):
    table.refused(line)


def test_a_status_that_the_gm_called_rest_is_still_that(table):
    table.do("edge status Rest", "mia rest 2")
    assert (table["mia"]["statuses"], table.state["clock"]) == ({"Rest": 2}, 8 * HOUR)
    assert table.do(rest_button(table).filled(["8 hours", "all"])).result["seconds"] == 8 * HOUR
    assert damage(table) == [0, 0, 8]


def test_the_button_avoids_a_character_tagged_rest(table, monkeypatch):
    scene = table.gate.scene
    monkeypatch.setitem(scene.campaign.combatants, 99, Combatant(99, "rest", "Rest", "party", character=True))
    assert rest_button(table).line == "take-rest"


@pytest.mark.parametrize("game", ["dark-tidings", "forgotten-galaxies"])
def test_a_house_rule_heals_once_for_each_day(new_table, game):
    table = new_table(game)
    table.do("set rest-heals=half", "pc Mia health=21", "mia -20", "rest 1 day")
    assert table["mia"]["damage"] == 10
    table.do("mia -10", "rest 2 days")
    assert table["mia"]["damage"] == 0
