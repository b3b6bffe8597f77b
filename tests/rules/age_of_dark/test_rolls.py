"""Each roll's stated distribution agrees with reading every way that its dice can land."""

import pytest

from gmscreen.dice.rolls import every_way
from gmscreen.rules.age_of_dark.rolls import Check, Damage, Defense, Hits, Reading


@pytest.mark.parametrize(
    "roll",
    [
        *(Hits(13, 5), Hits(25), Hits(4, 9), Hits(10).adjusted(-3)),
        *(Check(Hits(13, 5)), Check(Hits(13), True, True), Check(Hits(13), hits_only=True)),
        *(Damage(1), Damage(3), Damage(2).adjusted(-3)),
        *(Defense(1), Defense(3), Defense(2).adjusted(2)),
    ],
    ids=repr,
)
def test_distributions(roll):
    stated, counted = roll.distribution(), every_way(roll)
    assert sum(stated.values()) == pytest.approx(1)
    for reading in {*stated, *counted}:
        assert stated.get(reading, 0) == pytest.approx(counted.get(reading, 0), abs=1e-9)


def test_nine_faces_in_twenty_hit():
    assert Hits(13, 5).distribution() == pytest.approx({0: 0.3025, 1: 0.495, 2: 0.2025})


def test_only_two_ones_have_an_intensity_of_one():
    assert Check(Hits(13)).distribution()[Reading(2, 1)] == pytest.approx(1 / 400)


def test_damage_never_stops_at_ten():
    chances = Damage(2).distribution()
    assert 10 not in chances
    assert (chances[9], chances[11], chances[21]) == pytest.approx((0.17, 0.019, 0.0019))


def test_a_bonus_raises_the_score():
    assert Check(Hits(10, 3)).adjusted(2) == Check(Hits(12, 3), luck=2)
