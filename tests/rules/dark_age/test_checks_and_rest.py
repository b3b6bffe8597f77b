import pytest

HOUR = 3600


@pytest.mark.parametrize(
    ("line", "need"), [("intelligence", 12), ("int +2", 14), ("int plus=-3", 9), ("str score=5", 5)]
)
def test_a_check_is_a_d20_within_the_score(table, line, need):
    table.do("mia int=12")
    assert [table.do(f"mia check {line} = {face}").result["outcome"] for face in (need, need + 1)] == [
        "success",
        "failure",
    ]
    assert table.do(f"odds mia check {line}").result["success"] == pytest.approx(need / 20)


@pytest.mark.parametrize(("place", "touched"), [(4, "int"), (5, "wis rules"), (8, "cha loyalty")])
def test_each_narrow_woe_touches_its_own_check_and_no_other(table, place, touched):
    table.do("mia int=12 wis=12 cha=12", f"test 12 = {place} 1 3", "mia approach failed")
    for line in ("int", "wis", "cha", "wis rules", "cha loyalty"):
        need = 9 if line == touched else 12
        assert table.do(f"odds mia check {line}").result["success"] == pytest.approx(need / 20)
    assert "needing 9 or less" in table.do(f"mia check {touched}").text


def test_lost_constitution_counts_against_its_check(table):
    assert table.do("edge drain 2", "odds edge check con").result["success"] == pytest.approx(7 / 20)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("mia check", "which ability"),
        ("mia check luck", "isn't an ability"),
        ("mia check wis", "no Wisdom"),
        ("da1 check str", "score="),
    ],
)
def test_a_check_that_cannot_be_made_says_why(table, line, said):
    assert said in table.refused(line)


def test_a_rest_lasts_until_morning_and_gives_back_the_day(table):
    table.do("mia -5", "mia cast bless = 5", "mia triggers 2", "edge drain 9", "edge -1", "wait 10 hours")
    assert table.do("rest").result["seconds"] == 14 * HOUR
    assert (table["mia"]["damage"], table["mia"]["meters"]["triggers"]) == (4, 1)
    assert (table["edge"]["down"], table["edge"]["damage"]) == (False, 0)
    assert "1st-level use (1 left)" in table.do("mia cast bless = 5").text


@pytest.mark.parametrize(
    ("rule", "line", "left"),
    [
        ("1", "rest 3 days", 7),
        ("1", "rest 8", 10),
        ("1", "edge rest", 10),
        ("none", "rest", 10),
        ("1d3", "rest 2 days = 3 2", 5),
    ],
)
def test_each_night_heals_by_the_house_rule(table, rule, line, left):
    table.do(f"set healing={rule}", "mia -10", line)
    assert table["mia"]["damage"] == left


def test_the_dead_do_not_heal_and_brigands_cut_a_rest_short(table):
    assert table.do("edge -9", "rest") and table["edge"]["down"]
    assert table.do("mia -3", "mia test 17 = 1 1 6 1", "rest").result["seconds"] == HOUR
    assert table["mia"]["damage"] == 3


def test_resting_in_a_fight_is_against_the_rules(table):
    assert "Against the rules" in table.do("start", "rest 1").text
