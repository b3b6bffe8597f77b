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


def bound(table):
    return [[table.gate.scene[i].name for i in each.who] for each in table.gate.campaign.consequences.values()]


@pytest.mark.parametrize(
    ("line", "triggers"), [("test", 1), ("table dark age test", 1), ("beseech 1", 1), ("test 5", 0)]
)
def test_a_test_that_names_nobody_falls_on_the_partys_cleric(table, line, triggers):
    table.do("pc Bo calling=fighter", "pc Odo", line)
    assert (bound(table), table["odo"]["meters"]["triggers"]) == ([["Odo"]], triggers)


def test_the_campaigns_own_ladder_goes_on_once_it_is_in_use(table):
    assert table.do("pc Odo", "triggers 1", "test = 1").result["total"] == 3


@pytest.mark.parametrize("game", ["dark-age", "golden-age"])
def test_among_several_it_asks_which_and_then_for_that_players_die(new_table, game):
    table = new_table(game, asking=True)
    table.do("pc Mia", "pc Odo", "test")
    table.gate.answer("Odo")
    assert [(each.roller.name, each.roll.dice) for each in table.gate.prompt.requests.values()] == [("Odo", "1d6")]
    assert table.gate.answer("4").result["total"] == 4
    assert bound(table) == [["Odo"]]


def test_a_result_that_is_typed_in_climbs_the_ladder(table):
    assert table.do("pc Odo", "odo test rolled=4").result["total"] == 4
    assert "in place of 1d8+2, the GM gave 17" in table.do("odo test rolled=17").text
    assert table["odo"]["meters"]["triggers"] == 2


def test_the_tests_table_is_the_test(table):
    outcome = table.do("pc Odo", "odo triggers 1", "table dark age test +1 = 2 5 1 3 2 5")
    assert (
        outcome.result.items()
        >= {"total": 5, "thing": 5, "when": "next", "table": "dark-age/table/dark-age-test"}.items()
    )
    assert [each.secret for each in table.gate.campaign.consequences.values()] == [True]


@pytest.mark.parametrize(
    ("name", "face", "key"),
    [
        ("austerity", 6, "thing"),
        ("lost place", 3, "place"),
        ("brigands", 2, "behaviour"),
        ("soothsayer side-effects", 12, "total"),
    ],
)
def test_its_other_tables_only_read_a_row_until_it_is_put_into_play(table, name, face, key):
    outcome = table.do(f"table {name} = {face}")
    assert (outcome.result["total"], table.state["consequences"]) == (face, [])
    table.do(next(span.line for span in outcome.log[-1] if span.line))
    assert [each[key] for each in table.state["consequences"]] == [face]
