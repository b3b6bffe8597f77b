"""What a phone may choose from. The page gets the words and a number for each; what each does stays here."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gmscreen.game.views import Action
from gmscreen.phones.messages import Ask, Tap


class Move(NamedTuple):
    kind: Literal["sit", "withdraw", "cancel", "pad", "face", "answer", "act"]
    action: Action = Action("")
    pick: str = ""
    number: int = 0
    """The character to sit as, or the face."""
    needs_gm: str = ""
    """Why the GM must agree to it, as a sentence."""
    has_blanks: bool = False
    """Whether the GM then fills in its form."""


@dataclass
class Offer:
    about: Hashable = None
    """What it is a question about. Two rolls may have the same pad, and a tap for one mustn't answer the other."""
    ask: Ask = field(default_factory=lambda: Ask("wait"))
    moves: list[Move] = field(default_factory=list)
    targets: tuple[int, ...] = ()
    """Their ids."""
    is_early: bool = False
    """Whether it only looks like their turn, while someone hidden acts."""

    def add(self, move: Move) -> int:
        self.moves.append(move)
        return len(self.moves) - 1

    def is_same_question(self, other: "Offer") -> bool:
        return (self.about, self.moves, self.targets) == (other.about, other.moves, other.targets)

    def move_for(self, tap: Tap) -> Move | None:
        """Nothing for a tap that is anything but one of the choices, with just what that choice asks for."""
        if not 0 <= tap.choice < len(self.moves):
            return None
        move, picked = self.moves[tap.choice], tap.targets
        most = {"one": 1, "many": len(self.targets)}.get(move.pick, 0)
        is_whole = min(1, most) <= len(set(picked)) == len(picked) <= most and (tap.number is None) != (
            move.pick == "number"
        )
        return move if is_whole and all(0 <= each < len(self.targets) for each in picked) else None
