"""Build Points at creation, and Awesome Points afterwards."""

from typing import NamedTuple

from gmscreen.dice.why import Why
from gmscreen.game import joining, names, sheets
from gmscreen.game.details import Details
from gmscreen.game.memory import flag
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_tidings import skills
from gmscreen.rules.dark_tidings.sheet import HIGHEST, LOWEST, TIERS

BUILT = flag("built", "always")
_RANKS, CREDITS = 5, 25_000
"""What one Build Point buys."""
_ATTRIBUTE_COST = 5


class Budget(NamedTuple):
    points: int
    spent: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.spent.values())

    @property
    def words(self) -> str:
        return ", ".join(f"{what} {points}" for what, points in self.spent.items() if points)


def starting_epos(race: str) -> int:
    return 3 if names.fold(race) in ("human", "humans") else 2


def budget(scene: Scene, c: Combatant) -> Budget:
    """A number that is not yet known to be an attribute counts as a skill."""
    numbers = sheets.named_numbers(scene, c)
    ratings = [number for key, number in numbers.items() if skills.is_attribute(scene, key)]
    spent = {
        "race": c.number("race_cost"),
        "attributes": sum(max(0, rating - LOWEST) for rating in ratings),
        "skills": -(-(sum(numbers.values()) - sum(ratings)) // _RANKS),
        "qualities": c.number("quality_cost"),
        "connection": c.number("connection"),
        "money": -(-c.number("credits") // CREDITS),
    }
    return Budget(TIERS[str(scene.setting("tier"))], spent)


def faults(scene: Scene, c: Combatant) -> list[str]:
    plan, found = budget(scene, c), []
    if plan.total > plan.points:
        found.append(f"{c.name} has spent {plan.total} of {plan.points} Build Points.")
    if plan.spent["attributes"] > plan.points // 2:
        found.append(
            f"{c.name} has {plan.spent['attributes']} points in attributes, where {plan.points // 2} is the most."
        )
    for key, rating in sheets.named_numbers(scene, c).items():
        if skills.is_attribute(scene, key) and not LOWEST <= rating <= HIGHEST:
            found.append(f"{c.name}'s {sheets.label_of(key)} is {rating}, outside {LOWEST} to {HIGHEST}.")
    return found


def _character(who: list[Combatant]) -> list[Combatant]:
    if creature := next((c for c in who if not c.character), None):
        raise Refused(f"Only characters are built and advanced, and {creature.name} isn't one.")
    return who


def build(play: Play, who: list[Combatant], details: Details) -> None:
    step = details.flag("done", "reopen")
    for c in _character(who):
        plan, wrong = budget(play, c), faults(play, c)
        if step == "done" and wrong:
            play.against_rules(Why("build", " ".join(wrong)))
        if step:
            play.store(c, BUILT, step == "done")
        spent = dim(f" ({plan.words})") if plan.words else ""
        play.say(
            c,
            " is finished, with " if step == "done" else ": ",
            strong(f"{plan.total} of {plan.points}"),
            " Build Points",
            spent,
            ".",
        )
        if step != "done" and wrong:
            play.working(" ".join(wrong))
        play.result = {"spent": plan.total, "points": plan.points, "legal": not wrong, **plan.spent}


def close_creation(play: Play) -> None:
    """Whoever has come through a fight is in play, and what they gain from then on costs no Build Points."""
    for c in play.characters:
        if c.here and {"health", "attack", "defence"} <= c.sheet.keys() and not BUILT.of(c):
            play.store(c, BUILT, True)


def price(scene: Scene, c: Combatant, key: str) -> int | None:
    """The Awesome Points for one more, or None while the GM hasn't said what kind of number it is."""
    if skills.is_attribute(scene, key):
        return c.number(key, LOWEST) * _ATTRIBUTE_COST
    grade = skills.about(scene, key).grade
    # Times a rank of 0, the first rank would be free.
    return max(1, c.number(key)) * skills.GRADES[grade] if grade else None


def advance(play: Play, who: list[Combatant], details: Details) -> None:
    quality, cost = details.value("quality"), details.keyed("cost", 0, 9999)
    grade, text = details.value("grade"), details.text()
    if bool(quality) == bool(text) or (quality and cost is None):
        raise Refused("Say what is raised, as in “mia raise hacking” or “mia raise quality=Lucky cost=3”.")
    for c in _character(who):
        if quality:
            _pay(play, c, cost or 0, quality := joining.checked_name(quality))
            play.write(c, "qualities", (*c.words("qualities"), quality))
        else:
            _raise(play, c, skills.named(play, c, text), grade, cost)


def _raise(play: Play, c: Combatant, key: str, grade: str | None, cost: int | None) -> None:
    label, attribute = sheets.label_of(key), skills.based_on(play, c, key) == key
    if not attribute and (grade or (cost is None and not skills.about(play, key).grade)):
        options = {each: each for each in skills.GRADES} | {skills.LATER: "Not now"}
        grade = grade or play.choose(Why("grade", f"How hard a skill is {label}?"), options, skills.LATER)
        if grade == skills.LATER:
            raise Refused(f"Say once how hard {label} is, as in “{c.tag} raise {key} grade=easy”.")
        skills.make_skill(play, key, grade=names.pick(grade, list(skills.GRADES), "a grade of skill"))
    now = c.number(key, LOWEST if attribute else 0)
    if attribute and now >= HIGHEST:
        play.against_rules(Why("rating", f"Attributes stop at {HIGHEST}."))
    _pay(play, c, price(play, c, key) or 0 if cost is None else cost, f"{label} {now + 1}")
    if not now and cost is None:
        play.working("A first rank costs the grade's multiplier.")
    sheets.write(play, c, [(key, str(now + 1))])


def _pay(play: Play, c: Combatant, cost: int, bought: str) -> None:
    held = c.number("awesome")
    if cost > held:
        short = f"{bought} costs {names.counted(cost, 'Awesome Point')}, and {c.name} has {held}."
        play.against_rules(Why("awesome-points", short))
    play.store(play.write(c, "awesome", left := max(0, held - cost)), BUILT, True)
    play.say(c, " gains ", strong(bought), f" for {names.counted(cost, 'Awesome Point')}", dim(f" ({left} left)"), ".")
    play.result = {"cost": cost, "left": left}


VERBS = (
    Verb("build", build, "mia build", "Adds up Build Points against the tier; “done” ends creation", Who.SOME),
    Verb(
        "raise", advance, "mia raise hacking", "Spends Awesome Points on a skill, an attribute or a quality", Who.SOME
    ),
)
