"""A roll whose luck the screen adds by itself, since a player can't add an omen that they know nothing of."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from gmscreen.dice.notation import Dice
from gmscreen.dice.rolls import Confirm, Hand, Roll
from gmscreen.dice.tape import Rolled
from gmscreen.game.text import Line, signed, spans


@dataclass(frozen=True)
class Throw(Roll[int]):
    base: Dice
    low_is_good: bool = False
    luck: int = 0

    @property
    def dice(self) -> str:
        return self.base.text

    @property
    def wanted(self) -> str:
        return f"total, before the screen adds {signed(self.luck)}" if self.luck else "total"

    @property
    def bounds(self) -> tuple[int, int | None]:
        return self.base.bounds

    def read(self, hand: Hand) -> int:
        return self.base.read(hand) + self.luck

    def hear(self, number: int, confirm: Confirm) -> int:
        return self.base.hear(number, confirm) + self.luck

    def adjusted(self, modifier: int) -> "Throw":
        return replace(self, luck=self.luck + (-modifier if self.low_is_good else modifier))

    def work_out(self) -> Mapping[int, float]:
        return {total + self.luck: chance for total, chance in self.base.distribution().items()}


def summed(rolled: Rolled[int]) -> Line:
    """The faces, then whatever was added to them and the total."""
    thrown = sum(face.value for face in rolled.faces) if rolled.called is None else rolled.called
    added = f" {signed(rolled.value - thrown)}" if rolled.value != thrown else ""
    return spans(rolled, f"{added} = {rolled.value}".replace("-", "−") if added or rolled.faces[1:] else "")
