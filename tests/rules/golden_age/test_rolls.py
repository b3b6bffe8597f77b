import pytest

from gmscreen.dice import rolls
from gmscreen.rules.golden_age.rolls import Hits, Parry, Successes


@pytest.mark.parametrize(
    "roll",
    [
        Successes(0),
        Successes(3),
        Successes(2, target=9),
        Successes(2, target=10, watch_tens=True),
        Successes(3, ones_cancel=False),
        Successes(2, tens_again=True),
        Successes(2, target=4, tens_again=True, watch_tens=True),
        Parry(0, 2),
        Parry(1, 4),
        Parry(2, 3),
        Parry(3, 1),
        Parry(1, 3, tens_again=True),
        Parry(2, 2, tens_again=True),
    ],
    ids=repr,
)
def test_the_distribution_agrees_with_reading_every_way(roll, monkeypatch):
    # Chains of tens are followed for seven dice, and what lies beyond them is within the tolerance.
    monkeypatch.setattr(rolls, "NEGLIGIBLE", 5e-8)
    worked, read = roll.distribution(), rolls.every_way(roll)
    for reading in worked.keys() | read.keys():
        assert worked.get(reading, 0) == pytest.approx(read.get(reading, 0), abs=5e-5), reading
    assert sum(worked.values()) == pytest.approx(1)


def test_one_die():
    assert Successes(1).distribution() == pytest.approx({Hits(-1): 0.1, Hits(0): 0.5, Hits(1): 0.4})
    assert Parry(1, 2).distribution() == pytest.approx({0: 0.7, 1: 0.3 * 0.7, 2: 0.3 * 0.3})
