"""Effects that belong to the attacker."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.dice.notation import dice
from gmscreen.game import names, statuses
from gmscreen.game.entries import card_key
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span
from gmscreen.rules.golden_age import modifiers, pools, wounds
from gmscreen.rules.golden_age.combat.blow import ALWAYS, Blow, Moment, at, inflict, stop
from gmscreen.rules.golden_age.magic import reserve
from gmscreen.rules.golden_age.modifiers import Mechanics
from gmscreen.rules.golden_age.sheet import BREEDS

_CHEER_CAP = 12
_TOXIC = card_key("condition", "Toxic")
_SWAYING = ("swayed", "confused", "berserk", "charmed")


def _striker(play: Play, blow: Blow) -> Combatant:
    assert blow.attacker is not None
    return play[blow.attacker]


# Before the dice


def may_harm(play: Play, c: Combatant, targets: Sequence[Combatant]) -> None:
    """Object to any blow, spell or special attack from the held, or on a charmer."""
    if held := statuses.flagged(play, c, "held"):
        play.against_rules(f"{c.name} can't attack from inside a {held.name}.")
    charm = statuses.flagged(play, c, "charmed")
    if charm and (charmer := next((target for target in targets if target.id == charm.source), None)):
        play.against_rules(f"{c.name} is {charm.name}, and won't harm {charmer.name}.")
    elif charm and charm.source is None:
        play.working(f"{c.name} is {charm.name}, and won't harm whoever did it.")


@at(Moment.AIMS, ALWAYS)
def restrained(play: Play, blow: Blow, name: str) -> None:
    may_harm(play, _striker(play, blow), [blow.target])


@at(Moment.AIMS, "needs-weapon")
def needs_weapon(play: Play, blow: Blow, name: str) -> None:
    if not modifiers.weapons(play, _striker(play, blow)):
        play.against_rules(f"A {name} can't fight unarmed.")


@at(Moment.AIMS, "berserk")
def berserk(play: Play, blow: Blow, name: str) -> None:
    c = _striker(play, blow)
    if (rage := statuses.flagged(play, c, "berserk")) and not blow.riposte:
        if (enemy := play.find(rage.power)) and enemy.id != blow.target.id and play.standing(enemy):
            play.against_rules(f"{c.name} is {name}, and must go on attacking {enemy.name}.")
        statuses.revise(play, c, replace(rage, power=blow.target.id))


@at(Moment.AIMS, "confused")
def confused(play: Play, blow: Blow, name: str) -> None:
    c = _striker(play, blow)
    play.intend(c, " attacks ", blow.target, f", or on an odd die an ally: {name}")
    rolled = play.roll(c, name, dice("1d10"))
    play.say(c, f" is {name} ", rolled, " odd: they turn on an ally." if rolled.value % 2 else " even: as intended.")
    if rolled.value % 2 and (allies := play.allies(c)):
        blow.target = play.choose_who(f"Which ally is nearest to {c.name}?", allies)
    elif rolled.value % 2:
        stop(play, blow, "No ally is near, and the blow hits nothing.")


@at(Moment.AIMS, "misses")
def blinded(play: Play, blow: Blow, name: str) -> None:
    stop(play, blow, f"{_striker(play, blow).name} is {name}, and misses {blow.target.name}.")


@at(Moment.AIMS, "harmless")
def harmless(play: Play, blow: Blow, name: str) -> None:
    stop(play, blow, f"{_striker(play, blow).name} is {name}, and too small to hurt {blow.target.name}.")


# The pool


@at(Moment.GATHERS, "limit")
def limit(play: Play, blow: Blow, name: str) -> None:
    c = _striker(play, blow)
    blow.pool.add(name, c.damage - c.mark(wounds.CURSED))


@at(Moment.GATHERS, "cheer")
def cheer_cap(play: Play, blow: Blow, name: str) -> None:
    """The cap limits only what Cheer adds."""
    parts = blow.pool.parts
    excess = sum(size for _, size in parts) - _CHEER_CAP
    blow.pool.add("its cap of 12", -max(0, min(excess, dict(parts).get(pools.CHEER, 0))))


@at(Moment.GATHERS, ALWAYS)
def tens(play: Play, blow: Blow, name: str) -> None:
    """Critical Hit, and the Killer abilities against their prey. They don't stack."""
    c = _striker(play, blow)
    for entry in modifiers.abilities(play, c) if c.character else ():
        boon = entry.read(Mechanics)
        if not blow.tens_again and (
            "critical-hit" in boon.flags or (boon.kills and boon.kills == _breed(play, blow.target))
        ):
            blow.tens_again = True
            play.working(f"{entry.name}: each 10 earns another die, on which a 1 cancels nothing (ruling).")


