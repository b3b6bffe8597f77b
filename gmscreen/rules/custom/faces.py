"""What a rule can see in the faces of a roll, besides its total."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from gmscreen.dice.chances import gather
from gmscreen.dice.notation import Dice, Throw
from gmscreen.dice.rolls import Confirm, Face, Hand, Roll, every_way
from gmscreen.dice.terms import Extreme, Percentile, Pool, Sum, Term
from gmscreen.refusal import Refused
from gmscreen.rules.custom.read_throw import ReadThrow

_FACTS: dict[str, Callable[[Sequence[Face], Sequence[int]], int]] = {
    "natural": lambda faces, sides: sum(face.value for face in faces if face.mark != "dropped"),
    "first": lambda faces, sides: next((face.value for face in faces if face.mark != "dropped"), 0),
    "best": lambda faces, sides: max((face.value for face in faces), default=0),
    "worst": lambda faces, sides: min((face.value for face in faces), default=0),
    "tops": lambda faces, sides: sum(face.value == top for face, top in zip(faces, sides, strict=True)),
    "ones": lambda faces, sides: sum(face.value == 1 for face in faces),
    "alike": lambda faces, sides: max(Counter(face.value for face in faces).values(), default=0),
}
NAMES = tuple(_FACTS)
_MOST_WAYS = 12_000
"""Dice that can land in more ways than this are entered die by die, since listing the ways would hold up a prompt."""
_CHAINS = 12
"""About how many times a die is followed as it explodes or is re-rolled, before the chance is negligible."""


class Seen(NamedTuple):
    total: int
    facts: tuple[int, ...]


class Verdict(NamedTuple):
    """Two readings with the same verdict come to the same in play."""

    outcome: object
    words: str


@dataclass(frozen=True)
class _Facts(Roll[Seen]):
    base: Dice
    names: tuple[str, ...]

    @property
    def dice(self) -> str:
        return self.base.in_words

    def read(self, hand: Hand) -> Seen:
        total = self.base.read(hand)
        faces, sides = list(hand.faces), list(hand.sides)
        for places, shown in reversed(hand.percentiles):
            faces[places], sides[places] = [Face(shown)], [100]
        return Seen(total, tuple(_FACTS[name](faces, sides) for name in self.names))

    def work_out(self) -> Mapping[Seen, float]:
        pools = list(_pools(self.base.term))
        if not _order_is_nothing(pools, self.names):
            return every_way(self)
        return gather((self._landed(faces), chance) for faces, chance in _handfuls(pools))

    def _landed(self, faces: tuple[int, ...]) -> Seen:
        left = iter(faces)
        return self.read(Hand(lambda lowest, highest: next(left)))


def parts_of(term: Term) -> Iterator[Term]:
    """In the order in which they are thrown."""
    yield term
    for part in (term.left, term.right) if isinstance(term, Sum) else term.terms if isinstance(term, Extreme) else ():
        yield from parts_of(part)


def _pools(term: Term) -> Iterator[Pool]:
    for part in parts_of(term):
        if isinstance(part, Pool):
            yield part
        elif isinstance(part, Percentile):
            yield from [Pool(1, range(1, 11))] * (part.extra + 2)


def is_plain(pool: Pool) -> bool:
    return not (pool.explode or pool.reroll or pool.digits)


def _order_is_nothing(pools: Sequence[Pool], names: Sequence[str]) -> bool:
    return "first" not in names and all(map(is_plain, pools))


def _handfuls(pools: Sequence[Pool]) -> Iterator[tuple[tuple[int, ...], float]]:
    """Each way that the pools can land, taking no notice of the order within one."""
    if not pools:
        yield (), 1.0
        return
    pool = pools[0]
    for faces in combinations_with_replacement(pool.faces, pool.count):
        orders = factorial(pool.count) // prod(map(factorial, Counter(faces).values()))
        for others, chance in _handfuls(pools[1:]):
            yield faces + others, chance * (orders / len(pool.faces) ** pool.count)


def _ways(facts: _Facts) -> int:
    pools = list(_pools(facts.base.term))
    if _order_is_nothing(pools, facts.names):
        return prod(comb(len(pool.faces) + pool.count - 1, pool.count) for pool in pools)
    return prod((len(pool.faces) * (1 if is_plain(pool) else _CHAINS)) ** pool.count for pool in pools)


@lru_cache(maxsize=128)
def _by_total(facts: _Facts) -> dict[int, list[tuple[int, ...]]]:
    """What the faces can be behind each total, the likeliest first."""
    found: dict[int, list[tuple[int, ...]]] = {}
    for seen, _ in sorted(facts.distribution().items(), key=lambda pair: -pair[1]):
        found.setdefault(seen.total, []).append(seen.facts)
    return found


@dataclass(frozen=True)
class Showing(ReadThrow[Seen]):
    """A roll whose faces count. Its total may still be called, wherever one question settles what that leaves open."""

    throw: Throw
    names: tuple[str, ...]
    judge: Callable[[Seen], Verdict] = field(compare=False)

    @property
    def _facts(self) -> _Facts:
        return _Facts(self.throw.base, self.names)

    def _meanings(self, number: int) -> list[tuple[Verdict, Seen]]:
        """What a called total could come to, the likeliest first. One beyond the dice could have had any faces."""
        known = _by_total(self._facts)
        possible = known.get(number) or [seen.facts for seen in self._facts.distribution()]
        readings = [Seen(number + self.throw.luck, facts) for facts in possible]
        verdicts = [self.judge(seen) for seen in readings]
        ranked = dict.fromkeys(verdicts) if number in known else dict(Counter(verdicts).most_common())
        return [(verdict, readings[verdicts.index(verdict)]) for verdict in ranked]

    @cached_property
    def _rare(self) -> list[list[str]] | None:
        """For each total, the words for whatever else it could mean. Nothing where only the faces will do."""
        if _ways(self._facts) > _MOST_WAYS:
            return None
        rare = [[verdict.words for verdict, _ in self._meanings(total)[1:]] for total in _by_total(self._facts)]
        return rare if all(len(words) < 2 and all(words) for words in rare) else None

    @property
    def bounds(self) -> tuple[int, int | None] | None:
        return None if self._rare is None else self.throw.bounds

    @property
    def unsaid(self) -> str:
        words = {each for words in self._rare or () for each in words}
        return words.pop() if len(words) == 1 else ""

    def read(self, hand: Hand) -> Seen:
        seen = self._facts.read(hand)
        return seen._replace(total=seen.total + self.throw.luck)

    def objection(self, number: int) -> str:
        objection = super().objection(number) or self.throw.objection(number)
        if objection and len(self._meanings(number)) > 2:
            raise Refused(f"{objection} Its faces count too, so give the roll a modifier instead.")
        return objection

    def hear(self, number: int, confirm: Confirm) -> Seen:
        (_, usual), *others = self._meanings(number)
        return next((seen for verdict, seen in others[:1] if confirm(f"was that with {verdict.words}?")), usual)

    def adjusted(self, modifier: int) -> "Showing":
        return replace(self, throw=self.throw.adjusted(modifier))

    def work_out(self) -> Mapping[Seen, float]:
        chances = self._facts.distribution()
        return {seen._replace(total=seen.total + self.throw.luck): chance for seen, chance in chances.items()}
