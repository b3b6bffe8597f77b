"""A file or pasted text as batches of records. Each reader, with its library, is imported on first use."""

import re
from functools import partial
from pathlib import Path

from gmscreen.exchange import cards, sorting
from gmscreen.exchange.batches import Bad, Batch
from gmscreen.exchange.decoding import decoded
from gmscreen.exchange.layouts import foundry_packs
from gmscreen.exchange.limits import MOST_BYTES, TooBig
from gmscreen.exchange.random_tables import tables
from gmscreen.exchange.random_tables.evidence import ONLY_BULLETS
from gmscreen.refusal import Refused, cause_of

SUFFIXES = (
    ".csv", ".tsv", ".xlsx", ".ods", ".xls", ".json", ".jsonl", ".db", ".ldb", ".xml", ".html", ".htm", ".md",
    ".markdown", ".txt", ".yml", ".yaml",
)  # fmt: skip
HOLDS_NOTHING = (
    "no creature, table or card is recognised in it. "
    "A creature needs a name and its hit points or Hit Dice, and a table needs a die or numbered rows"
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*\{)')
_JSON_LINES = re.compile(r"\s*+\{[^\n]*+(?<=[}\r \t])\n\s*+\{")
_COMPENDIUM = re.compile(r"(?:\A|\?>|-->)\s*+<compendium\b")
_FENCED = re.compile(r"\s*```(?:csv|tsv|json|text|txt)?\r?\n(?=(?:[^`]|`(?!``))*+```\s*$)")
_MARKDOWN = re.compile(
    r"^(?:#{1,6} \S|(?:```|~~~)+ ?statblock|\|? *:?-+:? *\| *:?-+| *\+[-=:]+\+[-=:]| *[-=]{2,} +[-=]{2}|<table\b)",
    re.MULTILINE,
)
_HTML = re.compile(r"<(?:!doctype html|html|body|table|t[rd]|[ou]l|li|p|h[1-6])\b", re.IGNORECASE)
_TOO_LARGE = f"it is larger than {MOST_BYTES // 10**6} MB, which is the most for one file"


class Unreadable(Refused):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"Can't import {name}: {cause}.")
        self.cause = cause


def read_file(path: Path, encoding: str = "", name: str = "") -> list[Batch]:
    """`name` is what to call it, where that isn't its own."""
    name = name or path.name.encode(errors="replace").decode()
    try:
        if foundry_packs.is_leveldb(path):
            raise Refused(foundry_packs.LEVELDB)
        if path.exists() and not path.is_file():
            raise Refused("it is a folder" if path.is_dir() else "it isn't an ordinary file")
        if path.stat().st_size > MOST_BYTES:
            raise TooBig(_TOO_LARGE)
        batches = _from_bytes(path.read_bytes(), path.suffix.lower(), encoding)
    except OSError as error:
        raise Unreadable(name, cause_of(error)) from error
    except (Refused, Bad) as why:
        raise Unreadable(name, str(why)) from why
    if not batches:
        raise Unreadable(name, HOLDS_NOTHING)
    for batch in batches:
        batch.file, batch.path = name, path
    sorting.by_name(batches)
    tables.gather(batches, name)
    return batches


def read_text(text: str) -> list[Batch]:
    try:
        if len(text) > MOST_BYTES:
            raise TooBig(_TOO_LARGE)
        tables.gather(batches := _from_text(text, ""), "")
        return batches
    except (Refused, Bad) as why:
        raise Refused(f"Can't import the pasted text: {why}.") from why


def _from_bytes(data: bytes, suffix: str, encoding: str) -> list[Batch]:
    if data.startswith(_WORKBOOKS):
        from gmscreen.exchange.formats import workbook

        return workbook.read(data)
    if data.startswith(b"SQLite format 3"):
        raise Refused("it is an SQLite database, and those aren't imported")
    if data and suffix in (".xlsx", ".ods"):
        raise Refused("it isn't a spreadsheet")
    found = decoded(data, encoding)
    batches = _from_text(found.text, suffix)
    for batch in batches:
        batch.encoding, batch.is_encoding_guessed = found.encoding, found.is_guess
    return batches


def _is_html(text: str) -> bool:
    """Markdown may begin with a tag too."""
    if not re.match(r"\s*<[!?a-zA-Z]", text) or not (found := _HTML.search(text)):
        return False
    return "html" in found[0].lower() or not re.search(r"^#{1,6} \S", text, re.MULTILINE)


def _from_text(text: str, suffix: str, has_cards: bool = True) -> list[Batch]:
    is_sheet = suffix in (".csv", ".tsv")
    if fence := _FENCED.match(text):
        text = "\n" + text[fence.end() :].rstrip().removesuffix("```")
    if not text or text.isspace():
        raise Refused("it is empty")
    if suffix in (".json", ".yml", ".yaml") or (not is_sheet and _JSON.match(text)):
        from gmscreen.exchange.formats import nested

        from_json = nested.from_json_lines if suffix == ".db" or _JSON_LINES.match(text) else nested.from_json
        return nested.batches(nested.from_yaml(text) if suffix in (".yml", ".yaml") else from_json(text))
    if suffix == ".xml" or (not is_sheet and _COMPENDIUM.search(text, 0, 2000)):
        from gmscreen.exchange.layouts import documents

        return documents.from_xml(text)
    if suffix in (".html", ".htm") or (suffix not in (".md", ".markdown") and _is_html(text)):
        from gmscreen.exchange.formats import web_page

        return web_page.read(text)
    is_markdown = suffix in (".md", ".markdown") or (not is_sheet and bool(_MARKDOWN.search(text)))
    if not is_sheet:
        from gmscreen.exchange import stat_blocks

        rest = partial(_from_text, suffix=suffix, has_cards=False)
        if has_cards and (found := cards.read_among(text, is_markdown, rest)):
            return found
        if found := stat_blocks.read(text, is_markdown):
            return found
    if is_markdown:
        from gmscreen.exchange.formats import markdown

        found = markdown.read(text)
        # Bullets that are pasted with no table beside them are meant as one.
        if any(batch.doubt != ONLY_BULLETS for batch in found) or suffix in (".md", ".markdown"):
            return found
    if re.match(r"\s*<(?:\?xml|!doctype)", text, re.IGNORECASE):
        raise Refused("it is XML of a kind that isn't read")
    from gmscreen.exchange.formats import delimited

    return delimited.read(text, is_sheet)
