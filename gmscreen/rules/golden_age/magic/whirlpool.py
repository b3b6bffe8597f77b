"""Whirlpool, the one spell that is kept up from turn to turn."""

from gmscreen.game import statuses
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import checks, modifiers
from gmscreen.rules.golden_age.combat import attack
from gmscreen.rules.golden_age.combat.blow import Blow, deliver
from gmscreen.rules.golden_age.magic import reserve, spells
from gmscreen.rules.golden_age.magic.spells import Casting
from gmscreen.rules.golden_age.pools import Terms

SUSTAINED = "round:sustained"


def held_by(scene: Scene, c: Combatant) -> list[Combatant]:
    held = ((other, statuses.flagged(scene, other, "held")) for other in scene.everyone if other.effects)
    return [other for other, effect in held if effect and effect.source == c.id and not scene.down(other)]


def release(play: Play, c: Combatant, why: str) -> None:
    for other in held_by(play, c):
        if effect := statuses.flagged(play, other, "held"):
            statuses.lift(play, other, effect, why)


def sustain(play: Play, who: list[Combatant], details: Details) -> None:
    c, terms = play.one(who, "keep a spell up"), Terms.take(details)
    if not (held := held_by(play, c)):
        raise Refused(f"{c.name} holds nobody in a Whirlpool.")
    attack.ready(play, c)
    if status := modifiers.granting(play, c, "no-spells"):
        play.against_rules(f"{c.name} can cast no spells: {status}.")
    casting = Casting(c, play.look_up("Whirlpool", "spell"), 2)
    pool = spells.pool(play, casting, terms)
    play.intend(c, f" keeps up the Whirlpool: {pool}")
    rolled = reserve.roll(play, c, "Whirlpool", pool, terms)
    play.say(c, " keeps up the Whirlpool ", checks.shown(rolled), "  ", pool.working)
    if rolled.value.net < terms.need:
        play.decide(0)
        release(play, c, "the roll failed")
    else:
        reserve.note(play, c, SUSTAINED)
        for target in held:
            deliver(play, Blow(target, c, 1, spell=True, element="Water", cause="Whirlpool"))
    spells.feed_fallen(play, casting)


VERBS = (Verb("sustain", sustain, "mia sustain", "Keeps a Whirlpool up for another turn", Who.ACTOR),)
