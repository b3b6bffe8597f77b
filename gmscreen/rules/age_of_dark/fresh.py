"""What was just rolled, which can be taken back only until the round ends or the clock moves.

The records are stored as arrays, to keep a step small, so a new field goes last and has a default.
"""

from typing import Generic, TypeVar

from gmscreen.game.memory import Slot
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant

T = TypeVar("T")


class Fresh(Generic[T]):
    """A round's slot that holds the time as well, since the clock can move in the middle of a round."""

    def __init__(self, name: str, kind: type[T]) -> None:
        self.slot: Slot[tuple[int, T] | None] = Slot(name, tuple[int, kind] | None, None, "round")  # type: ignore[valid-type]

    def of(self, scene: Scene, c: Combatant) -> T | None:
        kept = self.slot.of(scene[c])
        return kept[1] if kept and kept[0] == scene.campaign.clock else None

    def keep(self, play: Play, c: Combatant, value: T | None) -> None:
        play.store(c, self.slot, None if value is None else (play.campaign.clock, value))
