"""Casting a spell, alone or together with another caster."""

from dataclasses import dataclass, replace

from gmscreen.dice.notation import dice
from gmscreen.game import names, statuses
from gmscreen.game.details import Details, split
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, dim, some, strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import checks, health, modifiers
from gmscreen.rules.golden_age.combat import attack, attacker_effects, defence
from gmscreen.rules.golden_age.combat.blow import Blow, beats, deliver
from gmscreen.rules.golden_age.magic import reserve, skills, spells, whirlpool
from gmscreen.rules.golden_age.magic.spells import Casting
from gmscreen.rules.golden_age.naming import take_entry
from gmscreen.rules.golden_age.pools import Terms

_SEVERS_ON = 2


@dataclass(frozen=True)
class Cast:
    """A casting that has been rolled for."""

    casting: Casting
    targets: list[Combatant]
    net: int
    outcome: str
    damage: int
    element: str
    name: str


def cast(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one(who, "cast")
    way, terms, partner = details.flag(*defence.WAYS), Terms.take(details), details.value("with")
    entry = take_entry(play, details, "spell", "skill")
    if entry.kind == "skill":
        return skills.use(play, c, entry, details, terms)
    lead = spells.take_level(play, c, entry, details)
    if lead.spell.static:
        return play.say(strong(entry.name), " is always on for those bonded to its Dijinn, and is never cast.")
    second = _partner(play, lead, partner) if partner else None
    targets = _targets(play, lead, Roster(play).take(details))
    play.label = f"{c.name} casts {lead.name}"
    casts = [_invoke(play, lead, terms, targets, chained=second is not None and second.entry == lead.entry)]
    if second:
        casts.append(_invoke(play, second, terms, targets[: second.spell.most_targets]))
    done = [each for each in casts if each.outcome == "success"]
    play.result = {"successes": casts[0].net, "outcome": "success" if done else casts[0].outcome, "damage": 0}
    if not done:
        play.decide(0 if lead.spell.harms else casts[0].outcome)
    for target in targets:
        for each in _combined(play, [each for each in done if target in each.targets], target):
            play.result["damage"] += _reach(play, each, target, way)
    for each in casts:
        spells.feed_fallen(play, each.casting)
    return None


def _partner(play: Play, lead: Casting, text: str) -> Casting:
    """The second caster, from the likes of `with=edge gale 1`."""
    details = Details(split(text))
    c = Roster(play).one(details.words.pop(0).text)
    casting = spells.take_level(play, c, take_entry(play, details, "spell"), details)
    details.finish("mia cast wave 1 j1 with=edge gale 1")
    if c.id == lead.caster.id or not (lead.spell.hostile and casting.spell.hostile):
        raise Refused("Spells join only when two casters aim them at a foe, as in “mia cast wave j1 with=edge gale”.")
    for caster in (lead.caster, c):
        if calling := modifiers.granting(play, caster, "no-chain"):
            play.against_rules(f"A {calling} can't chain.")
    return casting


def _targets(play: Play, casting: Casting, named: list[Combatant]) -> list[Combatant]:
    c, spell = casting.caster, casting.spell
    if not spell.hostile:
        return named or ([c, *play.allies(c)] if spell.target == "allies" else [c])
    foes = play.opponents(c)
    if not named and (not foes or (len(foes) > 1 and spell.target == "one")):
        raise Refused(f"Name the target, as in “{c.tag} cast {casting.name.lower()} {foes[0].tag if foes else 'j1'}”.")
    if spell.target == "one" and len(named) > 1:
        play.against_rules(f"{casting.entry.name} has one target.")
    if spell.target == "chain":
        onward = [foe for foe in foes if foe not in named][: len(spell.jumps) - 1]
        if len(named) == 1 and onward and play.confirm(f"Does it jump on to {names.listed([f.name for f in onward])}?"):
            named += onward
        if len(named) > len(spell.jumps):
            raise Refused(f"{casting.entry.name} strikes {len(spell.jumps)} targets at most.")
        return named or foes[: len(spell.jumps)]
    return named or foes


def _invoke(play: Play, casting: Casting, terms: Terms, targets: list[Combatant], chained: bool = False) -> Cast:
    """Pay for a spell and roll for it."""
    c, spell = casting.caster, casting.spell
    attack.ready(play, c)
    spells.permit(play, casting)
    if spell.hostile:
        attacker_effects.may_harm(play, c, targets)
    reserve.spend(play, c, casting.level)
    pool = spells.pool(play, casting, terms)
    pool.add("chaining (ruling)", chained)
    play.intend(c, " casts ", strong(casting.name), " on ", some(targets, 6), f": {pool}")
    rolled = reserve.roll(play, c, casting.entry.name, pool, terms)
    outcome, name = checks.outcome(rolled.value.net, terms.need), Span(casting.name, "strong", f"? {casting.entry.id}")
    play.say(
        c,
        " casts ",
        name,
        " ",
        checks.shown(rolled),
        (f": {outcome}" if outcome != "success" else ""),
        "  ",
        pool.working,
    )
    play.remember(spells.LAST, {"name": casting.entry.name, "level": casting.level})
    return Cast(
        casting, targets, rolled.value.net, outcome, casting.of(spell.damage), spell.element, casting.entry.name
    )


def _combined(play: Play, casts: list[Cast], target: Combatant) -> list[Cast]:
    """Water with Wind, or two of one spell, strike as one for their sum and 1 more."""
    casts = [_weakened(each, target) for each in casts]
    if len(casts) < 2:
        return casts
    first, second = casts
    ice = {first.element, second.element} == {"Water", "Wind"}
    if not (first.damage and second.damage and (ice or first.name == second.name)):
        return casts
    if any(beats(modifiers.element(play, target), each.element) for each in casts):
        play.working(f"{target.name} is strong against one of them, so the spells strike apart.")
        return casts
    play.working(f"They strike as one: {first.damage} + {second.damage} + 1.")
    joint = replace(first, net=max(first.net, second.net), damage=first.damage + second.damage + 1)
    return [replace(joint, name="Ice", element="") if ice else joint]


def _weakened(done: Cast, target: Combatant) -> Cast:
    """Bolt does less at each jump."""
    jumps = done.casting.spell.jumps
    return replace(done, damage=jumps[done.targets.index(target)]) if jumps else done


def _reach(play: Play, done: Cast, target: Combatant, way: str) -> int:
    """Mirror acts first, and once only; then Shell; then a hostile spell is dodged wholly or not at all."""
    c, spell = done.casting.caster, done.casting.spell
    missed = 0 if spell.harms else "stopped"
    if target.id != c.id and (mirror := statuses.flagged(play, target, "reflects")):
        play.say(target, f"'s {mirror.name} turns it back on ", c, ".")
        play.decide(missed)
        target = c
    if shell := statuses.flagged(play, target, "stops-spell"):
        play.say(target, f"'s {shell.name} stops it.")
        statuses.spend(play, target, shell)
    elif play.down(target) and not target.character:
        play.say(target, " is already down.")
    elif not (spell.hostile and target.id != c.id and _escapes(play, play[target], done.net, way)):
        if not spell.harms:
            play.decide("success")
        return _take_effect(play, done, target)
    play.decide(missed)
    return 0


def _escapes(play: Play, target: Combatant, net: int, way: str) -> bool:
    stopped = defence.defend(play, target, defence.chosen(play, target, way, spell=True), net)
    if stopped >= net:
        play.say(target, " escapes it. ", dim("The defence matched the casting (ruling)."))
    elif stopped:
        play.working(f"It takes all {net} to escape a spell (ruling).")
    return stopped >= net


def _take_effect(play: Play, done: Cast, target: Combatant) -> int:
    casting, spell = done.casting, done.casting.spell
    blow = Blow(target, casting.caster, done.damage, spell=True, element=done.element, cause=done.name)
    if "halves" in spell.flags:
        # It halves exactly and never kills, so the wheel leaves it alone.
        blow.amount, blow.wheel = _severed(play, casting, target), False
    dealt = deliver(play, blow) if blow.amount else 0
    play.decide(dealt)
    if dealt and spell.drains:
        health.heal(play, casting.caster, casting.of(spell.drains), done.name)
    if dealt and "ignites" in spell.flags and target.id == done.targets[0].id:
        play.say(dim("Whether anything catches fire is the GM's call: "), Span("1d10", "link", "roll 1d10"))
    if spell.inflicts and not play.down(target):
        entry = play.look_up(spell.inflicts, *statuses.KINDS)
        charges = entry.read(statuses.Status).counts == "charges"
        left = casting.of(spell.power if charges else spell.turns) or None
        statuses.apply(play, target, entry, left, source=casting.caster, power=casting.of(spell.power))
        if "held" in entry.read(statuses.Status).flags:
            reserve.note(play, casting.caster, whirlpool.SUSTAINED)
    return dealt


def _severed(play: Play, casting: Casting, target: Combatant) -> int:
    rolled = play.roll(casting.caster, casting.entry.name, dice("1d10"))
    play.say(f"{casting.entry.name} ", rolled, " bites." if rolled.value <= _SEVERS_ON else " does nothing.")
    return (play.health(target).left or 0) // 2 if rolled.value <= _SEVERS_ON else 0


VERBS = (
    Verb(
        "cast",
        cast,
        "mia cast ember 1 j1",
        "A spell at a level; with=edge gale 1 joins a second caster's to it",
        Who.ACTOR,
        ("casts",),
        completes=("spell", "who"),
    ),
)
