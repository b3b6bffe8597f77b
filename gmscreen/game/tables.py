"""Rolling on tables."""

from gmscreen.dice.notation import dice
from gmscreen.dice.tape import Rolled
from gmscreen.game.details import read_number
from gmscreen.game.entries import Entry, TableRow
from gmscreen.game.play import Play
from gmscreen.game.text import Span, signed, strong, with_dice
from gmscreen.refusal import Refused


def row_for(table: Entry, total: int) -> TableRow:
    """The row that a total lands on. Past either end gives the end row."""
    for row in table.rows:
        if row.low <= total and (row.high is None or total <= row.high):
            return row
    first, last = min(table.rows, key=lambda row: row.low), max(table.rows, key=lambda row: row.low)
    if first.low < total < last.low:
        raise Refused(f"{table.name} has no row for {total}.")
    return first if total < first.low else last


def roll_on(play: Play, table: Entry, modifier: int = 0, under: int | None = None) -> TableRow:
    notation = table.stats["dice"]
    play.intend("Rolls ", strong(notation + (signed(modifier) if modifier else "")), f" on {table.name}")
    if ability := table.stats.get("under"):
        # The rows count the dice that are within a score, so there is no reading them without it.
        text = str(under) if under is not None else play.ask(f"{table.name}: what is the {ability} score?")
        if not text:
            raise Refused(f"{table.name} counts dice within a score. Give it, as in “table {table.name} under=12”.")
        notation = f"{notation}<={read_number(text, ability, 0, 100)}"
    rolled: Rolled[int] = play.roll(None, table.name, dice(notation))
    row = row_for(table, rolled.value + modifier)
    total = f" {signed(modifier)} = {rolled.value + modifier}" if modifier else ""
    label = strong(f"{row.label}. ") if row.label else ""
    play.say(Span(table.name, "strong", f"? {table.id}"), " ", rolled, total, ": ", label, with_dice(row.text))
    return row
