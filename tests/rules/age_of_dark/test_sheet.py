"""New characters, their supplies, their prayers and their relics."""

import pytest

SEVEN = "= total 8 total 14 total 11 total 9 total 16 total 11 total 5"


def test_abilities_are_assigned_freely(asked):
    asked.do("pc Edge", f"edge abilities {SEVEN}")
    for score in ("11", "16", "11", "9", "5", "8"):
        asked.gate.answer(score)
    assert asked["edge"]["sheet"] == {
        "might": 11,
        "agility": 16,
        "skill": 11,
        "endurance": 9,
        "intellect": 5,
        "presence": 8,
        "faith": 14,
        "health": 9,
        "gift": "not yet rolled",
    }


def test_or_taken_as_rolled(asked):
    asked.do("pc Edge", f"edge abilities ordered {SEVEN}")
    assert list(asked["edge"]["sheet"].values()) == [8, 14, 11, 9, 16, 11, 5, 9]


def test_rolling_abilities_keeps_a_life_and_a_gift_that_were_typed(asked):
    asked.do("pc Edge health=20 gift=Tongues", f"edge abilities ordered {SEVEN}")
    assert asked["edge"]["sheet"].items() >= {"health": 20, "gift": "Tongues", "endurance": 9}.items()


def test_rolling_abilities_again_first_says_what_goes(asked):
    asked.do(f"mia abilities ordered {SEVEN}")
    assert "Endurance 12, Faith 10 and Life 12" in asked.gate.prompt.question.why.text
    asked.gate.answer("do it")
    assert asked["mia"]["health"] == 9


@pytest.mark.parametrize(("since", "full"), [("mia health=15", 15), ("mia -10", 12), ("mia wounds 10", 12)])
def test_new_abilities_leave_a_life_that_play_has_touched(crypt, since, full):
    crypt.do(since, f"mia abilities ordered {SEVEN}")
    assert (crypt["mia"]["sheet"]["health"], crypt["mia"]["down"]) == (full, False)


def test_no_penalty_touches_new_abilities(table):
    table.do("pc Edge", "edge unnerved", f"edge abilities ordered {SEVEN}")
    assert table["edge"]["sheet"]["might"] == 8


def test_using_a_supply_leaves_another_of_its_name(crypt):
    crypt.do("mia supplies=Torches d8, Rope 1d6, Torches d6", "mia use torches = 1")
    assert list(crypt["mia"]["sheet"]["supplies"]) == ["Torches d6", "Rope 1d6", "Torches d6"]


def test_faith_of_fourteen_brings_one_gift(table):
    table.do("pc Mia faith=14", "pc Edge faith=13")
    assert "gift" not in table["edge"]["sheet"]
    assert "Against the rules" not in table.do("mia gift = 4").text
    assert table["mia"]["sheet"]["gift"] == "number 4"
    assert all("Against the rules" in table.do(f"{tag} gift").text for tag in ("mia", "edge"))


def test_a_usage_die_steps_down_and_runs_out(crypt):
    crypt.do("mia supply Lamp oil d12", "mia supply Bread d6")
    left = [crypt.do(f"mia use oil = {face}").result["die"] for face in (3, 2, 1, 2, 1, 4, 2)]
    assert left == ["d12", "d10", "d8", "d6", "d4", "d4", None]
    assert list(crypt["mia"]["sheet"]["supplies"]) == ["Bread d6"]
    assert "Against the rules" in crypt.do("mia use oil d4 = 3").text


@pytest.mark.parametrize(
    "line", ["mia supply oil", "mia supply oil d20", "mia supply d8", "s1 supply oil d8", "mia use"]
)
def test_a_supply_needs_a_name_a_usage_die_and_a_character(crypt, line):
    crypt.refused(line)


@pytest.mark.parametrize(
    ("dice", "prayer", "relic"),
    [("2 11", "failure", "nothing"), ("3 11", "cost", "granted"), ("3 10", "success", "extraordinary")],
)
def test_prayer_and_relics(crypt, dice, prayer, relic):
    prayed = crypt.do(f"mia pray for a way out difficulty=3 = {dice}")
    assert (prayed.result["outcome"], "(ruling)" in prayed.text) == (prayer, True)
    invoked = crypt.do("mia relics=Dagger of the Exorcist", f"mia relic dagger difficulty=3 = {dice}")
    assert (invoked.result["outcome"], "Against the rules" in invoked.text) == (relic, False)


def test_a_relic_must_be_carried(crypt):
    assert "Against the rules" in crypt.do("mia relic shroud").text


def test_a_prayer_in_a_fight_uses_the_rounds_dice(crypt):
    assert crypt.do("start = 10 12", "mia pray").result["hits"] == 1
