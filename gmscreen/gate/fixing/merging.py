"""Keeping what really happened wherever a fix makes no difference.

A step is played twice, without the fix and with it. Whatever comes out the same both times has nothing to do with the
fix, and is taken from the stored game. So a step that an older version played by other rules stays as it was played.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.game.entries import Entry
from gmscreen.game.state import Campaign

_ABSENT = object()


def merged(stored: Campaign, without_fix: Campaign, with_fix: Campaign) -> tuple[Campaign, bool]:
    """The stored game with the fix's differences, and whether any of those overrode something else in it."""
    clashes: list[object] = []
    campaign: Campaign = _merged(stored, without_fix, with_fix, clashes)
    # Copies of entries are never taken out, and either game may refer to one.
    return replace(campaign, cards=with_fix.cards | campaign.cards) if clashes else campaign, bool(clashes)


def _merged(stored: Any, old: Any, new: Any, clashes: list[object]) -> Any:
    if stored is old or stored == old:
        return new
    if old is new or old == new or stored == new:
        return stored
    if all(isinstance(each, dict) for each in (stored, old, new)):
        sides = ((key, [each.get(key, _ABSENT) for each in (stored, old, new)]) for key in stored | new)
        members = {key: _merged(a, b, c, clashes) for key, (a, b, c) in sides}
        return {key: value for key, value in members.items() if value is not _ABSENT}
    if all(isinstance(each, Struct) and not isinstance(each, Entry) for each in (stored, old, new)):
        fields = ((name, [getattr(each, name) for each in (stored, old, new)]) for name in stored.__struct_fields__)
        return replace(stored, **{name: _merged(a, b, c, clashes) for name, (a, b, c) in fields})
    clashes.append(stored)
    return new
