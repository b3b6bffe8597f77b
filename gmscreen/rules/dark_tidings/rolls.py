"""How Dark Tidings reads its d10s."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import comb
from typing import NamedTuple

from gmscreen.dice.chances import NEGLIGIBLE, gather
from gmscreen.dice.rolls import Confirm, Hand, Roll
from gmscreen.refusal import Refused


class Reading(NamedTuple):
    successes: int
    lag: bool = False


@dataclass(frozen=True)
class Under(Roll[Reading]):
    """A pool in which low dice succeed. It lags with more 10s than successes."""

    size: int
    highest: int
    """The highest face that succeeds, from 1 to 9."""
    exploding: bool = False
    shifted: bool = field(default=False, compare=False)
    """Whether the GM has moved the target from the attribute."""

    @property
    def dice(self) -> str:
        return f"{self.size}d10 at {self.highest} or under" + (", 1s roll again" if self.exploding else "")

    @property
    def is_open(self) -> bool:
        return not self.shifted

    @property
    def wanted(self) -> str:
        return "successes"

    @property
    def bounds(self) -> tuple[int, int | None]:
        return 0, None if self.exploding and self.size else self.size

    def read(self, hand: Hand) -> Reading:
        successes = tens = ones = 0
        while len(hand.faces) < self.size + ones * self.exploding:
            face = hand.throw(10)
            ones += face == 1
            if face <= self.highest:
                successes += 1
                hand.mark("hit")
            elif face == 10:
                tens += 1
                hand.mark("bad")
        return Reading(successes, tens > successes)

    @property
    def unsaid(self) -> str:
        return "lag"

    def hear(self, number: int, confirm: Confirm) -> Reading:
        if number < 0:
            raise Refused("A roll has no fewer than 0 successes.")
        # A 1 that explodes scores without using up a die, so every die could still have ended on a 10.
        most_tens = self.size if self.exploding else self.size - number
        question = f"did {number + 1} or more dice show a 10?" if number else "did any die show a 10?"
        return Reading(number, most_tens > number and confirm(question))

    def adjusted(self, modifier: int) -> "Under":
        return replace(self, size=max(0, self.size + modifier))

    def work_out(self) -> Mapping[Reading, float]:
        # An exploding die ends on one of the nine other faces, whatever number of 1s came before.
        size, faces = self.size, 10 - self.exploding
        hit, ten, miss = (self.highest - self.exploding) / faces, 1 / faces, (9 - self.highest) / faces
        ends = [
            (hits, tens, chance)
            for hits in range(size + 1)
            for tens in range(size - hits + 1)
            if (
                chance := comb(size, hits)
                * comb(size - hits, tens)
                * hit**hits
                * ten**tens
                * miss ** (size - hits - tens)
            )
        ]
        return gather(
            (Reading(hits + ones, tens > hits + ones), chance * share)
            for ones, share in enumerate(self._ones())
            for hits, tens, chance in ends
        )

    def _ones(self) -> list[float]:
        """The chance of each number of 1s that explode."""
        if not (self.exploding and self.size):
            return [1.0]
        chances = [0.9**self.size]
        while chances[-1] > NEGLIGIBLE:
            chances.append(chances[-1] * 0.1 * (self.size + len(chances) - 1) / len(chances))
        return chances
