"""How a game lays out a sheet, and what it says that someone can do. Screen and paper both read it."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.dice.tape import Tape
from gmscreen.game.entries import Entry
from gmscreen.game.named_numbers import NumberGroup
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Field
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action

_UNUSED_DICE = random.Random(0)


class Deed(NamedTuple):
    """Something that they can do, or that they have and that does something."""

    name: str
    dice: str = ""
    does: str = ""
    action: Action | None = None
    score: str = ""
    """The number on their sheet that the dice come from."""
    card: str = ""
    """The line that looks it up."""
    ways: tuple[Action, ...] = ()
    """In place of `action`, where it can be done at several strengths."""


class Deeds(NamedTuple):
    title: str
    deeds: Sequence[Deed]
    compact: bool = False
    """Whether each is only a name and its dice, and so fits on a button."""
    how: str = ""
    """A sentence on how these are rolled."""
    boxes: tuple[str, ...] = ()
    """The keys of the boxes that it shows, which needn't be listed again."""
    tiled: bool = False
    """Whether a stat block has these already, among its numbers."""
    tracked: bool = False
    """Whether paper has these already, as boxes to tick."""
    offers: tuple[Action, ...] = ()
    """Buttons for the group as a whole, which paper leaves out."""


class Track(NamedTuple):
    """Boxes to tick on paper."""

    label: str
    most: int
    ticked: int = 0
    bands: tuple[tuple[str, int], ...] = ()
    """Names for runs of the boxes, and how long each is."""


class SheetLayout:
    """A game's `sheet_layout.py` has one of these as `LAYOUT`. As it stands, it suits any list of boxes."""

    def groups(self, c: Combatant) -> dict[str, Sequence[str]]:
        """The keys of the boxes under each heading. Those left out are grouped by their kind."""
        return {}

    def numbers(self, scene: Scene, c: Combatant | None) -> tuple[NumberGroup, ...]:
        """The attributes and skills that the GM names."""
        return ()

    def stand_ins(self, scene: Scene, c: Combatant) -> dict[str, str]:
        """For the boxes that the GM hasn't filled in, what counts meanwhile. Each shows as a hint in an empty box."""
        return {}

    def own_options(self, scene: Scene, c: Combatant) -> dict[str, Sequence[str]]:
        """For the boxes that name something else on their sheet, what there is to choose from."""
        return {}

    def suits(self, field: Field, entry: Entry) -> bool:
        """Whether an entry of the right kind is worth offering for a box."""
        return True

    def attack(self, scene: Scene, c: Combatant) -> Deed | None:
        """Their usual attack. Its action is the game's own, and is added later."""
        return None

    def deeds(self, scene: Scene, c: Combatant) -> list[Deeds]:
        """All else that they can do."""
        return []

    def for_a_phone(self, scene: Scene, c: Combatant) -> list[Deeds]:
        """More that their player may choose on their turn, where the sheet leaves the choosing to a form."""
        return []

    def figures(self, scene: Scene, c: Combatant) -> list[tuple[str, str]]:
        """What heads the printed sheet: numbers that follow from the boxes, and boxes wanted even while empty."""
        return []

    def tracks(self, scene: Scene, c: Combatant) -> list[Track]:
        meters = (field for field in scene.rules.fields(c) if field.meter)
        health = [health_track(scene, c)] if scene.rules.counts_health(c) else []
        return [*health, *(Track(f.label, f.most, c.meters.get(f.key, 0)) for f in meters)]


def health_track(scene: Scene, c: Combatant) -> Track:
    most = scene.health(c).most or 0
    return Track(f"{scene.rules.health_label(c)} lost", most, min(most, c.damage))


def rehearsal(scene: Scene) -> Play:
    """A step that is thrown away, in which to ask the rules what dice they would pick up."""
    return Play(scene, Tape(_UNUSED_DICE))
