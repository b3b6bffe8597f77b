"""The spells that someone has cast. The text lists none, so these are all that can be offered."""

from gmscreen.game.memory import Slot
from gmscreen.game.names import fold
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant

Spells = tuple[tuple[str, int], ...]
CAST_BEFORE: Slot[Spells] = Slot("spells cast", Spells, (), "always")
"""Each by name, with the level at which it was last cast."""


def note(play: Play, c: Combatant, spell: str, level: int) -> None:
    others = (each for each in CAST_BEFORE.of(play[c]) if fold(each[0]) != fold(spell))
    play.store(c, CAST_BEFORE, (*others, (spell, level)))