def _breed(play: Play, c: Combatant) -> str:
    """The book lists no creature's breed, so the GM says, once for each kind."""
    if c.character:
        return "man"
    if "breed" not in play[c].sheet:
        likely = {"NPC": "man", "Antech": "antech"}.get(c.word("type"), "other")
        breed = play.choose(f"For the Killer abilities, what is {c.name}?", BREEDS, likely)
        for other in play.everyone:
            if other.id == c.id or (c.card and other.card == c.card):
                play.write(other, "breed", breed)
    return play[c].word("breed")


@at(Moment.ROLLED, "aiming")
def aiming(play: Play, blow: Blow, name: str) -> None:
    c = _striker(play, blow)
    blow.amount = max(0, blow.amount) + 1
    play.working(f"Aim adds a sure success: {names.counted(blow.amount, 'hit')}.")
    play.change(c, effects=tuple(effect for effect in c.effects if effect.name != name))


# Once hits have got through: doubling, then flat bonuses, then the element


@at(Moment.PRESSES, "v-slash")
def v_slash(play: Play, blow: Blow, name: str) -> None:
    c = _striker(play, blow)
    swayed = any(statuses.flagged(play, c, flag) for flag in _SWAYING)
    if play.campaign.round == 1 and not swayed and not blow.riposte and c.mark("fight:v-slash") in (0, blow.target.id):
        play.set_mark(c, "fight:v-slash", blow.target.id)
        blow.amount *= 2
        play.working(f"{name} doubles it to {blow.amount}.")


@at(Moment.PRESSES, ALWAYS)
def orb(play: Play, blow: Blow, name: str) -> None:
    gems = modifiers.gems(play, _striker(play, blow))
    blow.element = next((gem.stats["element"] for gem in gems if "element" in gem.stats), blow.element)


@at(Moment.PRESSES, "spark")
def spark(play: Play, blow: Blow, name: str) -> None:
    blow.amount, blow.element = blow.amount + 1, "Thunder"
    play.working(f"{name} adds 1, and makes it Thunder (ruling).")


@at(Moment.PRESSES, "braving")
def braver(play: Play, blow: Blow, name: str) -> None:
    target = play[blow.target]
    if target.word("type") == "Dijinn":
        play.change(target, presence="away")
        stop(play, blow, f"{name} drives {target.name} from the fight unhurt, until it is called back.")
    elif reserve.this_round(play, target, reserve.USED):
        blow.amount += 1
        play.working(f"{name} adds 1: {target.name} has used a spell or a skill this round.")


@at(Moment.PRESSES, "cursed-fists")
def cursed_fists(play: Play, blow: Blow, name: str) -> None:
    blow.cursed = blow.cursed or not modifiers.weapons(play, _striker(play, blow))


# After the wound


@at(Moment.LANDED, ALWAYS)
def status_gems(play: Play, blow: Blow, name: str) -> None:
    c = _striker(play, blow)
    for gem in modifiers.gems(play, c) if blow.ten and not play.down(blow.target) else ():
        if status := gem.read(Mechanics).on_ten:
            play.working(f"{gem.name} acts on a 10.")
            inflict(play, c, blow.target, status)


@at(Moment.LANDED, "braving")
def suppress(play: Play, blow: Blow, name: str) -> None:
    if blow.physical and not reserve.this_round(play, blow.target, reserve.USED) and not play.down(blow.target):
        statuses.apply(play, blow.target, "Suppressed")


@at(Moment.LANDED, "toxic")
def latch_on(play: Play, blow: Blow, name: str) -> None:
    c = _striker(play, blow)
    if blow.physical and not blow.riposte and not play.down(blow.target):
        play.set_campaign_mark("seen:toxic", 1)
        bites = [(other, e) for other in play.everyone for e in other.effects if e.card == _TOXIC and e.source == c.id]
        for other, bite in bites:
            if other.id == blow.target.id:
                return
            statuses.lift(play, other, bite, f"{c.name} lets go")
        # Each Leech drains for itself, so a second bite needs a name of its own.
        statuses.apply(
            play, blow.target, "Toxic", detail=f"{c.name}'s" if play[blow.target].effect("Toxic") else "", source=c
        )


@at(Moment.LANDED, "binds")
def offer_binding(play: Play, blow: Blow, name: str) -> None:
    c, target = _striker(play, blow), blow.target
    if play.down(target) and target.word("type") == "Fury":
        play.say(c, " may ", Span(name, "link", f"{c.tag} skill bind {target.tag}"), " it.")
