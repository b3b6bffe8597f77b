import random
from contextlib import suppress

import pytest

from gmscreen.refusal import Refused

EVENING = [
    "pc Mia mental=5",
    "add 2d4 jelly = 1 1",
    "start = 9 5 1",
    "mia poisoned 2",
    'j1 status "On fire" 2 tick=-1',
    "next",
    "j2 move first",
    "j1 rename red ring",
    "mia test 18",
    "brigands",
    "remove j1",
    "mia -1 cursed",
    "mia -9",
    "set rollers=program",
    "end",
]


@pytest.mark.parametrize("reopening", [False, True])
def test_every_step_is_undone_and_redone_exactly(table, reopening):
    def now():
        if reopening:
            table.reopen()
        return table.gate.campaign, list(table.gate.campaign.combatants), list(table.gate.log)

    states = [now(), *(table.do(line) and now() for line in EVENING)]
    assert [table.do("undo") and now() for _ in EVENING] == states[-2::-1]
    assert "nothing to undo" in table.refused("undo")
    assert [table.do("redo") and now() for _ in EVENING] == states[1:]
    assert "nothing to redo" in table.refused("redo")


def test_undo_and_redo_name_the_step(table):
    table.do("add 2 jelly", "j2 -3")
    table.reopen()
    assert "3 damage to Jelly 2" in table.do("undo").text
    assert "3 damage to Jelly 2" in table.do("redo").text


@pytest.mark.parametrize("line", ["2d6", "? poisoned", "state", "select j1", "j2 +1", "j2 reveal"])
def test_lines_that_change_nothing_are_passed_over(table, line):
    table.do("add 2 jelly", "j1 -3", line, "undo")
    assert table["j1"]["damage"] == 0
    table.do(line, "redo")
    assert table["j1"]["damage"] == 3


def test_a_new_step_sets_the_undone_ones_aside(table):
    table.do("add jelly", "j1 -3", "undo", "j1 -1")
    table.reopen()
    assert "nothing to redo, but “redo branches”" in table.refused("redo")
    assert table.do("redo branches").result == {"branches": [{"number": 1, "steps": ["3 damage to Jelly"]}]}
    table.do("redo branch 1")
    assert table["j1"]["damage"] == 3
    table.do("redo branch")
    assert table["j1"]["damage"] == 1
    assert "no branch 9" in table.refused("redo branch 9")


def test_a_step_that_was_brought_back_can_be_fixed(table):
    table.do("add jelly", "j1 -1", "j1 -2", "undo", "undo", "pc Mia", "redo branch", "fix 2 j1 -0")
    assert (table.order, table["j1"]["damage"]) == (["j1"], 2)


@pytest.mark.parametrize("seed", range(4))
def test_every_state_that_there_ever_was_can_be_got_back(table, seed):
    """Each step makes a counter of its own, so a state tells the way to it."""
    chance, ways = random.Random(seed), {}

    def way():
        return [each.name for each in table.gate.campaign.counters.values()]

    for turn in range(70):
        found = table.gate.file.branches()
        line = chance.choice(
            ["new", "new", "undo", "undo", "redo", *(f"redo branch {each.number}" for each in found[:3])]
        )
        before = way()
        with suppress(Refused):
            table.do(f"count N{turn} 1" if line == "new" else line)
        if line == "new":
            ways[f"N{turn}"] = [*before, f"N{turn}"]
        assert way() == (ways[way()[-1]] if way() else [])
        assert [step.label.partition(":")[0] for step in table.gate.log] == way()
    table.reopen()
    for name, wanted in ways.items():
        for branch in table.gate.file.branches():
            if f"{name}: 1" in branch.labels:
                table.do(f"redo branch {branch.number}")
        while name not in way():
            table.do("redo")
        while way()[-1] != name:
            table.do("undo")
        assert (way(), table.gate.file.load()) == (wanted, table.gate.campaign)


def test_watchers_hear_of_a_step_once_and_only_when_it_is_on_disk(table):
    heard = []
    table.gate.watchers.append(lambda: heard.append(len(table.gate.file.load().combatants)))
    table.do("add 3 jelly")
    assert heard == [3]
