"""Campaigns that the first release made from the lines below, which between them use every mark that it had."""

import pytest

from gmscreen.game.text import plain
from gmscreen.presenters import stat_block
from gmscreen.rules.dark_age_tests import roll_test
from tests.durability.test_format_1 import unpack

LINES = {
    "dark-age": """
        pc Mia health=20 ac=5 thac0=19 damage=1d6 slots=2/1 death=11 spells=15 silver=200
        pc Edge calling=soothsayer health=6 death=11 spells=15
        triggers 2
        test 12 = 1 1 10
        mia approach 3 failed
        mia leave 3
        test 12 = 3 4 2
        mia enter 4 failed = 5 3 4 4
        mia cast bless = 5
        mia test 17 = 2 2 1 3
        brigands = 4 4 4 4 10 20 30 40
        start = 6 1
        b1 -9
        mia test = 4 1 1 2 1 2
        mia leave 4
        undo
    """,
    "golden-age": """
        pc Mia physical=4
        mia save will=3
        add jelly
        j1 save will=-2
    """,
}


@pytest.fixture
def opened(table, tmp_path):
    def open_old(game):
        table.path = unpack(f"dark-age-tests-in-{game}.gmscreen", tmp_path / "old.gmscreen")
        table.reopen()
        return table

    return open_old


def test_penalties_places_uses_and_ladders_are_as_they_were(opened):
    old = opened("dark-age")
    assert roll_test.LATEST.of(old.gate.campaign).total == 4
    assert old.do("mia roll d20 = 10").result["total"] == 10 - 5 - 2
    assert "already inside" in old.refused("mia enter 4")
    assert "already lost their share" in old.do("mia approach 3 failed").text
    assert "1st-level use (0 left)" in old.do("mia cast light = 5").text
    assert old.do("test = 1").result["total"] == 5


def test_the_band_owes_its_morale_and_stays_at_large(opened):
    old = opened("dark-age")
    page = stat_block.page(old.gate.scene, old.gate.scene.everyone[-1:])
    assert any(
        "1,700 square feet" in plain(block.text)
        for block in page
        if hasattr(block, "indent") and hasattr(block, "text")
    )
    assert "break and flee" in old.do("next", "next = 6 6").text
    assert "3 brigands are still at large" in old.do("end").text


def test_its_steps_can_be_redone_fixed_and_undone(opened):
    old = opened("dark-age")
    assert old.do("redo", "mia roll d20 = 10").result["total"] == 5
    old.do("fix 4 b1 -8")
    assert [each["when"] for each in old.state["consequences"] if each["kind"] == "austerity"] == ["next"]
    while old.gate.file.label(forward=False):
        old.do("undo")
    assert (old.order, old.gate.campaign.memory) == ([], {})


def test_will_bonuses_told_in_another_game_are_kept(opened):
    old = opened("golden-age")
    assert [old.do(f"odds {tag} save death").result["success"] for tag in ("mia", "j1")] == pytest.approx([0.7, 0.45])
