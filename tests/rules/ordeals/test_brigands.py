import pytest


@pytest.mark.parametrize(("behaviour", "side"), [(1, "foes"), (2, "foes"), (3, "foes"), (4, "party")])
def test_the_band_arrives_once_with_a_d8_plus_1_of_health_each(new_table, behaviour, side):
    table = new_table("dark-age")
    table.do(f"test 17 = 1 2 5 {behaviour}", "brigands = 1 8 4")
    assert [(c["health"], c["side"]) for c in table.state["combatants"]] == [(2, side), (9, side), (5, side)]
    assert "No brigands" in table.refused("brigands")


def test_the_nearest_band_comes_first(table):
    table.do("test 17 = 4 4 20 1", "test 17 = 1 1 3 1", "brigands")
    assert len(table.order) == 2


def test_they_join_another_games_fight_without_moving_the_turn(table):
    table.do("pc Mia", "start = 1", "test 17 = 1 1 1 1", "brigands")
    assert (table.active, len(table.order)) == ("mia", 3)
