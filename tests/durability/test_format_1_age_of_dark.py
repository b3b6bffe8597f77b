"""Age of Dark campaigns that format 1 saved. These lines made them.

age-of-dark-fight:
    pc Mia might=9 agility=13 skill=11 endurance=12 faith=10 damage=2 shield=1 xp=3
    pc Edge agility=10 skill=12 endurance=12 ranged=1 ranged-traits=reload xp=3
    pc Odo agility=10 skill=14 endurance=12 faith=10 ranged=1
    add 3 skeleton health=20 damage=1 defense=0 protection=0
    round edge=skill odo=skill 4 = 4 17 5 6 3 9
    odo pray = 1 2
    mia > s1 s2 = 5 8 6 2
    edge shoot s3 = 7
    s3 -1
    undo

age-of-dark-camp:
    pc Mia agility=13 endurance=12 xp=3
    pc Edge agility=10 endurance=12 xp=3
    mia agility = 20 19
    edge -8
    edge rest = 20 20
"""

import gzip
from pathlib import Path

import pytest


def opened(table, folder, name):
    table.path = folder / "old.gmscreen"
    packed = Path(__file__).parent / "format_1" / f"age-of-dark-{name}.gmscreen.gz"
    table.path.write_bytes(gzip.decompress(packed.read_bytes()))
    table.reopen()
    return table


@pytest.fixture
def fight(table, tmp_path):
    return opened(table, tmp_path, "fight")


@pytest.fixture
def camp(table, tmp_path):
    return opened(table, tmp_path, "camp")


def damage(table):
    return [table[tag]["damage"] for tag in ("mia", "s1", "s3")]


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("redo", [5, 8, 8]),
        ("mia break", [0, 8, 7]),
        ("mia reroll defense = 6", [1, 8, 7]),
        ("mia reroll damage = 1 2", [5, 4, 7]),
        ("mia reroll check = 1 20 3 1", [3, 0, 7]),
        ("edge reroll check = 20 20", [5, 8, 0]),
        ("odo > s3 = 2", [5, 8, 9]),
    ],
)
def test_what_was_rolled_can_still_be_used_and_taken_back(fight, line, after):
    assert damage(fight) == [5, 8, 7]
    fight.do(line)
    assert damage(fight) == after


def test_the_round_stands_as_it_did(fight):
    assert "already settled" in fight.do("s2 > mia dodge = 4 7").text
    assert "With 3 enemies" in fight.do("s3 > mia").text
    each = fight.do("round = 2 3 11 12 3 14").result["each"]
    assert (fight.state["round"], [each[tag]["hits"] for tag in ("mia", "edge", "odo")]) == (2, [1, 2, 1])
    assert "reloading until round 3" in fight.do("edge > s3").text


def test_undo_gives_the_held_dice_back(fight):
    fight.do("undo", "undo")
    assert fight.do("mia > s3 = 5 8 6 2").result["hits"] == 1
    assert damage(fight) == [4, 0, 8]


def test_a_fix_keeps_the_old_dice(fight):
    fight.do("fix 4 = 4 7 5 6 3 9")
    assert damage(fight) == [0, 8, 7]
    assert fight.do("odo > s3 = 2").result["hits"] == 1


def test_a_rest_can_be_rerolled(camp):
    camp.do("edge reroll = 1 2")
    assert camp["edge"]["meters"] == {"xp": 2, "wounds": 2}


def test_a_check_from_before_the_rest_is_still_out_of_date(camp):
    assert "no fresh" in camp.refused("mia reroll")
    camp.do("start = 1 2 3 4")
    assert camp.order == ["edge", "mia"]
