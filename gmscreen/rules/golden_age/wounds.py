"""Wound bands, and reading someone's health."""

from functools import lru_cache

from gmscreen.game.memory import Slot, flag, tally
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Health

BANDS = ("Unhurt", "Light", "Medium", "Serious", "Critical", "Terminal")
UNHURT, LIGHT, MEDIUM, SERIOUS, CRITICAL, TERMINAL = range(6)

CURSED = tally("cursed", "always")
"""How much of their damage is Cursed."""
ODD_HEALING = flag("odd healing", "always")
"""Whether they have had one of the two points of healing that the next Cursed level takes."""
UNRESTED = flag("unrested", "always")
"""Marks a Serious wound, whose penalty outlasts healing until a rest."""
ROUSED = flag("roused", "always")
"""Marks someone who is on their feet with Critical damage, having been revived."""
LOST = flag("lost to fury", "always")
FELLED_BY: Slot[int | None] = Slot("felled by", int | None, None, "fight")
"""Who dealt a creature its finishing blow, where that is known."""


def threshold(scene: Scene, band: int) -> int:
    """The damage at which a band begins."""
    return _threshold(band, int(scene.setting("boxes")))


def _threshold(band: int, boxes: int) -> int:
    return (band - 1) * boxes + 1


def band(scene: Scene, c: Combatant) -> int:
    return _band(c.damage, int(scene.setting("boxes"))) if c.damage else UNHURT


def _band(damage: int, boxes: int) -> int:
    return min(TERMINAL, -(-damage // boxes))


def terminal(scene: Scene, c: Combatant) -> bool:
    return c.character and band(scene, scene[c]) == TERMINAL


def weakened(scene: Scene, c: Combatant) -> bool:
    return c.character and (UNRESTED.of(c) or band(scene, c) >= SERIOUS)


def health(scene: Scene, c: Combatant) -> Health:
    marks = (UNRESTED.of(c), ROUSED.of(c), LOST.of(c), CURSED.of(c)) if c.memory else ()
    return _health(c.damage, int(scene.setting("boxes")), *marks)


@lru_cache(maxsize=256)
def _health(
    damage: int, boxes: int, unrested: bool = False, roused: bool = False, lost: bool = False, cursed: int = 0
) -> Health:
    """A forecast reads the same few healths very many times."""
    most, now = _threshold(TERMINAL, boxes), _band(damage, boxes)
    down = now == TERMINAL or (now == CRITICAL and not roused)
    words = "Lost to the Fury" if lost else BANDS[now]
    words += ", traits −1" if (unrested or now >= SERIOUS) and not down else ""
    return Health(max(0, most - damage), most, words, down, cursed)
