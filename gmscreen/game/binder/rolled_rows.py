"""A table in a page whose first column is headed by dice."""

import re
from itertools import takewhile

from gmscreen.dice.prose import dice_in
from gmscreen.game.binder import links
from gmscreen.patterns import deferred
from gmscreen.refusal import Refused

_BAR = deferred(r"(?<!\\)\|")
_RANGE = deferred(r"(\d{1,6})(?: *(?:[-–—]|to) *(\d{1,6})|( *\+| or more))?")
_MARKUP = deferred(r"\*+|`|==|~~|</?u>|%%.*?%%|\\(?=\|)")


def table_at(text: str, number: int) -> str:
    """The lines of the one that begins on a line, counted from 1."""
    lines = re.split(r"\r\n|\r|\n", text)[number - 1 :] if number > 0 else []
    return "\n".join(takewhile(_BAR.search, lines))


def _cells(line: str) -> list[str]:
    for link in reversed(list(links.within(line))):
        line = f"{line[: link.start]}{link.wording}{line[link.end :]}"
    cells = _BAR.split(re.sub("<br ?/?>", " ", line).strip("> \t").strip("|"))
    return [_MARKUP.sub("", cell).strip() for cell in cells]


def dice_of(table: str) -> str:
    if not (found := dice_in(_cells(table.partition("\n")[0])[0])):
        raise Refused("No table with dice at the head of its first column begins on that line.")
    return found[0].notation


def row_for(table: str, total: int) -> str:
    """Rows without numbers are counted from 1, and 00 is 100."""
    rows = [_cells(line) for line in table.split("\n")[2:]]
    for place, (first, *rest) in enumerate(rows, 1):
        if found := _RANGE.fullmatch(first):
            low, high = (100 if each == "00" else int(each) for each in (found[1], found[2] or found[1]))
            if low <= total and (total <= high or found[3]):
                return " · ".join(filter(None, rest))
        elif place == total:
            return " · ".join(filter(None, (first, *rest)))
    return ""
