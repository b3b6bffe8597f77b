"""The buttons and forms of Dark Tidings."""

from collections.abc import Sequence

from gmscreen.game import clock, offers, sheets
from gmscreen.game.names import listed, quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action, Input, numbers
from gmscreen.rules.dark_tidings import challenges, epos, growth, last_roll, skills
from gmscreen.rules.dark_tidings.challenges import Challenge
from gmscreen.rules.dark_tidings.sheet import LOWEST, REST

BONUS = Input("Dice added", "number", "bonus={}", least=-30, most=30)
SHIFT = Input(
    "Target number",
    "choice",
    "target={}",
    ("+3", "+2", "+1", "-1", "-2", "-3"),
    labels=(*(f"Easier by {n}" for n in (3, 2, 1)), *(f"Harder by {n}" for n in (1, 2, 3))),
    about="Moves the number that each die must roll under.",
)
UNDEFENDED = Input("No defence allowed", "toggle", "undefended")
_NEED = Input("Successes needed", "number", "need={}", numbers(1, 6), "1", least=1, most=999)
_RANKS = Input("Skill", "number", "skill={}", numbers(0, 8), "0", most=99, quick=False)
_RATING = Input("Attribute", "number", "attribute={}", default="5", least=1, most=9)
_COOLDOWN = Input("Cooldown, such as 2 days", pattern="cooldown={}")
NEW_CHALLENGE = Action(
    "New challenge…",
    "challenge",
    (
        Input("Name", about="A long task, whose successes add up over several rolls."),
        Input("Successes needed", "number", "need={}", default="10", least=1),
        _COOLDOWN,
    ),
    title="A new challenge",
)


def _tags(who: Sequence[Combatant]) -> str:
    return " ".join(c.tag for c in who)


def _skill(scene: Scene, c: Combatant, label: str = "Skill", pattern: str = "skill={}") -> Input:
    options = tuple(map(sheets.label_of, skills.usable(scene, c)))
    return Input(label, "choice", pattern, options, options[0] if options else "")


def _rolled_with(scene: Scene, c: Combatant) -> tuple[Input, ...]:
    return (_skill(scene, c),) if skills.usable(scene, c) else (_RANKS, _RATING)


def check(scene: Scene, who: Sequence[Combatant]) -> Action:
    need = Input("Successes needed", "number", "need={}", default="1", least=1, most=999)
    title = f"A check for {listed([c.name for c in who], most=3)}"
    return Action("Check…", f"{_tags(who)} check", (*_rolled_with(scene, who[0]), need, BONUS, SHIFT), title=title)


def in_play(scene: Scene, who: Sequence[Combatant]) -> list[Action]:
    first, tags, whose = who[0], _tags(who), listed([c.name for c in who], most=3)
    side = "foes" if first.side == "party" else "party"
    others = tuple(c.tag for c in scene.order if c.here and c not in who)
    rolled_with = _rolled_with(scene, first)
    found = [check(scene, who)]
    if others:
        target = Input("Target", "who", options=others, side=side)
        how = (target, BONUS, SHIFT, UNDEFENDED)
        rivals = Input("Against", "many", "vs={}", others, side=side)
        theirs = Input(
            "Their skill, if another",
            "choice",
            options=rolled_with[0].options if len(rolled_with) == 1 else numbers(0, 8),
        )
        found = [
            Action("Attack", f"{tags} >", how, primary=True, title=f"{whose} attacks"),
            *found,
            Action("Opposed check…", f"{tags} check", (rivals, theirs, *rolled_with, BONUS), title=f"{whose} against"),
        ]
    if tasks := [each for each in challenges.every(scene) if not each.done]:
        found.append(Action("Work on a challenge", menu=tuple(_attempt(scene, who, each, each.name) for each in tasks)))
    if len(who) <= 1:
        found += [burn(scene, first, "Burn Epos"), award(first, "Award Epos")] if first.character else []
        found.append(Action("Attributes and skills", f":sheet {first.tag}"))
    return found


