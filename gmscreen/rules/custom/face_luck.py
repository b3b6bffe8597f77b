"""An attack roll whose criticals and fumbles are conditions on its total and its faces."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from gmscreen.dice.chances import gather
from gmscreen.dice.notation import Throw
from gmscreen.dice.rolls import Confirm, Hand
from gmscreen.rules.custom import faces, formulas, natural
from gmscreen.rules.custom.faces import Seen, Showing, Verdict
from gmscreen.rules.custom.layout import Attack, Formula
from gmscreen.rules.custom.natural import Luck, Reading
from gmscreen.rules.custom.read_throw import ReadThrow

NAMES = ("total", *faces.NAMES)
Conditions = tuple[tuple[Luck, str], ...]


def conditions_of(rule: Attack) -> Conditions:
    """None where both are mere faces. Beside a condition, a face is that of the first die."""
    if not any(map(formulas.is_condition, (rule.critical, rule.fumble))):
        return ()
    up, down = ("<=", ">=") if rule.under else (">=", "<=")
    both: tuple[tuple[Luck, Formula, str], ...] = ("critical", rule.critical, up), ("fumble", rule.fumble, down)
    return tuple(
        (luck, str(written) if formulas.is_condition(written) else f"first {sign} {written}")
        for luck, written, sign in both
        if written != ""
    )


def named_in(conditions: Conditions) -> list[str]:
    sides = (side for _, condition in conditions for side in formulas.sides_of(condition))
    return list(dict.fromkeys(name for side in sides for name in formulas.names_in(side)))


@lru_cache(maxsize=4096)
def _luck(conditions: Conditions, values: tuple[tuple[str, Formula], ...]) -> Luck:
    return next((luck for luck, condition in conditions if formulas.holds(condition, dict(values).__getitem__)), "")


@dataclass(frozen=True)
class LuckRoll(ReadThrow[Reading]):
    throw: Throw
    conditions: Conditions
    sheet: tuple[tuple[str, Formula], ...]
    """What the sheets have for the conditions' other names."""
    bar: int | None = None
    """As for a `NaturalRoll`."""

    @cached_property
    def _showing(self) -> Showing:
        wanted = set(named_in(self.conditions)).difference(dict(self.sheet))
        return Showing(self.throw, tuple(name for name in faces.NAMES if name in wanted), self._judge)

    def _reading(self, seen: Seen) -> Reading:
        values = ("total", seen.total), *zip(self._showing.names, seen.facts, strict=True), *self.sheet
        return Reading(natural.as_it_counts(seen.total, self.throw, self.bar), _luck(self.conditions, values))

    def _judge(self, seen: Seen) -> Verdict:
        luck = self._reading(seen).luck
        return Verdict(luck, f"a {luck}" if luck else "an ordinary roll")

    @property
    def bounds(self) -> tuple[int, int | None] | None:
        return self._showing.bounds

    @property
    def unsaid(self) -> str:
        return self._showing.unsaid

    def objection(self, number: int) -> str:
        return self._showing.objection(number)

    def adjusted(self, modifier: int) -> "LuckRoll":
        return replace(self, throw=self.throw.adjusted(modifier))

    def read(self, hand: Hand) -> Reading:
        return self._reading(self._showing.read(hand))

    def hear(self, number: int, confirm: Confirm) -> Reading:
        return self._reading(self._showing.hear(number, confirm))

    def work_out(self) -> Mapping[Reading, float]:
        return gather((self._reading(seen), chance) for seen, chance in self._showing.distribution().items())
