"""The twelve class skills, and those that players invent."""

from collections.abc import Callable
from dataclasses import dataclass

from gmscreen.game import joining, names, statuses, turns
from gmscreen.game.details import Details
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, strong, with_dice
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import boons, checks, health
from gmscreen.rules.golden_age.combat import attack
from gmscreen.rules.golden_age.gear import purse
from gmscreen.rules.golden_age.magic import helpers, reserve, spells
from gmscreen.rules.golden_age.pools import Terms
from gmscreen.rules.golden_age.rolls import Successes

_LEARNABLE = ("Toxic", "Flame Burst", "Charge")
_MOST_SLEEPERS = 3


@dataclass(frozen=True)
class Use:
    play: Play
    c: Combatant
    entry: Entry
    details: Details
    terms: Terms

    def targets(self) -> list[Combatant]:
        return Roster(self.play).take(self.details)

    def begin(self) -> bool:
        """Pay for the skill, and say whether it can work at all."""
        play, c, flags = self.play, self.c, boons.flags(self.play, self.c)
        attack.ready(play, c)
        if "no-skills" in flags:
            play.against_rules(f"{c.name} can use no skills: {flags['no-skills']}.")
        reserve.spend(play, c, self.entry.stats.get("level", 1))
        if "misses" in flags:
            play.say(c, f" is {flags['misses']}, so {self.entry.name} misses.")
        return "misses" not in flags

    def activate(self) -> int:
        """Roll Magic for the skill. Returns the net successes, or 0 where they are too few."""
        play, c = self.play, self.c
        if not self.begin():
            return 0
        pool = reserve.pool(play, c, self.terms)
        play.intend(c, " uses ", strong(self.entry.name), f": {pool}")
        rolled = reserve.roll(play, c, self.entry.name, pool, self.terms)
        net, outcome = rolled.value.net, checks.outcome(rolled.value.net, self.terms.need)
        play.say(c, " uses ", strong(self.entry.name), " ", checks.shown(rolled), f": {outcome}  ", pool.working)
        play.result = {"successes": net, "outcome": outcome}
        play.decide(outcome)
        return 0 if outcome == "failure" else net


def _stance(condition: str) -> Callable[[Use], None]:
    def take(use: Use) -> None:
        targets = use.targets()
        if use.activate() > 0:
            statuses.apply(use.play, use.c, condition)
            if condition == "Aiming" and not targets:
                turns.delay(use.play, use.c)
        if targets:
            attack.strike(use.play, [use.c], targets, attack.Manner())

    return take


def cure(use: Use) -> None:
    play = use.play
    target = play.one(use.targets() or [use.c], "be cured")
    if (net := use.activate()) <= 0:
        return
    if reason := boons.granting(play, target, "healing-harms"):
        health.wound(play, target, net, f"{use.entry.name} at {reason}")
    else:
        health.heal(play, target, net, use.entry.name)


def sing(use: Use) -> None:
    play = use.play
    targets = use.targets() or play.opponents(use.c)[:_MOST_SLEEPERS]
    if targets[_MOST_SLEEPERS:]:
        play.against_rules(f"Sing reaches {_MOST_SLEEPERS} targets at most.")
    net = use.activate()
    if net < 0:
        play.working("A botch lulls the party instead.")
    for target in play.allies(use.c) if net < 0 else targets if net else ():
        statuses.apply(play, target, "Sleeping", max(1, net), source=use.c)


def bind(use: Use) -> None:
    play, c = use.play, use.c
    fallen = [each for each in play.everyone if each.word("type") == "Fury" and each.side != c.side and play.down(each)]
    target = play.one(use.targets() or fallen, "be bound")
    if target not in fallen:
        play.against_rules("Only a Fury that has just been finished off can be bound.")
    helpers.room_for_phantom(play, c)
    if not use.begin():
        return
    pool = reserve.pool(play, c, use.terms, trait="mental")
    play.intend(c, " binds ", target, f": {pool}, of which more than half must succeed")
    rolled = play.roll(c, "Bind", Successes(pool.size, use.terms.target, ones_cancel=False))
    outcome = "success" if 2 * rolled.value.net > pool.size else "failure"
    play.say(c, " tries to Bind ", target, " ", checks.shown(rolled), f" of {pool.size}: {outcome}  ", pool.working)
    play.result = {"successes": rolled.value.net, "outcome": outcome}
    play.decide(outcome)
    if outcome == "success":
        helpers.enlist(play, c, target)


def pilfer(use: Use) -> None:
    play, c, wary = use.play, use.c, use.details.flag("wary")
    wanted = use.details.value("item")
    target = play.one(use.targets(), "be robbed")
    key = "items" if target.character else "drops"
    item = names.pick(wanted, sorted(set(target.words(key))), "theirs") if wanted else next(iter(target.words(key)), "")
    if not item and not target.number("coin"):
        raise Refused(f"{target.name} has nothing small to take.")
    if wary:
        pool = checks.trait_pool(play, target, "mental", use.terms)
        rolled = play.roll(target, "noticing", Successes(pool.size, use.terms.target))
        play.say(target, " keeps watch ", checks.shown(rolled), "  ", pool.working)
        if rolled.value.net >= use.terms.need:
            return play.say(c, " is caught at it.")
    play.say(c, " pilfers ", strong(item or f"{target.number('coin')} Coin"), " from ", target, ".")
    if item:
        purse.take_from(play, target, key, item)
        purse.put_in(play, c, "items", item)
    else:
        purse.credit(play, c, target.number("coin"), "coin")
        play.write(target, "coin", 0)
    return None


