"""What the rolls that read more from a throw than its total have in common."""

from gmscreen.dice.notation import Throw
from gmscreen.dice.rolls import Roll, T


class ReadThrow(Roll[T]):
    """It is asked for as its throw is."""

    throw: Throw

    @property
    def dice(self) -> str:
        return self.throw.dice

    @property
    def is_open(self) -> bool:
        return self.throw.is_open

    @property
    def wanted(self) -> str:
        return self.throw.wanted
