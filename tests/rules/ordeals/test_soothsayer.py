import pytest


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ("1 1", {"total": 1, "feet": 20}),
        ("2 1 12", {"total": 2, "modifier": -5, "roll": 12}),
        ("3 8 1", {"total": 3, "modifier": 2, "roll": 1}),
        ("4", {"total": 4}),
        ("9", {"total": 9}),
        ("10 1 2", {"total": 10, "modifier": -2, "roll": 2}),
        ("10 3 2", {"total": 10, "modifier": 0, "roll": 2}),
        ("11 8 3", {"total": 11, "modifier": 5, "roll": 3}),
        ("12 12", {"total": 12, "feet": 240}),
    ],
)
def test_each_side_effect_has_its_rolls(table, faces, expected):
    assert table.do(f"sooth = {faces}").result == expected


@pytest.mark.parametrize(("total", "word"), [(1, "flee"), (12, "−2"), (10, "Secret")])
def test_a_result_can_be_given(table, total, word):
    assert word in table.do(f"sooth {total}").text


def test_omens_queue_separately(table):
    table.do("sooth 2", "sooth 5", "sooth 10")
    assert [each["kind"] for each in table.state["consequences"]] == ["omen", "omen"]


def test_there_is_no_thirteenth_side_effect(table):
    assert "1 to 12" in table.refused("sooth 13")
