"""Omens: waiting for a listener, counting their rolls in secret, and touching one."""

from msgspec.structs import replace

from gmscreen.dice.why import Why
from gmscreen.game.details import Details
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Consequence
from gmscreen.game.text import Span, chip, signed, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_age_tests import consequences, lore
from gmscreen.rules.dark_age_tests.facts import OMEN, Omen

_SECRET = chip("Secret", "secret")
_WARNING = Span("Omen: ", "warn")


def upon(scene: Scene, c: Combatant) -> list[Consequence]:
    return [omen for omen in consequences.of_kind(scene, OMEN) if c.id in omen.who]


def assign(play: Play, who: list[Combatant], details: Details) -> None:
    """With no number, the listener gets every omen that waits, since each is for the next person spoken to."""
    c, number = play.one(who, "be spoken to"), details.number("The omen's number")
    unheard = [omen for omen in consequences.of_kind(play, OMEN) if not omen.who]
    meant = play.resolve("omens", lambda: tuple(omen.id for omen in unheard if number in (None, omen.id)))
    if not (waiting := [omen for omen in unheard if omen.id in meant]):
        raise Refused("No such omen is waiting for a listener.")
    play.label = f"The soothsayer speaks to {c.name}"
    play.say("The omen falls on ", c, ".", tag="outcome")
    for omen in waiting:
        if omen.read(Omen).soothsayer == c.id:
            play.against_rules(Why("own-omen", "An omen is for someone whom the soothsayer speaks to."))
        omen = play.record(replace(omen, who=(c.id,)))
        play.say(_WARNING if omen.read(Omen).rolls_left == 1 else "", _SECRET, " ", lore.sentence(play, omen))


def on_roll(play: Play, c: Combatant, called: str) -> int:
    """Count one roll of theirs, which the log knows by what it is `called`, and return what omens add to it."""
    luck = 0
    for each in upon(play, c):
        omen = each.read(Omen)
        if omen.rolls_left == 1:
            play.settle(each)
            play.say(_WARNING, strong(signed(omen.modifier)), " on ", c, f"'s {called}.", tag="notice")
            luck += omen.modifier
            continue
        play.record(consequences.revised(each, counted=omen.counted + 1))
        if omen.rolls_left == 2:
            warning = f"'s next roll has {signed(omen.modifier)}."
            play.say(_WARNING, _SECRET, f" After this {called}, ", c, warning, tag="notice")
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
