"""All that bears on someone's dice and health, gathered from their calling, race, gear, Fury and statuses."""

from collections.abc import Iterator

from msgspec import Struct

from gmscreen.game.entries import Entry
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant


class Modifier(Struct, frozen=True):
    on: frozenset[str]
    """It adds its dice once to a roll with any of these tags."""
    dice: int


class Boon(Struct, frozen=True):
    """The mechanical part of an entry of any kind."""

    immune: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    flags: frozenset[str] = frozenset()
    abilities: tuple[str, ...] = ()
    initiative: int = 0
    kills: str = ""
    on_ten: str = ""
    casts: str = ""


def worn(scene: Scene, c: Combatant, key: str, kind: str = "") -> list[Entry]:
    """The entries that a box of the sheet names."""
    return [entry for name in c.words(key) if (entry := scene.card(kind or key, name))]


def abilities(scene: Scene, c: Combatant) -> list[Entry]:
    """Those bought, and those that come with a calling or a race."""
    free = (name for entry in worn(scene, c, "calling") + worn(scene, c, "race") for name in entry.read(Boon).abilities)
    return [entry for name in dict.fromkeys((*c.words("abilities"), *free)) if (entry := scene.card("ability", name))]


def fury_levels(scene: Scene, c: Combatant) -> list[Entry]:
    """Fury's effects add up."""
    levels = range(1, c.meters.get("fury", 0) + 1)
    return [entry for level in levels if (entry := scene.card("fury", f"Fury {level}"))]


def sources(scene: Scene, c: Combatant) -> Iterator[Entry]:
    if c.character:
        for key in ("calling", "race", "relic"):
            yield from worn(scene, c, key)
        yield from abilities(scene, c)
        yield from fury_levels(scene, c)
    yield from worn(scene, c, "gems", "item")
    for effect in c.effects:
        yield scene.campaign.cards[effect.card]


def granting(scene: Scene, c: Combatant, flag: str) -> str:
    """The name of whatever gives them a flag, or nothing."""
    return next((entry.name for entry in sources(scene, scene[c]) if flag in entry.read(Boon).flags), "")


def immunity(scene: Scene, c: Combatant, status: str) -> str:
    return next((entry.name for entry in sources(scene, c) if status in entry.read(Boon).immune), "")
