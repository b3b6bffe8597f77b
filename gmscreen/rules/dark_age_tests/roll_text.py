"""Showing a roll with all that was added to it."""

from gmscreen.dice.tape import Rolled
from gmscreen.game.text import Line, signed, spans


def thrown(rolled: Rolled[int]) -> int:
    """What the dice showed, or the player called, before the screen added anything."""
    return sum(face.value for face in rolled.faces) if rolled.called is None else rolled.called


def summed(rolled: Rolled[int]) -> Line:
    """The faces, then whatever was added to them and the total."""
    added = f" {signed(rolled.value - thrown(rolled))}" if rolled.value != thrown(rolled) else ""
    return spans(rolled, f"{added} = {rolled.value}".replace("-", "−") if added or len(rolled.faces) > 1 else "")
