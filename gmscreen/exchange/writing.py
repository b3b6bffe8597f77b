"""Exports: the GM's entries in the format of a file's extension, and the log as Markdown."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from gmscreen.dice import digits
from gmscreen.exchange.formats import pack, pack_sheet
from gmscreen.exchange.limits import paced
from gmscreen.exchange.values import written
from gmscreen.game import book_form
from gmscreen.game.card_text import action_text
from gmscreen.game.entries import TO_READ, Entry
from gmscreen.game.table_links import anchors_of
from gmscreen.game.tables import MANNERS
from gmscreen.long_work import checkpoint
from gmscreen.refusal import Refused, cause_of


def escaped(text: str, line_break: str = "  \n") -> str:
    """Text in which nothing is Markdown or HTML."""
    lines = (re.sub(r"[\\`*_<\[\]|~]|&(?=#?\w+;)|^[#>+=-]", r"\\\g<0>", line.strip()) for line in text.splitlines())
    return line_break.join(re.sub(r"^(\d+)([.)] )", r"\1\\\2", line) for line in lines if line)


def label(key: str) -> str:
    return key.upper() if len(key) <= 2 else key.replace("_", " ").capitalize()


def card(entry: Entry) -> str:
    parts = [f"## {escaped(entry.name, ' ')}"]
    pairs = [] if entry.rows else [(label(key), written(value)) for key, value in entry.stats.items() if key != TO_READ]
    parts.append("\n".join(f"- **{escaped(k, ' ')}:** {escaped(v, '; ')}" for k, v in (*pairs, *entry.pairs) if v))
    parts.append(escaped(entry.text))
    for section in entry.sections:
        parts += [f"### {escaped(section.title, ' ')}", escaped(section.text)]
    for timing, title in book_form.TITLES.items():
        timed = [action for action in entry.actions if action.timing == timing]
        parts += [f"### {title}"] if timed else []
        parts += [f"**{escaped(book_form.heading(each), ' ')}.** {escaped(action_text(each))}" for each in timed]
    if entry.rows:
        rows = (
            f"| {row.span} | {escaped(f'{row.label}. {row.text}' if row.label else row.text, '<br>')} |"
            for row in entry.rows
        )
        result = "Result" + "".join(f" ({words.lower()})" for key, words in MANNERS.items() if entry.stats.get(key))
        parts.append("\n".join((f"| {escaped(printed_dice(entry))} | {result} |", "|---|---|", *rows)))
        parts += [f"^{anchor}" for anchor in anchors_of(entry)[:1]]
    return "\n\n".join(filter(None, parts))


def printed_dice(table: Entry) -> str:
    """A table's dice as a book prints them."""
    dice = str(table.stats.get("dice", ""))
    return f"d{sides}" if (sides := digits.spelt_out(dice)) else dice


def _markdown(entries: Sequence[Entry]) -> bytes:
    parts: list[str] = []
    for kind in dict.fromkeys(entry.kind for entry in entries):
        parts += [f"# {kind.capitalize()} entries", *(card(e) for e in paced(entries, "Writing") if e.kind == kind)]
    return ("\n\n".join(parts) + "\n").encode()


_WRITERS = {".json": pack.write, ".csv": pack_sheet.write, ".md": _markdown}


def check_format(path: Path) -> None:
    if path.suffix.lower() == ".pdf":
        raise Refused("A PDF is made in the window, with “Make a PDF to print”.")
    if path.suffix.lower() not in _WRITERS:
        raise Refused(f"Can't tell the format from {path.name}: end its name in .json, .csv or .md.")


def export(entries: Sequence[Entry], path: Path) -> None:
    check_format(path)
    save(_WRITERS[path.suffix.lower()](entries), path)


def export_log(title: str, steps: Iterable[tuple[str, int, Sequence[str]]], path: Path) -> None:
    """Each step is the heading of its session, its round or 0 outside a fight, and its lines."""
    parts, last = [f"# {escaped(title, ' ')}\n"], 0
    last_session = ""
    for session, number, lines in steps:
        checkpoint()
        if session != last_session:
            parts.append(f"\n# {escaped(session or 'Between sessions', ' ')}\n")
            last_session, last = session, 0
        if number != last:
            parts.append(f"\n## {f'Round {number}' if number else 'After the fight'}\n")
        last = number
        parts += [f"{'  ' if index else ''}- {escaped(line, ' ')}" for index, line in enumerate(lines)]
    save(("\n".join(parts).replace("\n\n\n", "\n\n") + "\n").encode(), path)


def save(data: bytes, path: Path) -> None:
    """Write under another name first, so that a failure leaves any earlier export whole."""
    draft = path.parent / f".{path.name}.new"
    try:
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"Can't write {path}: {cause_of(error)}.") from error
