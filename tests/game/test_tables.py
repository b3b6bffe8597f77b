import pytest

from gmscreen.game.entries import Entry, TableRow, as_own
from gmscreen.game.tables import MOST_ROLLS


@pytest.fixture
def make(table):
    def make(name, *texts):
        rows = tuple(TableRow(n, n, text) for n, text in enumerate(texts, 1))
        entry = Entry("table", name, rows=rows, stats={"dice": f"1d{len(texts)}"})
        table.library.catalogue.change("Test", put=[as_own(entry)])

    make("Weather", "Sun", "Rain", "Snow")
    make("Wild terrain", "Hill", "Bog")
    return make


def links(outcome):
    return [span for line in outcome.log for span in line if span.line.startswith("add ")]


@pytest.mark.parametrize(
    ("line", "row", "shown"),
    [
        ("= 2", "Rain", "[2]"),
        ("= total 3", "Snow", "[called 3]"),
        ("+1 = 1", "Rain", "[1] +1 = 2"),
        ("+9 = 2", "Snow", "[2] +9 = 11"),
        ("−9 = 2", "Sun", "[2] −9 = -7"),
        ("plus=-1 = 3", "Rain", "[3] −1 = 2"),
    ],
)
def test_modifiers_and_real_dice(table, make, line, row, shown):
    outcome = table.do(f"table weather {line}")
    assert outcome.result["rows"] == [row]
    assert shown in outcome.text


@pytest.mark.parametrize("dice", ["4", "total 4", "1 1"])
def test_impossible_dice_are_refused(table, make, dice):
    table.refused(f"table weather = {dice}")


@pytest.mark.parametrize(
    ("cell", "faces", "rows"),
    [
        ("[[Weather]]", "2", ["Rain"]),
        ("[[Weather|the sky]]", "2", ["Rain"]),
        ("[[Weather#Spring|the sky]]", "2", ["Rain"]),
        ("[Weather](weather.md)", "2", ["Rain"]),
        ("@UUID[RollTable.abc]{Weather}", "2", ["Rain"]),
        ("Roll on the Weather table.", "2", ["Rain"]),
        ("roll 1d3 on weather", "2", ["Rain"]),
        ("Roll twice on [[Weather]]", "2 3", ["Rain", "Snow"]),
        ("Roll three times on Weather", "1 1 3", ["Sun", "Sun", "Snow"]),
        ("[[Weather]] over [[Wild terrain]]", "3 2", ["Snow", "Bog"]),
        ("Roll on Weather and roll on Wild terrain", "3 2", ["Snow", "Bog"]),
        ("Roll on Weather and Wild terrain", "3 2", ["Snow", "Bog"]),
        ("Roll on Weather, then twice on the Wild terrain table", "3 2 1", ["Snow", "Bog", "Hill"]),
        ("Roll twice", "2 3", ["Calm", "Storm"]),
        ("Reroll twice on this table", "2 3", ["Calm", "Storm"]),
        ("Roll twice", "1 1 3 2", ["Storm", "Calm"]),
        ("Roll again", "3", ["Storm"]),
        ("She may roll twice", "", []),
        ("Roll twice and keep the higher", "", []),
        ("Roll again if it is night", "", []),
        ("Roll twice on [[Nowhere]]", "", []),
    ],
)
def test_links_are_followed(table, make, cell, faces, rows):
    make("Day", cell, "Calm", "Storm")
    assert table.do(f"table day = 1 {faces}").result["rows"] == [cell, *rows]


@pytest.mark.parametrize(
    ("cell", "faces", "text"),
    [
        ("2d6 x 10 Coin and 1d4 gems", "3 4 2", "70 (2d6 x 10) Coin and 2 (1d4) gems"),
        ("[[/r 1d4+1]] days", "2", "3 (1d4+1) days"),
        ("a 1d10% chance", "7", "a 7% chance"),
        ("Use the d12 instead", "", "Use the d12 instead"),
        ("[[Nowhere|A ruin]] <b>here</b>", "", "A ruin <b>here</b>"),
    ],
)
def test_dice_in_a_row_are_rolled(table, make, cell, faces, text):
    make("Day", cell, "Calm")
    assert table.do(f"table day = 1 {faces}").result["rolled"] == [text]


