import pytest


@pytest.fixture
def abbey(party):
    """A lost holy place that reaches a mile, with a darker mood of −2."""
    party.do("mia test 12 = 3 4 2", "place name=The Old Abbey")
    return party


def test_the_books_religious_place(abbey):
    """Each saves for the range and then for the haunt, where Mia's 12 is a 10 in her darker mood."""
    abbey.do("enter abbey = 14 15 12 11 4 1 2 3")
    assert abbey["mia"]["statuses"] == {"−2 Darker mood": None, "−4 Unnerved": 6}
    assert abbey["edge"]["statuses"] == {}
    assert abbey.do("mia roll d20 = 10").result["total"] == 4
    abbey.do("wait 5 rounds")
    assert abbey.do("mia roll d20 = 10").result["total"] == 4
    abbey.do("wait 1 round")
    assert abbey.do("mia roll d20 = 10").result["total"] == 8
    abbey.do("wait 30 days", "leave")
    assert abbey.do("mia roll d20 = 10").result["total"] == 10
    assert [each["name"] for each in abbey.state["consequences"]] == ["The Old Abbey"]


def test_each_save_is_made_once_for_each_entry(abbey):
    abbey.do("mia approach = 15")
    assert "already" in abbey.refused("mia approach")
    abbey.do("mia enter = 11")
    assert "already" in abbey.refused("mia enter")
    abbey.do("mia approach", "mia enter = 11", "mia leave", "mia approach = 1")
    assert list(abbey["mia"]["statuses"]) == ["−2 Darker mood"]


@pytest.mark.parametrize(("tag", "nexts"), [("mia", 7), ("edge", 6)])
def test_in_a_fight_three_rounds_unnerved_are_three_of_their_turns(abbey, tag, nexts):
    abbey.do("start", "approach saved", f"{tag} enter = 1 6 1 1 1", *["next"] * (nexts - 1))
    assert (abbey.active, abbey[tag]["statuses"]) == (tag, {"−6 Unnerved": 1})
    abbey.do("next")
    assert abbey[tag]["statuses"] == {}


def test_like_penalties_do_not_stack_and_the_lesser_outlasts_the_worse(abbey):
    abbey.do("test 12 = 3 1 1", "mia approach abbey failed", "mia approach nearest failed")
    outcome = abbey.do("mia roll d20 = 10")
    assert outcome.result["total"] == 8
    assert "(ruling)" in outcome.text
    assert abbey.do("mia leave abbey", "mia roll d20 = 10").result["total"] == 9


def test_leaving_one_of_two_equal_places_keeps_the_woe(abbey):
    abbey.do("test 12 = 3 1 2", "mia approach abbey failed", "mia approach nearest failed", "mia leave abbey")
    assert list(abbey["mia"]["statuses"]) == ["−2 Darker mood"]


def test_commerce_takes_its_share_once(party):
    party.do("mia silver=250", "test 12 = 1 1 10", "mia approach = 1", "mia leave", "mia approach = 1")
    assert party["mia"]["sheet"]["silver"] == 225


@pytest.mark.parametrize("place", [2, 6, 7])
def test_a_chance_is_rolled_on_a_d100_for_each_occasion(party, place):
    party.do(f"test 12 = {place} 1 7")
    assert [party.do(f"woe = {face}").result["outcome"] for face in (7, 8)] == ["woe", "spared"]


@pytest.mark.parametrize(("place", "name"), [(4, "Backwardness"), (5, "Lawlessness"), (8, "Factionalism")])
def test_a_narrow_penalty_is_shown_and_spares_other_rolls(party, place, name):
    party.do(f"test 12 = {place} 1 3", "mia approach = 1")
    assert list(party["mia"]["statuses"]) == [f"−3 {name}"]
    assert party.do("mia roll d20 = 10").result["total"] == 10


def test_only_restoring_ends_it(abbey):
    abbey.do("approach failed", "mia beseech 12")
    assert "resettle" in abbey.refused("waive 3")
    abbey.do("resettle abbey")
    assert abbey.state["consequences"] == []
    assert [(c.effects, c.memory) for c in abbey.gate.scene.everyone] == [((), {})] * 2


def test_where_no_such_place_is_near_it_is_rolled_again(abbey):
    abbey.do("place again = 6 9")
    assert abbey.state["consequences"][0].items() >= {"place": 6, "effect": 9, "quarters": 4}.items()


def test_in_golden_age_the_penalty_takes_dice(table):
    table.do("pc Mia physical=8", "test 12 = 3 1 2", "approach = 14")
    assert table.do("mia physical = 8 8").result["successes"] == 2


def test_the_haunt_can_be_left_without_leaving_its_range(abbey):
    abbey.do("mia approach failed", "mia enter saved")
    assert "still in its range" in abbey.do("mia leave abbey only=haunt").text
    assert list(abbey["mia"]["statuses"]) == ["−2 Darker mood"]
    assert "aren't inside" in abbey.refused("mia leave only=haunt")
    assert "save against death" in abbey.do("mia enter").text
