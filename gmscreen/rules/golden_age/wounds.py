"""Wound bands, and reading someone's health."""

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
    return (band - 1) * int(scene.setting("boxes")) + 1


def band(scene: Scene, c: Combatant) -> int:
    return min(TERMINAL, -(-c.damage // int(scene.setting("boxes"))))


def terminal(scene: Scene, c: Combatant) -> bool:
    return c.character and band(scene, scene[c]) == TERMINAL


def weakened(scene: Scene, c: Combatant) -> bool:
    return c.character and (UNRESTED.of(c) or band(scene, c) >= SERIOUS)


def health(scene: Scene, c: Combatant) -> Health:
    most, now = threshold(scene, TERMINAL), band(scene, c)
    down = now == TERMINAL or (now == CRITICAL and not ROUSED.of(c))
    words = "Lost to the Fury" if LOST.of(c) else BANDS[now]
    words += ", traits −1" if weakened(scene, c) and not down else ""
    return Health(max(0, most - c.damage), most, words, down, CURSED.of(c))
