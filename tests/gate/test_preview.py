import pytest

from gmscreen.game.text import plain
from gmscreen.gate.preview import preview


@pytest.fixture
def table(table):
    table.do("pc Mia", "add 2 jelly", "start = 1 9 5", "select j2")
    return table


@pytest.mark.parametrize(
    "line",
    ["j1 -3", "mia -9", "next", "end", "undo", "add 2d4 pirate", "remove all", "mia test", "2d6 = 1 2", "select mia"],
)
def test_a_preview_changes_nothing(table, line):
    def everything():
        gate = table.gate
        return table.state, table.path.read_bytes(), gate.selection, gate.generator.getstate()

    before = everything()
    shown = preview(table.gate, line)
    assert shown.line == line
    assert plain(shown.text)
    assert everything() == before


def test_a_line_without_dice_does_just_what_was_shown(table):
    assert plain(preview(table.gate, "3").text) == table.do("3").text


@pytest.mark.parametrize(("line", "reason"), [("j9 -1", "Nobody"), ("redo", "nothing"), ("2d6 = 7 1", "can't show")])
def test_enter_does_nothing_for_a_line_that_would_be_refused(table, line, reason):
    shown = preview(table.gate, line)
    assert shown.line == ""
    assert reason in plain(shown.text)


def test_a_half_typed_creature_is_offered_for_adding(table):
    shown = preview(table.gate, "fera")
    assert "adds Feral" in plain(shown.text)
    table.do(shown.line)
    assert table["f1"]["name"] == "Feral"


def test_a_status_with_nobody_selected_is_looked_up(table):
    table.gate.select(())
    assert table.do(preview(table.gate, "poisoned").line).shown.name == "Poisoned"
