"""Dice notation, as virtual tabletops and printed books write it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import isinf

from msgspec import structs

from gmscreen.dice.rolls import Confirm, Hand, Roll, every_way
from gmscreen.dice.terms import Cut, Extreme, NoShortcut, Number, Percentile, Pool, Sum, Term
from gmscreen.long_work import TooSlow, within
from gmscreen.patterns import deferred
from gmscreen.refusal import Refused

MOST_DICE = 1_000
MOST_SIDES = 1_000_000
MOST_CHARACTERS = 500
MOST_BRACKETS = 50
LARGEST = 10**15
MINUSES = "−–‐‑‒﹣－-"
"""The ways that a minus is typeset. The hyphen is last, so that they can end a class in a pattern."""

_STARTS_AS_DICE = deferred(
    r"(?:[-+−–(\s\d*/×]|(?:max|min)\((?:[-+\s\d]+,)*)*(?:d(?:\d|%|f(?![a-z]{3}))|(?<=\d)w[\d%])",
    re.IGNORECASE | re.ASCII,
)
_ONE_KEPT = deferred(r"\b(\d+)(d\d+)k([hl])1(?![\w!<>=])")
_HIGHER_DIE = deferred(r"max\(1?(d\d+), ?1?(d\d+)\)")
_ONE_W = deferred(r"w(?:(?:3|4|6|8|10|12|20|66|100)(?!\d)|%)", re.IGNORECASE)
_PLAIN = str.maketrans(dict.fromkeys(MINUSES, "-") | {"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "’": "'", "′": "'"})
_COMPARISON = r"(>=|<=|>|<|=)"


@dataclass(frozen=True)
class Dice(Roll[int]):
    """A roll that is read as one total."""

    text: str
    term: Term = field(compare=False)
    flat: bool = False
    """Whether a d66 or a d666 in it is one die of that many sides."""

    @property
    def dice(self) -> str:
        return self.text

    @property
    def is_open(self) -> bool:
        return True

    @property
    def in_words(self) -> str:
        return spoken(self.text)

    @property
    def average(self) -> float:
        return sum(total * chance for total, chance in self.distribution().items())

    @property
    def wanted(self) -> str:
        return "successes" if isinstance(self.term, Pool) and self.term.success is not None else "total"

    @cached_property
    def bounds(self) -> tuple[int, int | None]:
        least, most = self.term.span()
        return -LARGEST if isinf(least) else int(least), None if isinf(most) else int(most)

    def read(self, hand: Hand) -> int:
        return self.term.read(hand)

    def objection(self, number: int) -> str:
        is_digits = isinstance(self.term, Pool) and self.term == Pool(1, self.term.faces, digits=True)
        if is_digits and number not in self.distribution():
            raise Refused(f"{self.text} can't give {number}: each of its digits is a d6.")
        if beyond := super().objection(number):
            return beyond
        # Bounds miss the gaps in the likes of 2d6*10. Rolls too large to list are taken on trust.
        with suppress(TooSlow), within(0.04):
            chances = self.distribution() if re.search("[*x×!r]|[dw]66", self.text.lower()) else {number: 1.0}
            if number not in chances and number < max(chances):
                return f"{self.text} can't give {number}."
        return ""

    def adjusted(self, modifier: int) -> "Throw":
        return Throw(self, luck=modifier)

    def work_out(self) -> Mapping[int, float]:
        try:
            return self.term.chances()
        except NoShortcut:
            return every_way(self)


@dataclass(frozen=True)
class Throw(Roll[int]):
    """Dice whose luck the screen adds by itself, since a player can't add an omen that they know nothing of."""

    base: Dice
    low_is_good: bool = False
    luck: int = 0

    @property
    def dice(self) -> str:
        return self.base.in_words

    @property
    def is_open(self) -> bool:
        return True

    @property
    def wanted(self) -> str:
        return f"total, before the screen adds {self.luck:+}" if self.luck else "total"

    @property
    def bounds(self) -> tuple[int, int | None]:
        return self.base.bounds

    def read(self, hand: Hand) -> int:
        return self.base.read(hand) + self.luck

    def objection(self, number: int) -> str:
        return super().objection(number) or self.base.objection(number)

    def hear(self, number: int, confirm: Confirm) -> int:
        return self.base.hear(number, confirm) + self.luck

    def adjusted(self, modifier: int) -> "Throw":
        return replace(self, luck=self.luck + (-modifier if self.low_is_good else modifier))

    def work_out(self) -> Mapping[int, float]:
        return {total + self.luck: chance for total, chance in self.base.distribution().items()}


