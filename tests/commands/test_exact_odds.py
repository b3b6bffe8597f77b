"""Expected values are worked out by hand or with icepool."""

import icepool
import pytest

from gmscreen.commands import odds
from gmscreen.commands.parse import parse
from gmscreen.game.text import plain
from gmscreen.gate.background import Background
from gmscreen.long_work import TooSlow, timed_by

NET = icepool.d10.map(lambda face: (face >= 7) - (face == 1))


def as_result(die):
    return {str(outcome): float(die.probability(outcome)) for outcome in die.outcomes() if die.quantity(outcome)}


def headline(table, line):
    command = parse(table.gate.scene, line)
    return plain(odds.headline(command, odds.chances(table.gate.scene, command)))


@pytest.mark.parametrize(
    ("notation", "die"),
    [
        ("2d6+1", 2 @ icepool.d6 + 1),
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("4dF", 4 @ (icepool.d(3) - 2)),
        ("5d10>=7f1", 5 @ NET),
        ("1d8/2", icepool.d8 // 2),
    ],
)
def test_dice(table, notation, die):
    assert table.do(f"odds {notation}").result == pytest.approx(as_result(die))


@pytest.mark.parametrize("notation", ["1d6!", "3d6!", "2d2!"])
def test_an_open_ended_roll_leaves_out_less_than_one_in_a_billion(table, notation):
    assert 0 <= 1 + 1e-13 - sum(table.do(f"odds {notation}").result.values()) < 1e-9


def test_a_golden_age_check(table):
    verdict = (3 @ NET).map(lambda net: "success" if net > 0 else "botch" if net < 0 else "failure")
    assert table.do("odds check dice=3").result == pytest.approx(as_result(verdict))


def test_an_attack_against_a_dodge(table):
    table.do("add jelly", "extra Troll attack=4 health=9", "j1 defence=2 health=9")
    damage = icepool.map(lambda hits, dodged: max(0, hits - max(0, dodged)), 4 @ NET, 2 @ NET)
    assert table.do("odds t1 > j1 dodge").result == pytest.approx(as_result(damage))


def test_an_attack_against_a_parry_with_its_dice_half_typed(table):
    """One die blocks nothing 7 times in 10, and one hit but not two 3/10 × 7/10 of the time."""
    table.do("extra Troll attack=2 health=9", "extra Guard defence=1 health=9")
    assert table.do("odds t1 > g1 parry = 7 8").result == pytest.approx({"2": 0.7, "1": 0.21, "0": 0.09})


@pytest.mark.parametrize(
    ("game", "line", "outcome", "chance"),
    [
        ("age-of-dark", "check ability=13 difficulty=5", "failure", (11 / 20) ** 2),
        ("age-of-dark", "check ability=13 difficulty=5", "success", (9 / 20) ** 2),
        ("forgotten-galaxies", "check skill=2 tn=13", "botch", 16 / 216),
        ("dark-age", "test", "austerity", 1),
    ],
)
def test_the_other_games(new_table, game, line, outcome, chance):
    assert new_table(game).do(f"odds {line}").result[outcome] == pytest.approx(chance)


def test_the_headline(table):
    table.do("extra Troll attack=1 health=9", "extra Guard defence=1 health=9")
    assert headline(table, "t1 > g1 dodge") == "24% to wound, 0.2 on average"
    assert headline(table, "check dice=1") == "40% success, 10% botch"
    assert headline(table, "2d6") == "average 7.0"
    assert headline(table, "table lost place") == "8 results, 13% each"


@pytest.mark.parametrize(("chance", "text"), [(0, "0%"), (0.001, "<1%"), (0.125, "13%"), (0.999, ">99%"), (1, "100%")])
def test_what_is_merely_near_is_never_certain(chance, text):
    assert odds.percent(chance) == text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("odds", "Give a line"),
        ("odds undo", "rolls no dice"),
        ("odds odds 2d6", "rolls no dice"),
        ("odds add 2d4 pirate", "no one outcome"),
        ("odds start", "no one outcome"),
        ("odds 1d6 = 3 4", "left over"),
        ("odds k9 > j1", "Nobody"),
    ],
)
def test_refusals(table, line, reason):
    table.do("add 12 jelly")
    assert reason in table.refused(line)


def test_odds_change_nothing(table):
    table.do("add 2 jelly")
    before = table.path.read_bytes(), table.gate.generator.getstate()
    table.do("odds j1 > j2")
    assert (table.path.read_bytes(), table.gate.generator.getstate()) == before


def test_odds_are_given_up_after_two_seconds_by_the_works_own_clock(table):
    ticks = iter(range(10**6))
    with timed_by(lambda: next(ticks) / 100), pytest.raises(TooSlow):
        table.do("odds 1000d1000")
    assert next(ticks) < 210


def test_slow_odds_give_way_after_each_slice_and_can_be_cancelled(table):
    scene = table.gate.scene
    work = Background(lambda: iter([odds.chances(scene, parse(scene, "150d150"))]))
    assert [work.advance(0) for _ in range(20)] == [None] * 20
    assert not work.done
    work.cancel()
    assert work.done
