"""Keeping what really happened wherever a fix makes no difference.

A step is played twice, without the fix and with it. Whatever comes out the same both times has nothing to do with the
fix, and is taken from the stored game. So a step that an older version played by other rules stays as it was played.
"""

from collections.abc import Callable
from operator import attrgetter, methodcaller
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.game.entries import Entry
from gmscreen.game.state import Campaign

_ABSENT = object()


class Versions(NamedTuple):
    """A game, or one part of it, around one step."""

    stored: Any
    """After the step, as it really went."""
    old: Any
    new: Any
    """After the step as it plays today, without the fix and with it."""
    old_before: Any
    new_before: Any


def merged(games: Versions) -> tuple[Campaign, bool]:
    """The stored game with the fix's differences, and whether any of those overrode something else in it."""
    clashes: list[Versions] = []
    campaign: Campaign = _merged(games, clashes)
    if campaign is not games.new:
        # Either game may refer to a copy of an entry that only the other has.
        everyone = campaign.combatants.values()
        used = {*(c.card for c in everyone), *(e.card for c in everyone for e in c.effects)} - campaign.cards.keys()
        if missing := {key: games.new.cards[key] for key in used if key in games.new.cards}:
            campaign = replace(campaign, cards=campaign.cards | missing)
    return campaign, bool(clashes)


def _merged(part: Versions, clashes: list[Versions]) -> Any:
    stored, old, new = part[:3]
    if stored is old or stored == old:
        return new
    if stored == part.old_before:
        return part.new_before
    if part.old_before == part.new_before and old == new:
        return stored
    if all(isinstance(each, dict) for each in part[:3]):
        members = {key: _merged(_within(part, methodcaller("get", key, _ABSENT)), clashes) for key in stored | new}
        return {key: value for key, value in members.items() if value is not _ABSENT}
    if all(isinstance(each, Struct) and not isinstance(each, Entry) for each in part[:3]):
        names = stored.__struct_fields__
        return replace(stored, **{name: _merged(_within(part, attrgetter(name)), clashes) for name in names})
    if new in (old, stored):
        return stored
    clashes.append(part)
    return new


def _within(part: Versions, member: Callable[[Any], Any]) -> Versions:
    return Versions(*(each if each is _ABSENT else member(each) for each in part))
