import pytest

PARTY, FOES = ["mia", "edge"], ["da1", "da2", "da3", "da4"]


@pytest.mark.parametrize(("faces", "order"), [("4 3", PARTY + FOES), ("3 4", FOES + PARTY), ("2 2", PARTY + FOES)])
def test_each_side_rolls_one_d6_in_the_order_of_adding(table, faces, order):
    assert "(ruling)" in table.do(f"start = {faces}").text
    assert table.order == order


def test_the_sides_roll_again_each_round(table):
    table.do("start = 6 1", *["next"] * 5, "next = 1 6")
    assert (table.state["round"], table.order) == (2, FOES + PARTY)


def test_a_latecomer_takes_their_sides_roll(table):
    table.do("start = 2 5", "add brigand")
    assert (table.order[4], table["da5"]["initiative"], table.active) == ("da5", 5, "da1")


def test_one_player_is_asked_for_the_party_and_no_omen_counts_it(table):
    table.do("edge sooth = 2 1 1", "mia omen")
    table.gate.asking = True
    table.do("start")
    assert [request.roller.name for request in table.gate.prompt.requests.values()] == ["The party"]
    table.gate.answer("6")
    assert (table["mia"]["initiative"], len(table.state["consequences"])) == (6, 1)


def test_a_gm_who_only_tracks_is_asked_nothing(table):
    table.do("set rollers=table")
    table.gate.asking = True
    table.do("start", "da1 -9", "next")
    assert "a morale check is owed" in table.do("next").text
    table.do(*["next"] * 4, "add brigand health=3")
    assert (table.gate.prompt, table.state["round"]) == (None, 2)


def test_morale_falls_due_at_the_first_death_and_at_half(table):
    table.do("add 2 brigand", "start = 6 1")
    assert ["Morale is due" in table.do(f"da{n} -9").text for n in (1, 1, 2, 3, 4)] == [True, False, False, True, False]


def test_it_is_rolled_before_they_act_and_holds_on_8(table):
    table.do("start = 6 1", "da1 -9", "next")
    assert "and 2 more hold." in table.do("next = 4 4").text
    assert table.active == "da2"
    assert "morale" not in table.do("next").text


def test_on_9_they_flee_and_the_turn_passes_on(table):
    table.do("start = 6 1", "da1 -9", "next", "next = 4 5")
    assert [table[tag]["presence"] for tag in FOES] == ["here", "fled", "fled", "fled"]
    assert table.active == "mia"


def test_two_checks_that_fall_due_are_both_rolled(table):
    table.do("start = 6 1", "da1 da2 -9", "next", "next = 1 1 6 6")
    assert table["da3"]["presence"] == "fled"


def test_a_check_made_now_is_not_made_again(table):
    table.do("start = 6 1", "da1 -9", "morale = 1 1", "next")
    assert "morale" not in table.do("next").text


def test_a_penalty_makes_morale_worse(table):
    assert table.do("odds morale").result["success"] == pytest.approx(26 / 36)
    assert table.do("odds morale -1").result["success"] == pytest.approx(21 / 36)
    assert table.do("foes unnerved", "odds morale").result["success"] == pytest.approx(15 / 36)


def test_characters_never_check_morale(table):
    assert "characters never" in table.refused("mia morale")
    assert "Morale" not in table.do("edge -9").text
