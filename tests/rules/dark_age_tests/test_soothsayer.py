import pytest

from gmscreen.game.text import plain
from gmscreen.gate.preview import preview


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ("1 1", {"total": 1, "feet": 20}),
        ("2 1 12", {"total": 2, "modifier": -5, "roll": 12}),
        ("3 8 1", {"total": 3, "modifier": 2, "roll": 1}),
        ("4", {"total": 4}),
        ("9", {"total": 9}),
        ("10 1 2", {"total": 10, "modifier": -2, "roll": 2}),
        ("10 3 2", {"total": 10, "modifier": 0, "roll": 2}),
        ("11 8 3", {"total": 11, "modifier": 5, "roll": 3}),
        ("12 12", {"total": 12, "feet": 240}),
    ],
)
def test_each_side_effect_has_its_rolls(table, faces, expected):
    assert table.do(f"sooth = {faces}").result == expected


@pytest.mark.parametrize(("total", "word"), [(1, "flee"), (12, "−2"), (10, "Secret")])
def test_a_result_can_be_given(table, total, word):
    assert word in table.do(f"sooth {total}").text


def test_omens_queue_separately(table):
    table.do("sooth 2", "sooth 5", "sooth 10")
    assert [each["kind"] for each in table.state["consequences"]] == ["omen", "omen"]


def test_there_is_no_thirteenth_side_effect(table):
    assert "1 to 12" in table.refused("sooth 13")


def totals(table, tag, count):
    return [table.do(f"{tag} roll d20 = 10").result["total"] for _ in range(count)]


def test_an_omen_waits_unassigned_then_counts_only_its_listeners_rolls(party):
    party.do("edge sooth = 2 1 3")
    assert totals(party, "mia", 4) == [10] * 4
    party.do("mia omen")
    assert totals(party, "edge", 4) == [10] * 4
    assert totals(party, "mia", 4) == [10, 10, 5, 10]
    assert party.state["consequences"] == []


def test_it_counts_in_silence_and_warns_before_the_roll_that_it_touches(party):
    party.do("edge sooth = 10 8 3", "mia omen")
    assert "Omen" not in party.do("mia roll d20").text
    assert "next roll has +5" in party.do("mia roll d20").text
    assert "Omen: +5" in plain(preview(party.gate, "mia save death").text)


def test_nothing_that_players_see_gives_it_away(party):
    before = party.do("players").text, party["mia"]
    party.do("edge sooth = 2 1 3", "mia omen", "mia tally")
    assert (party.do("players").text, party["mia"]) == before
    assert [each.secret for each in party.gate.campaign.consequences.values()] == [True]


def test_rolls_away_from_the_screen_are_ticked_off(party):
    party.do("edge sooth = 2 1 4", "mia omen", "mia tally 2")
    assert "next roll has −5" in party.do("mia tally").text
    assert "−5 on Mia's roll" in party.do("mia tally").text
    party.refused("mia tally")


def test_two_omens_count_separately_and_add_up_on_one_roll(party):
    party.do("edge sooth = 2 1 2", "mia omen", "mia tally", "edge sooth = 10 5 1", "edge sooth = 11 4 2", "mia omen")
    assert totals(party, "mia", 3) == [7, 11, 10]


def test_the_screen_adds_an_omen_to_a_save_that_is_called_out(party):
    party.do("edge sooth = 2 1 1", "mia omen")
    assert party.do("mia save death = total 15").result["outcome"] == "failure"


def test_the_dice_of_tables_are_beyond_luck(party):
    party.do("mia sooth = 2 1 1", "edge omen", "edge unnerved")
    assert party.do("edge beseech = 12").result["cleric"] == 12
    assert party.do("edge sooth = 4").result["total"] == 4
    assert totals(party, "edge", 2) == [3, 8]


def test_every_casting_risks_constitution_which_adds_up_and_returns_next_day(party):
    assert party.do("edge foretell = 5 5 11").result["drained"] == 0
    assert party.do("edge foretell = 5 5 10 1").result["drained"] == 1
    assert party.do("edge foretell = 5 5 10 2").result["drained"] == 3
    assert not party["edge"]["down"]
    assert "unconscious (ruling)" in party.do("edge foretell = 5 5 10 1").text
    assert party["edge"]["down"]
    assert party.do("wait 1 day").result["stopped"] is False
    assert (party["edge"]["down"], party.state["consequences"]) == (False, [])


def test_a_casting_works_in_another_game(table):
    assert table.do("pc Mia", "mia foretell = 5 5 9 2").result["drained"] == 2


def test_a_gm_who_only_tracks_is_reminded_of_the_save(party):
    party.do("set rollers=table")
    assert "owes a save" in party.do("edge foretell = 5 5").text
    assert "2 Constitution" in party.do("edge drain 2").text


@pytest.mark.parametrize(("total", "status"), [(1, "Fleeing"), (12, "−2 Unnerved")])
def test_dread_reaches_friend_and_foe_but_not_the_soothsayer(party, total, status):
    party.do("add 2 brigand", f"edge sooth = {total} 3", "dread = 10 12 11 4 6")
    assert [party[tag]["statuses"] for tag in ("mia", "edge", "da1", "da2")] == [{status: 4}, {}, {}, {status: 6}]
    assert party.state["consequences"] == []


def test_only_those_named_are_in_range_of_it(party):
    party.do("add brigand", "edge sooth = 12 3", "party dread = 1 2")
    assert (totals(party, "mia", 1), totals(party, "da1", 1)) == ([8], [10])
