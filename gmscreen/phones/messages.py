"""All that passes between the program and a page. Nothing else has a way to a phone, or from one."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gmscreen.game.public import View

MOST_TARGETS = 60


class Choice(Struct, frozen=True, omit_defaults=True):
    label: str
    id: int | None = None
    """What a tap sends. With neither this nor a menu, it only keeps a place."""
    hint: str = ""
    pick: Literal["", "one", "many", "number"] = ""
    """What the page asks for first."""
    helps: bool = False
    """Whether the party is listed ahead of the foes."""
    menu: tuple["Choice", ...] = ()
    primary: bool = False
    dimmed: bool = False
    about: str = ""


class Group(Struct, frozen=True):
    title: str
    choices: tuple[Choice, ...]


class Target(Struct, frozen=True):
    name: str
    party: bool
    condition: str
    is_own: bool


class Ask(Struct, frozen=True, omit_defaults=True):
    """A phone's own Now."""

    kind: Literal["seat", "wait", "roll", "turn"]
    headline: str = ""
    detail: str = ""
    faces: tuple[int, ...] = ()
    pad: tuple[Choice, ...] = ()
    groups: tuple[Group, ...] = ()
    foot: tuple[Choice, ...] = ()
    targets: tuple[Target, ...] = ()
    context: str = ""
    offer: str = ""
    """A tap must give this back. It is good for one tap, and for as long as the question stands."""


class Item(Struct, frozen=True, omit_defaults=True):
    name: str
    value: str = ""
    dice: str = ""
    text: str = ""
    tone: str = ""


class Section(Struct, frozen=True):
    title: str
    items: tuple[Item, ...]
    tiled: bool = False


class Sheet(Struct, frozen=True):
    name: str
    portrait: str
    condition: str
    left: int | None
    most: int | None
    sections: tuple[Section, ...]


class Framing(Struct, frozen=True):
    """Where the GM has steered what is shown."""

    part: tuple[float, float, float, float] | None = None
    """Of a picture that is zoomed: its left, top, width and height, in shares of the whole."""
    read: float = 0
    """How far a long text has been turned, from 0 to 1."""


class Table(Struct, frozen=True):
    """What the players' screen shows."""

    view: View
    framing: Framing


class Hello(Struct, tag=True, forbid_unknown_fields=True):
    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    """Made up by the page, which keeps it. A seat belongs to it."""


class Ping(Struct, tag=True, forbid_unknown_fields=True):
    """Answered at once, so that a page can tell when its connection has died."""


class Tap(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    offer: str
    choice: int
    targets: Annotated[tuple[int, ...], Meta(max_length=MOST_TARGETS)] = ()
    """Places in the offer's list of them."""
    number: Annotated[int, Meta(ge=-999, le=999_999)] | None = None
