"""Each game's own screen, from its file in `resources/screens`: its layouts, quick tables and first questions."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gmscreen.paths import shipped

Size = Literal["narrow", "usual", "wide"]
_NARROW_BELOW, _WIDE_FROM = 82, 122


class Column(Struct, frozen=True):
    share: float
    """Of the width, against the other columns."""
    groups: tuple[tuple[float, str], ...]
    """From the top, each with its share of the height and the keys of its panels, the one in front first."""
    now: bool = False
    """Whether it stands beneath Now."""


Arrangement = Sequence[Column]
"""From the left. Panels that it doesn't name are closed."""


class Layout(Struct, frozen=True):
    usual: tuple[Column, ...]
    wide: tuple[Column, ...]

    def at(self, size: Size) -> Arrangement:
        return self.wide if size == "wide" else self.usual if size == "usual" else _in_two_columns(self.usual)


class Screen(Struct, frozen=True):
    layouts: dict[str, Layout] = {}
    tables: tuple[str, ...] = ()
    """The ids of the tables that are rolled most, and of the rules that are read as tables."""
    about: str = ""
    """The game in a sentence, for whoever is choosing one."""
    asks: tuple[str, ...] = ()
    """The house rules that a new campaign asks about."""
    fighting: tuple[str, ...] = ()
    """The verbs of the game's menu that go under Fight. The rest go under Party."""


def size_for(width: int, em: int) -> Size:
    return "narrow" if width < _NARROW_BELOW * em else "usual" if width < _WIDE_FROM * em else "wide"


@cache
def screen_of(game: str) -> Screen:
    usual, own = _read("usual"), _read(game)
    return replace(own, layouts=usual.layouts | own.layouts, about=own.about or usual.about)


def _read(name: str) -> Screen:
    file = shipped("resources") / "screens" / f"{name}.toml"
    return msgspec.toml.decode(file.read_bytes(), type=Screen) if file.is_file() else Screen()


def _in_two_columns(columns: Arrangement) -> Arrangement:
    """For a small screen or large text: the first group keeps its place, and the other side panels share one."""

    def tabs(groups: Iterable[tuple[float, str]]) -> str:
        return " ".join(keys for _, keys in groups)

    (_, first), *others = (group for column in columns if not column.now for group in column.groups)
    beneath = (group for column in columns if column.now for group in column.groups)
    return Column(40, ((58, first), (42, tabs(reversed(others))))), Column(60, ((100, tabs(beneath)),), now=True)
