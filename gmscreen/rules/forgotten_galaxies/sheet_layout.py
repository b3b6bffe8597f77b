"""How a Forgotten Galaxies sheet is laid out."""

from gmscreen.game import sheets
from gmscreen.game.named_numbers import Number, NumberGroup
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.rules.forgotten_galaxies import entrants


def numbers(scene: Scene, c: Combatant | None) -> tuple[NumberGroup, ...]:
    """The book's skills and all that anyone here has, with the ranks of `c`."""
    keys = entrants.skills_of(scene, scene.everyone)
    rows = tuple(Number(sheets.label_of(key), c.word(key) if c else "") for key in keys)
    return (NumberGroup("Skills", "skill", -99, 99, rows, about="Each is added to 3d6."),)
