"""A table's rows from pasted text."""

import re

from gmscreen.exchange.ranges import RANGE, dice_for, die_in, problems, range_of
from gmscreen.game.entries import TableRow

__all__ = ["problems", "rows_from"]


def rows_from(text: str) -> tuple[str, tuple[TableRow, ...], list[str]]:
    """The dice, the rows and any warnings, from text pasted from a spreadsheet, a page or a PDF."""
    lines = [line.strip(" \t|") for line in text.splitlines() if line.strip(" \t|-:")]
    named = die_in(lines[0].split()[0]) if lines else ""
    lines = lines[bool(named) :]
    rows: list[TableRow] = []
    for line in lines:
        if found := re.match(rf"{RANGE}[.):]?[\s|]+", line):
            rows.append(TableRow(*range_of(found)[:2], line[found.end() :]))
        elif rows:
            rows[-1] = TableRow(rows[-1].low, rows[-1].high, f"{rows[-1].text} {line}")
    rows = rows or [TableRow(number, number, line) for number, line in enumerate(lines, 1)]
    dice = dice_for(rows, named) if rows else ""
    return dice, tuple(rows), problems(dice, rows) if rows else []
