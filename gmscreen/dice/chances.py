"""Arithmetic on distributions."""

import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

from gmscreen.long_work import checkpoint

T = TypeVar("T", bound=Hashable)

# An open-ended roll is followed until a branch is this unlikely, which leaves out less than one in a billion
# in all, even over a thousand dice.
NEGLIGIBLE = 1e-14


def gather(weighted: Iterable[tuple[T, float]]) -> dict[T, float]:
    """Add up the chances of equal outcomes."""
    chances: dict[T, float] = defaultdict(float)
    for count, (outcome, chance) in enumerate(weighted):
        chances[outcome] += chance
        if not count & 255:
            checkpoint()
    return dict(chances)


def combine(a: Mapping[T, float], b: Mapping[T, float], join: Callable[[T, T], T]) -> dict[T, float]:
    """The distribution of `join` over two independent rolls."""
    return gather((join(x, y), p * q) for x, p in a.items() for y, q in b.items())


def repeat(one: Mapping[T, float], times: int, zero: T, join: Callable[[T, T], T] = operator.add) -> dict[T, float]:
    """The distribution of `times` independent dice, joined."""
    total = {zero: 1.0}
    for _ in range(times):
        total = combine(total, one, join)
    return total
