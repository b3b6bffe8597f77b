"""Coin, Mana and the boxes that hold things."""

from collections import Counter

from gmscreen.dice.why import Why
from gmscreen.game.details import LARGEST
from gmscreen.game.memory import tally
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.rules.golden_age import fury, modifiers

CURRENCIES = ("coin", "mana")
DOSES_USED = tally("doses-used", "always")
"""For each item, by name: how much is gone from the one that is open."""
_BOXES = ("weapon", "offhand", "spares", "relic", "relics", "gems", "items")
_SKILL_COSTS = (10, 20, 40)


def credit(play: Play, c: Combatant, amount: int, currency: str) -> None:
    play.write(c, currency, max(0, min(LARGEST, play[c].number(currency) + amount)))


def pay(play: Play, c: Combatant, amount: int, currency: str) -> None:
    if amount > (has := play[c].number(currency)):
        play.against_rules(
            Why(f"short-of-{currency}", f"{c.name} has {has} {currency.capitalize()}, and this takes {amount}.")
        )
    credit(play, c, -amount, currency)


def seek_service(play: Play, c: Combatant) -> None:
    """Object if no shop or smith would deal with them."""
    if c.meters.get("fury") == fury.MOST:
        play.against_rules(Why("shunned", f"{c.name} is at Fury {fury.MOST}, so nobody will serve or sell to them."))


def skill_cost(scene: Scene, c: Combatant, level: int) -> int:
    return _SKILL_COSTS[level - 1] - (3 if modifiers.granting(scene, c, "cheap-skills") else 0)


def carried(c: Combatant) -> Counter[str]:
    """All that they own, in hand, worn, set in a slot or packed."""
    return Counter(name for box in _BOXES for name in c.words(box))


def put_in(play: Play, c: Combatant, key: str, *things: str) -> None:
    play.write(c, key, (*play[c].words(key), *things))


def take_from(play: Play, c: Combatant, key: str, thing: str) -> None:
    """Take one of a thing out of a box, objecting if it isn't there."""
    held = list(play[c].words(key))
    if thing in held:
        held.remove(thing)
        play.write(c, key, tuple(held))
    else:
        play.against_rules(Why("not-carried", f"{c.name} doesn't carry {thing}."))
