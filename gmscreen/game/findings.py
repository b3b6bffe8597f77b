"""What long work, such as odds or a forecast, has found so far."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from gmscreen.game.text import Line
from gmscreen.game.views import Block


class Finding(Struct, frozen=True):
    log: tuple[Line, ...]
    result: dict[str, Any]
    blocks: tuple[Block, ...]


Job = Callable[[], Iterator[Finding]]
"""Each finding betters the one before. It must call `checkpoint` often, as that is where it gives way."""
