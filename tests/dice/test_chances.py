import random
from collections import Counter

import icepool
import pytest
from icepool import d4, d6, d10, d20

from gmscreen.dice.notation import dice
from gmscreen.dice.rolls import every_way
from gmscreen.dice.tape import Request, Roller, Tape
from gmscreen.dice.why import Why
from gmscreen.long_work import TooSlow, within


def assert_alike(ours, theirs):
    for total in ours.keys() | theirs.keys():
        assert ours.get(total, 0) == pytest.approx(theirs.get(total, 0), abs=1e-9), total


@pytest.mark.parametrize(
    "text",
    "2d6+1 3dF 4d4kh3 3d6kl2 3d6dh1 3d6dl1 1d6! 2d6ro<3 1d8r1 3d10>=7f1 3d6kh2>4 1d6!>=6 1d6*1d4 (1d6-4)/2".split(),  # noqa: SIM905
)
def test_the_shortcut_agrees_with_reading_every_way(text):
    assert_alike(dice(text).distribution(), every_way(dice(text)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("20d6", 20 @ d6),
        ("10d10kh3", d10.highest(10, 3)),
        ("2d20kl", d20.lowest(2, 1)),
        ("8d6dh2", d6.lowest(8, 6)),
        ("4dF", 4 @ icepool.Die([-1, 0, 1])),
        ("3d6!", 3 @ d6.explode(depth=18)),
        ("4d6r<3", 4 @ icepool.Die([3, 4, 5, 6])),
        ("4d6ro1", 4 @ d6.reroll([1], depth=1)),
        ("20d10>=7f1", 20 @ d10.map(lambda face: (face >= 7) - (face == 1))),
        ("(2d6-9)/1d4", (2 @ d6 - 9) // d4),
        ("1d6!kh1", d6),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_distributions_agree_with_icepool(text, expected):
    assert_alike(dice(text).distribution(), {total: n / expected.denominator() for total, n in expected.items()})


def test_work_past_its_deadline_is_refused():
    with pytest.raises(TooSlow), within(-1):
        dice("1000d1000").distribution()


# Each limit is the value that chi-squared passes once in a thousand times, with one degree fewer than the outcomes.
@pytest.mark.parametrize(
    ("text", "outcomes", "limit"),
    [
        ("d6", range(1, 7), 20.5),
        ("d20", range(1, 21), 43.8),
        ("d%", range(1, 101), 148.2),
        ("dF", range(-1, 2), 13.8),
        ("(d6-1)*6+d6", range(1, 37), 66.6),
    ],
)
def test_the_generator_is_fair(text, outcomes, limit):
    tape, request = Tape(random.Random(7)), Request(Roller("gm", "the GM", False), Why("roll", "roll"), dice(text))
    seen = Counter(tape.roll(request).value for _ in range(6000))
    expected = 6000 / len(outcomes)
    assert seen.keys() == set(outcomes)
    assert sum((count - expected) ** 2 / expected for count in seen.values()) < limit
