"""No line drops the step that a prompt is about."""

import pytest

from gmscreen.refusal import Refused


@pytest.fixture
def table(new_table):
    """Mia has been hit, and her parry is asked for."""
    table = new_table(asking=True, pools="half")
    table.do("pc Mia physical=4 weapon=rapier", "add pirate", "start = 1 10", "p1 -1", "mia -1", "undo")
    table.do("p1 > mia = total 2")
    assert [each.roller.tag for each in table.gate.prompt.requests.values()] == ["mia"]
    return table


@pytest.mark.parametrize("line", ["next", "end", "p1 -1", "mia roll 1d6", "redo", "fix 1 p1 -2", "add jelly"])
def test_a_line_that_would_drop_it_is_refused_by_name(table, line):
    prompt = table.gate.prompt
    assert "“Pirate attacks Mia” is still waiting for the dice of Mia" in table.refused(line)
    assert table.gate.prompt is prompt


@pytest.mark.parametrize("line", ["? poisoned", "note Buy rope", "mia note Owes", "state", "odds 2d6", "players"])
@pytest.mark.parametrize("typed_at_the_prompt", [False, True])
def test_a_look_up_or_a_note_leaves_it_standing(table, line, typed_at_the_prompt):
    assert (table.gate.answer if typed_at_the_prompt else table.gate.run)(line).log
    table.gate.answer("0")
    assert table["mia"]["damage"] > 0


@pytest.mark.parametrize("line", ["select mia", "roll 2d6"])
def test_so_does_any_line_that_changes_nothing(table, line):
    prompt = table.gate.prompt
    table.do(line)
    assert table.gate.prompt is prompt


@pytest.mark.parametrize("typed_at_the_prompt", [False, True])
def test_undo_only_cancels_it(table, typed_at_the_prompt):
    assert (table.gate.answer if typed_at_the_prompt else table.gate.run)(
        "undo"
    ).text == "Cancelled: Pirate attacks Mia"
    assert (table.gate.prompt, table["p1"]["damage"], table["mia"]["damage"]) == (None, 1, 0)


def test_next_typed_as_an_answer_is_refused_by_name(table):
    with pytest.raises(Refused, match="still waiting"):
        table.gate.answer("next")
