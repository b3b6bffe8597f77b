"""Sleep, Mana healing and revival."""

from gmscreen.game import clock, statuses, turns
from gmscreen.game.details import Details
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import some
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import health, modifiers, wounds
from gmscreen.rules.golden_age.gear import purse
from gmscreen.rules.golden_age.magic import reserve


def rest(play: Play, who: list[Combatant], details: Details) -> None:
    needed = 8 if details.flag("disturbed") else 6
    details.flag("hours", "hour")
    hours = details.number("The hours of rest", 0, 24 * 30)
    hours = needed if hours is None else hours
    who = who or [c for c in play.everyone if c.side == "party" and c.here]
    if not who:
        raise Refused("There is nobody to rest.")
    if play.campaign.round:
        play.against_rules("A fight is running.")
    if (passed := clock.until_due(play, hours * clock.HOUR)) < hours * clock.HOUR:
        play.working(f"The rest is cut short after {clock.length(passed)}.")
        hours = passed // clock.HOUR
    play.say(some(who, 12), f" rest{'s' * (len(who) == 1)}", f" for {counted(hours, 'hour')}." if hours else ".")
    for c in who:
        if statuses.flagged(play, c, "venom") and not wounds.terminal(play, c):
            health.wound(play, c, 1, "Venom")
        if not wounds.terminal(play, c):
            _sleep(play, play[c], hours, hours // needed)
    clock.advance(play, passed)


def _sleep(play: Play, c: Combatant, hours: int, sleeps: int) -> None:
    levels = 2 * hours if modifiers.granting(play, c, "fast-healer") else sleeps
    if c.character and play.down(c):
        play.working(f"{c.name} is Critical, which only someone else can heal.")
    elif c.word("type") == "Antech":
        play.working(f"{c.name} needs repairs in a town, not sleep.")
    elif levels and c.damage:
        health.heal(play, c, levels, "sleep")
    if not sleeps:
        return
    play.set_mark(c, wounds.UNRESTED, 0)
    reserve.refill(play, c, sleeps)
    for effect in play[c].effects:
        rule = statuses.rule_of(play, effect)
        if "slept-off" in rule.flags or (effect.left and rule.counts == "turns" and "doom" not in rule.flags):
            statuses.lift(play, c, effect)


def mend(play: Play, who: list[Combatant], details: Details) -> None:
    c, points = play.one(who, "heal with Mana"), details.number("The Mana", 1, 999) or 1
    if wounds.terminal(play, c):
        raise Refused(f"{c.name} is Terminal, and Mana can't undo that.")
    if wounds.band(play, c) < wounds.SERIOUS:
        play.against_rules("Mana heals only from Serious on.")
    purse.pay(play, c, points, "mana")
    health.heal(play, c, points, f"{points} Mana")


def revive(play: Play, who: list[Combatant], details: Details) -> None:
    fully = bool(details.flag("fully"))
    for c in who:
        if not play.down(c):
            raise Refused(f"{c.name} isn't down.")
        health.revive(play, c, fully)
    turns.enter(play, [c for c in who if c.initiative is None])


VERBS = (
    Verb("rest", rest, "party rest 6", "Sleep for some hours, “disturbed” if so; 0 is only a stop", Who.NAMED),
    Verb("mend", mend, "mia mend 2", "Heals a level for each point of Mana, from Serious on", Who.ACTOR),
    Verb("revive", revive, "mia revive", "Brings back the fallen, barely or “fully”", Who.SOME),
)
