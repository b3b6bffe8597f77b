"""An attack roll whose die counts for something by itself: criticals and fumbles."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from gmscreen.dice.chances import gather
from gmscreen.dice.notation import Dice, Throw, dice
from gmscreen.dice.rolls import Confirm, Hand
from gmscreen.rules.custom.read_throw import ReadThrow

Luck = Literal["", "critical", "fumble"]
DIE_AND_REST = re.compile(r"(\d*d(?:\d+|%)[^-+*/x()]*)([-+].*)?")
"""The die that counts stands first, and all the rest is added to it."""
_POOL = re.compile(r"(?<![a-z])(\d*)(d(?:\d+|%|f))([^-+*/x(), ]*)")


class Reading(NamedTuple):
    total: int
    luck: Luck = ""


@dataclass(frozen=True)
class NaturalRoll(ReadThrow[Reading]):
    throw: Throw
    die: Dice
    rest: Dice
    criticals: range
    fumbles: range
    bar: int | None = None
    """Given where only hitting counts. All hits then read alike, as do all misses, so odds have few cases to try."""

    @property
    def bounds(self) -> tuple[int, int | None]:
        return self.throw.bounds

    @property
    def unsaid(self) -> str:
        return natural_words(self.criticals or self.fumbles)

    def objection(self, number: int) -> str:
        return self.throw.objection(number)

    def adjusted(self, modifier: int) -> "NaturalRoll":
        return replace(self, throw=self.throw.adjusted(modifier))

    def _reading(self, face: int, rest: int) -> Reading:
        luck: Luck = "critical" if face in self.criticals else "fumble" if face in self.fumbles else ""
        return Reading(as_it_counts(face + rest + self.throw.luck, self.throw, self.bar), luck)

    def read(self, hand: Hand) -> Reading:
        return self._reading(self.die.read(hand), self.rest.read(hand))

    def work_out(self) -> Mapping[Reading, float]:
        faces, rests = self.die.distribution().items(), self.rest.distribution().items()
        return gather((self._reading(face, rest), p * q) for face, p in faces for rest, q in rests)

    def hear(self, number: int, confirm: Confirm) -> Reading:
        """A total usually tells the face. Only where added dice or an unknown bonus leave it open is anyone asked."""
        faces = self.die.distribution()
        possible = [number - rest for rest in self.rest.distribution() if number - rest in faces]
        nearest = max(faces) if number > self.bounds[0] else min(faces)
        kinds: tuple[tuple[Luck, range], ...] = (("critical", self.criticals), ("fumble", self.fumbles))
        for luck, counted in kinds:
            fitting = [face for face in possible or [nearest] if face in counted]
            if fitting and (fitting == possible or confirm(f"was it a {natural_words(counted)}?")):
                return Reading(number + self.throw.luck, luck)
        return Reading(number + self.throw.luck)

    def telling_total(self, counted: range) -> int:
        """A total that only one of these faces can give."""
        rests = self.rest.distribution()
        return counted[0] + min(rests) if counted[0] == self.die.bounds[0] else counted[-1] + max(rests)


def as_it_counts(total: int, throw: Throw, bar: int | None) -> int:
    """With a bar, one total for all that reach it, and one for all that fall short."""
    if bar is None:
        return total
    short = -1 if throw.low_is_good else 1
    return bar - short if short * (bar - total) > 0 else bar


def is_one_die_and_more(roll: Dice) -> bool:
    return bool(re.match(r"\d*d\d+(k[hl]1)?([-+]|$)", roll.text))


def natural_words(faces: range) -> str:
    return f"natural {faces[0]}" + (f"–{faces[-1]}" if len(faces) > 1 else "") if faces else ""


@lru_cache(maxsize=512)
def natural_roll(roll: Dice, critical: int | None, fumble: int | None, under: bool, bar: int | None) -> NaturalRoll:
    parts = DIE_AND_REST.fullmatch(roll.text)
    assert parts
    die = dice(parts[1])
    least, most = min(die.distribution()), max(die.distribution())
    top, bottom = (fumble, critical) if under else (critical, fumble)
    high = range(0) if top is None else range(max(top, least), most + 1)
    low = range(0) if bottom is None else range(least, min(bottom, most) + 1)
    criticals, fumbles = (low, high) if under else (high, low)
    return NaturalRoll(Throw(roll, under), die, dice(f"0{parts[2] or ''}"), criticals, fumbles, bar)


def with_dice_doubled(roll: Dice) -> Dice:
    """2d6+3 becomes 4d6+3. Dice that are kept, dropped or rolled again are thrown twice over."""

    def doubled(pool: re.Match[str]) -> str:
        return f"({pool[0]}+{pool[0]})" if pool[3] else f"{2 * int(pool[1] or 1)}{pool[2]}"

    return dice(_POOL.sub(doubled, roll.text.lower()))
