"""Whirlpool, the one spell that is kept up from turn to turn."""

from gmscreen.game import acting, statuses
from gmscreen.game.details import Details
from gmscreen.game.memory import Slot
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Act, Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import checks, conduct
from gmscreen.rules.golden_age.combat.blow import Blow, deliver, spell_lands_on
from gmscreen.rules.golden_age.magic import reserve, spells
from gmscreen.rules.golden_age.magic.spells import Casting
from gmscreen.rules.golden_age.pools import Terms

SUSTAINED: Slot[int | None] = Slot("sustained", int | None, None, "round")
"""The round in which they cast it or last kept it up, so that one cast before a fight must be kept up in it."""


def held_by(scene: Scene, c: Combatant) -> list[Combatant]:
    held = ((other, statuses.flagged(scene, other, "held")) for other in scene.everyone if other.effects)
    return [other for other, effect in held if effect and effect.source == c.id and scene.standing(other)]


def release(play: Play, c: Combatant, why: str) -> None:
    for other in play.everyone:
        if other.effects:
            _free(play, c, other, why)


def _free(play: Play, c: Combatant, other: Combatant, why: str) -> None:
    if (effect := statuses.flagged(play, other, "held")) and effect.source == c.id:
        statuses.lift(play, other, effect, why)


def sustain(play: Play, who: list[Combatant], details: Details) -> None:
    c, terms = play.one(who, "keep a spell up"), Terms.take(details)
    if not (held := held_by(play, c)):
        raise Refused(f"{c.name} holds nobody in a Whirlpool.")
    casting = Casting(c, play.look_up("Whirlpool", "spell"), 2)
    acting.begin(play, c, Act("spell", casting.entry.name))
    spells.needs_dijinn(play, casting)
    conduct.may_harm(play, c, held)
    pool = spells.pool(play, casting, terms)
    play.intend(c, f" keeps up the Whirlpool: {pool}")
    rolled = reserve.roll(play, c, "Whirlpool", "keeps up the Whirlpool", pool, terms)
    kept = rolled.value.net >= terms.need
    play.say(c, ", Whirlpool ", checks.shown(rolled), ".")
    pool.explain(play, c)
    play.say(c, " keeps" if kept else " fails to keep", " up the Whirlpool.", tag="outcome")
    if kept:
        play.store(c, SUSTAINED, play.campaign.round)
        for target in held:
            _churn(play, casting, target)
    else:
        play.decide(0)
        release(play, c, "the roll failed")
    spells.feed_fallen(play, casting)


def _churn(play: Play, casting: Casting, target: Combatant) -> None:
    """Keeping it up is casting it again, so a ward that has gone up since frees its bearer."""
    c, spell = casting.caster, casting.spell
    victim = spell_lands_on(play, c, target)
    if not victim or victim.id != target.id:
        play.decide(0)
        _free(play, c, target, "it no longer reaches them")
    if victim:
        damage, name = casting.of(spell.damage), casting.entry.name
        deliver(play, Blow(victim, c, damage, spell=True, element=spell.element, cause=name, holds=True))


VERBS = (Verb("sustain", sustain, "mia sustain", "Keeps a Whirlpool up for another turn", Who.ACTOR),)