@pytest.mark.parametrize(
    ("cell", "faces"),
    [
        ("2d4 Pirates, drunk", "1 2"),
        ("Up to 3 pirates arrive", ""),
        ("[[/r 2d4]] @UUID[Actor.abc]{Pirates}", "1 2"),
        ("[[2d4]] [[Pirate]]s", "1 2"),
    ],
)
def test_counted_creatures_join_in_one_click(table, make, cell, faces):
    make("Day", cell, "Calm")
    (link,) = links(table.do(f"table day = 1 {faces}"))
    table.do(link.line)
    assert table.order == ["p1", "p2", "p3"]


def test_a_loop_is_stopped_with_one_message(table, make):
    make("Ping", "[[Pong]] [[Pong]]")
    make("Pong", "[[Ping]]")
    outcome = table.do("table ping")
    assert outcome.result["rows"] == ["[[Pong]] [[Pong]]", "[[Ping]]", "[[Ping]]"]
    assert outcome.text.count("leads back to itself") == 1


def test_a_chain_that_fans_out_is_stopped_with_one_message(table, make):
    for name, onward in (("Oak", "Elm"), ("Elm", "Yew"), ("Yew", "Weather")):
        make(name, f"Roll 9 times on {onward}")
    outcome = table.do("table oak")
    assert len(outcome.result["rows"]) == MOST_ROLLS
    assert outcome.text.count("the rolling stops") == 1


def test_every_built_in_table_rolls_whatever_the_modifier(table):
    for entry_id, _ in table.library.catalogue.names_of("table"):
        for modifier in (-99, 0, 99):
            assert table.do(f"table {entry_id} {modifier:+} under=12").result["rows"]


def test_the_odds_of_a_table_are_in_its_own_order_with_like_rows_together(table, make):
    make("Day", "Fog", "Calm", "Calm", "Storm", "Calm", "Storm")
    odds = table.do("odds table day").result
    assert list(odds) == ["Fog", "Calm", "Storm"]
    assert list(odds.values()) == pytest.approx([1 / 6, 3 / 6, 2 / 6])
    assert table.do("odds table weather +1").result == pytest.approx({"Rain": 1 / 3, "Snow": 2 / 3})


def numbered(table, dice, totals):
    rows = tuple(TableRow(n, n, f"No{n}") for n in totals)
    table.library.catalogue.change("Test", put=[as_own(Entry("table", "Finds", rows=rows, stats={"dice": dice}))])


@pytest.mark.parametrize("dice", ["d66", "1d66", "1d6*10+1d6"])
@pytest.mark.parametrize(
    ("line", "row"),
    [("= 3 6", 36), ("+1 = 3 6", 41), ("-1 = total 41", 36), ("+7 = 1 6", 31), ("+3 = 6 5", 66), ("-2 = 1 1", 11)],
)
def test_a_d66_table_goes_by_steps(table, dice, line, row):
    numbered(table, dice, (10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)))
    assert table.do(f"table finds {line}").result["rows"] == [f"No{row}"]
    table.refused("table finds = total 37")


@pytest.mark.parametrize(("dice", "first"), [("1d66", 1), ("d66", 1), ("1d66-1", 0)])
def test_a_table_of_66_rows_reaches_them_all(table, dice, first):
    numbered(table, dice, range(first, first + 66))
    assert [table.do(f"table finds = {face}").result["total"] for face in (1, 7, 66)] == [first, first + 6, first + 65]
    assert table.do("table finds +1 = total 36").result["rows"] == ["No37"]


@pytest.mark.parametrize(
    ("cell", "face", "read"),
    [("2d6 + 8 coins", "3 4", "15 (2d6 + 8) coins"), ("1d6 - 2 bats flee", "1", "0 (1d6 - 2) bats flee")],
)
def test_spaced_dice_in_a_row_are_one_roll(table, make, cell, face, read):
    make("Loot", cell, "Nothing")
    assert table.do(f"table loot = 1 {face}").result["rolled"] == [read]
