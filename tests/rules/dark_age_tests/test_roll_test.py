import pytest

from gmscreen.rules import GAMES


@pytest.fixture
def table(new_table):
    return new_table("dark-age")


def test_the_ladder_climbs_with_each_trigger(table):
    assert [table.do("test = 1").result["total"] for _ in range(6)] == [1, 3, 5, 7, 11, 15]


@pytest.mark.parametrize(("triggers", "sides", "most"), [(0, 6, 6), (1, 8, 10), (2, 10, 14), (3, 12, 18), (5, 12, 26)])
def test_each_rung_has_its_die(table, triggers, sides, most):
    table.do(f"triggers {triggers}")
    assert "can't show" in table.refused(f"test = {sides + 1}")
    assert table.do(f"test = {sides}").result["total"] == most


def test_each_cleric_and_the_campaign_have_a_ladder_of_their_own(table):
    table.do("pc Mia", "pc Edge", "mia test", "mia test", "test")
    assert [table.do(f"{who} test = 1").result["total"] for who in ("mia", "edge", "")] == [5, 1, 3]


def test_a_given_result_and_an_undone_test_climb_no_rung(table):
    table.do("test 8", "test", "undo")
    assert table.do("test = 1").result["total"] == 1


@pytest.mark.parametrize(
    ("total", "band"),
    [(1, "austerity"), (9, "austerity"), (10, "lost place"), (16, "lost place"), (17, "brigands"), (60, "brigands")],
)
def test_the_bands(table, total, band):
    assert table.do(f"test {total}").result.items() >= {"total": total, "band": band}.items()
    assert [each["kind"] for each in table.state["consequences"]] == [band]


@pytest.mark.parametrize(
    ("faces", "expected", "word"),
    [
        pytest.param("1 2 4 5 6", (1, "last", "one", "gone", "self"), "spell", id="the book's spell"),
        pytest.param("5 1 3 2 5", (5, "next", "alike", "half", "allies"), "read", id="the book's thing read"),
        ("7 1 2 2 2", (7, "next", "one", "half", "self"), "transport"),
        ("8 2 1 2 2", (8, "last", "alike", "half", "self"), "furnishing"),
    ],
)
def test_austerity_has_a_thing_and_four_aspects(table, faces, expected, word):
    outcome = table.do(f"test 8 = {faces}")
    assert tuple(outcome.result[key] for key in ("thing", "when", "extent", "degree", "range")) == expected
    assert word in outcome.text


@pytest.mark.parametrize(("place", "sides"), list(enumerate([10, 10, 2, 3, 3, 10, 10, 3], 1)))
def test_each_lost_place_has_its_effects_die(table, place, sides):
    assert "can't show" in table.refused(f"test 12 = {place} 1 {sides + 1}")
    outcome = table.do(f"test 12 = {place} 1 {sides}")
    assert outcome.result["place"] == place
    assert ("10%" if sides == 10 else f"−{sides}") in outcome.text


@pytest.mark.parametrize(("face", "miles"), [(1, 0.25), (4, 1), (6, 1.5)])
def test_a_lost_place_reaches_quarter_miles(table, face, miles):
    assert table.do(f"test 12 = 3 {face} 1").result["miles"] == miles


@pytest.mark.parametrize(("total", "d4s"), [(17, 2), (18, 3), (20, 5)])
def test_brigands_are_a_d4_more_for_each_point(table, total, d4s):
    outcome = table.do(f"test {total} = {'4 ' * d4s} 20 2")
    assert outcome.result.items() >= {"count": 4 * d4s, "turns": 20, "behaviour": 2}.items()
    assert f"{100 * total:,} square feet" in outcome.text


def test_the_ladders_die_comes_before_the_rest(table):
    result = table.do("triggers 3", "test = 11 1 2 7 1").result
    assert result.items() >= {"total": 17, "count": 3, "turns": 7, "behaviour": 1}.items()


@pytest.mark.parametrize("line", ["test 0", "test -3", "test eight", "test 8 = 9", "test 8 = 1 1 1 1 1 1"])
def test_an_impossible_test_is_refused(table, line):
    table.refused(line)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_the_test(new_table, game):
    assert new_table(game).do("test = 6").result["band"] == "austerity"
