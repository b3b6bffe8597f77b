"""How much a visitor may ask of the server."""

from time import monotonic

MOST_PAGES = 32
MOST_SOCKETS, MOST_FROM_ONE = 256, 96
"""A browser opens up to six for a page's files and pictures."""
LONGEST_MESSAGE, LONGEST_HEADER = 1024, 4096
"""In bytes."""
PATIENCE = 10
"""Seconds for a connection to show the code, and for a page to say who it is."""
WRONG_CODE = 20
"""What a request without the code costs, in requests."""


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, at_once: int, each_second: int) -> None:
        self._most, self._rate = at_once, each_second
        self._left, self._when = float(at_once), monotonic()

    def take(self, cost: int = 1) -> bool:
        now = monotonic()
        self._left, self._when = min(self._most, self._left + (now - self._when) * self._rate), now
        if self._left < 1:
            return False
        self._left -= cost
        return True


def for_requests() -> Allowance:
    return Allowance(400, 40)


def for_messages() -> Allowance:
    return Allowance(120, 15)
