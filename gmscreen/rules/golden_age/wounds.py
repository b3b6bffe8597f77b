"""Wound bands, and reading someone's health."""

from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Health

BANDS = ("Unhurt", "Light", "Medium", "Serious", "Critical", "Terminal")
UNHURT, LIGHT, MEDIUM, SERIOUS, CRITICAL, TERMINAL = range(6)

CURSED = "cursed"
UNRESTED = "serious"
"""Marks a Serious wound, whose penalty outlasts healing until a rest."""
ROUSED = "roused"
"""Marks someone who is on their feet with Critical damage, having been revived."""
LOST = "lost to fury"


def threshold(scene: Scene, band: int) -> int:
    """The damage at which a band begins."""
    return (band - 1) * int(scene.setting("boxes")) + 1


def band(scene: Scene, c: Combatant) -> int:
    return min(TERMINAL, -(-c.damage // int(scene.setting("boxes"))))


def terminal(scene: Scene, c: Combatant) -> bool:
    return c.character and band(scene, scene[c]) == TERMINAL


def weakened(scene: Scene, c: Combatant) -> bool:
    return c.character and (UNRESTED in c.marks or band(scene, c) >= SERIOUS)


def health(scene: Scene, c: Combatant) -> Health:
    most, now = threshold(scene, TERMINAL), band(scene, c)
    down = now == TERMINAL or (now == CRITICAL and ROUSED not in c.marks)
    words = "Lost to the Fury" if LOST in c.marks else BANDS[now]
    words += ", traits −1" if weakened(scene, c) and not down else ""
    return Health(max(0, most - c.damage), most, words, down, c.mark(CURSED))
