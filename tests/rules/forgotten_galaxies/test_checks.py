import pytest

from gmscreen.dice.rolls import Hand, every_way
from gmscreen.rules.forgotten_galaxies.rolls import Result, ThreeDice


@pytest.mark.parametrize(
    ("line", "total", "outcome"),
    [
        ("check skill=2 focus tn=13 = 2 3 4", 13, "success"),
        ("check skill=2 tn=13 = 2 3 5", 12, "failure"),
        ("check skill=-1 tn=9 -2 = 3 4 5", 9, "success"),
        ("check skill=0 tn=13 = 1 4 4 4", 13, "success"),
        ("check skill=0 tn=13 = 2 2 3 1", 8, "failure"),
        ("check skill=0 tn=21 = 6 6 6 6", 24, "success"),
        ("check skill=0 tn=7 = 1 3 3 1", 8, "success"),
        ("check skill=9 tn=7 = 1 6 1", 17, "botch"),
        ("check skill=0 tn=7 = 1 1 1", 3, "botch"),
        ("check skill=2 tn=hard = total 15", 15, "success"),
        ("mia cunning = 2 3 4", 11, "success"),
        ("mia cunning tn=nigh impossible = 4 5 6", 17, "failure"),
        ("mia constitution swimming challenging = 2 3 5", 13, "success"),
        ("mia constitution (Climbing) tn=13 = 2 3 5", 11, "failure"),
        ("mia constitution focus=swimming, disguise tn=13 = 2 3 5", 13, "success"),
        ("mia constitution (Swimming Required) tn=13 = 2 3 5", 13, "success"),
        ("mia cunning (Navigation Required) tn=7", None, "failure"),
        ("check skill=9 required tn=7", None, "failure"),
    ],
)
def test_a_test(table, line, total, outcome):
    result = table.do(line).result
    assert (result["total"], result["outcome"]) == (total, outcome)


def test_of_216_rolls_16_are_snake_eyes_80_critical_and_120_plain():
    kinds = []
    for number in range(216):
        faces = iter((number // 36 + 1, number // 6 % 6 + 1, number % 6 + 1, 1))
        hand = Hand(lambda lowest, highest, faces=faces: next(faces))
        kinds.append("snake eyes" if ThreeDice().read(hand).snake_eyes else len(hand.faces))
    assert [kinds.count(kind) for kind in ("snake eyes", 4, 3)] == [16, 80, 120]


def test_odds(table):
    assert ThreeDice(2).distribution() == every_way(ThreeDice(2))
    # Only 6-6-6 and a 6 make 24.
    odds = table.do("odds check skill=0 tn=24").result
    assert (odds["success"], odds["botch"]) == pytest.approx((1 / 1296, 16 / 216))


def test_a_called_total_asks_about_ones_only_where_it_could_go_either_way():
    roll = ThreeDice(0).adjusted(3)
    assert roll.hear(8, pytest.fail) == Result(8, True)
    assert roll.hear(9, lambda why: False) == Result(9, False)
    assert roll.hear(11, lambda why: True) == Result(11, True)
    assert roll.hear(12, pytest.fail) == Result(12, False)


def test_a_house_rule_lets_snake_eyes_succeed(table):
    assert table.do("set snake-eyes=count", "check skill=9 tn=7 = 1 1 2").result["outcome"] == "success"
    assert table.do("check skill=0 tn=7 = 1 1 2").result["outcome"] == "botch"


def test_a_secret_target_number_is_only_ever_in_a_secret_span(table):
    log = table.do("mia cunning tn=imposing secret = 2 3 4").log
    assert [span.style for line in log for span in line if "19" in span.text] == ["secret"]


def test_a_skill_that_the_book_does_not_name(table):
    table.do("mia willpower=3 armour=4")
    assert table.do("mia willpower +1 tn=13 = 2 3 4").result["total"] == 13
    assert table["mia"]["sheet"]["armor"] == 4


def test_a_missing_skill_is_not_invented(table):
    assert "mia magic=" in table.refused("mia magic")
    assert table.do("mia magic 2", "mia magic = 1 2 3").result["total"] == 8


def test_only_those_with_a_required_focus_roll(table):
    result = table.do("t1 mia strength swimming required tn=11 = 1 2 4").result
    assert result["each"] == {"t1": "failure", "mia": "success"}


@pytest.mark.parametrize(
    ("line", "winner", "outcome"),
    [
        # Arm wrestling, and a disguise against a watchful guard.
        ("mia strength vs=t1 = 2 3 5  2 3 4", "mia", "success"),
        ("mia communication disguise vs=t1 perception seeing = 2 3 5  2 3 4", "mia", "success"),
        # Both reach 12, and the focus doesn't count in the tie-break.
        ("mia communication disguise vs=t1 perception = 2 3 4  2 3 4", "t1", "failure"),
        ("mia strength vs=t1 = 2 3 4  2 3 4  1 2 3  1 2 3  1 2 4  1 2 3", "mia", "success"),
        ("mia strength +9 vs=t1 = 1 1 6  1 2 3", "t1", "botch"),
        ("mia strength vs=t1 = 1 1 6  1 1 3", None, "botch"),
        ("mia strength vs=t1 perception -2, t2 fight focus = 2 3 5  2 3 5  2 3 4", "t2", "failure"),
        ("mia strength vs=t1 t2 = 1 2 3  4 5 6  4 5 6  1 2 3  1 2 4", "t2", "failure"),
        ("all strength opposed = 1 2 3  4 5 6  3 5 6", "t1", "success"),
        ("check skill=1 vs=3 focus = 4 5 6  1 2 3", None, "success"),
    ],
)
def test_an_opposed_test(table, line, winner, outcome):
    result = table.do(line).result
    assert (result["winner"], result["outcome"]) == (winner, outcome)


def test_the_odds_of_an_even_contest(table):
    odds = table.do("odds mia strength vs=t1").result
    both_fail = (16 / 216) ** 2
    assert odds["success"] == pytest.approx((1 - odds["tie"] - both_fail) / 2)


def test_time_passes_only_when_the_test_takes_some(table):
    start = table.state["clock"]
    table.do("mia dexterity tn=9", "mia communication tn=9 time=2 hours", "mia cunning time=5 seconds")
    assert table.state["clock"] == start + 7205


def test_time_stops_at_what_falls_due(table):
    turns = table.do("test 17").result["turns"]
    assert table.do("mia cunning time=1 day").result["seconds"] == turns * 600


@pytest.mark.parametrize(
    "line",
    [
        "check",
        "check cunning",
        "mia cunning tn=silly",
        "mia cunning time=soon",
        "mia strength opposed",
        "mia strength vs=mia",
        "mia strength vs=nobody",
        "mia strength vs=t1 tn=9",
        "check skill=0 = 2 2 3",
        "check skill=0 = 1 1 3 4",
    ],
)
def test_nonsense_is_refused(table, line):
    table.refused(line)
