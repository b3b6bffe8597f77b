"""How Golden Age reads its d10s."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from gmscreen.dice.chances import NEGLIGIBLE, combine, gather, repeat
from gmscreen.dice.rolls import Confirm, Hand, Roll

TARGET = 7
PARRY = 8


class Hits(NamedTuple):
    net: int
    ten: bool = False


def _join(a: Hits, b: Hits) -> Hits:
    return Hits(a.net + b.net, a.ten or b.ten)


def _chain(target: int) -> dict[int, float]:
    """The successes that follow from a 10 which earns another die, further tens chaining."""
    more, chance, found = 0, 1.0, []
    while chance > NEGLIGIBLE:
        found += [(more, chance * (target - 1) / 10), (more + 1, chance * (10 - target) / 10)]
        more, chance = more + 1, chance / 10
    return gather(found)


@dataclass(frozen=True)
class Successes(Roll[Hits]):
    """A pool in which each die at the target or above succeeds, and each 1 takes a success away."""

    size: int
    target: int = TARGET
    tens_again: bool = False
    """Each 10 earns another die, on which a 1 cancels nothing."""
    watch_tens: bool = False
    """Whether the rule needs to know that a 10 came up."""
    ones_cancel: bool = True

    @property
    def dice(self) -> str:
        return f"{self.size}d10 at {self.target}+" + (", 10s roll again" if self.tens_again else "")

    @property
    def is_open(self) -> bool:
        return self.target == TARGET

    @property
    def wanted(self) -> str:
        return "successes minus 1s" if self.ones_cancel else "successes"

    @property
    def how(self) -> str:
        return "Each 1 cancels a success." if self.ones_cancel else "A 1 cancels nothing."

    @property
    def bounds(self) -> tuple[int, int | None]:
        return -self.size if self.ones_cancel else 0, None if self.tens_again and self.size else self.size

    def read(self, hand: Hand) -> Hits:
        net = tens = 0
        while len(hand.faces) < self.size + tens * self.tens_again:
            face = hand.throw(10)
            tens += face == 10
            if face >= self.target:
                net += 1
                hand.mark("hit")
            elif face == 1 and self.ones_cancel and len(hand.faces) <= self.size:
                net -= 1
                hand.mark("bad")
        return Hits(net, self.watch_tens and tens > 0)

    def hear(self, number: int, confirm: Confirm) -> Hits:
        chained = self.tens_again and number > self.size
        return Hits(number, self.watch_tens and number > 0 and (chained or confirm("was there a 10?")))

    def adjusted(self, modifier: int) -> "Successes":
        return replace(self, size=max(0, self.size + modifier))

    def work_out(self) -> Mapping[Hits, float]:
        low = [(Hits((face >= self.target) - (face == 1 and self.ones_cancel)), 0.1) for face in range(1, 10)]
        after = _chain(self.target) if self.tens_again else {0: 1.0}
        ten = [(Hits(1 + more, self.watch_tens), 0.1 * chance) for more, chance in after.items()]
        return repeat(gather(low + ten), self.size, Hits(0), _join)


@dataclass(frozen=True)
class Parry(Roll[int]):
    """Each 8 or more blocks a hit and is rolled again, until all hits are blocked or no dice are left."""

    size: int
    hits: int
    tens_again: bool = False

    @property
    def dice(self) -> str:
        return f"{self.size}d10 at {PARRY}+, successes roll again"

    @property
    def is_open(self) -> bool:
        return True

    @property
    def wanted(self) -> str:
        return "total blocked"

    @property
    def how(self) -> str:
        return f"Each {PARRY} or more blocks one hit, and that die is rolled again." + (
            " A 10 earns a further die." if self.tens_again else ""
        )

    @property
    def bounds(self) -> tuple[int, int | None]:
        return 0, self.hits if self.size else 0

    def objection(self, number: int) -> str:
        """A player may well roll on after the last hit is blocked."""
        return "" if self.size and number > self.hits else super().objection(number)

    def read(self, hand: Hand) -> int:
        blocked, left = 0, self.size
        while left and blocked < self.hits:
            owed, left = left, 0
            while owed:
                face = hand.throw(10)
                owed += (face == 10 and self.tens_again) - 1
                if face >= PARRY:
                    left += 1
                    hand.mark("hit")
            blocked += left
        return min(blocked, self.hits)

    def hear(self, number: int, confirm: Confirm) -> int:
        return max(0, min(number, self.hits))

    def adjusted(self, modifier: int) -> "Parry":
        return replace(self, size=max(0, self.size + modifier))

    def work_out(self) -> Mapping[int, float]:
        def capped(a: int, b: int) -> int:
            return min(a + b, self.hits)

        @cache
        def one_die(needed: int) -> dict[int, float]:
            """All that one die blocks, with its re-rolls, up to what is needed."""
            if not needed:
                return {0: 1.0}
            again = one_die(needed - 1)
            ten = combine(again, again, lambda a, b: min(a + b, needed - 1)) if self.tens_again else again
            after = [(more + 1, p * share) for dice, share in ((again, 0.2), (ten, 0.1)) for more, p in dice.items()]
            return gather([(0, 0.7), *after])

        for needed in range(self.hits):
            one_die(needed)
        return repeat(one_die(self.hits), self.size, 0, capped)
