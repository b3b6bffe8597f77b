"""Checks: a pool against a target face."""

from gmscreen.game.details import Details
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import pools
from gmscreen.rules.golden_age.rolls import TARGET, Successes


def outcome(net: int, need: int = 1) -> str:
    return "botch" if net < 0 else "success" if net >= need else "failure"


def check(play: Play, who: list[Combatant], details: Details) -> None:
    trait, size = details.keyed("trait", 0, 2 * pools.MOST_DICE), details.keyed("dice", 0, pools.MOST_DICE)
    target = details.keyed("target", 2, 10) or TARGET
    if (trait is None) == (size is None):
        raise Refused("Give either a trait's points or a number of dice, as in “check trait=5” or “check dice=3”.")
    roll = Successes(pools.halved(trait) if trait else size or 0, target)
    play.intend(f"A check with {roll.dice}")
    c = play.one(who, "make the check") if who else None
    rolled = play.roll(c, "check", roll)
    net = rolled.value.net
    play.say(
        [c, " checks "] if c else "Check ",
        rolled,
        f" {counted(net, 'success', 'successes')}: ",
        strong(outcome(net)),
        ".",
    )
    play.result = {"successes": net, "outcome": outcome(net)}


VERBS = (Verb("check", check, "check dice=3 target=9", "A check with a trait's points or a number of dice", Who.NAMED),)
