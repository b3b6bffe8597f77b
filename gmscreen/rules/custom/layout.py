"""The tables of a rule file, and the keys that each may have."""

from typing import Any, Literal

from msgspec import Struct, field

Formula = int | str
"""A number, or dice that may name boxes of the sheet."""


class Box(Struct, frozen=True):
    label: str = ""
    kind: Literal["number", "dice", "text", "choice"] = "number"
    default: int | str | None = None
    least: int = -99
    most: int = 999
    options: tuple[str, ...] = ()
    only: Literal["", "characters", "creatures"] = ""
    about: str = ""


class Meter(Struct, frozen=True):
    most: int
    label: str = ""
    start: int = 0


class Health(Struct, frozen=True):
    label: str = "Health"
    start: Formula = ""
    down: str = "Down"


class Initiative(Struct, frozen=True):
    roll: Formula = ""
    first: Literal["highest", "lowest"] = "highest"
    each_round: bool = False


class Status(Struct, frozen=True):
    summary: str = ""
    aliases: tuple[str, ...] = ()
    good: bool = False
    turns: int | None = None
    damage: Formula = 0
    healing: Formula = 0
    skips: bool = False
    order: Literal["", "first", "last"] = ""
    ends: Literal["", "round", "fight", "day"] = ""
    changes: dict[str, int] = {}


class Band(Struct, frozen=True):
    outcome: str
    low: int | None = None
    high: int | None = None
    text: str = ""
    meters: dict[str, int] = {}


class Check(Struct, frozen=True):
    roll: Formula
    label: str = ""
    ways: dict[str, str] = {}
    asks: dict[str, int | tuple[str, ...]] = {}
    against: Formula = ""
    under: bool = False
    bands: tuple[Any, ...] = ()
    """Each a `Band`, lowest first, once the file has been read."""


class Attack(Struct, frozen=True):
    damage: Formula
    roll: Formula = ""
    ways: dict[str, str] = {}
    against: Formula = ""
    under: bool = False


class Rest(Struct, frozen=True):
    hours: int = 8
    healing: Formula = "nothing"
    meters: dict[str, int] = {}
    lifts: tuple[str, ...] = ()


class Card(Struct, frozen=True):
    text: str = ""
    rows: dict[str, str] = {}


class Game(Struct, frozen=True):
    name: str
    health: Health = field(default_factory=Health)
    initiative: Initiative = field(default_factory=Initiative)
    attack: Attack | None = None
    rest: Rest | None = None
    fields: dict[str, Box] = {}
    meters: dict[str, Meter] = {}
    statuses: dict[str, Status] = {}
    checks: dict[str, Check] = {}
    cards: dict[str, Card] = {}
