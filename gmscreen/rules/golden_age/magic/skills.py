"""Using a skill, and inventing one."""

from gmscreen.game import joining, names
from gmscreen.game.details import Details
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import modifiers
from gmscreen.rules.golden_age.gear import purse
from gmscreen.rules.golden_age.magic import class_skills
from gmscreen.rules.golden_age.naming import take_entry
from gmscreen.rules.golden_age.pools import Terms


def known(play: Play, c: Combatant) -> list[str]:
    return [*(entry.name for entry in modifiers.skills(play, c)), modifiers.stat(play, c, "relic", "casts")]


def use(play: Play, c: Combatant, entry: Entry, details: Details, terms: Terms) -> None:
    if entry.name not in known(play, c):
        play.against_rules(f"{c.name} doesn't have the {entry.name} skill.")
    play.label = f"{c.name} uses {entry.name}"
    class_skills.BY_NAME.get(entry.name, class_skills.as_written)(class_skills.Use(play, c, entry, details, terms))
    play.decide(play.result.get("outcome", "success"))


def skill(play: Play, who: list[Combatant], details: Details) -> None:
    c, terms = play.one(who, "use a skill"), Terms.take(details)
    own = modifiers.skills(play, c)
    unnamed = not details or details.words[0].key or Roster(play).tagged(details.words[0])
    use(play, c, own[0] if own and unnamed else take_entry(play, details, "skill"), details, terms)


def invent(play: Play, who: list[Combatant], details: Details) -> None:
    c, static = play.one(who, "learn a skill"), bool(details.flag("static"))
    level = details.keyed("level", 1, 3) or details.number("The level", 1, 3) or 1
    cost, text = details.keyed("cost"), details.value("does") or ""
    name = joining.checked_name(details.text().replace(",", " "))
    if any(entry.id for entry in play.matches(name, ("skill", "spell"), names.WHOLE)):
        raise Refused(f"{name} is in the book already. Give the new skill another name.")
    others = [each for each in c.words("skills") if names.fold(each) != names.fold(name)]
    if calling := modifiers.granting(play, c, "no-new-skills"):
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
