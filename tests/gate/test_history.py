import pytest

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


def test_a_new_step_ends_the_way_forward(table):
    table.do("add jelly", "j1 -3", "undo", "j1 -1")
    assert "nothing to redo" in table.refused("redo")


def test_watchers_hear_of_a_step_once_and_only_when_it_is_on_disk(table):
    heard = []
    table.gate.watchers.append(lambda: heard.append(len(table.gate.file.load().combatants)))
    table.do("add 3 jelly")
    assert heard == [3]
