"""The one shape that Now draws."""

from typing import Literal

from msgspec import Struct

from gmscreen.game.text import Line
from gmscreen.game.views import Action, Input

PAD_COLUMNS = 11
DISMISS, BY_DIE, MORE, ENTER = "~dismiss", "~by-die", "~more", "~enter"
"""Lines for Now itself: put this away, switch between a number and faces, open someone's menu, run what is typed."""
CANCEL = Action("Cancel", ":cancel", hint="Esc")


class Moment(Struct, frozen=True):
    headline: Line = ()
    context: Line = ()
    """One quiet line above the headline."""
    detail: tuple[Line, ...] = ()
    """Beneath it. With a pad there is room for two rows, and above rollers for one."""
    rollers: tuple[Action, ...] = ()
    """Those who roll at one moment."""
    pad: tuple[Action, ...] = ()
    keys: Literal["numbers", "targets", "words"] = "words"
    variants: tuple[Input, ...] = ()
    """Beneath a row of targets."""
    foot: tuple[Action, ...] = ()
    corner: Action | None = None
    """The way out, which is always at the bottom right."""
    bars: tuple[tuple[str, float], ...] = ()
    waiting: bool = False
    """Whether play can't go on until the GM answers."""
