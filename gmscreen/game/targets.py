"""Whom a turn offers to attack."""

from itertools import islice

from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action

_KEPT_PLACES = 6
_MOST = 60


def of(scene: Scene, c: Combatant, line: str) -> tuple[Action, ...]:
    """An action for each opponent, whose tag goes in the line's `{}`. Among few, the fallen keep their places."""
    others = [
        other for other in scene.campaign.combatants.values() if other.side != c.side and other.presence != "away"
    ]
    if len(others) > _KEPT_PLACES:
        others = list(islice(filter(scene.standing, others), _MOST))
    return tuple(
        Action(other.name, line.replace("{}", other.tag))
        if scene.standing(other)
        else Action(other.name, hint="down" if other.here else other.presence)
        for other in others
    )
