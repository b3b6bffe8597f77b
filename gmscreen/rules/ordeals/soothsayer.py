"""What else happens when a soothsayer casts."""

from gmscreen.dice.notation import dice
from gmscreen.dice.tape import Rolled
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant, Consequence
from gmscreen.game.text import Part, strong
from gmscreen.rules.ordeals import lore, trial

_OMENS = {2: "1d8-6", 3: "1d8-6", 10: "1d8-3", 11: "1d8-3"}


def sooth(play: Play, who: list[Combatant], details: Details) -> None:
    play.label = "Soothsayer's side-effect"
    play.intend("Rolls the soothsayer's side-effect")
    side_effect(play, play.one(who, "be the soothsayer") if who else None, details.number("The result", 1, 12))


def side_effect(play: Play, soothsayer: Combatant | None, given: int | None = None) -> None:
    heading: Part = [strong("Soothsayer's side-effect"), [" for ", soothsayer] if soothsayer else ""]
    rolled = Rolled(given) if given else play.roll(soothsayer, "soothsayer's d12", dice("1d12"))
    total = rolled.value
    play.say(heading, ": ", strong(total) if given else rolled)
    facts: trial.Facts = {"total": total}
    rolls = []
    if total in _OMENS:
        rolls = [play.roll(None, "the omen", dice(_OMENS[total])), play.roll(None, "which roll", dice("1d12"))]
        facts |= {"modifier": rolls[0].value, "roll": rolls[1].value}
    elif total in (1, 12):
        rolls = [play.roll(None, "how far it carries", dice("1d12 x 20"))]
        facts["feet"] = rolls[0].value
    result = Consequence(play.new_id(), "omen" if total in _OMENS else "dread", (), facts, secret=total in _OMENS)
    if total in _OMENS:
        play.record(result)
    trial.announce(play, lore.SIDE_EFFECTS, "Result" if given else "1d12 gave", result, rolls)
    play.result |= facts


VERBS = (Verb("sooth", sooth, "sooth", "A soothsayer's side-effect, rolled or with a given result", Who.OPTIONAL),)
