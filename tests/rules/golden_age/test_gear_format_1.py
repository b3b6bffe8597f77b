"""A campaign that the first release made from the lines below, with spoils, helpers and a half-built character."""

import pytest

from gmscreen.rules.golden_age.gear import arms, spoils
from gmscreen.rules.golden_age.sheet import BUILDING
from tests.durability.test_format_1 import unpack

LINES = """
    pc Mia physical=4 magic=4 calling=tech-knight mana=70 items=elixir
    pc Umi magic=4 calling=jewel summoner
    pc Jabir
    mia use elixir
    mia skill build Whirr attack=1 defence=1 health=3 speed=9 = 7
    w1 grow
    add jelly, stray
    start = 9 8 7 1 1 1
    umi skill call attack=3 defence=2 speed=5 = 7 7 1
    j1 s1 -4
    s1 captured
    jabir -7
    end
    create Edge physical=3
    add pirate
    start = 9 8 7 1 1
    loot
    undo
"""


@pytest.fixture
def old(table, tmp_path):
    table.path = unpack("golden-age-gear.gmscreen", tmp_path / "old.gmscreen")
    table.reopen()
    return table


def coin(table):
    return [table[tag]["sheet"].get("coin", 0) for tag in ("mia", "umi", "jabir", "edge")]


@pytest.mark.parametrize("line", ["loot", "redo"])
def test_the_spoils_go_to_those_who_earned_them(old, line):
    assert (spoils.summary(old.gate.scene), old.gate.campaign.facts) == ("20 Coin and Leaf Tea", {})
    old.do(line)
    assert (coin(old), spoils.summary(old.gate.scene)) == ([10, 10, 0, 0], "")
    old.do("undo")
    assert spoils.summary(old.gate.scene) == "20 Coin and Leaf Tea"


def test_a_prisoner_is_not_looted_again(old):
    assert "Spoils: 25 Coin and Leaf Tea" in old.do("p1 -6", "end = 5").text


def test_helpers_keep_their_levels_and_numbers(old):
    scene = old.gate.scene
    assert arms.slots(scene, next(c for c in scene.everyone if c.tag == "w1")) == 2
    old.do("p1 fled", "end", "wait 1 day", "umi skill call = 7 7")
    assert [old[old.order[-1]]["sheet"][key] for key in ("attack", "defence", "speed")] == [3, 2, 5]


def test_an_open_bottle_and_open_steps_stay_open(old):
    old.do("mia use elixir", "mia use elixir")
    assert "items" not in old["mia"]["sheet"]
    scene = old.gate.scene
    assert [c.name for c in scene.characters if BUILDING.of(c)] == ["Edge"]
