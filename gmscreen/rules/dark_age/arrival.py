"""What is worked out as a creature joins: hit points from hit dice, its purse, and its AC in the campaign's style."""

import re

from gmscreen.dice.notation import Dice, plus
from gmscreen.dice.why import AMOUNT, Why
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, joined, with_dice
from gmscreen.refusal import Refused
from gmscreen.rules.dark_age import armour
from gmscreen.rules.dark_age_tests import silver
from gmscreen.rules.dark_age_tests.roll_text import summed

# Stars mark special abilities, and have no bearing on hit points.
_HIT_DICE = re.compile(r"([1-9][0-9]?)([-+][0-9]{1,2})?\**")
_MOST_LISTED = 12


def hit_points(hit_dice: str) -> Dice:
    text = re.sub(r"\s", "", hit_dice).replace("−", "-")
    if text.rstrip("*") in ("1/2", "½"):
        return plus("1d4", 0)
    if not (found := _HIT_DICE.fullmatch(text)):
        raise Refused(f"Can't read “{hit_dice}” as hit dice. Try the likes of 2, 1+1, 1-1 or 1/2.")
    return plus(f"{found[1]}d8", int(found[2] or 0))


def _why(c: Combatant) -> Why:
    what = f"{c.name}'s hit points"
    return Why(f"health/{c.id}", what, (AMOUNT,), f"rolls {what}", f"From {c.word('hd')} hit dice, and at least 1.")


def roll_hit_points(play: Play, who: list[Combatant]) -> None:
    """For those who have hit dice and no hit points yet."""
    wanted = [(c, hit_points(c.word("hd"))) for c in who if "hd" in c.sheet]
    wanted = [(c, roll) for c, roll in wanted if "health" not in c.sheet]
    rolls = play.together([(None, _why(c), roll) for c, roll in wanted])
    for (c, _), rolled in zip(wanted, rolls, strict=True):
        play.write(c, "health", max(1, rolled.value))
    if rolls:
        each: list[Part] = [summed(rolled) for rolled in rolls[:_MOST_LISTED]]
        least = " Nobody has less than 1." if any(rolled.value < 1 for rolled in rolls) else ""
        play.say("Hit points for each, on ", with_dice(wanted[0][1].text), ": ", joined(each, "; "), f".{least}")


def settle_in(play: Play, c: Combatant) -> None:
    """The first of a batch to be asked about brings the rest along, so that their dice share one line of the log."""
    if (printed := armour.printed(play, c)) is not None:
        play.write(c, "ac", armour.in_style(play, printed))
    if "hd" in c.sheet:
        hit_points(c.word("hd"))
    rolls_health = "hd" in c.sheet and "health" not in c.sheet
    purse = c.sheet.get(silver.BOX)
    if not rolls_health and not isinstance(purse, str):
        return
    batch = [other for other in play.everyone if other.id >= c.id]
    roll_hit_points(play, batch)
    if isinstance(purse, str):
        silver.roll(play, batch, purse)
