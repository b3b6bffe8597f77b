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
        ("2d6+1 = total 2", "3 to 13"),
        ("2d6+1 = total 14", "3 to 13"),
        ("2d6 =", "none"),
        ("2d6 = total", "none"),
        ("2d6 = three", "neither"),
    ],
)
def test_dice_that_cannot_be_refuse_the_line(table, line, reason):
    assert reason in table.refused(line)


def test_a_total_in_a_gap_is_refused(table):
    dice("2d6*10").distribution()  # Once it is cached, a busy machine can't cut the check short.
    assert "can't give 25" in table.refused("2d6*10 = total 25")


def test_faces_and_totals_mix_and_the_program_rolls_the_rest(table):
    table.do("pc Ann mental=3", "pc Bob mental=3", "pc Cy mental=3", "start = 2 total 12")
    assert (table["ann"]["initiative"], table["bob"]["initiative"]) == (5, 12)
    assert 4 <= table["cy"]["initiative"] <= 13


def test_a_seed_repeats_the_dice(new_table):
    first, again, other = (new_table(seed=seed).do("20d20").text for seed in (5, 5, 6))
    assert first == again != other
