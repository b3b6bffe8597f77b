"""What the shops have, by family."""

from gmscreen.game.entries import Entry
from gmscreen.game.names import counted
from gmscreen.game.scene import Scene
from gmscreen.rules.golden_age.gear.goods import KINDS

GEMS, RELICS = "Gems", "Relics"


def price(entry: Entry) -> int:
    cost = entry.stats.get("cost", 0)
    return cost if isinstance(cost, int) else 0


def price_in_words(entry: Entry) -> str:
    return f"{price(entry):,}" if price(entry) else "–"


def family(entry: Entry) -> str:
    if entry.kind == "weapon":
        return str(entry.stats.get("family") or "Other weapons")
    group = str(entry.stats.get("group") or "Other")
    return RELICS if entry.kind == "relic" else GEMS if group == "Weapon" else f"{group} items"


def families(scene: Scene) -> dict[str, list[Entry]]:
    """All that is in the catalogue. What the campaign made up is not for sale."""
    found: dict[str, list[Entry]] = {}
    for entry in (entry for kind in KINDS for entry in scene.own(kind) if entry.id):
        found.setdefault(family(entry), []).append(entry)
    return found


def strength(weapon: Entry) -> str:
    return f"{counted(weapon.stats.get('dice', 0), 'die', 'dice')}, {counted(weapon.stats.get('slots', 0), 'slot')}"


def effect(entry: Entry) -> str:
    """In a few words, for a list."""
    if entry.kind == "weapon":
        return strength(entry)
    text = entry.text.removeprefix("In a weapon slot: ").split(". ")[0].rstrip(".")
    return text[:1].upper() + text[1:]


def as_offered(entry: Entry) -> str:
    cost = f"{price(entry):,} Coin" if price(entry) else "no listed price"
    return f"{cost}, {strength(entry)}" if entry.kind == "weapon" else cost
