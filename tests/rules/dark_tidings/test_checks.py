import pytest

from gmscreen.dice.rolls import every_way
from gmscreen.rules.dark_tidings.rolls import Reading, Under


def reading(outcome):
    return outcome.result["successes"], outcome.result["lag"], outcome.result["outcome"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("check skill=2 attribute=5 need=1 = 5 6 7 8 9 6 7", (1, False, "success")),
        ("check skill=2 attribute=5 need=1 = 6 6 7 8 9 6 7", (0, False, "failure")),
        ("check skill=2 attribute=5 need=3 = 1 2 7 8 9 6 7", (2, False, "failure")),
        ("check skill=1 attribute=2 = 1 0 5", (1, False, "success")),
        ("check skill=1 attribute=2 = 1 10 10", (1, True, "cost")),
        ("check skill=1 attribute=2 need=2 = 1 10 10", (1, True, "failure")),
        ("check skill=0 attribute=2 = 10 5", (0, True, "failure")),
        # A distracted guard adds dice; being inside the net moves the target and leaves the pool alone.
        ("check skill=0 attribute=2 +2 = 3 3 3 2", (1, False, "success")),
        ("check skill=0 attribute=2 target=+2 = 4 5", (1, False, "success")),
        ("check skill=0 attribute=2 target=6 = 6 7", (1, False, "success")),
        ("check skill=0 attribute=2 target=-5 = 1 2", (1, False, "success")),
        ("check skill=0 attribute=2 target=+9 = 9 10", (1, False, "success")),
        ("check skill=0 attribute=2 -3", (0, False, "failure")),
        ("mia hacking = 3 4 1 9 9", (2, False, "success")),
        ("mia hacking -2 need=2 = 3 4 9", (1, False, "failure")),
        ("mia hacking body = 4 4 5 5 5 5", (2, False, "success")),
        ("mia logic = 3 4 4", (1, False, "success")),
        ("t1 check skill=1 = 2 3 3", (1, False, "success")),
    ],
)
def test_a_check(table, line, expected):
    assert reading(table.do(line)) == expected


@pytest.mark.parametrize(
    ("rule", "line", "expected"),
    [
        ("pool=half", "check skill=2 attribute=5 = 5 5 6 6", (2, False, "success")),
        ("under=fails", "check skill=0 attribute=3 = 3 2 4", (1, False, "success")),
        ("under=fails", "check skill=0 attribute=2 target=-1 = 1 2", (1, False, "success")),
        ("exploding=on", "check skill=0 attribute=2 = 1 7 1 2", (3, False, "success")),
        ("exploding=on", "check skill=0 attribute=2 = 1 10 10", (1, True, "cost")),
        ("exploding=on exploding-from=3", "check skill=2 attribute=2 = 1 5 5 5", (1, False, "success")),
        ("exploding=on exploding-from=2", "check skill=2 attribute=2 = 1 5 5 5 2", (2, False, "success")),
        ("exploding=off", "check skill=0 attribute=2 exploding = 1 5 2", (2, False, "success")),
    ],
)
def test_a_house_rule(table, rule, line, expected):
    assert reading(table.do(f"set {rule}", line)) == expected


@pytest.mark.parametrize(
    "roll", [Under(0, 5), Under(4, 5), Under(3, 1), Under(3, 9), Under(1, 1, True), Under(2, 4, True)], ids=str
)
def test_a_stated_distribution_is_that_of_the_faces(roll):
    stated, read = roll.distribution(), every_way(roll)
    assert all(stated.get(key, 0) == pytest.approx(read.get(key, 0), abs=1e-9) for key in {*stated, *read})


def test_odds(table):
    # Two dice at 2 both miss 64 times in 100, and one success can't be outnumbered by the other die.
    assert table.do("odds check skill=0 attribute=2").result == pytest.approx({"success": 0.36, "failure": 0.64})
    # With three, a cost is one success and two 10s: 3 x 0.2 x 0.01.
    assert table.do("odds check skill=1 attribute=2").result["cost"] == pytest.approx(0.006)


