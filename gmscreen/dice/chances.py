"""Arithmetic on distributions, under a deadline."""

import operator
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from gmscreen.refusal import Refused

T = TypeVar("T", bound=Hashable)

# An open-ended roll is followed until a branch is this unlikely, which leaves out less than one in a billion
# in all, even over a thousand dice.
NEGLIGIBLE = 1e-14

_deadline: ContextVar[float] = ContextVar("deadline", default=float("inf"))
_clock: ContextVar[Callable[[], float]] = ContextVar("clock", default=time.perf_counter)


class TooSlow(Refused):
    def __init__(self) -> None:
        super().__init__("The exact odds of that would take too long to work out.")


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Make the work inside raise TooSlow once `seconds` have passed."""
    token = _deadline.set(min(_deadline.get(), _clock.get()() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def timed_by(clock: Callable[[], float]) -> Iterator[None]:
    """Read the time from another clock, which may make the work wait while it is being read."""
    token = _clock.set(clock)
    try:
        yield
    finally:
        _clock.reset(token)


def mind_deadline() -> None:
    if _clock.get()() > _deadline.get():
        raise TooSlow


def gather(weighted: Iterable[tuple[T, float]]) -> dict[T, float]:
    """Add up the chances of equal outcomes."""
    chances: dict[T, float] = defaultdict(float)
    for count, (outcome, chance) in enumerate(weighted):
        chances[outcome] += chance
        if not count & 255:
            mind_deadline()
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
