"""Brigands whom a test has called up."""

from gmscreen.game import joining, turns
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb
from gmscreen.game.state import Combatant
from gmscreen.refusal import Refused
from gmscreen.rules.ordeals import lore

_WARBAND = 4


def arrive(play: Play, who: list[Combatant], details: Details) -> None:
    wanted = details.number("The band's number")
    bands = [c for c in play.campaign.consequences.values() if c.kind == "brigands" and wanted in (None, c.id)]
    if not bands:
        raise Refused("No brigands are on their way. “add 3 brigand” adds some anyway.")
    band = min(bands, key=lambda band: band.due or 0)
    entry = play.catalogue.card(lore.GAME, "creature", "Dark Age Brigand")
    assert entry is not None
    play.intend(f"Adds {band.number('count')} brigands to the fight")
    side = "party" if band.number("behaviour") == _WARBAND else "foes"
    play.settle(band)
    turns.enter(play, joining.add_creatures(play, entry, band.number("count"), side=side))


VERBS = (Verb("brigands", arrive, "brigands", "The brigands from a test join the fight"),)
