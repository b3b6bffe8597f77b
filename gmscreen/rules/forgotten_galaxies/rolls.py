"""How Forgotten Galaxies reads its 3d6."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from gmscreen.dice.rolls import Confirm, Hand, Roll

Pair = Literal["", "ones", "doubles"]
MOST_WITHOUT_DOUBLES = 4 + 5 + 6


class Result(NamedTuple):
    total: int
    snake_eyes: bool = False
    called_doubles: bool = False
    """Whether it was called out, as doubles or as a total that only they reach. Where there are faces, they tell."""


@dataclass(frozen=True)
class ThreeDice(Roll[Result]):
    """Two or more 1s are snake eyes. Any other two alike earn one more die, which makes no new doubles."""

    bonus: int = 0
    pair: Pair = ""
    """What the player has said of the dice, before calling out their total."""

    @property
    def dice(self) -> str:
        dice = "4d6" if self.pair == "doubles" else "3d6"
        return f"{dice}{self.bonus:+}" if self.bonus else dice

    @property
    def is_open(self) -> bool:
        return True

    @property
    def usual_totals(self) -> range:
        """The same twenty for any bonus from -2 to +5, and after doubles. Two 1s can come to less."""
        first = min(4 + max(0, self.bonus - 5), (3 if self.pair == "ones" else 6) + self.bonus)
        return range(first, first + 20)

    @property
    def bounds(self) -> tuple[int, int]:
        least, most = {"": (3, 24), "ones": (3, 8), "doubles": (6, 24)}[self.pair]
        return least + self.bonus, most + self.bonus

    @property
    def unsaid(self) -> str:
        return "two 1s"

    def another(self, faces: Sequence[int]) -> str:
        return "Doubles, so one more d6." if len(faces) == 3 else ""

    def read(self, hand: Hand) -> Result:
        faces = [hand.throw(6) for _ in range(3)]
        snake_eyes = faces.count(1) > 1
        for index, face in enumerate(faces):
            if faces.count(face) > 1:
                hand.mark("bad" if snake_eyes else "hit", index)
        if len(set(faces)) < 3 and not snake_eyes:
            faces.append(hand.throw(6))
        return Result(sum(faces) + self.bonus, snake_eyes)

    def hear(self, number: int, confirm: Confirm) -> Result:
        if self.pair:
            return Result(number, self.pair == "ones", self.pair == "doubles")
        # Dice that add up to under 6 must hold two 1s, and to over 8 can't.
        dice = number - self.bonus
        snake_eyes = 3 <= dice < 6 or (dice <= 8 and confirm("were there two 1s?"))
        return Result(number, snake_eyes, MOST_WITHOUT_DOUBLES < dice <= 24)

    def adjusted(self, modifier: int) -> "ThreeDice":
        return replace(self, bonus=self.bonus + modifier)
