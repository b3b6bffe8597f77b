"""Creatures' special attacks that take an action. The others act by themselves, as effects."""

from collections.abc import Callable

from gmscreen.dice.notation import dice
from gmscreen.game import joining, names, statuses, turns
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, some, strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import modifiers
from gmscreen.rules.golden_age.combat import attack, attacker_effects
from gmscreen.rules.golden_age.combat.blow import Blow, Moment, deliver, reach
from gmscreen.rules.golden_age.pools import Terms

_DODGES_ON = 4
_CHARGE = 3


def flame_burst(play: Play, c: Combatant, targets: list[Combatant]) -> None:
    attack.comes_last(play, c, "Flame Burst")
    if not targets:
        foes = play.opponents(c)
        everyone = len(foes) < 2 or play.confirm(f"Are all of {names.listed([f.name for f in foes], most=6)} in front?")
        targets = foes if everyone else [play.choose_who("Who is in front of it?", foes)]
    attacker_effects.may_harm(play, c, targets)
    play.say(c, " uses ", strong("Flame Burst"), " on ", some(targets, 12) or "nobody", ".")
    if blind := statuses.flagged(play, c, "misses"):
        play.say(c, f" is {blind.name}, and misses.")
    for target in () if blind else targets:
        deliver(play, Blow(target, c, 1, element="Fire", cause="Flame Burst", wheel=False))


def charge(play: Play, c: Combatant, targets: list[Combatant]) -> None:
    target = play.one(targets or play.opponents(c), "be charged")
    blow = Blow(target, c, c.number("attack", _CHARGE), physical=True, cause="the Charge")
    if not (reach(play, blow, Moment.AIMS) and reach(play, blow, Moment.APPROACHES)):
        return
    target = blow.target
    play.intend(c, " charges ", target, f", who needs {_DODGES_ON} or more on 1d10")
    rolled = play.roll(target, "avoiding the Charge", dice("1d10"))
    clear = rolled.value >= _DODGES_ON
    play.say(
        c, " charges ", target, " ", rolled, ", who gets clear." if clear else dim(f" for {blow.amount} (ruling).")
    )
    if not clear:
        deliver(play, blow)
    if play.campaign.round and not play[target].acted and not play.down(target):
        statuses.apply(play, target, "Scattered")


def braver(play: Play, c: Combatant, targets: list[Combatant]) -> None:
    """Soldiers in the catalogue have no Magic to roll, so theirs just works."""
    if len(targets) > 1 and "group-braver" not in modifiers.flags(play, c):
        play.against_rules("Only a Sergeant's Braver reaches a group.")
    statuses.apply(play, c, "Braver")
    if len(targets) > 1:
        play.working("The book gives a group Braver no numbers, so it is an attack split between them (ruling).")
    for target in targets:
        attack.exchange(play, Blow(play[target], play[c], physical=True), attack.Manner(Terms(split=len(targets))))


def call_for_help(play: Play, c: Combatant, targets: list[Combatant]) -> None:
    play.say(c, " calls for help, and flees once it comes.")
    turns.enter(play, joining.add_creatures(play, play.look_up("Pirate", "creature"), 2, side=c.side))
    play.change(c, presence="fled")
    turns.step_out(play)


SPECIALS: dict[str, tuple[str, Callable[[Play, Combatant, list[Combatant]], None]]] = {
    "flame-burst": ("Flame Burst", flame_burst),
    "charge": ("Charge", charge),
    "braver": ("Braver", braver),
    "call-for-help": ("Call for help", call_for_help),
}


def known(scene: Scene, c: Combatant) -> list[str]:
    flags = modifiers.flags(scene, c)
    return [key for key in SPECIALS if key in flags or f"group-{key}" in flags]


def special(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one(who, "use a special attack")
    own, key = known(play, c), ""
    for candidate in SPECIALS:
        words = candidate.split("-")
        spoken = [word.bare for word in details.words[: len(words)]]
        if spoken == words or spoken[:1] == [candidate]:
            key, details.words = candidate, details.words[len(words) if spoken == words else 1 :]
    if not key and len(own) != 1:
        raise Refused(f"Name the special attack: {names.listed([name for name, _ in SPECIALS.values()], 'or')}.")
    key = key or own[0]
    if key not in own:
        play.against_rules(f"{c.name} doesn't have {SPECIALS[key][0]}.")
    attack.ready(play, c)
    if status := modifiers.granting(play, c, "no-skills"):
        play.against_rules(f"{c.name} can use no special attacks: {status}.")
    play.label = f"{c.name} uses {SPECIALS[key][0]}"
    play.set_campaign_mark(f"seen:{key}", 1)
    SPECIALS[key][1](play, play[c], Roster(play).take(details))
    play.decide(0)


VERBS = (
    Verb("special", special, "f1 special mia edge", "A special attack, on those named", Who.ACTOR, completes=("who",)),
)
