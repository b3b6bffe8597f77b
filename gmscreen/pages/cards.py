"""Catalogue entries as cards."""

import re
from typing import Any

from gmscreen.game.entries import Entry
from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.text import Line, Span, dim, spans, strong, with_dice
from gmscreen.game.views import Action, Block, Buttons, Heading, Input, Row, Text, Tile, Tiles, Title, Wheel
from gmscreen.pages import actions
from gmscreen.rules import GAMES

# What the rules read from an entry, and its text already says in words.
_FOR_THE_RULES = frozenset((
    "summary", "good", "counts", "length", "house", "tick", "skips", "order", "tied", "details", "flags", "modifiers",
    "immune", "specials", "step", "starter", "screen", "wheel", "drawback", "gift", "heals", "cures", "cures_all",
    "toggles", "inflicts", "revives", "restores", "on_ten", "initiative", "casts", "kills", "target", "drains", "turns",
    "power", "jumps", "levels", "under", "uses", "level", "ends", "offered", "tags",
))  # fmt: skip
_MOST_TILES = 5
_MOST_ROWS = 400


def game_of(entry: Entry | None) -> str:
    return GAMES.get(entry.rules, "") if entry else ""


def linked(scene: Scene, prose: str, style: str = "") -> Line:
    """Prose in which dice roll and statuses open."""
    known = {entry.name: entry for entry in scene.catalogue.of_kind("status", scene.rules.id)}
    made: list[Span] = []
    for span in with_dice(prose, style):
        pieces = re.split(rf"\b({'|'.join(map(re.escape, known))})\b", span.text) if known and not span.line else []
        made += [
            Span(piece, "link", f"? {known[piece].id}") if index % 2 else Span(piece, style)
            for index, piece in enumerate(pieces)
            if piece
        ] or [span]
    return tuple(made)


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key.capitalize()} {_written(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_written, value))
    return "Yes" if value is True else "No" if value is False else str(value)


def _label(key: str) -> str:
    return key.upper() if len(key) <= 2 else key[0].upper() + key[1:].replace("_", " ")


def numbers_of(entry: Entry) -> list[Block]:
    """An entry's stats: the first few short ones as tiles, the rest as a list."""
    stats = {
        key: _written(value)
        for key, value in entry.stats.items()
        if value is not None and (entry.mine or (key not in _FOR_THE_RULES and not (key == "damage" and entry.pairs)))
    }
    tiled = [key for key, text in stats.items() if len(text) <= 6 and text[:1].isdigit()][:_MOST_TILES]
    tiles = tuple(Tile(_label(key), stats[key], _rolling(stats[key])) for key in tiled)
    rows = (Row(spans(dim(_label(k))), with_dice(text), indent=7) for k, text in stats.items() if k not in tiled)
    return [*([Tiles(tiles)] if tiles else []), *rows]


def _rolling(text: str) -> Action | None:
    return next((Action("", span.line) for span in with_dice(text) if span.line), None)


def description(scene: Scene, entry: Entry) -> list[Block]:
    blocks: list[Block] = []
    for section in entry.sections:
        blocks += [Heading(section.title), Text(linked(scene, section.text))]
    if entry.text and entry.kind == "creature":
        return [*blocks, Heading("At the table"), Text(linked(scene, entry.text))]
    return [Text(linked(scene, entry.text)), *blocks] if entry.text else blocks


def body(scene: Scene, entry: Entry, rolled: int | None = None) -> list[Block]:
    """All of a card below its name. `rolled` is the index of a table's row to mark."""
    blocks = ([] if entry.rows else numbers_of(entry)) + description(scene, entry)
    blocks += [Wheel(tuple(entry.stats["wheel"]))] if "wheel" in entry.stats else []
    for index, row in enumerate(entry.rows[:_MOST_ROWS]):
        text = spans(strong(f"{row.label}. ") if row.label else "", linked(scene, row.text))
        blocks.append(Row(spans(strong(row.span)), text, indent=4.2, marked=index == rolled))
    if entry.rows[_MOST_ROWS:]:
        blocks.append(Text((dim(f"and {len(entry.rows) - _MOST_ROWS:,} more rows"),)))
    indent = min(9.0, 1.5 + 0.62 * max((len(label) for label, _ in entry.pairs), default=0))
    return blocks + [Row(spans(strong(label)), linked(scene, text), indent=indent) for label, text in entry.pairs]


def uses(entry: Entry) -> tuple[Action, ...]:
    if entry.kind == "creature":
        return (actions.add_creature(entry),)
    if entry.kind == "table":
        line = f"table {quoted(entry.id)}"
        inputs = (
            Input("Modifier", "number", "plus={}", least=-999),
            Input("A real die's result", "number", "= total {}"),
        )
        return Action(f"Roll {entry.stats['dice']}", line, primary=True), Action(
            "With…", line, inputs, title=entry.name
        )
    return ()


def page(scene: Scene, entry: Entry, *more: Action) -> list[Block]:
    subtitle = " · ".join(filter(None, (entry.kind.capitalize(), game_of(entry) or "Yours")))
    buttons = (*uses(entry), *more)
    return [Title(entry.name, subtitle), *([Buttons(buttons)] if buttons else []), *body(scene, entry)]
