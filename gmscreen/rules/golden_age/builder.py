"""Making a character by the book's eleven steps. Limits are flagged and never enforced."""

from gmscreen.dice.notation import dice
from gmscreen.game import joining, sheets, turns
from gmscreen.game.details import Details
from gmscreen.game.names import listed
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Span, dim, spans, strong
from gmscreen.game.views import Action, Block, Buttons, Input, Row, Text
from gmscreen.rules.golden_age import boons
from gmscreen.rules.golden_age.gear import arms, trade
from gmscreen.rules.golden_age.sheet import TRAITS

BUILDING = "building"
_TRAIT_POINTS, _FREE_POINTS, _PER_LEVEL, _PER_FURY = 10, 60, 10, 10


def budget(scene: Scene, c: Combatant) -> tuple[int, int]:
    """Trait points unspent, and free points left. Levels past the first ten cost ten free points each."""
    levels = sum(c.number(trait) for trait in TRAITS)
    given = boons.worn(scene, c, "calling") + boons.worn(scene, c, "race")
    free = {name for entry in given for name in entry.read(boons.Boon).abilities}
    bought = sum(
        each.stats.get("cost", 0) for each in boons.worn(scene, c, "abilities", "ability") if each.name not in free
    )
    left = _FREE_POINTS + _PER_FURY * c.number("floor") - _PER_LEVEL * max(0, levels - _TRAIT_POINTS) - bought
    return max(0, _TRAIT_POINTS - levels), left


def unmet(scene: Scene, c: Combatant) -> list[str]:
    """The limits of their calling, their race and the points that the sheet doesn't keep."""
    flags = [
        f"{trait.capitalize()} is above the limit of {trade.cap(scene, c, trait)}."
        for trait in TRAITS
        if c.number(trait) > trade.cap(scene, c, trait)
    ]
    for calling in boons.worn(scene, c, "calling"):
        asks = calling.stats
        needs = [f"{trait.capitalize()} {n}" for trait, n in asks.get("requires", {}).items() if c.number(trait) < n]
        needs += (
            [f"the {asks['persona']} persona"] if asks.get("persona", c.word("persona")) != c.word("persona") else []
        )
        flags += [f"A {calling.name} needs {listed(needs)}."] if needs else []
        if "race" in c.sheet and c.word("race") not in asks.get("races", [c.word("race")]):
            flags.append(f"A {calling.name} is {listed(asks['races'], 'or')}.")
        if any(
            w.stats.get("family") not in asks.get("weapons", [w.stats.get("family")])
            for w in arms.held(scene, c).values()
        ):
            flags.append(f"A {calling.name} uses {listed(asks['weapons'], 'or')}.")
    for skill in boons.skills(scene, c)[:1]:
        if not c.number("magic") and not skill.stats.get("static"):
            flags.append(f"With no Magic, they can't use {skill.name}.")
    if "offhand" in c.sheet and not boons.granting(scene, c, "ambidextrous"):
        flags.append("A second weapon needs Ambidextrous.")
    if (
        c.word("weapon")
        and "cursed" in arms.held(scene, c)["weapon"].read(boons.Boon).flags
        and not boons.granting(scene, c, "darkblade")
    ):
        flags.append("A Darkblade needs the Darkblade ability.")
    left = budget(scene, c)[1]
    return [*flags, f"They are {-left} free points over."] if left < 0 else flags


def create(play: Play, who: list[Combatant], details: Details) -> None:
    c = joining.add_character(play, details.text() or "Hero", details.pairs())
    play.set_mark(c, BUILDING, 1)
    play.working("The eleven steps are in the Party panel.")
    play.panel = "party"
    turns.enter(play, [c])


def steps(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one([c for c in who if c.character], "build")
    building = not details.flag("done")
    play.set_mark(c, BUILDING, building)
    play.say(c, " is being built, in the Party panel." if building else " is ready to play.")
    play.panel = "party" if building else ""
    for flag in () if building else unmet(play, c):
        play.say(Span(flag, "warn"))


def starting_coin(play: Play, who: list[Combatant], details: Details) -> None:
    for c in who:
        bonus = sum(m.dice for e in boons.sources(play, c) for m in e.read(boons.Boon).modifiers if "bartering" in m.on)
        rolled = play.roll(c, "starting Coin", dice(f"{2 + bonus}d10"))
        play.write(c, "coin", rolled.value)
        play.say(c, " starts with ", rolled, " ", strong(f"{rolled.value} Coin"), ".")


def page(scene: Scene, c: Combatant) -> list[Block]:
    def choose(*keys: str) -> Action:
        inputs = tuple(sheets.as_input(scene, sheets.field_for(scene, c, key), c.word(key)) for key in keys)
        return Action("Choose…", f"{c.tag} sheet", inputs, title=f"{c.name}: {listed([each.label for each in inputs])}")

    def chosen(*keys: str) -> Line:
        return spans(", ".join(filter(None, map(c.word, keys))) or dim("Not yet"))

    unspent, left = budget(scene, c)
    starters = tuple(weapon.name for weapon in scene.own("weapon") if weapon.stats.get("step") == 1)
    hands = tuple(
        Input(label, "choice", f"{key}={{}}", starters, c.word(key), changed_only=True)
        for key, label in (("weapon", "Weapon"), ("offhand", "Second weapon"))
    )
    skill = spans(*(Span(each.name, "link", f"? {each.id}") for each in boons.skills(scene, c)[:1])) or spans(
        dim("From the calling")
    )
    rows: list[tuple[str, Line, Action | None]] = [
        ("Name", spans(c.name), Action("Rename…", f"{c.tag} rename", (Input("Name", default=c.name),))),
        *((key.capitalize(), chosen(key), choose(key)) for key in ("persona", "race", "path", "calling")),
        ("Traits", spans(", ".join(f"{trait.capitalize()} {c.number(trait)}" for trait in TRAITS)), choose(*TRAITS)),
        ("Skill", skill, None),
        (
            "Weapon",
            chosen("weapon", "offhand"),
            Action("Choose…", f"{c.tag} sheet", hands, title=f"{c.name}'s first weapon"),
        ),
        ("Coin", chosen("coin"), Action("Roll", f"{c.tag} purse")),
        (
            "Free points",
            spans(f"{_FREE_POINTS}, and {_PER_FURY} for each Fury sold: {c.number('floor')}"),
            choose("floor"),
        ),
        ("Abilities", chosen("abilities"), choose("abilities")),
    ]
    return [
        Text(spans(strong(f"{unspent} trait points"), " and ", strong(f"{left} free points"), " left")),
        *(Text((Span(flag, "warn"),), small=True) for flag in unmet(scene, c)),
        *(
            Row(spans(dim(f"{number}  {label}")), text, actions=(action,) if action else (), indent=7.5, small=True)
            for number, (label, text, action) in enumerate(rows, 1)
        ),
        Buttons((Action("Done", f"{c.tag} steps done", primary=True),)),
    ]


VERBS = (
    Verb("create", create, "create Mia", "A new character, built by the eleven steps in the Party panel"),
    Verb("steps", steps, "mia steps", "Opens those steps for a character; “steps done” closes them", Who.SOME),
    Verb("purse", starting_coin, "mia purse", "Rolls a new character's Coin", Who.SOME),
)
