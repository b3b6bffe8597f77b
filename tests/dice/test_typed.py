import pytest

from gmscreen.dice.notation import dice


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("roll 2d6+1 = 3 4", 8),
        ("2D6+1 = 3, 4", 8),
        ("2d6+1 = total 9", 9),
        ("2d6+1 = TOTAL 13", 13),
        ("d10 = 0", 10),
        ("d100 = 00", 100),
        ("d% = 07", 7),
        ("3dF = -1 −1 –1", -3),
        ("1d8-6 = total -5", -5),
        ("1d6! = 6 6 1", 13),
        ("1d6! = total 19", 19),
        ("5d10>=7f1 = total -1", -1),
        ("3d6=4 = 4 4 1", 2),
    ],
)
def test_real_dice_follow_the_equals_sign(table, line, total):
    assert table.do(line).result == {"total": total}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("2d6 = 3 7", "can't show 7"),
        ("d6 = 0", "can't show 0"),
        ("dF = 2", "can't show 2"),
        ("2d6 = 3", "Too few"),
        ("d6! = 6", "Too few"),
        ("2d6 = 3 total 4", "Too few"),
        ("2d6 = 3 4 5", "left over"),
        ("2d6 = total 7 total 3", "left over"),
        ("pc Mia = 4", "left over"),
        ("2d6+1 = total 1000000", "3 to 13"),
        ("table lost place = total 9", "1 to 8"),
        ("2d6 =", "none"),
        ("2d6 = total", "none"),
        ("2d6 = three", "neither"),
    ],
)
def test_dice_that_cannot_be_refuse_the_line(table, line, reason):
    assert reason in table.refused(line)


@pytest.mark.parametrize(
    ("line", "total"), [("1d8+4 = total 30", 30), ("d20 = total 23", 23), ("2d6*10 = total 25", 25)]
)
def test_a_total_that_the_dice_cannot_give_is_taken_and_marked(table, line, total):
    dice("2d6*10").distribution()  # Once it is cached, a busy machine can't cut the check short.
    outcome = table.do(line)
    assert (outcome.result["total"], "beyond the dice" in outcome.text) == (total, True)
