"""What a game puts in Now: what someone is likeliest to do on their turn, and what the GM might miss."""

from msgspec import Struct

from gmscreen.game.text import Line
from gmscreen.game.views import Action, Input

EXTRA_DICE = "Extra dice"
"""The label of the variant that Now adds to any number of dice in a turn's lead."""


class Turn(Struct, frozen=True):
    lead: Line = ()
    """The likeliest action in a few words, such as “Attack with Rapier, 4 dice:”."""
    choices: tuple[Action, ...] = ()
    """Its targets or its forms, each one click. Now adds the odds of each that has no hint.

    One with no line keeps the place of someone who has fallen.
    """
    variants: tuple[Input, ...] = ()
    """A few toggles, choices or small numbers that are added to the line of whichever is clicked."""
    others: tuple[Action, ...] = ()
    """Their next likeliest actions. Now adds the menu of all the rest."""
    headline: str = ""
    """Where it is not simply their turn, as when a round opens with declarations."""
    repeats: bool = False
    """Whether a turn often holds a second attack, so that one is offered after the first."""
    doing: str = "Attack"
    """What its choices do, in words that the player may read. The lead is for the GM."""
    told: str = ""
    """What their own dice have settled already, likewise."""


class Notice(Struct, frozen=True):
    """Something that is so now, and the one obvious next step. It stays until it is no longer so, or is put off."""

    key: str
    """The same for as long as it is the same matter."""
    headline: str
    lines: tuple[Line, ...] = ()
    actions: tuple[Action, ...] = ()
