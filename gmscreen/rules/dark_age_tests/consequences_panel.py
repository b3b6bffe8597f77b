"""The Consequences panel: a card for each, with the steps that it is waiting for."""

from collections.abc import Sequence

from gmscreen.game import clock
from gmscreen.game.names import counted, listed
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Consequence
from gmscreen.game.text import Line, Span, chip, dim, spans, strong, with_dice
from gmscreen.game.views import Action, Block, Buttons, Card, Input, Row, Text
from gmscreen.rules.dark_age_tests import austerity, brigands, lore, omens, places, soothsayer

_MOST_CARDS = 40


def page(scene: Scene, selection: Sequence[Combatant]) -> list[Block]:
    """What needs the GM now comes first, then what is counting down, then the rest from the newest."""
    waiting = sorted(
        scene.campaign.consequences.values(),
        key=lambda each: (not _alarm(scene, each), each.due is None, each.due or 0, -each.id),
    )
    more = [Text((dim(f"and {len(waiting) - _MOST_CARDS:,} older"),), small=True)] if len(waiting) > _MOST_CARDS else []
    return [*(_card(scene, each) for each in waiting[:_MOST_CARDS]), *more]


def _card(scene: Scene, each: Consequence) -> Card:
    secret = spans(" ", chip("Secret", "secret")) if each.secret else ()
    alarm = spans(" ", chip(_alarm(scene, each), "bad")) if _alarm(scene, each) else ()
    countdown = counted(lore.turns_left(scene, each), "turn") if each.kind == brigands.KIND and each.due else ""
    name = f"Austerity: {lore.title(scene, each)}" if each.kind == austerity.KIND else lore.title(scene, each)
    head = Row((), spans(strong(name), dim(f" no. {each.id}"), secret, alarm), countdown)
    notes = (Text(line, small=True) for line in _notes(scene, each))
    said = Text(with_dice(lore.sentence(scene, each)), small=True)
    # A lost place has more steps than fit on one row of small buttons.
    foot = Buttons(steps(scene, each)) if each.kind == places.KIND else Row((), (), actions=steps(scene, each))
    return Card((head, said, *notes, foot), inset=False)


def _alarm(scene: Scene, each: Consequence) -> str:
    """Why it needs the GM now, if it does."""
    if each.kind == brigands.KIND:
        return "Here" if each.due is None and not each.number("at large") else ""
    if each.kind == omens.KIND:
        return "Unassigned" if not each.who else "Next roll" if lore.rolls_left(each) == 1 else ""
    return "Saves due" if each.kind == soothsayer.DREAD else ""


def _notes(scene: Scene, each: Consequence) -> list[Line]:
    if each.kind == places.KIND:
        groups = (("In range", places.NEAR), ("Inside", places.INSIDE), ("Failed the range's save", places.AFFLICTED))
        present = ((label, places.marked(scene, each, how)) for label, how in groups)
        return [spans(dim(f"{label}: "), listed([c.name for c in who], most=6)) for label, who in present if who]
    if each.kind != austerity.KIND or each.secret:
        return []
    notes = [spans(Span(compounded, "warn"))] if (compounded := austerity.compounded(scene, each)) else []
    if each.due is not None:
        left = clock.length(each.due - scene.campaign.clock)
        notes.append(spans(Span(f"{each.word('helper')} supplies it for {left} more.", "accent")))
    return notes


def steps(scene: Scene, each: Consequence) -> tuple[Action, ...]:
    """What the GM can do about it, the likeliest first."""
    waive = Action("Drop", f"waive {each.id}")
    if each.kind == austerity.KIND:
        return _austerity_steps(scene, each)
    if each.kind == places.KIND:
        return _place_steps(scene, each)
    if each.kind == brigands.KIND:
        return brigands.bring_in(each), waive
    if each.kind == omens.KIND and each.who:
        bearer = scene.find(each.who[0])
        return (Action("Tick off a roll", f"{bearer.tag} tally"), waive) if bearer else (waive,)
    if each.kind == omens.KIND:
        listeners = [c for c in scene.everyone if c.here and c.id != each.number("soothsayer")]
        return *_pick("Spoken to…", "who", listeners, f"omen {each.id}", "The soothsayer speaks to"), waive
    if each.kind == soothsayer.DREAD:
        title = f"Within {each.number('feet')} feet"
        return *_pick("Roll the saves…", "many", soothsayer.hearers(scene, each), f"dread {each.id}", title), waive
    return (Action("Give it back", f"waive {each.id}"),)


def _pick(label: str, kind: str, among: Sequence[Combatant], line: str, title: str) -> tuple[Action, ...]:
    """A form that puts one of them, or `many` with all chosen to begin with, before a line. With nobody, no form."""
    tags, pattern = tuple(c.tag for c in among), f"{{}} {line}"
    one = Input("Who", "who", pattern, tags, side="party")
    many = Input("Who", "many", pattern, tags, " ".join(tags), side="party")
    return (Action(label, "", (many if kind == "many" else one,), title=title),) if among else ()


def _austerity_steps(scene: Scene, each: Consequence) -> tuple[Action, ...]:
    lift = Action("Lift", f"relieve {each.id}")
    if each.secret:
        whom = () if each.who or not scene.everyone else (Input("On", "who", "on={}", side="party"),)
        inputs = (Input("What it falls on"), *whom)
        return Action("It comes to pass…", f"befall {each.id}", inputs, title="The austerity comes to pass"), lift
    afflicted = {c.id for c in austerity.afflicted(scene, each)}
    spared = [c for c in scene.everyone if scene.standing(c) and c.id not in afflicted]
    helpers = [Action(c.name, f"{c.tag} provide {each.id}") for c in spared[:12]]
    return Action("Helped by", menu=(*helpers, Action("Someone else", f"provide {each.id}"))), lift


def _place_steps(scene: Scene, each: Consequence) -> tuple[Action, ...]:
    name = lore.place_name(each, inside=True)
    near, inside = places.marked(scene, each, places.NEAR), places.marked(scene, each, places.INSIDE)
    party = [c for c in scene.everyone if c.side == "party" and c.here]
    chance = places.CHANCES.get(each.number("place"))
    going = (
        *_pick("Approach…", "many", [c for c in party if c not in near], f"approach {each.id}", f"Near {name}"),
        *_pick("Enter…", "many", [c for c in party if c not in inside], f"enter {each.id}", f"Into {name}"),
        *_pick("Leave…", "many", near, f"leave {each.id}", "Out of its range"),
    )
    blank = Input("Name", pattern="name={}", default=lore.place_name(each))
    naming = Action("Name…", f"place {each.id}", (blank,), title="The lost place")
    more = (
        *([naming] if each.word("name") else []),
        *([Action(f"{chance[0]}: roll the {each.number('effect')}%", f"woe {each.id}")] if chance else []),
        *_pick("Step outside…", "many", inside, f"approach {each.id}", "Out of it, but still in range"),
        Action("None is near: roll again", f"place {each.id} again"),
        Action("Restored: uncursed and resettled", f"resettle {each.id}"),
    )
    return *([] if each.word("name") else [naming]), *going, Action("The place", menu=more)
