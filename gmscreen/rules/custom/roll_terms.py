"""What checks and attacks share: the words that vary a roll, and how the roll is told."""

from typing import NamedTuple

from gmscreen.dice.notation import Dice, Throw
from gmscreen.dice.tape import Rolled
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, dim, spans, strong
from gmscreen.game.views import Input
from gmscreen.rules.custom import formulas
from gmscreen.rules.custom.layout import Attack, Check, Formula

_MOST_MODIFIER = 999


class Terms(NamedTuple):
    roll: Formula
    modifier: int = 0

    @classmethod
    def take(cls, rule: Attack | Check, details: Details) -> "Terms":
        modifier = details.signed("The modifier", _MOST_MODIFIER)
        modifier += details.keyed("plus", -_MOST_MODIFIER, _MOST_MODIFIER) or 0
        return cls(rule.ways.get(details.flag(*rule.ways), rule.roll), modifier)


def blanks(rule: Attack | Check) -> list[Input]:
    ways = [Input("Way", "choice", options=tuple(rule.ways), quick=False)] if rule.ways else []
    return [*ways, Input("Modifier", "number", "plus={}", least=-99, most=99)]


def throw(play: Play, c: Combatant | None, why: str, roll: Dice, low_is_good: bool = False) -> Rolled[int]:
    """A plain number is no roll, and so takes no typed dice and no omen."""
    number = formulas.fixed(roll)
    return play.roll(c, why, Throw(roll, low_is_good)) if number is None else Rolled(number)


def told(roll: Dice, rolled: Rolled[int]) -> Line:
    total = strong(str(rolled.value).replace("-", "−"))
    return spans(dim(f"{roll.text} "), rolled, " = ", total) if rolled.faces or rolled.called is not None else (total,)


def margin(rule: Attack | Check, total: int, against: int) -> int:
    """By how much a roll has made it; a tie makes it by nothing."""
    return against - total if rule.under else total - against
