"""Making a character by the book's eleven steps. Limits are flagged and never enforced."""

from gmscreen.dice.notation import dice
from gmscreen.game import joining, turns
from gmscreen.game.details import Details
from gmscreen.game.names import listed
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, strong
from gmscreen.rules.golden_age import modifiers, training
from gmscreen.rules.golden_age.gear import arms
from gmscreen.rules.golden_age.sheet import BUILDING, TRAITS

FREE_POINTS, PER_FURY = 60, 10
_TRAIT_POINTS, _PER_LEVEL = 10, 10


def budget(scene: Scene, c: Combatant) -> tuple[int, int]:
    """Trait points unspent, and free points left. Levels past the first ten cost ten free points each."""
    levels = sum(c.number(trait) for trait in TRAITS)
    given = modifiers.worn(scene, c, "calling") + modifiers.worn(scene, c, "race")
    free = {name for entry in given for name in entry.read(modifiers.Mechanics).abilities}
    bought = sum(
        each.stats.get("cost", 0) for each in modifiers.worn(scene, c, "abilities", "ability") if each.name not in free
    )
    left = FREE_POINTS + PER_FURY * c.number("floor") - _PER_LEVEL * max(0, levels - _TRAIT_POINTS) - bought
    return max(0, _TRAIT_POINTS - levels), left


def unmet(scene: Scene, c: Combatant) -> list[str]:
    """The limits of their calling, their race and the points that the sheet doesn't keep."""
    flags = [
        f"{trait.capitalize()} is above the limit of {training.cap(scene, c, trait)}."
        for trait in TRAITS
        if c.number(trait) > training.cap(scene, c, trait)
    ]
    held = list(arms.held(scene, c).values())
    for calling in modifiers.worn(scene, c, "calling"):
        asks = calling.stats
        needs = [f"{trait.capitalize()} {n}" for trait, n in asks.get("requires", {}).items() if c.number(trait) < n]
        if "persona" in asks and asks["persona"] != c.word("persona"):
            needs.append(f"the {asks['persona']} persona")
        flags += [f"A {calling.name} needs {listed(needs)}."] if needs else []
        if "race" in c.sheet and c.word("race") not in asks.get("races", [c.word("race")]):
            flags.append(f"A {calling.name} is {listed(asks['races'], 'or')}.")
        if "weapons" in asks and any(weapon.stats.get("family") not in asks["weapons"] for weapon in held):
            flags.append(f"A {calling.name} uses {listed(asks['weapons'], 'or')}.")
    for skill in modifiers.skills(scene, c)[:1]:
        if not c.number("magic") and not skill.stats.get("static"):
            flags.append(f"With no Magic, they can't use {skill.name}.")
    if "offhand" in c.sheet and not modifiers.granting(scene, c, "ambidextrous"):
        flags.append("A second weapon needs Ambidextrous.")
    if any("cursed" in each.read(modifiers.Mechanics).flags for each in held) and not modifiers.granting(
        scene, c, "darkblade"
    ):
        flags.append("A Darkblade needs the Darkblade ability.")
    left = budget(scene, c)[1]
    return [*flags, f"They are {-left} free points over."] if left < 0 else flags


def create(play: Play, who: list[Combatant], details: Details) -> None:
    c = joining.add_character(play, details.text() or "Hero", details.pairs())
    play.store(c, BUILDING, True)
    play.working("The eleven steps are in the Party panel.")
    play.panel = "party"
    turns.enter(play, [c])


def steps(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one([c for c in who if c.character], "build")
    building = not details.flag("done")
    play.store(c, BUILDING, building)
    play.say(c, " is being built, in the Party panel." if building else " is ready to play.")
    play.panel = "party" if building else ""
    for flag in () if building else unmet(play, c):
        play.say(Span(flag, "warn"))


def starting_coin(play: Play, who: list[Combatant], details: Details) -> None:
    for c in who:
        bonus = sum(
            m.dice
            for e in modifiers.sources(play, c)
            for m in e.read(modifiers.Mechanics).modifiers
            if "bartering" in m.on
        )
        rolled = play.roll(c, "starting Coin", dice(f"{2 + bonus}d10"))
        play.write(c, "coin", rolled.value)
        play.say(c, " starts with ", rolled, " ", strong(f"{rolled.value} Coin"), ".")


VERBS = (
    Verb("create", create, "create Mia", "A new character, built by the eleven steps in the Party panel"),
    Verb("steps", steps, "mia steps", "Opens those steps for a character; “steps done” closes them", Who.SOME),
    Verb("purse", starting_coin, "mia purse", "Rolls a new character's Coin", Who.SOME),
)
