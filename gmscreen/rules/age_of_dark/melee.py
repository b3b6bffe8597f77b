"""Who faces whom, and whose attack this round has been settled."""

from collections.abc import Sequence

from gmscreen.game import statuses
from gmscreen.game.memory import Slot, flag, tally
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant

FACING: Slot[tuple[int, ...]] = Slot("facing", tuple[int, ...], (), "fight")
FOUGHT = flag("fought", "round")
"""On all who were part of a melee check, since that one check stands for both sides' attacks."""
SHOT = flag("shot", "round")
LOADED = tally("loaded", "fight")
"""The round in which they can shoot again."""


def reloading(scene: Scene, c: Combatant, number: int = 0) -> bool:
    """In the round with this number, or else in the present one."""
    return (number or scene.campaign.round) < LOADED.of(scene[c])


def settled(c: Combatant) -> str:
    """The attack that they have had this round, in a word, if they have had one."""
    return "melee" if FOUGHT.of(c) else "shot" if SHOT.of(c) else ""


def settle(play: Play, who: Sequence[Combatant], attack: Slot[bool] = FOUGHT) -> None:
    """That was a creature's turn, unless it has a status that needs one to act or to run down."""
    for c in who if play.campaign.round else ():
        play.store(c, attack, True)
        if not (c.character or play[c].effects or c.id == play.campaign.active):
            play.change(c, acted=True)


def can_strike(scene: Scene, c: Combatant) -> bool:
    return scene.standing(c) and not statuses.losing_turn(scene, c)


def enemies(scene: Scene, c: Combatant) -> list[Combatant]:
    """Those still standing whom a character faces."""
    found = map(scene.find, FACING.of(scene[c]))
    return [foe for foe in found if foe and foe.side != c.side and scene.standing(foe)]


def threats(scene: Scene, c: Combatant) -> list[Combatant]:
    """The enemies who count against a character. One who loses their turn doesn't."""
    return [foe for foe in enemies(scene, c) if can_strike(scene, foe)]


def faced_by(scene: Scene, foe: Combatant) -> list[Combatant]:
    return [c for c in scene.characters if foe.id in FACING.of(c) and scene.standing(c)]


def face(play: Play, c: Combatant, foes: Sequence[Combatant]) -> None:
    """These, and no others."""
    play.store(c, FACING, tuple(sorted({foe.id for foe in foes})))


def close_in(play: Play, foe: Combatant, c: Combatant) -> None:
    """A creature turns on a character, and so leaves anyone else."""
    for other in faced_by(play, foe):
        play.store(other, FACING, tuple(each for each in FACING.of(other) if each != foe.id))
    play.store(c, FACING, tuple(sorted({*FACING.of(play[c]), foe.id})))
