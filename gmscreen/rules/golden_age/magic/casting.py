"""Casting a spell, alone or together with another caster."""

from dataclasses import dataclass

from gmscreen.dice.notation import dice
from gmscreen.game import names, statuses
from gmscreen.game.details import Details, split
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, dim, joined, strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import boons, checks, health, pools
from gmscreen.rules.golden_age.combat import attack, defence, edges
from gmscreen.rules.golden_age.combat.blow import Blow, beats, deliver
from gmscreen.rules.golden_age.magic import reserve, skills, spells
from gmscreen.rules.golden_age.magic.spells import Casting
from gmscreen.rules.golden_age.pools import Terms

SUSTAINED = "round:sustained"
_SEVERS_ON = 2


@dataclass(frozen=True)
class Cast:
    """A casting that has succeeded."""

    casting: Casting
    net: int
    damage: int
    element: str
    name: str


def cast(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one(who, "cast")
    way, terms, partner = details.flag(*defence.WAYS), Terms.take(details), details.value("with")
    entry = spells.take_entry(play, details, "spell", "skill")
    if entry.kind == "skill":
        return skills.use(play, c, entry, details, terms)
    castings = [spells.take_level(play, c, entry, details), *([_partner(play, partner)] if partner else [])]
    if castings[0].spell.static:
        return play.say(strong(entry.name), " is always on for those bonded to its Dijinn, and is never cast.")
    targets = _targets(play, castings[0], Roster(play).take(details))
    play.label = f"{c.name} casts {castings[0].name}"
    alike = len(castings) == 2 and castings[0].entry == castings[1].entry
    done = [
        each for i, casting in enumerate(castings) if (each := _invoke(play, casting, terms, targets, alike and not i))
    ]
    play.result = {"outcome": "success" if done else "failure", "damage": 0}
    for index, target in enumerate(targets):
        for each in _combined(play, done, target):
            play.result["damage"] += _reach(play, each, target, index, way)
    play.decide(0 if castings[0].spell.damage else play.result["outcome"])
    return None


def _partner(play: Play, text: str) -> Casting:
    """The second caster, from the likes of `with=edge gale 1`."""
    details = Details(split(text))
    c = Roster(play).one(details.words.pop(0).text)
    casting = spells.take_level(play, c, spells.take_entry(play, details, "spell"), details)
    details.finish("mia cast wave 1 j1 with=edge gale 1")
    return casting


def _targets(play: Play, casting: Casting, named: list[Combatant]) -> list[Combatant]:
    c, spell = casting.caster, casting.spell
    if not spell.hostile:
        return named or ([c, *play.allies(c)] if spell.target == "allies" else [c])
    foes = play.opponents(c)
    if not named and (not foes or (foes[1:] and spell.target == "one")):
        raise Refused(f"Name the target, as in “{c.tag} cast {casting.name.lower()} {foes[0].tag if foes else 'j1'}”.")
    if spell.target == "one" and named[1:]:
        play.against_rules(f"{casting.entry.name} has one target.")
    if spell.target == "chain":
        onward = [foe for foe in foes if foe not in named][: len(spell.jumps) - 1]
        if len(named) == 1 and onward and play.confirm(f"Does it jump on to {names.listed([f.name for f in onward])}?"):
            named += onward
        if named[len(spell.jumps) :]:
            raise Refused(f"{casting.entry.name} strikes {len(spell.jumps)} targets at most.")
        return named or foes[: len(spell.jumps)]
    return named or foes


def _invoke(play: Play, casting: Casting, terms: Terms, targets: list[Combatant], chained: bool = False) -> Cast | None:
    """Pay for a spell and roll for it."""
    c, spell = casting.caster, casting.spell
    attack.ready(play, c)
    spells.permit(play, casting)
    for target in targets if spell.hostile else ():
        edges.spare_charmer(play, c, target)
    reserve.spend(play, c, casting.level)
    pool = reserve.pool(play, c, terms, ("spell", "attack-spell") if spell.hostile else ("spell",))
    bonded = spells.source(play, casting) == "dijinn"
    for strength, more in (("strong", 1), ("weak", -1)) if bonded else ():
        pool.add(
            f"a {strength} bond (ruling)", more * (boons.stat(play, c, "dijinn", strength) == c.word("path") != "")
        )
    pool.add("chaining (ruling)", chained)
    play.intend(c, " casts ", strong(casting.name), " on ", joined(targets[:6]), f": {pool}")
    rolled = reserve.roll(play, c, casting.entry.name, pool, terms)
    net, name = rolled.value.net, Span(casting.name, "strong", f"? {casting.entry.id}")
    verdict = "" if net >= terms.need else f": {checks.outcome(net, terms.need)}"
    play.say(c, " casts ", name, " ", checks.shown(rolled), verdict, "  ", pool.working)
    play.remember(spells.LAST, {"name": casting.entry.name, "level": casting.level})
    if bonded and "fallen" in c.sheet and not (play.campaign.round and play[c].mark("round:fallen")):
        play.set_mark(c, "round:fallen", 1)
        health.wound(play, c, 1, "their Fallen")
    return (
        Cast(casting, net, casting.of(spell.damage), spell.element, casting.entry.name) if net >= terms.need else None
    )


def _combined(play: Play, casts: list[Cast], target: Combatant) -> list[Cast]:
    """Water with Wind, or two of one spell, strike as one for their sum and 1 more."""
    if len(casts) < 2:
        return casts
    first, second = casts
    ice = {first.element, second.element} == {"Water", "Wind"}
    if not (first.damage and second.damage and (ice or first.name == second.name)) or first.casting.spell.jumps:
        return casts
    for each in casts:
        if calling := boons.granting(play, each.casting.caster, "no-chain"):
            play.against_rules(f"A {calling} can't chain.")
    if any(beats(boons.element(play, target), each.element) for each in casts):
        play.working(f"{target.name} is strong against one of them, so the spells strike apart.")
        return casts
    name, damage = "Ice" if ice else f"chained {first.name}", first.damage + second.damage + 1
    play.working(f"They strike as one: {first.damage} + {second.damage} + 1.")
    return [Cast(first.casting, max(first.net, second.net), damage, "" if ice else first.element, name)]


def _reach(play: Play, done: Cast, target: Combatant, index: int, way: str) -> int:
    """Mirror acts first, and once only; then Shell; then a hostile spell is dodged wholly or not at all."""
    c, spell = done.casting.caster, done.casting.spell
    mirror = statuses.flagged(play, target, "reflects") if target.id != c.id else None
    if mirror:
        play.say(target, f"'s {mirror.name} turns it back on ", c, ".")
        play.decide(0)
        target = c
    if shell := statuses.flagged(play, target, "stops-spell"):
        play.say(target, f"'s {shell.name} stops it.")
        statuses.spend(play, target, shell)
        return 0
    if play.down(target) and not target.character:
        play.say(target, " is already down.")
        return 0
    way = defence.chosen(play, play[target], way, spell=True) if spell.hostile and target.id != c.id else ""
    if way and defence.defend(play, target, way, done.net) >= done.net:
        play.say(target, " escapes it. ", dim("The defence matched the casting (ruling)."))
        return 0
    return _take_effect(play, done, target, index)


def _take_effect(play: Play, done: Cast, target: Combatant, index: int) -> int:
    casting, spell, dealt = done.casting, done.casting.spell, 0
    if "halves" in spell.flags:
        _sever(play, casting, target)
    if damage := spell.jumps[index] if spell.jumps else done.damage:
        dealt = deliver(play, Blow(target, casting.caster, damage, spell=True, element=done.element, cause=done.name))
    if dealt and spell.drains:
        health.heal(play, casting.caster, casting.of(spell.drains), done.name)
    if dealt and "ignites" in spell.flags and not index:
        play.say(dim("Whether anything catches fire is the GM's call: "), Span("1d10", "link", "roll 1d10"))
    if spell.inflicts and not play.down(target):
        entry = play.look_up(spell.inflicts, *statuses.KINDS)
        charges = entry.read(statuses.Status).counts == "charges"
        left = casting.of(spell.power if charges else spell.turns) or None
        statuses.apply(play, target, entry, left, source=casting.caster, power=casting.of(spell.power))
        play.set_mark(casting.caster, SUSTAINED, "held" in entry.read(statuses.Status).flags)
    return dealt


def _sever(play: Play, casting: Casting, target: Combatant) -> None:
    rolled = play.roll(casting.caster, casting.entry.name, dice("1d10"))
    play.say(f"{casting.entry.name} ", rolled, " bites." if rolled.value <= _SEVERS_ON else " does nothing.")
    if rolled.value <= _SEVERS_ON:
        left = play.health(target).left or 0
        health.wound(play, target, left - pools.halved(left), casting.entry.name)


def held_by(play: Play, c: Combatant) -> list[Combatant]:
    held = ((other, statuses.flagged(play, other, "held")) for other in play.everyone if other.effects)
    return [other for other, effect in held if effect and effect.source == c.id]


def release(play: Play, c: Combatant, why: str) -> None:
    for other in held_by(play, c):
        if effect := statuses.flagged(play, other, "held"):
            statuses.lift(play, other, effect, why)


def sustain(play: Play, who: list[Combatant], details: Details) -> None:
    c, terms = play.one(who, "keep a spell up"), Terms.take(details)
    if not (held := held_by(play, c)):
        raise Refused(f"{c.name} holds nobody in a Whirlpool.")
    pool = reserve.pool(play, c, terms, ("spell", "attack-spell"))
    play.intend(c, f" keeps up the Whirlpool: {pool}")
    rolled = reserve.roll(play, c, "Whirlpool", pool, terms)
    play.say(c, " keeps up the Whirlpool ", checks.shown(rolled), "  ", pool.working)
    if rolled.value.net < terms.need:
        return release(play, c, "the roll failed")
    play.add_mark(c, SUSTAINED)
    for target in held:
        deliver(play, Blow(target, c, 1, spell=True, element="Water", cause="Whirlpool"))
    return None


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
    Verb("sustain", sustain, "mia sustain", "Keeps a Whirlpool up for another turn", Who.ACTOR),
)
