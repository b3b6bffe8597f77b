"""Long work: where it gives way to the window, and when it must stop."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gmscreen.refusal import Refused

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


def checkpoint() -> None:
    """Long work calls this often. The window may get its turn here, and work that is out of time stops."""
    if _clock.get()() > _deadline.get():
        raise TooSlow