def reads_as_dice(text: str) -> bool:
    """Whether the text begins as dice do, even if it goes wrong later."""
    return _STARTS_AS_DICE.match(text[:MOST_CHARACTERS]) is not None


def may_be_dice(text: str) -> bool:
    """As `reads_as_dice`, where no name is expected. `W6` with no count could as well be the sixth wolf's tag."""
    return reads_as_dice(text) or _ONE_W.match(text) is not None


@lru_cache(maxsize=512)
def dice(text: str, flat: bool = False) -> Dice:
    """Read the whole of `text` as dice, or refuse it."""
    text = " ".join(text.split())
    if len(text) > MOST_CHARACTERS:
        raise Refused(f"Dice can be written in {MOST_CHARACTERS} characters at most.")
    return Dice(text, _Reader(text, flat).whole(), flat)


def plus(base: str, bonus: int) -> Dice:
    """Dice with a modifier that may be zero or negative."""
    return dice(f"{base}{bonus:+}" if bonus else base)


class _Reader:
    def __init__(self, text: str, flat: bool) -> None:
        self.typed = text
        self.flat = flat
        self.rest = text.lower().translate(_PLAIN)
        self.count = 0
        self.depth = 0

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self.rest, re.ASCII):
            self.rest = self.rest[found.end() :]
        return found

    def puzzled(self) -> Refused:
        where = f"“{self.rest.strip()}” isn't notation" if self.rest.strip() else "it ends too soon"
        return Refused(f"Can't read “{self.typed}” as dice: {where}. Try the likes of 2d6+1, 4d6kh3 or 5d10>=7f1.")

    def whole(self) -> Term:
        term = self.sum()
        if self.rest:
            raise self.puzzled()
        return term

    def sum(self) -> Term:
        term = self.product()
        while sign := self.take(r" ?([-+])"):
            term = _sized(Sum(term, sign[1], self.product()))
        return term

    def product(self) -> Term:
        term = self.atom()
        while sign := self.take(r" ?([*x/])"):
            right = self.atom()
            least, most = right.span()
            if sign[1] == "/" and least <= 0 <= most:
                raise Refused(f"“{self.typed}” {'divides' if least == most else 'could divide'} by zero.")
            term = _sized(Sum(term, sign[1].replace("x", "*"), right))
        return term

    def atom(self) -> Term:
        if sign := self.take(r" ?([-+])(?! ?[-+])"):
            return Sum(Number(0), sign[1], self.atom())
        if opening := self.take(r" ?(?:(max|min) ?)?\("):
            return self.bracketed(opening[1])
        if tens := self.take(r" ?1?[dw](?:100|%)([bp])(\d)?"):
            return Percentile(int(tens[2] or 1), highest=tens[1] == "p")
        if pool := self.take(r" ?(\d*)(?:d|w(?!f))(\d+|%|f)"):
            return self.modified(self.pool(int(pool[1] or 1), pool[2]))
        if number := self.take(r" ?(\d+)'?"):
            return _sized(Number(int(number[1])))
        raise self.puzzled()

    def bracketed(self, function: str | None) -> Term:
        self.depth += 1
        if self.depth > MOST_BRACKETS:
            raise Refused(f"Brackets go {MOST_BRACKETS} deep at most.")
        terms = [self.sum()]
        while function and self.take(r" ?,"):
            terms.append(self.sum())
        if not self.take(r" ?\)"):
            raise self.puzzled()
        self.depth -= 1
        if function and len(terms) < 2:
            raise Refused(f"{function} picks one of two or more, as in {function}(1d8, 1d6). For one roll, try 2d6kh1.")
        return Extreme(function == "max", tuple(terms)) if function else terms[0]

    def pool(self, count: int, sides: str) -> Pool:
        self.count += count
        if self.count > MOST_DICE:
            raise Refused(f"That is more than {MOST_DICE:,} dice.")
        if sides == "f":
            return Pool(count, range(-1, 2))
        if sides in ("66", "666") and not self.flat:
            return Pool(count, range(int("1" * len(sides)), int(sides) + 1), digits=True)
        highest = 100 if sides == "%" else int(sides)
        if not 1 <= highest <= MOST_SIDES:
            raise Refused(f"A die has from 1 to {MOST_SIDES:,} sides.")
        return Pool(count, range(1, highest + 1))

    def modified(self, pool: Pool) -> Pool:
        """Each modifier may stand once, in any order; a second one is left over, and so refused."""
        seen: set[str] = set()

        def first(kind: str, pattern: str) -> re.Match[str] | None:
            found = None if kind in seen else self.take(pattern)
            if found:
                seen.add(kind)
            return found

        faces = pool.faces
        # What one die can come to, which is more than its faces if it turns out to compound.
        totals = range(faces.start, LARGEST)
        while True:
            if found := first("reroll", rf"r(o|r)?(?:{_COMPARISON}?(\d+))?"):
                pool = structs.replace(pool, reroll=_faces(faces, found[2], found[3] or faces[0]), once=found[1] == "o")
            elif first("explode", "!!"):
                pool = self.compounding(pool)
            elif found := first("explode", rf"!(?:{_COMPARISON}?(\d+))?"):
                pool = structs.replace(pool, explode=_faces(faces, found[1], found[2] or faces[-1]))
            elif found := first("keep", r"(kh|kl|k)(\d*)") or first("dh", r"(dh)(\d*)") or first("dl", r"(dl)(\d*)"):
                cut = Cut(found[1][0] == "k", found[1] in ("k", "kh", "dl"), int(found[2] or 1))
                pool = structs.replace(pool, cuts=(*pool.cuts, cut))
            elif found := first("success", rf"(?:cs| )?{_COMPARISON} ?(\d+)"):
                pool = structs.replace(pool, success=_faces(totals, found[1], found[2]))
            elif "success" in seen and (found := first("failure", rf"f{_COMPARISON}?(\d+)")):
                pool = structs.replace(pool, failure=_faces(totals, found[1], found[2]))
            else:
                return self.finite(pool)

    def compounding(self, pool: Pool) -> Pool:
        """A number after `!!` says which faces explode, unless it is above them all, and so a target to reach."""
        if pool.faces[0] < 1:
            raise Refused("Fate dice can explode with one “!”, but not with two.")
        found = re.match(rf"{_COMPARISON}?(\d+)", self.rest, re.ASCII)
        if found and (explode := _faces(pool.faces, found[1], found[2])):
            self.rest = self.rest[found.end() :]
            return structs.replace(pool, explode=explode, compounds=True)
        return structs.replace(pool, explode=pool.faces[-1:], compounds=True)

    def finite(self, pool: Pool) -> Pool:
        if pool.digits and (pool.reroll or pool.explode):
            raise Refused(f"“{self.typed}” is read as digits, which neither re-roll nor explode.")
        rerolled = range(0) if pool.once else pool.reroll
        if len(rerolled) == len(pool.faces):
            raise Refused(f"“{self.typed}” would re-roll for ever.")
        both = range(max(rerolled.start, pool.explode.start), min(rerolled.stop, pool.explode.stop))
        if len(rerolled) + len(pool.explode) - len(both) == len(pool.faces):
            raise Refused(f"“{self.typed}” would explode for ever.")
        return pool


def _faces(faces: range, comparison: str | None, number: str | int) -> range:
    """The faces that a comparison picks out. `>` and `<` are strict."""
    n, low, stop = int(number), faces.start, faces.stop
    start, end = {">=": (n, stop), ">": (n + 1, stop), "<=": (low, n + 1), "<": (low, n)}.get(
        comparison or "=", (n, n + 1)
    )
    return range(max(start, low), min(end, stop)) or range(0)


def _sized(term: Term) -> Term:
    if any(LARGEST < abs(edge) != float("inf") for edge in term.span()):
        raise Refused("Those numbers are too large.")
    return term


def spoken(text: str) -> str:
    """Dice as they are written, but `2d20kl1` is “lower of 2d20”, and `4d6kh1` “best of 4d6”."""

    def one_kept(found: re.Match[str]) -> str:
        count, die, end = found.groups()
        high, low = ("higher", "lower") if count == "2" else ("best", "worst")
        return f"1{die}" if count == "1" else f"{high if end == 'h' else low} of {count}{die}"

    return _HIGHER_DIE.sub(r"higher of \1 and \2", _ONE_KEPT.sub(one_kept, text))
