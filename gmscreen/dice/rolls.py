"""A roll request: which dice, how they are read, and what may be called out instead."""

import random
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Generic, Literal, NamedTuple, TypeVar, cast

from gmscreen.dice.chances import NEGLIGIBLE, gather
from gmscreen.refusal import Refused

T = TypeVar("T", bound=Hashable)
Mark = Literal["die", "hit", "bad", "dropped"]
Confirm = Callable[[str], bool]


class Face(NamedTuple):
    value: int
    mark: Mark = "die"


class Hand:
    """The dice of one roll as they land. `source` gives a face between its two arguments."""

    def __init__(self, source: Callable[[int, int], int]) -> None:
        self._source = source
        self.faces: list[Face] = []
        self.sides: list[int] = []
        """The highest face of each die."""
        self.percentiles: list[tuple[slice, int]] = []
        """The faces that together stand for one d100, and what that shows."""

    def throw(self, highest: int, lowest: int = 1) -> int:
        value = self._source(lowest, highest)
        self.faces.append(Face(value))
        self.sides.append(highest)
        return value

    def mark(self, mark: Mark, index: int = -1) -> None:
        self.faces[index] = Face(self.faces[index].value, mark)


class Roll(ABC, Generic[T]):
    """A whole reading, re-rolls and explosions included, that returns only what the rule uses.

    Subclasses are frozen dataclasses, so that equal rolls share one cached distribution.
    """

    @property
    @abstractmethod
    def dice(self) -> str:
        """What to pick up, as the prompt names it."""

    @property
    def wanted(self) -> str:
        """The number that a player calls out."""
        return "total"

    @property
    def called(self) -> str:
        """`wanted`, without what the screen then does to it."""
        return self.wanted.partition(",")[0]

    @property
    def is_open(self) -> bool:
        """Whether `dice` holds no target that the GM has set, so that the player may be told it."""
        return False

    @property
    def bounds(self) -> tuple[int, int | None] | None:
        """The least and the most that can be called out, or None where only the faces will do."""
        return None

    @abstractmethod
    def read(self, hand: Hand) -> T:
        """Throw the dice and read them."""

    @property
    def usual_totals(self) -> range | None:
        """The totals for a pad, where they should keep their places from one roll to the next."""
        return None

    @property
    def unsaid(self) -> str:
        """A word for the rare thing that `hear` asks about, where a pad may offer it in place of the question."""
        return ""

    def another(self, faces: Sequence[int]) -> str:
        """Why these faces call for one more die, where that isn't plain."""
        return ""

    def hear(self, number: int, confirm: Confirm) -> T:
        """What a called-out number stands for, even one out of bounds. `confirm` asks what it leaves open."""
        return cast(T, number)

    def objection(self, number: int) -> str:
        """Why the dice alone can't give a called-out number, or nothing if they can."""
        if self.bounds is None:
            raise Refused(f"One number doesn't say enough about {self.dice}: give the faces.")
        least, most = self.bounds
        if least <= number and (most is None or number <= most):
            return ""
        reach = f"{least} or more" if most is None else f"{least} to {most}"
        return f"{self.dice} can't give {number}: the {self.wanted} would be {reach}."

    def adjusted(self, modifier: int) -> "Roll[T] | None":
        """This roll with a bonus or a penalty from outside its own game, where that can mean something."""
        return None

    def work_out(self) -> Mapping[T, float]:
        """The chance of each reading. Large rolls override this with something quicker."""
        return every_way(self)

    def distribution(self) -> Mapping[T, float]:
        return cast(Mapping[T, float], _distribution(self))

    def sample(self, generator: random.Random) -> T:
        """One reading, without its faces."""
        readings, limits = _cumulative(self)
        return cast(T, readings[bisect(limits, generator.random() * limits[-1])])


@lru_cache(maxsize=512)
def _cumulative(roll: Roll[Hashable]) -> tuple[list[Hashable], list[float]]:
    chances = roll.distribution()
    return list(chances), list(accumulate(chances.values()))


@lru_cache(maxsize=512)
def _distribution(roll: Roll[Hashable]) -> Mapping[Hashable, float]:
    return roll.work_out()


def every_way(roll: Roll[T]) -> dict[T, float]:
    """A roll's distribution, by reading each way that its dice can land."""
    # An odometer with a wheel for each die thrown: [face, highest face, number of faces].
    wheels: list[list[int]] = []
    thrown = 0
    chance = 1.0

    class Unlikely(Exception):
        pass

    def source(lowest: int, highest: int) -> int:
        nonlocal thrown, chance
        if thrown == len(wheels):
            if chance < NEGLIGIBLE:
                raise Unlikely
            wheels.append([lowest, highest, highest - lowest + 1])
        face, _, faces = wheels[thrown]
        thrown += 1
        chance /= faces
        return face

    def readings() -> Iterator[tuple[T | None, float]]:
        nonlocal thrown, chance
        while True:
            thrown, chance = 0, 1.0
            try:
                yield roll.read(Hand(source)), chance
            except Unlikely:
                yield None, 0.0
            while wheels and wheels[-1][0] == wheels[-1][1]:
                wheels.pop()
            if not wheels:
                return
            wheels[-1][0] += 1

    return {reading: p for reading, p in gather(readings()).items() if reading is not None}


def next_die(roll: Roll[T], faces: Sequence[int]) -> range:
    """The faces of the die that is thrown after these, or none if the roll is complete."""

    class Wanted(Exception):
        pass

    left = iter(faces)

    def source(lowest: int, highest: int) -> int:
        if (face := next(left, None)) is None:
            raise Wanted(range(lowest, highest + 1))
        return face

    try:
        roll.read(Hand(source))
    except Wanted as wanted:
        return cast(range, wanted.args[0])
    return range(0)