def test_a_called_number_asks_about_lag_only_where_there_could_be_some():
    assert Under(4, 5).hear(2, pytest.fail) == Reading(2, False)
    assert Under(5, 5).hear(2, lambda why: True) == Reading(2, True)
    assert Under(4, 5, True).hear(3, lambda why: True) == Reading(3, True)
    assert Under(4, 5, True).hear(4, pytest.fail) == Reading(4, False)


def test_an_omen_adds_or_removes_dice():
    assert (Under(3, 5).adjusted(2), Under(3, 5).adjusted(-6)) == (Under(5, 5), Under(0, 5))


def test_what_a_skill_is_based_on_is_said_once_for_everyone(table):
    table.do("pc Edge wits=3 stealth=1", "pc Zed wits=2")
    assert "edge skill stealth attribute=" in table.refused("edge stealth")
    table.do("edge stealth wits = 9 9 9 9")
    assert reading(table.do("edge stealth = 3 9 9 9")) == (1, False, "success")
    assert reading(table.do("zed check stealth = 2 3")) == (1, False, "success")


def test_the_window_asks_what_a_skill_is_based_on(new_table):
    table = new_table("dark-tidings", asking=True)
    table.do("pc Edge wits=3 stealth=1", "edge stealth = 3 9 9 9")
    assert list(table.gate.prompt.question.options.values()) == ["Wits", "It is an attribute", "Not now"]
    assert table.gate.answer("wits").result["successes"] == 1


def test_a_bare_number_sets_a_skill(table):
    table.do("mia hacking 4", 'mia skill "First aid" 1 attribute=logic')
    assert table["mia"]["sheet"]["hacking"] == 4
    assert reading(table.do("mia first_aid = 1 9 9 9")) == (1, False, "success")


def test_the_most_successes_wins_and_a_tie_goes_to_the_defender(table):
    won = table.do("mia hacking vs=t1 1 = 1 2 3 9 9  1 9 9").result
    assert (won["outcome"], won["margin"], won["winners"]) == ("success", 2, ["mia"])
    tied = table.do("mia hacking vs=t1 t2 0 +1 = 1 9 9 9 9  9 9 9  2 9 9")
    assert (tied.result["outcome"], tied.result["winners"]) == ("failure", ["t2"])
    assert "a tie goes to the defender" in tied.text
    assert table.do("check skill=0 attribute=2 vs=1/3 = 1 2  3 4 5 6").result["margin"] == 1


def test_a_challenge_adds_up_and_waits(table):
    table.do('challenge "Crack the vault" need=5 cooldown=1 week')
    first = table.do("mia hacking challenge=vault = 1 10 10 9 9").result
    assert (first["progress"], first["lag"], first["done"]) == (1, True, False)
    assert "again for 1 day" in table.do("wait 6 days", "mia hacking challenge=vault = 1 9 9 9 9").text
    table.reopen()
    last = table.do("undo", "wait 1 day", "mia hacking challenge=vault = 1 2 3 3 9")
    assert (last.result["progress"], last.result["done"]) == (5, True)
    assert "Against the rules" not in last.text
    table.do("challenge vault drop")
    assert "no challenge" in table.refused("mia hacking challenge=vault")


@pytest.mark.parametrize(
    "line",
    [
        "check",
        "check skill=2",
        "check hacking",
        "mia hacking swords",
        "mia hacking vs=mia",
        "mia hacking vs=nobody",
        "mia hacking need=2 vs=t1 1",
        "mia hacking +30 +30",
        "mia skill next 2",
        "mia skill logic attribute=logic",
        "challenge vault",
        "challenge vault need=3 cooldown=soon",
    ],
)
def test_nonsense_is_refused(table, line):
    table.refused(line)
