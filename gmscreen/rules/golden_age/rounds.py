"""What Golden Age does as turns, rounds, fights and days begin and end."""

from gmscreen.game import statuses
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant, Effect
from gmscreen.game.text import Span
from gmscreen.rules.golden_age import conduct, health, initiative
from gmscreen.rules.golden_age.combat import declaring
from gmscreen.rules.golden_age.gear import spoils, trade
from gmscreen.rules.golden_age.magic import helpers, reserve, whirlpool


def turn_starts(play: Play, c: Combatant) -> None:
    initiative.explain_ties(play)
    if not play.read:
        return
    if declaring.DECLARED.of(c):
        play.say("They declared: ", declaring.declared(play, c), ".", tag="notice")
    if whirlpool.held_by(play, c):
        keep_up = Span("keep it up", "link", f"{c.tag} sustain")
        play.say("The Whirlpool ends with this turn, unless they ", keep_up, ".", tag="notice")
    if enemy := conduct.enemy(play, c):
        attack = Span(f"attack {enemy.name}", "link", f"{c.tag} > {enemy.tag}")
        play.say("Berserk: they must ", attack, ".", tag="notice")


def turn_ends(play: Play, c: Combatant) -> None:
    if whirlpool.SUSTAINED.of(play[c]) != play.campaign.round:
        whirlpool.release(play, c, f"{c.name} let it go")


def status_runs_out(play: Play, c: Combatant, effect: Effect) -> None:
    flags = statuses.rule_of(play, effect).flags
    if "doom" in flags and not play.rules.dead(play, c):
        health.kill(play, c, effect.name)
    if "summoned" in flags:
        play.say(c, "'s time is up, and it leaves.", tag="notice")
        helpers.dismiss(play, play[c])


def round_ends(play: Play) -> None:
    """Each Leech that still hangs on drains its victim."""
    for c in play.everyone:
        for effect in c.effects:
            if "toxic-bite" in statuses.rule_of(play, effect).flags and play.standing(c):
                leech = play.find(effect.source)
                if not leech or (play.standing(leech) and not conduct.charm(play, leech, c)):
                    health.wound(play, c, 1, effect.name, by=leech)


def fight_ends(play: Play) -> None:
    spoils.fight_ends(play)
    for c in play.everyone:
        if c.word("type") == "Dijinn" and c.owner is not None:
            helpers.dismiss(play, c)


def day_starts(play: Play) -> None:
    trade.payday(play)
    for c in play.everyone if play.setting("refill") == "all" else ():
        reserve.refill(play, c)
