"""All that bears on someone's dice and health, gathered from their calling, race, gear, Fury and statuses."""

from msgspec import Struct

from gmscreen.game import statuses
from gmscreen.game.entries import Entry
from gmscreen.game.scene import Scene, by_make_up
from gmscreen.game.state import Combatant


class Modifier(Struct, frozen=True):
    on: frozenset[str]
    """It adds its dice once to a roll with any of these tags."""
    dice: int


class Mechanics(Struct, frozen=True):
    """The mechanical part of an entry of any kind."""

    immune: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    tags: frozenset[str] = frozenset()
    """Situations that it puts all of their rolls in."""
    flags: frozenset[str] = frozenset()
    specials: frozenset[str] = frozenset()
    abilities: tuple[str, ...] = ()
    skill: str = ""
    initiative: int = 0
    kills: str = ""
    on_ten: str = ""
    casts: str = ""


def worn(scene: Scene, c: Combatant, key: str, kind: str = "") -> list[Entry]:
    """The entries that a box of the sheet names."""
    if key not in c.sheet:
        return []
    return [entry for name in c.words(key) if (entry := scene.card(kind or key, name))]


def stat(scene: Scene, c: Combatant, key: str, name: str) -> str:
    """One word from the entry that a box names, such as the element of their path."""
    return next((str(entry.stats.get(name, "")) for entry in worn(scene, c, key)), "")


@by_make_up
def abilities(scene: Scene, c: Combatant) -> list[Entry]:
    """Those bought, and those that come with a calling or a race."""
    free = (
        name for entry in worn(scene, c, "calling") + worn(scene, c, "race") for name in entry.read(Mechanics).abilities
    )
    return [entry for name in dict.fromkeys((*c.words("abilities"), *free)) if (entry := scene.card("ability", name))]


def skills(scene: Scene, c: Combatant) -> list[Entry]:
    """Their class skill, then those that they have made up."""
    names = dict.fromkeys((stat(scene, c, "calling", "skill"), *c.words("skills")))
    return [entry for name in names if name and (entry := scene.card("skill", name))]


def fury_levels(scene: Scene, c: Combatant) -> list[Entry]:
    """Fury's effects add up."""
    levels = range(1, c.meters.get("fury", 0) + 1)
    return [entry for level in levels if (entry := scene.card("fury", f"Fury {level}"))]


def granted_by(scene: Scene, dijinn: Entry) -> list[Entry]:
    return [spell for spell in scene.own("spell") if spell.stats.get("element", "") == dijinn.stats.get("element", "")]


def dijinn_spells(scene: Scene, c: Combatant) -> list[Entry]:
    return [spell for dijinn in worn(scene, c, "dijinn") for spell in granted_by(scene, dijinn)]


@by_make_up
def gems(scene: Scene, c: Combatant) -> list[Entry]:
    """Those in their slots, which do nothing while the weapon is on the ground."""
    return [] if "gems" not in c.sheet or statuses.flagged(scene, c, "disarmed") else worn(scene, c, "gems", "item")


@by_make_up
def sources(scene: Scene, c: Combatant) -> list[Entry]:
    c = scene[c]
    found = [scene.campaign.cards[effect.card] for effect in c.effects]
    found += gems(scene, c)
    if not c.character:
        entry = scene.entry_of(c)
        return [*found, entry] if entry and entry.rules == scene.rules.id else found
    found += worn(scene, c, "calling") + worn(scene, c, "race") + worn(scene, c, "relic")
    found += abilities(scene, c)
    # A static skill is a skill too, and is lost with the others.
    found += [] if _named(found, "no-skills") else skills(scene, c)
    found += fury_levels(scene, c)
    if "dijinn" in c.sheet and not _named(found, "no-dijinn"):
        found += [spell for spell in dijinn_spells(scene, c) if spell.stats.get("static")]
    return found


def _named(entries: list[Entry], flag: str) -> str:
    return next((entry.name for entry in entries if flag in entry.read(Mechanics).flags), "")


def granting(scene: Scene, c: Combatant, flag: str) -> str:
    """The name of whatever gives them a flag, or nothing."""
    return flags(scene, c).get(flag, "")


@by_make_up
def flags(scene: Scene, c: Combatant) -> dict[str, str]:
    """Each of their flags and special attacks, and the name of what gives it."""
    found = {name.lower().replace(" ", "-"): name for name in scene[c].words("specials")}
    for entry in sources(scene, c):
        mechanics = entry.read(Mechanics)
        for flag in (*mechanics.flags, *mechanics.specials):
            found.setdefault(flag, entry.name)
    return found


def immunity(scene: Scene, c: Combatant, status: str) -> str:
    """What makes them immune. Some relics name a status that the book lacks, and which is meant is a ruling."""
    for entry in sources(scene, c):
        mechanics = entry.read(Mechanics)
        if status in mechanics.immune:
            return entry.name + (" (ruling)" if f"{status} by ruling" in mechanics.flags else "")
    return ""


@by_make_up
def on_dice(scene: Scene, c: Combatant) -> tuple[frozenset[str], list[tuple[str, Modifier]]]:
    """The situations that all of their rolls are in, and each modifier with the name of its source."""
    named = [(entry.name, entry.read(Mechanics)) for entry in sources(scene, c)]
    tags = frozenset(tag for _, mechanics in named for tag in mechanics.tags) | {"all"}
    return tags, [(name, modifier) for name, mechanics in named for modifier in mechanics.modifiers]


@by_make_up
def element(scene: Scene, c: Combatant) -> str:
    return stat(scene, c, "path", "element") if c.character else c.word("element")


def is_bow(weapon: Entry) -> bool:
    return "ranged" in weapon.read(Mechanics).flags


@by_make_up
def _in_hand(scene: Scene, c: Combatant) -> list[Entry]:
    if statuses.flagged(scene, c, "disarmed"):
        return []
    return worn(scene, c, "weapon") + worn(scene, c, "offhand", "weapon")


@by_make_up
def bows(scene: Scene, c: Combatant) -> list[Entry]:
    """The bow that they hold, if any."""
    return [weapon for weapon in _in_hand(scene, c) if is_bow(weapon)][:1]


@by_make_up
def close_weapons(scene: Scene, c: Combatant) -> list[Entry]:
    """What they fight and parry with at arm's length. A second weapon counts for an archer, or the Ambidextrous."""
    held = _in_hand(scene, c)
    if bows(scene, c) or granting(scene, c, "ambidextrous"):
        return [weapon for weapon in held if not is_bow(weapon)]
    return held[:1] if "weapon" in c.sheet else []


@by_make_up
def weapons(scene: Scene, c: Combatant) -> list[Entry]:
    """What they attack with, unless the GM gives the reach."""
    held = _in_hand(scene, c)
    return held[:1] if held and is_bow(held[0]) else close_weapons(scene, c)
