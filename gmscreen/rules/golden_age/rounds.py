"""What Golden Age does as turns, rounds, fights and days begin and end."""

from gmscreen.game import statuses
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span
from gmscreen.rules.golden_age import health, initiative
from gmscreen.rules.golden_age.combat import declaring
from gmscreen.rules.golden_age.gear import spoils, trade
from gmscreen.rules.golden_age.magic import helpers, reserve, whirlpool


def turn_starts(play: Play, c: Combatant) -> None:
    initiative.explain_ties(play)
    if declaring.DECLARED in c.sheet:
        play.say("They declared: ", declaring.declared(play, c), ".")
    if play.read and whirlpool.held_by(play, c):
        play.say("The Whirlpool ends with this turn, unless they ", Span("keep it up", "link", f"{c.tag} sustain"), ".")
    if (rage := statuses.flagged(play, c, "berserk")) and (enemy := play.find(rage.power)):
        play.say(f"{rage.name}: they must ", Span(f"attack {enemy.name}", "link", f"{c.tag} > {enemy.tag}"), ".")


def turn_ends(play: Play, c: Combatant) -> None:
    if not reserve.this_round(play, c, whirlpool.SUSTAINED):
        whirlpool.release(play, c, f"{c.name} let it go")
    for effect in list(statuses.counting(play, c)) if c.effects else ():
        flags = statuses.rule_of(play, effect).flags if effect.left == 1 else frozenset()
        if "doom" in flags:
            health.kill(play, c, effect.name)
        if "summoned" in flags:
            play.say(c, "'s time is up, and it leaves.")
            helpers.dismiss(play, play[c])
            return


def round_ends(play: Play) -> None:
    declaring.forget(play)
    for c in play.everyone:
        for effect in c.effects:
            if "toxic-bite" in statuses.rule_of(play, effect).flags and play.standing(c):
                health.wound(play, c, 1, effect.name)


def fight_ends(play: Play) -> None:
    declaring.forget(play)
    spoils.fight_ends(play)
    for c in play.everyone:
        if c.word("type") == "Dijinn" and c.owner is not None:
            helpers.dismiss(play, c)


def day_starts(play: Play) -> None:
    trade.payday(play)
    for c in play.everyone if play.setting("refill") == "all" else ():
        reserve.refill(play, c, 1)
