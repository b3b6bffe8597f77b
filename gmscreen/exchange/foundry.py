"""Tables in JSON, as Foundry's RollTable has been written in each version."""

import re
from html.parser import HTMLParser
from typing import Any

from gmscreen.exchange.batches import TABLE, Batch
from gmscreen.exchange.limits import check_count, paced
from gmscreen.exchange.mappings import TABLES, spelling
from gmscreen.exchange.ranges import DIE, die_in
from gmscreen.exchange.tables import RESULT, ROLL
from gmscreen.exchange.values import tidy, written

_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ |(?=\d*d\d))([^]#]{1,200})[^]]{0,200}\]\](?:\{([^{}]{1,200})\})?")
_REFERENCE = re.compile(r"&Reference\[(?:\w+=)?([^] ]{1,80})[^]]{0,80}\](?:\{([^{}]{1,80})\})?", re.IGNORECASE)
_BREAKING = frozenset(("p", "br", "div", "li", "tr", "h1", "h2", "h3", "h4"))


def _each(record: dict[str, Any], spellings: tuple[str, ...]) -> list[Any]:
    found = {spelling(key): value for key, value in record.items()}
    return [found[word] for word in spellings if found.get(word) is not None]


def _first(record: dict[str, Any], spellings: tuple[str, ...]) -> Any:
    return next(iter(_each(record, spellings)), None)


def is_table(record: dict[str, Any]) -> bool:
    """An API's page has `results` too, but no name, and no ranges in them."""
    key = next((key for key in record if spelling(key) in TABLES.record["rows"]), None)
    if key is None or not isinstance(rows := record[key], list):
        return False
    if _each(record, TABLES.record["dice"]):
        return True
    if rows and isinstance(rows[0], dict):
        return bool(_each(rows[0], ("low", *TABLES.row["range"], *TABLES.row["text"][1:3]))) and "hp" not in rows[0]
    return bool(_each(record, TABLES.record["name"])) and len(record) <= 4


def read(record: dict[str, Any]) -> Batch:
    name, dice, text = (written(_first(record, TABLES.record[key])) for key in ("name", "dice", "text"))
    rows = [row if isinstance(row, dict) else {"text": row} for row in _first(record, TABLES.record["rows"])]
    check_count(len(rows))
    batch = Batch(TABLE, mapping={"Range": ROLL, "Result": RESULT}, name=name, text=_plain(text), unit="result")
    batch.dice = die_in(dice) if DIE.fullmatch(dice) else dice
    # A range says where a result lies; its weight is often left at 1, and counts only where there are no ranges.
    ranged, reached = any(map(_range, rows)), 0
    for number, row in enumerate(paced(rows, "Reading rows"), 1):
        weight = written(_first(row, TABLES.row["weight"]))
        low, reached = reached + 1, reached + (int(weight) if weight.isdecimal() and len(weight) < 7 else 1)
        batch.records.append(
            (number, {"Range": _range(row) if ranged else f"{low} to {reached}", "Result": _text(row)})
        )
    return batch


def _range(row: dict[str, Any]) -> str:
    span = _first(row, TABLES.row["range"]) if "low" not in row else [row["low"], row.get("high")]
    if isinstance(span, list) and span[1:] == [None]:
        return f"{written(span[0])}+"
    return " to ".join(map(written, span)) if isinstance(span, list) else written(span)


def _text(row: dict[str, Any]) -> str:
    texts = list(dict.fromkeys(filter(None, (_plain(written(each)) for each in _each(row, TABLES.row["text"])))))
    link = " ".join(map(written, _each(row, TABLES.row["link"])))
    if texts and re.search(r"RollTable|tables\b", link) and "[" not in texts[0]:
        texts[0] = f"[[{texts[0]}]]"
    return " — ".join(texts)


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.pieces.append("\n" if tag in _BREAKING else " " if tag == "td" else "")

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)


def _plain(text: str) -> str:
    """The words of Foundry's HTML, with its inline rolls as dice. Its links stay, to be followed."""
    text = _REFERENCE.sub(lambda found: found[2] or found[1], text.replace("&amp;Reference", "&Reference"))
    if re.search(r"</\w+>|<br\b|&#?\w+;", text):
        words = _Words()
        words.feed(text)
        words.close()
        text = "".join(words.pieces)
    return tidy(_INLINE_ROLL.sub(_rolled, text))


def _rolled(found: re.Match[str]) -> str:
    dice, label = found[1].strip(), found[2] or ""
    return label if dice in label else f"{dice} ({label})" if label else dice
