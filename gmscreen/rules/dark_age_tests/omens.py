"""Omens: waiting for a listener, counting their rolls in secret, and touching one."""

from msgspec.structs import replace

from gmscreen.game.details import Details
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Consequence
from gmscreen.game.text import Span, chip, signed, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_age_tests import consequences, lore

KIND = "omen"
_SECRET = chip("Secret", "secret")
_OMEN = Span("Omen: ", "warn")


def upon(scene: Scene, c: Combatant) -> list[Consequence]:
    return [omen for omen in consequences.of_kind(scene, KIND) if c.id in omen.who]


def assign(play: Play, who: list[Combatant], details: Details) -> None:
    """With no number, the listener gets every omen that waits, since each is for the next person spoken to."""
    c, number = play.one(who, "be spoken to"), details.number("The omen's number")
    waiting = [omen for omen in consequences.of_kind(play, KIND) if not omen.who and number in (None, omen.id)]
    if not waiting:
        raise Refused("No such omen is waiting for a listener.")
    play.label = f"The soothsayer speaks to {c.name}"
    for omen in waiting:
        if omen.number("soothsayer") == c.id:
            play.against_rules("An omen is for someone whom the soothsayer speaks to.")
        omen = play.record(replace(omen, who=(c.id,)))
        play.say(_OMEN if lore.rolls_left(omen) == 1 else "", _SECRET, " ", lore.sentence(play, omen))


def on_roll(play: Play, c: Combatant, why: str) -> int:
    """Count one roll of theirs, and return what omens add to it."""
    luck = 0
    for omen in upon(play, c):
        omen, modifier = consequences.revised(omen, counted=omen.number("counted") + 1), omen.number("modifier")
        if not lore.rolls_left(omen):
            play.settle(omen)
            play.say(_OMEN, strong(signed(modifier)), " on ", c, f"'s {why}.")
            luck += modifier
        elif lore.rolls_left(play.record(omen)) == 1:
            play.say(_OMEN, _SECRET, " after this ", why, ", ", c, f"'s next roll has {signed(modifier)}.")
    return luck


def tally(play: Play, who: list[Combatant], details: Details) -> None:
    count = details.number("The number of rolls", 1, 12) or 1
    if not (bearers := [c for c in who if upon(play, c)]):
        raise Refused(f"No omen is counting {who[0].name}'s rolls.")
    for c in bearers:
        play.say(c, f" has made {counted(count, 'roll')} away from the screen.")
        for nth in range(1, count + 1):
            on_roll(play, c, "roll" if count == 1 else f"{lore.ordinal(nth)} roll")


VERBS = (
    Verb("omen", assign, "edge omen", "Says whom the soothsayer spoke to next", Who.SOME),
    Verb("tally", tally, "edge tally 2", "Counts rolls made away from the screen towards an omen", Who.SOME),
)
