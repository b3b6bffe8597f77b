"""Fixing a step of a format 1 campaign, which was played by that version's rules with a Bog Wyrm of the GM's own.

pc Mya physical=4; mya note backstory; add leech; l1 note undone; undo; add 1d4 jelly = 2; add 2 bog wyrm;
prepare Deck: 2 pirate; note on=Deck long prep; add fillion hidden; mya poisoned 3; wait 1 day; j1 > mya = 8 2 3; b1 -5;
add jelly; j3 -1; mya > j2 = 7 8 2; fix = 7 2 2; mya -1
"""

import pytest

from tests.durability.test_format_1 import unpack

DAMAGE = {"mya": 2, "j1": 0, "j2": 1, "b1": 5, "b2": 0, "p1": 0, "j3": 1}


@pytest.fixture
def old(table, tmp_path):
    table.path = unpack("fixes.gmscreen", tmp_path / "old.gmscreen")
    table.reopen()
    return table


def fix(table, line, correction):
    step = next(step for step in table.gate.file.recent(200) if step.record.line == line)
    told = table.do(f"fix #{step.id} {correction}").text
    assert "No longer" not in told
    return {c["tag"]: c["damage"] for c in table.state["combatants"]}


def test_it_keeps_its_halved_pools_and_its_notes(old):
    assert old.gate.scene.setting("pools") == "half"
    assert [old.do(line).result["text"] for line in ("mya note", "note on=Deck", "j1 note")] == [
        "backstory",
        "long prep",
        "",
    ]
    assert "undone" in old.do("? undone").text


def test_a_corrected_count_changes_nothing_else(old):
    assert fix(old, "add 1d4 jelly", "= 3") == DAMAGE | {"j4": 0}
    assert (old["p1"]["hidden"], old.do("note on=Deck").result["text"]) == (True, "long prep")
    # Format 1 let the poison outlast the wait, and that is how it was played.
    assert old["mya"]["statuses"] == {"Poisoned": 3}


def test_a_corrected_name_keeps_the_dice_and_the_note(old):
    damage = fix(old, "pc Mya physical=4", "pc Mia physical=4")
    assert damage == {tag.replace("mya", "mia"): each for tag, each in DAMAGE.items()}
    assert old.do("mia note").result["text"] == "backstory"


def test_one_roll_is_corrected_and_the_others_stand(old):
    assert fix(old, "j1 > mya", "roll2=1") == DAMAGE | {"mya": 1}
    assert fix(old, "mya > j2", "roll1=7 8") == DAMAGE | {"mya": 1, "j2": 2}


def test_an_entry_that_is_no_longer_in_the_catalogue_still_serves(old):
    assert fix(old, "add 2 bog wyrm", "add 3 bog wyrm") == DAMAGE | {"b3": 0}
    assert old["b3"]["health"] == 7