def call_of_the_beast(use: Use) -> None:
    play, c = use.play, use.c
    seen = [name for name in _LEARNABLE if play.campaign.marks.get(f"seen:{name.lower().replace(' ', '-')}")]
    text = use.details.text()
    name = (
        names.pick(text, _LEARNABLE, "a Fury's special attack")
        if text
        else play.choose("Which attack?", seen or _LEARNABLE)
    )
    if name not in seen:
        play.against_rules(f"No Fury has used {name} against them.")
    purse.pay(play, c, 1, "mana")
    # Only an attack that the GM calls powerful, by giving the successes needed, takes a roll.
    if use.terms == Terms() or use.activate() > 0:
        play.write(c, "specials", tuple(dict.fromkeys((*c.words("specials"), name))))
        play.say(c, " swallows the Mana, and learns ", strong(name), ".")


def call(use: Use) -> None:
    play, c, pairs = use.play, use.c, use.details.pairs()
    if reason := boons.granting(play, c, "no-dijinn"):
        play.against_rules(f"No Dijinn will help {c.name}: {reason}.")
    if c.mark("day:call"):
        play.against_rules("Call works once a day.")
    play.set_mark(c, "day:call", 1)
    if (net := use.activate()) > 0:
        helpers.summon(play, c, net, pairs)


def build(use: Use) -> None:
    play, name, pairs = use.play, joining.checked_name(use.details.text() or "Antech device"), use.details.pairs()
    if play.campaign.round:
        play.against_rules("Build works only outside a fight.")
    if use.activate() > 0:
        purse.pay(play, use.c, purse.skill_cost(play, use.c, 1), "mana")
        helpers.assemble(play, use.c, name, pairs)


def _as_written(use: Use) -> None:
    """A skill with no rule of ours: roll for it if it needs that, and show what it does."""
    use.targets()
    if use.entry.stats.get("static") or use.activate() > 0:
        use.play.say(Span(f"{use.entry.name}. ", "strong"), with_dice(use.entry.text or "It works."))


_CLASS_SKILLS: dict[str, Callable[[Use], None]] = {
    "Parry": _stance("Guarding"),
    "Aim": _stance("Aiming"),
    "Braver": _stance("Braver"),
    "Cure": cure,
    "Sing": sing,
    "Bind": bind,
    "Pilfer": pilfer,
    "Call of the Beast": call_of_the_beast,
    "Call": call,
    "Build": build,
}


def known(play: Play, c: Combatant) -> list[str]:
    return [*(entry.name for entry in boons.skills(play, c)), boons.stat(play, c, "relic", "casts")]


def use(play: Play, c: Combatant, entry: Entry, details: Details, terms: Terms) -> None:
    if entry.name not in known(play, c):
        play.against_rules(f"{c.name} doesn't have the {entry.name} skill.")
    play.label = f"{c.name} uses {entry.name}"
    _CLASS_SKILLS.get(entry.name, _as_written)(Use(play, c, entry, details, terms))


def skill(play: Play, who: list[Combatant], details: Details) -> None:
    c, terms = play.one(who, "use a skill"), Terms.take(details)
    own = boons.skills(play, c)
    unnamed = not details or details.words[0].key or Roster(play).tagged(details.words[0])
    use(play, c, own[0] if own and unnamed else spells.take_entry(play, details, "skill"), details, terms)


def invent(play: Play, who: list[Combatant], details: Details) -> None:
    c, static = play.one(who, "learn a skill"), bool(details.flag("static"))
    level = details.keyed("level", 1, 3) or details.number("The level", 1, 3) or 1
    cost, text = details.keyed("cost"), details.value("does") or ""
    name = joining.checked_name(details.text().replace(",", " "))
    if any(entry.id for entry in play.matches(name, ("skill", "spell"), names.WHOLE)):
        raise Refused(f"{name} is in the book already. Give the new skill another name.")
    others = [each for each in c.words("skills") if names.fold(each) != names.fold(name)]
    if calling := boons.granting(play, c, "no-new-skills"):
        play.against_rules(f"A {calling} can't invent skills.")
    elif len(others) >= c.number("magic"):
        play.against_rules(f"{c.name} can hold only as many skills as their Magic of {c.number('magic')}.")
    elif static and level > 1:
        play.against_rules("A static skill is never above level 1.")
    cost = purse.skill_cost(play, c, level) if cost is None else cost
    purse.pay(play, c, cost, "mana")
    play.keep(Entry("skill", name, play.rules.id, text=text, stats={"level": level, "static": static, "cost": cost}))
    play.write(c, "skills", (*others, name))
    play.say(c, " learns ", strong(name), f", a level {level} skill, for {cost} Mana.")


VERBS = (
    Verb(
        "skill", skill, "mia skill cure edge", "A class skill or an invented one", Who.ACTOR, completes=("skill", "who")
    ),
    Verb("invent", invent, "mia invent Cross Cut 2 does=Hits two foes", "A new skill, paid for in Mana", Who.ACTOR),
)
