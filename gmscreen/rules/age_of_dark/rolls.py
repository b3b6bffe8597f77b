"""How Age of Dark reads its d20s and d10s."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from gmscreen.dice.chances import NEGLIGIBLE, gather
from gmscreen.dice.rolls import Confirm, Hand, Roll
from gmscreen.refusal import Refused


@dataclass(frozen=True)
class Hits(Roll[int]):
    """2d20, counting the dice from the Difficulty up to the score."""

    score: int
    difficulty: int = 1

    @property
    def dice(self) -> str:
        return f"2d20, hitting on {self.difficulty} to {self.score}" if self.possible else "2d20, and no face hits"

    @property
    def possible(self) -> bool:
        return self.difficulty <= min(self.score, 20)

    @property
    def wanted(self) -> str:
        return "Hits"

    @property
    def bounds(self) -> tuple[int, int]:
        return 0, 2

    def hit(self, face: int) -> bool:
        return self.difficulty <= face <= self.score

    def read(self, hand: Hand) -> int:
        for _ in range(2):
            if self.hit(hand.throw(20)):
                hand.mark("hit")
        return sum(self.hit(face.value) for face in hand.faces)

    def adjusted(self, modifier: int) -> "Hits":
        """Low dice are the good ones, so a bonus goes on the score."""
        return replace(self, score=max(0, self.score + modifier))

    def work_out(self) -> Mapping[int, float]:
        p = sum(map(self.hit, range(1, 21))) / 20
        return {hits: chance for hits, chance in enumerate(((1 - p) ** 2, 2 * p * (1 - p), p * p)) if chance}


class Reading(NamedTuple):
    hits: int
    intensity: int = 0
    """Zero where only the Hits were called out."""
    low: int = 0
    """The other die, where it is wanted."""
    luck: int = 0
    """What an omen or a penalty added to the score."""


@dataclass(frozen=True)
class Check(Roll[Reading]):
    """Hits, and as much more of the dice as is wanted."""

    hits: Hits
    faces_only: bool = False
    """Whether an order is being made of it, which the Hits alone can't give."""
    both: bool = False
    """Whether the dice may yet be read against another score, which takes them both."""
    hits_only: bool = False
    """Whether the Intensity decides nothing."""
    luck: int = 0

    @property
    def dice(self) -> str:
        return self.hits.dice

    @property
    def is_open(self) -> bool:
        return self.hits.difficulty == 1

    @property
    def wanted(self) -> str:
        return self.hits.wanted if self.hits_only else "Hits (or both faces)"

    @property
    def bounds(self) -> tuple[int, int] | None:
        return None if self.faces_only else self.hits.bounds

    def read(self, hand: Hand) -> Reading:
        hits = self.hits.read(hand)
        if self.hits_only:
            return Reading(hits, luck=self.luck)
        low, high = sorted(face.value for face in hand.faces)
        return Reading(hits, high, low if self.both else 0, self.luck)

    def objection(self, number: int) -> str:
        """No bonus makes a third die, so there is nothing to ask about one."""
        if super().objection(number):
            raise Refused(f"Two dice can't give {number} Hits: call 0, 1 or 2, or give both faces.")
        if number and not self.hits.possible:
            return f"No face hits, since the Difficulty of {self.hits.difficulty} is above {min(self.hits.score, 20)}."
        return ""

    def hear(self, number: int, confirm: Confirm) -> Reading:
        return Reading(number, luck=self.luck)

    def adjusted(self, modifier: int) -> "Check":
        return replace(self, hits=self.hits.adjusted(modifier), luck=self.luck + modifier)


def _keep_highest(hand: Hand, size: int) -> int:
    faces = [hand.throw(10) for _ in range(size)]
    kept = faces.index(max(faces))
    for index in range(size):
        hand.mark("hit" if index == kept else "dropped", index)
    return faces[kept]


def _highest(size: int) -> dict[int, float]:
    return {face: (face / 10) ** size - ((face - 1) / 10) ** size for face in range(1, 11)}


@dataclass(frozen=True)
class Defense(Roll[int]):
    """The highest of some d10s. A called-out number is the dice's own, before any bonus."""

    size: int
    bonus: int = 0

    @property
    def dice(self) -> str:
        return f"{self.size}d10"

    @property
    def is_open(self) -> bool:
        return True

    @property
    def wanted(self) -> str:
        return "highest"

    @property
    def bounds(self) -> tuple[int, int | None]:
        return 1, 10

    def read(self, hand: Hand) -> int:
        return max(0, _keep_highest(hand, self.size) + self.bonus)

    def hear(self, number: int, confirm: Confirm) -> int:
        return max(0, number + self.bonus)

    def adjusted(self, modifier: int) -> "Defense":
        return replace(self, bonus=self.bonus + modifier)

    def work_out(self) -> Mapping[int, float]:
        return gather((max(0, face + self.bonus), chance) for face, chance in _highest(self.size).items())


@dataclass(frozen=True)
class Damage(Roll[int]):
    """The highest of some d10s. A 10 starts one chain of further dice, however many tens there were."""

    size: int
    bonus: int = 0

    @property
    def dice(self) -> str:
        return f"{self.size}d10, a 10 explodes"

    @property
    def is_open(self) -> bool:
        return True

    @property
    def wanted(self) -> str:
        return "highest"

    @property
    def bounds(self) -> tuple[int, int | None]:
        """The die's own. A total that has exploded may be called too."""
        return 1, 10

    def read(self, hand: Hand) -> int:
        total = face = _keep_highest(hand, self.size)
        while face == 10:
            total += (face := hand.throw(10))
            hand.mark("hit")
        return max(0, total + self.bonus)

    def objection(self, number: int) -> str:
        """A call of 10 is the face of a die that is still to be rolled on, which whoever asked must see to."""
        if number <= 10:
            return super().objection(number)
        if number % 10:
            return ""
        return f"Damage can't stop at {number}, since a 10 explodes: roll another d10 and add it."

    def hear(self, number: int, confirm: Confirm) -> int:
        return max(0, number + self.bonus)

    def adjusted(self, modifier: int) -> "Damage":
        return replace(self, bonus=self.bonus + modifier)

    def work_out(self) -> Mapping[int, float]:
        totals = _highest(self.size)
        tens, chance = 10, totals.pop(10)
        while chance > NEGLIGIBLE:
            totals |= {tens + face: chance / 10 for face in range(1, 10)}
            tens, chance = tens + 10, chance / 10
        return gather((max(0, total + self.bonus), chance) for total, chance in totals.items())
