import pytest

from gmscreen.commands.parse import NotACommand


@pytest.fixture
def table(table):
    table.do("add 3 jelly", "pc Mia")
    return table


@pytest.mark.parametrize("line", ["2", "-2"])
def test_a_bare_number_harms_the_selection(table, line):
    assert "select" in table.refused(line)
    table.do("select j1 j3", line)
    assert [c["damage"] for c in table.state["combatants"]] == [2, 0, 2, 0]


def test_a_name_overrides_the_selection(table):
    table.do("select j1", "mia poisoned 2", "blinded 1")
    assert (table["mia"]["statuses"], table["j1"]["statuses"]) == ({"Poisoned": 2}, {"Blinded": 1})


@pytest.mark.parametrize("line", ["next", "remove j2"])
def test_the_selection_is_cleared(table, line):
    table.do("start = 1 1 1 10", "select j2", line)
    assert table.gate.selection == ()


def test_a_check_with_nobody_selected_is_for_whoever_is_acting(table):
    table.do("start = 1 1 1 10", "fury = 1")
    assert table["mia"]["meters"]["fury"] == 1


@pytest.mark.parametrize("line", ["poisoned", "pois", "fera", "jelly", "jelly 2", "lost place"])
def test_anything_else_is_a_search(table, line):
    with pytest.raises(NotACommand):
        table.do(line)


@pytest.mark.parametrize(
    ("line", "suggestion"),
    [
        ("nxt", "“next”"),
        ("mai -1", "“mia”"),
        ("mia poisned 3", "“poisoned”"),
        ("3 jelly", "“add 3 jelly”"),
        ("j9 -1", "Nobody here"),
        ("j9 poisoned 3", "Nobody here"),
        ("j9 hide", "Nobody here"),
        ("mia next", "no name"),
        ("undo 3", "“3”"),
        ("xyzzy", "? xyzzy"),
    ],
)
def test_a_slip_gets_a_reason_and_a_suggestion(table, line, suggestion):
    assert suggestion in table.refused(line)


@pytest.mark.parametrize("line", ["j1 -{}", "#{} -1", "add {} jelly", "mia mental={}", "test {}", "d6 = {}", "{}d6"])
def test_thousands_of_digits_are_refused(table, line):
    table.refused(line.format("9" * 5000))


@pytest.mark.parametrize("line", ["", " = 3", "pc a\x00b", "pc \ud800", "? " + "a" * 20_000], ids=range(5))
def test_what_is_no_line_is_refused(table, line):
    table.refused(line)


def test_looking_up(table):
    assert table.do("? poisoned").result.items() >= {"name": "Poisoned", "kind": "status"}.items()
    assert table.do("?j2").shown.name == "Jelly 2"
    assert "Nothing is found" in table.refused("? qqqqqq")


@pytest.mark.parametrize(("line", "row"), [("= 2", 1), ("+2 = 2", 3), ("+5 = 8", 7), ("-5 = 1", 0)])
def test_a_table_roll_takes_a_modifier_and_stops_at_the_ends(table, line, row):
    rows = table.library.catalogue.card("dark-age", "table", "Lost place").rows
    assert table.do(f"table lost place {line}").result["rows"] == [rows[row].text]
