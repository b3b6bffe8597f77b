"""Who faces whom, and whose melee this round has been settled."""

from collections.abc import Sequence

from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant

_FACING = "fight:facing:"
SETTLED = "round:melee"
"""On all who were part of a melee check, since that one check stands for both sides' attacks."""


def enemies(scene: Scene, c: Combatant) -> list[Combatant]:
    """Those still standing whom a character faces."""
    found = (scene.find(int(key.removeprefix(_FACING))) for key in scene[c].marks if key.startswith(_FACING))
    return sorted((foe for foe in found if foe and foe.side != c.side and scene.standing(foe)), key=lambda foe: foe.id)


def faced_by(scene: Scene, foe: Combatant) -> list[Combatant]:
    return [c for c in scene.characters if f"{_FACING}{foe.id}" in c.marks and scene.standing(c)]


def face(play: Play, c: Combatant, foes: Sequence[Combatant]) -> None:
    """These, and no others."""
    marks = {key: value for key, value in play[c].marks.items() if not key.startswith(_FACING)}
    play.change(c, marks=marks | {f"{_FACING}{foe.id}": 1 for foe in foes})


def close_in(play: Play, foe: Combatant, c: Combatant) -> None:
    """A creature turns on a character, and so leaves anyone else."""
    for other in faced_by(play, foe):
        play.set_mark(other, f"{_FACING}{foe.id}", 0)
    play.set_mark(c, f"{_FACING}{foe.id}", 1)


def settle(play: Play, c: Combatant) -> None:
    for each in (c, *enemies(play, c)) if play.campaign.round else ():
        play.set_mark(each, SETTLED, 1)
