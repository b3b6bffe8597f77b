"""A creature has one name on both screens, and its number gives nobody hidden away."""

import random
from contextlib import suppress

import pytest

from gmscreen.refusal import Refused
from tests.durability.games import GAMES, cast


def theirs(table):
    return [each["name"] for each in table.do("players").result["order"]]


def tagged(table):
    return {c["tag"]: c["name"] for c in table.state["combatants"]}


def test_hiding_one_renames_nobody(table):
    table.do("add 3 pirate", "p1 hide", "p2 -5")
    wounded = [each["name"] for each in table.do("players").result["order"] if each["condition"] != "Unhurt"]
    assert (theirs(table), wounded) == (["Pirate 2", "Pirate 3"], ["Pirate 2"])


@pytest.mark.parametrize(
    "lines",
    [
        ["add 2 pirate hidden", "add 2 pirate"],
        ["add pirate", "start", "add 2 pirate hidden", "add pirate"],
        ["prepare Deck: 2 pirate hidden, 2 pirate", "begin deck"],
    ],
)
def test_those_added_hidden_are_numbered_after_the_rest(table, lines):
    table.do(*lines)
    assert sorted(theirs(table)) == ["Pirate 1", "Pirate 2"]
    assert tagged(table) == {f"p{n}": f"Pirate {n}" for n in (1, 2, 3, 4)}
    assert sorted(c["tag"] for c in table.state["combatants"] if c["hidden"]) == ["p3", "p4"]


def test_a_hidden_one_keeps_its_wounds_notes_and_own_name_as_its_number_rises(table):
    table.do("add 2 pirate hidden", "p1 -1", "p1 note spy", "p2 rename Fang")
    assert "p1 → p2" in table.do("add pirate").text
    assert tagged(table) == {"p2": "Pirate 2", "p3": "Fang", "p1": "Pirate"}
    assert (table["p2"]["damage"], table.do("p2 note").result["text"]) == (1, "spy")


def test_one_that_has_been_seen_keeps_its_number(table):
    table.do("add pirate hidden", "p1 reveal", "p1 hide", "add pirate")
    assert (theirs(table), table["p1"]["hidden"]) == (["Pirate 2"], True)


def test_a_lone_one_is_numbered_only_once_the_players_see_a_second(table):
    table.do("add pirate", "add pirate hidden")
    assert theirs(table) == ["Pirate"]
    table.do("p2 reveal")
    assert theirs(table) == ["Pirate 1", "Pirate 2"]


@pytest.mark.parametrize(
    "lines", [["add jelly hidden", "remove j2"], ["prepare Den: 1 jelly hidden", "begin den", "end"]]
)
def test_one_who_left_unseen_leaves_no_gap(table, lines):
    table.do("pc Mia", "add jelly", "start", *lines, "add jelly")
    assert sorted(theirs(table)) == ["Jelly 1", "Jelly 2", "Mia"]


def test_namesakes_are_numbered(table):
    table.do("add 2 pirate", "p1 rename Fang", "p2 rename fang", "pc Mia", "pc Mia", "extra Fang")
    assert theirs(table) == ["Fang", "fang 2", "Mia", "Mia 2", "Fang 3"]


def test_a_hidden_namesake_takes_the_number(table):
    table.do("add 2 pirate", "p1 rename Fang", "p1 hide", "p2 rename Fang")
    assert tagged(table) == {"p1": "Fang 2", "p2": "Fang"}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_the_players_names_for_those_they_see_are_the_gms(new_table, game, seed):
    table, pick = new_table(game, seed=seed), random.Random(seed).choice
    table.do(*cast(game), "prepare Den: 2 jelly hidden, 1 jelly, 1 pirate")
    lines = (
        "add jelly", "add 2 jelly hidden", "add pirate hidden", "add 2 pirate", "extra Thug health=3 hidden", "{} hide",
        "{} reveal", "remove {}", "{} rename Fang", "{} rename Jelly 2", "{} fled", "start", "next", "end", "begin den",
        "reinforce den", "undo", "fix 2 add 3 jelly",
    )  # fmt: skip
    for _ in range(60):
        with suppress(Refused):
            table.do(pick(lines).format(pick(table.order or ["mia"])))
        everyone = table.state["combatants"]
        seen = [c["name"] for c in everyone if not c["hidden"] and c["presence"] == "here"]
        assert theirs(table) == seen
        assert len(set(seen)) == len(seen)
        assert len({c["tag"] for c in everyone}) == len(everyone)
