"""What a roll or a question is for: a key for the program, words for the GM, and tags for the rules."""

from collections.abc import Iterable
from typing import NamedTuple

ATTACK, DEFENCE, DAMAGE, HEALING = "attack", "defence", "damage", "healing"
CHECK, SAVE, INITIATIVE, AMOUNT = "check", "save", "initiative", "amount"
OBJECTION = "objection"

OPEN_ENDED = frozenset((ATTACK, DEFENCE, DAMAGE, HEALING, CHECK, SAVE, INITIATIVE, AMOUNT))
"""Rolls that a bonus unknown to the screen may carry past what their dice can give. No other roll takes such a call."""


class Why(NamedTuple):
    key: str
    """Stored with the answer, so it must never change. It holds no name and no number that play can alter."""
    text: str
    """For the GM alone: no rule reads it."""
    tags: tuple[str, ...] = ()
    """What kind of roll it is, from those above, and whatever else a rule needs to know, such as its trait."""
    asks: str = ""
    """How Now asks for the roll, after the roller's name: “parries: how many are blocked?”"""
    how: str = ""
    """A short sentence on how its dice are read, for a GM who hasn't the book."""
    likely: tuple[tuple[str, str], ...] = ()
    """For a question that takes any number: the answers that get a button, each with its words."""
    calling: str = ""
    """How to give the number that a player calls, which is no help when the faces go in one by one."""
    closed: bool = False
    """Whether a number that its player mustn't learn is worked into the dice. Their phone then asks for the faces."""


def tagged(tag: str, *more: str) -> Why:
    """A roll that is known and shown by its kind alone."""
    return Why(tag, tag, (tag, *more))


def check_tags(kind: str, keys: Iterable[str]) -> tuple[str, ...]:
    """For a check of some kind that rests on these keys. Each word of one, as of `ranged_combat`, is a tag too."""
    return tuple(dict.fromkeys((kind, CHECK, *(word for key in keys for word in (key, *key.split("_"))))))