def burn(scene: Scene, c: Combatant, label: str = "Burn") -> Action:
    last, line = last_roll.of(scene, c), f"{c.tag} epos"
    return Action(
        label,
        menu=(
            *([Action(f"Re-roll the last {last.what}", f"{line} reroll")] if last else []),
            *([Action("Cheat death", f"{line} survive")] if scene.down(c) else []),
            Action("Maximum damage", f"{line} max"),
            Action("Dodge or block", f"{line} dodge"),
            Action("Nudge fate…", f"{line} fate", (Input("What changes"),), title=f"{c.name} nudges fate"),
            Action("Something else…", line, (Input("What for", default="a feat"),), title=f"{c.name} burns 1 Epos"),
        ),
    )


def award(c: Combatant, label: str = "Award") -> Action:
    reasons = [
        Action(f"{kind.capitalize()}: {text[:60]}", f"{c.tag} award {kind} {number}")
        for kind in ("goal", "belief")
        for number, text in enumerate(c.words(f"{kind}s"), 1)
    ]
    return Action(label, menu=(*reasons, Action("For anything else", f"{c.tag} award"), ideals(c)))


def ideals(c: Combatant) -> Action:
    inputs = tuple(
        Input(f"Three {key}, with commas between", pattern=f"{key}={{}}", default=c.word(key), changed_only=True)
        for key in ("goals", "beliefs")
    )
    return Action("Write goals and beliefs…", f"{c.tag} sheet", inputs, title=f"{c.name}'s goals and beliefs")


def advancing(scene: Scene, c: Combatant) -> Action:
    def one(key: str) -> Action:
        price, now = growth.price(scene, c, key), c.number(key, LOWEST if skills.is_attribute(scene, key) else 0)
        return Action(
            f"{sheets.label_of(key)} to {now + 1}" + (f" for {price}" if price else ""), f"{c.tag} raise {key}"
        )

    points = Input("Points", "number", "+{}", numbers(1, 10), least=1, most=999)
    quality = (Input("Quality", pattern="quality={}"), Input("Cost", "number", "cost={}", default="1"))
    return Action(
        "Advance",
        menu=(
            Action("Give Awesome Points…", f"{c.tag} awesome", (points,), title=f"Awesome Points for {c.name}"),
            *map(one, skills.usable(scene, c)),
            Action("A quality…", f"{c.tag} raise", quality, title=f"A quality for {c.name}"),
            *([Action("Reopen creation", f"{c.tag} build reopen")] if growth.BUILT.of(c) else []),
        ),
    )


def _attempt(scene: Scene, who: Sequence[Combatant], challenge: Challenge, label: str) -> Action:
    line = f"{_tags(who)} check challenge={quoted(challenge.name)}"
    return Action(f"{label}…", line, (*_rolled_with(scene, who[0]), BONUS, SHIFT), title=challenge.name)


def roll_for(scene: Scene, challenge: Challenge, label: str = "Roll") -> list[Action]:
    return offers.by_whom(scene, label, lambda who: _attempt(scene, who, challenge, label))


def for_challenge(scene: Scene, challenge: Challenge) -> tuple[Action, ...]:
    line, left = f"challenge {quoted(challenge.name)}", challenge.ready - scene.campaign.clock
    drop = Action("Put away", f"{line} drop")
    if challenge.done:
        return (drop,)
    boxes = (
        Input("Successes so far", "number", "progress={}", default=str(challenge.progress), changed_only=True),
        Input("Needed", "number", "need={}", default=str(challenge.need), least=1, changed_only=True),
        _COOLDOWN,
    )
    return (
        *([Action("Wait", f"wait {-(-left // clock.MINUTE)} minutes")] if left > 0 else []),
        *roll_for(scene, challenge),
        Action("More", menu=(Action("Change…", line, boxes, title=challenge.name), drop)),
    )


def for_the_table(scene: Scene) -> list[Action]:
    awarded = any(epos.AWARDED.of(c) for c in scene.characters)
    return [
        Action("Check by numbers…", "check", (_RANKS, _RATING, _NEED, BONUS, SHIFT), title="A check"),
        NEW_CHALLENGE,
        REST.action(scene),
        Action("New game night", "night", primary=awarded),
    ]
