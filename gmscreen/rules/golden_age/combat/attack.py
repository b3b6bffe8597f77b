"""The exchange of one attack: the pool, the defence, and the damage."""

from dataclasses import dataclass, field, replace

from gmscreen.game import sheets, statuses, turns
from gmscreen.game.details import Details
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, strong
from gmscreen.game.views import Action
from gmscreen.rules.golden_age import modifiers, pools
from gmscreen.rules.golden_age.combat import defence
from gmscreen.rules.golden_age.combat.blow import Blow, Moment, deliver, from_afar, reach
from gmscreen.rules.golden_age.modifiers import Mechanics
from gmscreen.rules.golden_age.pools import MOST_DICE, Pool, Terms
from gmscreen.rules.golden_age.rolls import Successes

_PARTING_BLOW = 3


@dataclass(frozen=True)
class Manner:
    """What the GM has said about an attack."""

    terms: Terms = field(default_factory=Terms)
    defence: str = ""
    defence_dice: int = 0
    reach: str = ""


def attack(play: Play, who: list[Combatant], details: Details) -> None:
    way, reach_ = details.flag(*defence.WAYS), details.flag("ranged", "thrown", "melee")
    manner = Manner(Terms.take(details), way, details.keyed("guard", -MOST_DICE, MOST_DICE) or 0, reach_)
    strike(play, *Roster(play).duel(who, details), manner)


def strike(play: Play, who: list[Combatant], targets: list[Combatant], manner: Manner) -> None:
    """Each attacker in turn. Several targets split the action."""
    if len(targets) > 1:
        manner = replace(manner, terms=replace(manner.terms, split=max(manner.terms.split, len(targets))))
    total = 0
    for c in who:
        ready(play, c)
        for target in targets:
            total += exchange(play, Blow(play[target], play[c], physical=True), manner)
    play.result["damage"] = total


def ready(play: Play, c: Combatant) -> None:
    """Object if they are in no state to act."""
    if not play.standing(c):
        play.against_rules(f"{c.name} is {'down' if c.here else c.presence}.")
    elif effect := statuses.losing_turn(play, c):
        play.against_rules(f"{c.name} can take no action: {effect.name}.")


def comes_last(play: Play, c: Combatant, what: str) -> None:
    """Object if they haven't waited for everyone else, and offer the wait."""
    waiting = turns.up_next(play) if play.campaign.round else None
    if waiting and waiting.id != c.id and not c.acted and not turns.DELAYED.of(c):
        play.instead = Action("Wait until last", f"{c.tag} delay")
        play.against_rules(f"{what} comes last in the round.")
        play.instead = None


def exchange(play: Play, blow: Blow, manner: Manner) -> int:
    """Resolve an attack, and return the damage done."""
    c = blow.attacker
    assert c is not None
    play.label = play.label or f"{c.name} attacks {blow.target.name}"
    _arm(play, blow, manner)
    if reach(play, blow, Moment.AIMS) and reach(play, blow, Moment.APPROACHES) and _strikes(play, blow, manner):
        return deliver(play, blow)
    play.decide(0)
    return 0


def _arm(play: Play, blow: Blow, manner: Manner) -> None:
    """What their weapons make of the blow."""
    c = blow.attacker
    assert c is not None
    flags = {flag for weapon in modifiers.weapons(play, c) for flag in weapon.read(Mechanics).flags}
    if manner.reach or "ranged" in flags:
        blow.ranged = manner.reach != "melee"
    elif "thrown" in flags and not blow.riposte:
        blow.ranged = None
    blow.cursed = "cursed" in flags
    if "ranged" in flags and manner.reach == "melee":
        play.against_rules("A bow can't be used in melee.")
    if blow.cursed and not modifiers.granting(play, c, "darkblade"):
        play.against_rules(f"{c.name} lacks the Darkblade ability.")


def _pool(play: Play, c: Combatant, manner: Manner) -> Pool:
    if not c.character:
        return pools.modified(
            play, c, Pool([("Attack", sheets.known(play, c, "attack").number("attack"))]), ("attack",), manner.terms
        )
    pool = pools.from_trait(play, c, "physical", combat=True)
    pool.add_weapons(modifiers.weapons(play, c))
    return pools.modified(
        play, c, pool, ("attack", "physical", *(["throwing"] if manner.reach == "thrown" else [])), manner.terms
    )


def _strikes(play: Play, blow: Blow, manner: Manner) -> bool:
    """Roll the attack and the defence, and say whether any hit gets through."""
    c, target = blow.attacker, blow.target
    assert c is not None
    way = defence.chosen(play, target, manner.defence)
    blow.pool = _pool(play, c, manner)
    reach(play, blow, Moment.GATHERS)
    if play.read and not play.intent:
        against = (
            "no defence"
            if way == defence.NONE
            else f"a {way} of {defence.pool(play, target, way, manner.defence_dice)}"
        )
        play.intend(c, " attacks ", target, f": {blow.pool} against {against}")
    watch = any(entry.read(Mechanics).on_ten for entry in modifiers.gems(play, c))
    rolled = play.roll(c, "attack", Successes(blow.pool.size, manner.terms.target, blow.tens_again, watch))
    blow.amount, blow.ten = rolled.value
    if play.read:
        verdict = strong("a botch") if blow.amount < 0 else counted(blow.amount, "hit") if blow.amount else "no hits"
        play.say(c, " attacks ", target, " ", rolled, " ", verdict, "  ", blow.pool.working)
    reach(play, blow, Moment.ROLLED)
    hits = blow.amount
    play.result = play.result or {"hits": max(0, hits), "outcome": "botch" if hits < 0 else "hit" if hits else "miss"}
    if hits <= 0:
        play.decide(0)
        if hits < 0:
            reach(play, blow, Moment.BOTCHED)
        return False
    blow.amount -= defence.defend(play, target, way, hits, manner.defence_dice)
    if blow.amount:
        return reach(play, blow, Moment.PRESSES)
    play.decide(0)
    play.say(dim("No damage."))
    if way == defence.PARRY and hits >= _PARTING_BLOW and not blow.riposte and not from_afar(play, blow):
        _parting_blow(play, target, c)
    return False


def _parting_blow(play: Play, c: Combatant, foe: Combatant) -> None:
    if useless := statuses.flagged(play, c, "harmless") or statuses.flagged(play, c, "misses"):
        play.working(f"{c.name} is {useless.name}, so the parting blow does nothing.")
    else:
        deliver(play, Blow(play[foe], c, 1, physical=True, cause="a parting blow", riposte=True))


def brace(play: Play, who: list[Combatant], details: Details) -> None:
    for c in who:
        ready(play, c)
        if not modifiers.granting(play, c, "shell"):
            play.against_rules(f"{c.name} lacks the Shell ability.")
        statuses.apply(play, c, "Braced")


VERBS = (
    Verb(
        ">",
        attack,
        "j1 > mia dodge",
        "An attack, resolved and applied; parry, dodge, undefended, ranged, +1 and guard=1 change it",
        Who.ACTOR,
        ("attacks", "hits"),
        completes=("who", '"parry"', '"dodge"'),
    ),
    Verb(
        "brace", brace, "mia brace", "The Shell ability: no action, and 3 less from each attack this round", Who.ACTOR
    ),
)
