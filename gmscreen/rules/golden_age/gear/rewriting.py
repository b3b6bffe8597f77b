"""Writing on a sheet destroys nothing: what is put out of a hand, off a neck or out of a slot is still carried."""

from collections import Counter
from collections.abc import Collection, Sequence

from gmscreen.game.names import listed
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.rules.golden_age.gear import arms, purse

_BOXES = (
    (arms.HANDS, "spares", "spare weapons"),
    (("relic",), "relics", "spare relics"),
    (("gems",), "items", "items"),
)
"""The boxes for what is in use, the box for the same things when they are not, and what that one is called."""


def _things(c: Combatant, keys: Sequence[str]) -> Counter[str]:
    return Counter(thing for key in keys for thing in c.words(key))


def keep_displaced(play: Play, before: Combatant, unwanted: Collection[str] = ()) -> None:
    """The `unwanted` were never really theirs, and may go."""
    c = play[before]
    if not c.character:
        _return_gems(play, before)
        return
    for in_use, spare, called in _BOXES:
        put_off, put_on = _things(before, in_use) - _things(c, in_use), _things(c, in_use) - _things(before, in_use)
        had, has = _things(before, (spare,)), _things(c, (spare,))
        for thing in ((put_on - (had - has)) & had & has).elements():
            purse.take_from(play, c, spare, thing)
        if kept := [thing for thing in (put_off - (has - had)).elements() if thing not in unwanted]:
            purse.put_in(play, c, spare, *kept)
            play.say(c, f" keeps {listed(kept)} among their {called}.", tag="notice")
        if struck := list((had - has - put_on).elements()):
            play.say("Crossed off ", c, f"'s {called}: {listed(struck)}.", tag="notice")
    gems, room = c.words("gems"), arms.slots(play, c)
    if gems == before.words("gems") and _things(c, arms.HANDS) != _things(before, arms.HANDS):
        play.write(c, "gems", gems[:room])
        arms.bag_gems(play, c, gems[room:])


def _return_gems(play: Play, before: Combatant) -> None:
    """A device's gems are its owner's."""
    if (owner := play.find(before.owner)) and owner.character:
        arms.bag_gems(play, owner, list((_things(before, ("gems",)) - _things(play[before], ("gems",))).elements()))
