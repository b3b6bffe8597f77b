"""Parrying and dodging."""

from typing import Any

from gmscreen.dice.tape import Rolled
from gmscreen.dice.why import DEFENCE, Why
from gmscreen.game import sheets, statuses
from gmscreen.game.details import Details
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim
from gmscreen.game.views import Action
from gmscreen.rules.golden_age import modifiers, pools
from gmscreen.rules.golden_age.pools import Pool
from gmscreen.rules.golden_age.rolls import Parry, Successes

PARRY, DODGE, NONE = WAYS = ("parry", "dodge", "undefended")
_ASKS = {PARRY: "parries: how many are blocked?", DODGE: "dodges: how many successes?"}


def named(details: Details) -> str:
    """The defence that a line names. Of several the last counts, since a change of mind is added at the end."""
    said = [word.bare for word in details.words if word.bare in WAYS]
    details.flags(WAYS)
    return said[-1] if said else ""


def can_parry(scene: Scene, c: Combatant) -> bool:
    if c.character:
        return bool(modifiers.close_weapons(scene, c))
    return c.word("type") in ("NPC", "") and not statuses.flagged(scene, c, "disarmed")


def helpless(scene: Scene, c: Combatant) -> str:
    effect = statuses.flagged(scene, c, "helpless")
    return effect.name if effect else "down" if scene.down(c) else ""


def chosen(play: Play, c: Combatant, wanted: str, spell: bool = False) -> str:
    """Whoever can parry does, unless the GM says otherwise. The helpless do neither."""
    if helpless(play, c):
        return NONE
    able = can_parry(play, c) and not (spell and not modifiers.granting(play, c, "parry-magic"))
    if wanted == PARRY and not able:
        rule = "Only a Maiden's Charm lets a spell be parried." if spell else f"{c.name} has no weapon to parry with."
        play.against_rules(Why("no-parry", rule))
    return wanted or (PARRY if able else DODGE)


def pool(play: Play, c: Combatant, way: str, more: int = 0) -> Pool:
    if c.character:
        dice = pools.from_trait(play, c, "physical", combat=True)
        dice.add_weapons(modifiers.close_weapons(play, c) if way == PARRY else ())
    else:
        dice = Pool([("Defence", sheets.known(play, c, "defence").number("defence"))])
    pools.modified(play, c, dice, (way, "physical")).add("the GM", more)
    return dice


def _instead(play: Play, c: Combatant, way: str, more: int) -> tuple[Action, ...]:
    other = DODGE if way == PARRY else PARRY
    if other == PARRY and not can_parry(play, c):
        return ()
    return (
        Action(f"{other.capitalize()} instead", f"+{other}", hint=str(pool(play, c, other, more)), for_player=True),
    )


def _how_well(way: str, matched: int, stopped: int, hits: int) -> str:
    if not matched:
        return ": it takes an 8 or more." if way == PARRY else "."
    if not stopped:
        return f": {counted(matched, 'success', 'successes')}, but {hits} are needed."
    if stopped < hits:
        return f": stops {stopped} of the {hits} hits."
    return ": stops the hit." if hits == 1 else ": stops both hits." if hits == 2 else f": stops all {hits} hits."


def defend(
    play: Play, c: Combatant, way: str, hits: int, more: int = 0, all_or_none: bool = False, changeable: bool = False
) -> int:
    """Roll a defence, and return how many hits it stops. Against a spell, it stops all of them or none."""
    if way == NONE:
        play.say(c, " has no defence", dim(f" ({state})") if (state := helpless(play, c)) else "", ".")
        return 0
    dice, slide = pool(play, c, way, more), bool(modifiers.granting(play, c, "slide"))
    if slide:
        play.working("Slide: each 10 earns another die, on which a 1 cancels nothing (ruling).")
    roll = Parry(dice.size, hits, slide) if way == PARRY else Successes(dice.size, tens_again=slide)
    why = Why(way, way, (DEFENCE,), _ASKS[way], roll.how if play.read else "")
    rolled: Rolled[Any]
    if changeable and play.asking:
        with play.offering(*_instead(play, c, way, more)):
            rolled = play.roll(c, why, roll)
    else:
        rolled = play.roll(c, why, roll)
    matched: int = max(0, min(hits, rolled.value if way == PARRY else rolled.value.net))
    stopped = 0 if all_or_none and matched < hits else matched
    if play.read:
        did = f" fails to {way} " if not stopped else " parries " if way == PARRY else " dodges "
        play.say(c, did, rolled, _how_well(way, matched, stopped, hits))
        dice.explain(play, c)
        if way == PARRY and len(rolled.faces) > dice.size:
            play.working(f"A parry die that blocks a hit is rolled again, so {dice} made {len(rolled.faces)} rolls.")
        if matched > stopped:
            play.working(f"It takes all {hits} to escape a spell: GM Screen's ruling, as the book gives no number.")
    return stopped
