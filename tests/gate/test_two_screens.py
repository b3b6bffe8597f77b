import pytest

from gmscreen.refusal import Refused


@pytest.fixture
def other(table):
    table.do("add jelly", "pc Mia")
    gate = table.library.open(table.path, asking=True)
    yield gate
    gate.file.close()


def test_each_builds_on_the_others_steps(table, other):
    table.do("j1 -1")
    other.run("j1 -2")
    assert table["j1"]["damage"] == 3
    table.do("undo")
    assert table["j1"]["damage"] == 1
    other.run("redo")
    assert table["j1"]["damage"] == 3


def test_a_prompt_is_dropped_when_the_campaign_changes_under_it(table, other):
    other.run("mia fury")
    table.do("remove mia")
    with pytest.raises(Refused):
        other.answer("3")
    assert table.order == ["j1"]


def test_a_write_from_an_old_state_is_refused(table, other):
    table.do("j1 -1")
    with pytest.raises(Refused, match="Another program"):
        other.file.travel(other.campaign, forward=False)
    assert table["j1"]["damage"] == 1
