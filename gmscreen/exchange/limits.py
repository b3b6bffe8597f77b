"""How much an import takes on, and how it gives way while it works."""

import gc
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from gmscreen.long_work import checkpoint
from gmscreen.refusal import Refused

T = TypeVar("T")
MOST_BYTES = 50_000_000
MOST_ENTRIES = 200_000
MOST_DEPTH = 32
MOST_NAME = 200
_STRIDE = 25


class TooBig(Refused):
    """Unlike a bad record, which is skipped, this refuses the whole file."""


def too_deep() -> TooBig:
    return TooBig(f"it is nested more than {MOST_DEPTH} deep")


def check_count(count: int) -> None:
    if count > MOST_ENTRIES:
        raise TooBig(f"it has more than {MOST_ENTRIES:,} entries, which is the most for one import")


@dataclass
class Progress:
    doing: str = "Reading"
    done: int = 0
    total: int = 0


watcher: ContextVar[Progress | None] = ContextVar("watcher", default=None)


def strides(items: Sequence[T], doing: str, stride: int = _STRIDE) -> Iterator[Sequence[T]]:
    """The items a few at a time. In between, the window has its turn, and may cancel the work."""
    progress = watcher.get() or Progress()
    for start in range(0, len(items), stride):
        if start:
            progress.doing, progress.done, progress.total = doing, start, len(items)
            # All that is read lives until the import ends, and a collection that went through it would be a stall.
            if start % 1000 == 0:
                gc.freeze()
        checkpoint()
        yield items[start : start + stride]


def begin(doing: str) -> None:
    """Name a stage whose length can't be told."""
    if progress := watcher.get():
        progress.doing, progress.done, progress.total = doing, 0, 0


def paced(items: Sequence[T], doing: str) -> Iterator[T]:
    for stride in strides(items, doing):
        yield from stride
