import pytest


def test_the_order_is_by_speed_with_no_roll(table):
    assert "left over" in table.refused("start = 3")
    table.do("t2 speed_bonus=2", "start")
    assert [(c["tag"], c["initiative"]) for c in table.state["combatants"]] == [("t2", 3), ("mia", 2), ("t1", 1)]


def test_equals_roll_off_until_they_differ(table):
    table.do("mia dexterity=1", "start = 4 4 2 5", "next", "next", "next")
    assert (table.order, table.state["round"]) == (["t1", "t2", "mia"], 2)


def test_a_change_of_speed_moves_them_and_leaves_the_turn_alone(table):
    table.do("start", "t2 speed=7")
    assert (table.order, table.active) == (["t2", "mia", "t1"], "mia")


def test_those_with_no_dexterity_wait_at_the_end(table):
    assert "No Dexterity" in table.do("extra 2 Beast", "start").text
    table.do("b1 dexterity=5")
    assert table.order == ["b1", "b2", "mia", "t1", "t2"]


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("mia > t1 = 1 2 5  3 4", 5),
        ("mia > t1 = 1 2 4", 0),
        ("mia > t1 focus=pistol = 1 2 3  3 4", 5),
        ("mia > t1 fight = 1 2 6", 0),
        ("mia > t1 = 4 5 6  1 1", 0),
        ("mia > t1 +9 = 1 1 6", 0),
        ("mia > t1 damage=1d8 = 2 2 1 3  8", 6),
        ("t1 > mia = 2 3 5", 0),
        ("t1 > mia = 2 3 6  4", 5),
        ("mia > t1 t2 = 1 2 5  3 4  1 2 5  1 2", 6),
    ],
)
def test_an_attack(table, line, damage):
    assert table.do(line).result["damage"] == damage == sum(c["damage"] for c in table.state["combatants"])


def test_a_focus_in_the_weapon_applies_by_itself(table):
    assert table.do("mia weapon=pistol", "mia > t1 = 1 2 3  3 4").result["total"] == 11


def test_armor_comes_off_typed_damage_only_when_it_is_a_hit(table):
    assert "Armor 2 comes off" in table.do("t1 -5", "t2 -5 hit").text
    assert (table["t1"]["damage"], table["t2"]["damage"]) == (5, 3)


def test_odds_of_damage(table):
    # At +20 only snake eyes miss, and a d4 less 2 Armor leaves 0, 0, 1 or 2.
    hit = 200 / 216
    assert table.do("odds mia > t1 +20 damage=1d4").result == pytest.approx(
        {"0": 1 - hit / 2, "1": hit / 4, "2": hit / 4}
    )


def test_starting_health_and_a_races_base_given_once(table):
    table.do("pc Edge race=Krell base=20 constitution=2 = 4", "pc Zed race=krell constitution=-1 = 6")
    assert (table["edge"]["health"], table["zed"]["health"]) == (26, 25)
    assert "base=" in table.do("pc Una constitution=0").text + table.refused("una health roll")
    table.do("una base=10", "una health roll = 3", "una health +2")
    assert table["una"]["health"] == 15


def test_a_milestone_adds_at_least_one(table):
    table.do("pc Edge health=9 constitution=-3", "mia -4")
    assert "at least 1" in table.do("milestone = 5 2").text
    assert (table["mia"]["health"], table["mia"]["damage"], table["edge"]["health"]) == (26, 4, 10)
    assert table["mia"]["meters"] == {"milestones": 1}


def test_at_no_health_the_gm_says_which(table):
    table.refused("mia fallen dead")
    assert "unconscious or dead" in table.do("mia -30").text
    assert "Against the rules" not in table.do("mia fallen unconscious", "mia +1").text
    assert "Mia is dead" in table.do("mia -1", "mia fallen dead", "mia +1").text


def test_the_forecast_plays_it_out(table):
    assert table.do("mia armor=7", "forecast trials=30").result["party_wins"] == 1
