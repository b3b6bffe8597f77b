"""The closed set of shapes that panels draw. Whatever can be clicked carries the line that does the same."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from gmscreen.game.names import quoted
from gmscreen.game.text import Line


class Input(Struct, frozen=True):
    """A blank in an action's line. Left empty, it adds nothing."""

    label: str
    kind: Literal["text", "list", "name", "dice", "number", "choice", "toggle", "who", "many"] = "text"
    """A `name` is typed or chosen, and a `list` is several. `who` is one combatant, and `many` several."""
    pattern: str = "{}"
    options: tuple[str, ...] = ()
    """The choices, or the numbers that get a button of their own."""
    default: str = ""
    least: int = 0
    most: int = 9999
    side: str = ""
    """Which side a `who` or a `many` offers first."""
    quick: bool = True
    """Whether, as a form's first blank, its options are buttons that send the form at once."""
    always_quoted: bool = False
    changed_only: bool = False
    """Whether it adds to the line only when it differs from its default."""
    labels: tuple[str, ...] = ()
    """The words for each of `options`, where those are not fit to be read."""
    about: str = ""
    """A sentence on what the answer does."""
    tucked: bool = False
    """Whether it is for those who type lines, and so is shown only when asked for."""

    def written(self, value: str) -> str:
        if value == (self.default if self.changed_only else ""):
            return ""
        protect = (
            self.kind in ("text", "list", "name")
            or self.always_quoted
            or (self.kind == "choice" and not value.isalnum())
            or (self.kind == "number" and " " in value)
        )
        return self.pattern.replace("{}", quoted(value) if protect else value)


class Action(Struct, frozen=True):
    """A button or a menu item. With `inputs` it opens a form; with `menu`, a menu; otherwise it runs its line.

    A line that begins with a colon is for the window itself, as `:catalogue` is.
    """

    label: str
    line: str = ""
    inputs: tuple[Input, ...] = ()
    menu: tuple["Action", ...] = ()
    primary: bool = False
    title: str = ""
    """What its form is called, where the label isn't enough."""
    hint: str = ""
    """A few quiet words beside the label, such as its dice or how many are left."""
    dimmed: bool = False
    """Whether the rules are against it now, as when it is spent. It can still be clicked."""
    ticked: bool = False
    """In a menu, whether it is the present choice."""
    for_player: bool = False
    """At a prompt for dice, whether it is the roller's to choose, and so is on their phone too."""

    @property
    def is_possible(self) -> bool:
        """One that does nothing keeps its place, greyed out."""
        return bool(self.line or self.inputs or self.menu)

    def filled(self, values: Sequence[str]) -> str:
        written = (blank.written(value) for blank, value in zip(self.inputs, values, strict=True))
        return " ".join(filter(None, (self.line, *written)))


DIVIDER = Action("")
"""In a menu, the line between two groups."""


class Portrait(Struct, frozen=True):
    name: str
    party: bool
    picture: str = ""
    """The key of one of the campaign's pictures. With none, the name's initials are shown."""


class Title(Struct, frozen=True):
    text: str
    subtitle: str = ""
    portrait: Portrait | None = None


class Heading(Struct, frozen=True):
    text: str


class Text(Struct, frozen=True):
    line: Line
    small: bool = False
    large: bool = False
    """For the one thing that must be read from arm's length."""


class Tile(Struct, frozen=True):
    label: str
    value: str
    action: Action | None = None


class Tiles(Struct, frozen=True):
    tiles: tuple[Tile, ...]


class Row(Struct, frozen=True):
    """A label, text that wraps beside it, and a note or buttons at the right."""

    label: Line
    text: Line
    note: str = ""
    actions: tuple[Action, ...] = ()
    indent: float = 0
    """The width of the label's column, in ems."""
    marked: bool = False
    click: Action | None = None
    small: bool = False


class Meter(Struct, frozen=True):
    label: Line
    value: int
    most: int
    set_line: str = ""
    """With a number added, what a click on a segment runs."""
    actions: tuple[Action, ...] = ()


class Clock(Struct, frozen=True):
    """A ring of segments."""

    name: str
    value: int
    most: int
    set_line: str
    """With a number added, what a click on a segment runs."""
    note: Line = ()
    actions: tuple[Action, ...] = ()


class Buttons(Struct, frozen=True):
    """Buttons that wrap, after any words that lead up to them."""

    actions: tuple[Action, ...]
    lead: Line = ()
    indent: float = 0


class Wheel(Struct, frozen=True):
    """A ring in which each beats the next."""

    names: tuple[str, ...]


class Chart(Struct, frozen=True):
    """Chances as bars."""

    bars: tuple[tuple[str, float], ...]
    small: bool = False
    """Whether it is one line high, with only its ends labelled."""


class Card(Struct, frozen=True):
    blocks: tuple["Block", ...]
    inset: bool = True
    """Whether it sits in a well of its own, or only has a line beneath."""
    actions: tuple[Action, ...] = ()
    """Quiet links at its top right."""
    tone: str = ""
    """That of a bar down its left side, as a chip's."""


class Subheading(Struct, frozen=True):
    """A heading that the GM wrote, of a level from 1 to 6."""

    line: Line
    level: int


class Picture(Struct, frozen=True):
    key: str
    words: str = ""
    actions: tuple[Action, ...] = ()


class TableRow(Struct, frozen=True):
    cells: tuple[Line, ...]
    columns: tuple[tuple[str, ...], ...]
    """For each column of the whole table, the texts that decide how wide it is."""
    alignments: tuple[str, ...]
    """`left`, `center` or `right` for each column."""
    is_head: bool = False


class Divider(Struct, frozen=True):
    """A line across the page."""


class Cover(Struct, frozen=True):
    """A page's picture, or a place for one, with other blocks beside it."""

    picture: str
    click: Action
    """Its label stands in the place of a missing picture."""
    width: float
    height: float
    """Both in ems."""
    blocks: tuple["Block", ...]


class Secret(Struct, frozen=True):
    """A block on the ground that marks what is for the GM alone, which runs from one that opens to one that closes."""

    block: "Block"
    opens: bool = False
    closes: bool = False


PageBlock = Subheading | Picture | TableRow | Divider | Cover | Secret
Block = Title | Heading | Text | Tiles | Row | Meter | Clock | Buttons | Wheel | Chart | Card | PageBlock


class Health(Struct, frozen=True):
    left: int | None
    """None while the most is unknown."""
    most: int | None
    words: str
    down: bool = False
    crossed: int = 0
    """How many of the lost boxes carry a cross, as harder to heal."""
    lost: int = 0
    """How many boxes have been taken off the most, which are drawn crossed out after the others."""
    gets_turn: bool = False
    """Whether their turn comes though they are down, as it does for a roll against death."""


def numbers(first: int, last: int) -> tuple[str, ...]:
    return tuple(map(str, range(first, last + 1)))
