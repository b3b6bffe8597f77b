"""Someone's actions as buttons and as text, for the stat block, the menus and Now."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from gmscreen.commands.actions import SPLIT
from gmscreen.game import book_form, statuses, targets
from gmscreen.game.actions import uses, wording
from gmscreen.game.actions.model import CombatAction
from gmscreen.game.actions.performing import aims_of
from gmscreen.game.details import Details
from gmscreen.game.moments import Turn
from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, Span, dim, spans, strong
from gmscreen.game.views import Action, Block, Buttons, Heading, Input, Text
from gmscreen.presenters.card_prose import with_cards

_MOST_TICKED, _MOST_VARIANTS, _MOST_ON_A_BUTTON = 30, 3, 24
_ROOM_IN_FOOT = 46
"""In letters, for the labels and hints of a turn's other actions."""
_PADDING = 4
_SURE_OF_A_PLACE = 2
"""How many of their other actions get a button on their turn, however long the names."""


def _line(c: Combatant, action: CombatAction, aimed_at: str = "") -> str:
    return " ".join(filter(None, (c.tag, ">", aimed_at, f'action="{action.name.replace(chr(34), chr(34) * 2)}"')))


def _is_ready(scene: Scene, c: Combatant, action: CombatAction) -> bool:
    return uses.can_use(c, action) and scene.rules.action_rules.cost(scene, c, action)[1]


def _left(scene: Scene, c: Combatant, action: CombatAction) -> str:
    if not action.uses:
        return scene.rules.action_rules.cost(scene, c, action)[0]
    if action.uses.per == "recharge":
        return "ready" if uses.can_use(c, action) else "spent"
    cost = f"costs {action.uses.cost}, " if action.uses.cost > 1 else ""
    return f"{cost}{uses.left(c, action)} left"


def button(scene: Scene, c: Combatant, action: CombatAction) -> Action:
    """A click uses it, or asks on whom."""
    rules, aims = scene.rules.action_rules, aims_of(scene, c, action)
    hint = " · ".join(filter(None, (wording.dice(rules, action), _left(scene, c, action))))
    label = action.name if len(action.name) <= _MOST_ON_A_BUTTON else action.name[: _MOST_ON_A_BUTTON - 1] + "…"
    spent = not _is_ready(scene, c, action)
    if aims <= {"self"}:
        return Action(label, _line(c, action), hint=hint, dimmed=spent)
    hostile = not aims.isdisjoint(("foe", "foes"))
    side = "foes" if (c.side == "party") == hostile else "party"
    about = action.text.rstrip(".") if action.spell and action.text else wording.summary(rules, action)
    about = f"{rules.caution(scene, c, action)} {about[0].upper()}{about[1:]}.".strip()
    whom = Input("Target", "who", side=side, about=about)
    if hostile:
        others = (each.tag for each in scene.campaign.combatants.values() if each.id != c.id)
        whom = replace(whom, options=tuple(others)) if len(scene.campaign.combatants) <= _MOST_TICKED else whom
    if aims.isdisjoint(("foe", "ally")):
        everyone = (each for each in scene.campaign.combatants.values() if each.side == side and scene.standing(each))
        ticked = " ".join(each.tag for each in islice(everyone, _MOST_TICKED))
        whom = replace(whom, label="Targets", kind="many", default=ticked)
    blanks = (whom, *map(_as_usual, rules.variants(scene, c, action)[:_MOST_VARIANTS]))
    return Action(label, _line(c, action), blanks, title=f"{c.name}: {action.name}", hint=hint, dimmed=spent)


def _as_usual(blank: Input) -> Input:
    """In a form, a choice that may be left alone says so."""
    if blank.kind != "choice" or blank.default:
        return blank
    return replace(blank, options=("", *blank.options), labels=("As usual", *(blank.labels or blank.options)))


def buttons(scene: Scene, who: Sequence[Combatant]) -> list[Action]:
    """For several at once, the attacks that they all have."""
    known = scene.rules.action_rules.of
    if len(who) == 1:
        return [button(scene, who[0], action) for action in known(scene, who[0])]
    shared = [each for each in known(scene, who[0]) if each.is_attack or each.sequence]
    shared = [each for each in shared if all(each in known(scene, c) for c in who)]
    tags, title = " ".join(c.tag for c in who[1:]), f"{len(who)} at once"
    offered = ((each.name, button(scene, who[0], each)) for each in shared)
    return [replace(each, line=f"{tags} {each.line}", title=f"{title}: {name}") for name, each in offered]


def in_place_of_attack(scene: Scene, c: Combatant) -> Action | None:
    """The button for the first harmful action of a creature that has no attack to make."""
    rules = scene.rules.action_rules
    harmful = () if rules.usual(scene, c, Details(())) else rules.in_place_of_attack(scene, c)
    first = min(harmful, key=lambda each: not _is_ready(scene, c, each), default=None)
    return button(scene, c, first) if first else None


def strip(scene: Scene, c: Combatant) -> list[Block]:
    """A button for each, by when it can be used."""
    known = scene.rules.action_rules.of(scene, c)
    blocks: list[Block] = []
    for timing, title in book_form.TITLES.items():
        if offered := tuple(button(scene, c, each) for each in known if each.timing == timing):
            blocks += [Heading(title), Buttons(offered)]
    return blocks


def in_full(scene: Scene, c: Combatant) -> list[Block]:
    """What each does: in the book's words where it has them, and then what the screen leaves to the GM."""
    rules = scene.rules.action_rules
    blocks: list[Block] = []
    for action in rules.of(scene, c):
        does = wording.effects(rules, action)
        told: list[Part] = [
            strong(f"{book_form.heading(action)}. "),
            with_cards(scene, action.text or f"{does[0].upper()}{does[1:]}.", action.name),
        ]
        if action.is_text_only or action.unresolved:
            told.append(dim(" Text only: nothing is rolled." if action.is_text_only else f" The screen plays: {does}."))
        if action.uses and (left := uses.left(c, action) or 0) < action.uses.count:
            back = f"{c.tag} uses-left {left + 1} action={quoted(action.name)}"
            told += [" ", Span("Mark it ready" if action.uses.per == "recharge" else "Give a use back", "link", back)]
        blocks.append(Text(spans(told)))
    return [Heading("What the actions do"), *blocks] if blocks else []


def turn(scene: Scene, c: Combatant, plain: Turn) -> Turn:
    """The game's own turn, with their actions worked in."""
    rules = scene.rules.action_rules
    known = rules.of(scene, c)
    if not known or plain.headline or statuses.losing_turn(scene, c):
        return plain
    usable = [each for each in known if each.timing in ("action", "bonus", "free")]
    usable.sort(key=lambda each: (each.is_text_only, not (each.uses or each.spell), each.is_attack))
    ready = [each for each in usable if _is_ready(scene, c, each)]
    lead = _likeliest(scene, c, ready)
    # Among few, a spent one keeps its place.
    is_few = sum(bool(each.uses or each.spell) for each in usable) <= _SURE_OF_A_PLACE
    shown = [each for each in (usable if is_few else ready) if each is not lead]
    rest = [replace(button(scene, c, each), hint=_left(scene, c, each)) for each in shown]
    first, later = rest[:_SURE_OF_A_PLACE], [*rest[_SURE_OF_A_PLACE:], *plain.others]
    if not lead or not (choices := targets.of(scene, c, _line(c, lead, "{}"))):
        return replace(plain, others=_fitting(first, later))
    others = _fitting([*first, *_split(scene, c, lead)], later)
    words = spans(strong(lead.name), f": {wording.effects(rules, lead)}. {rules.caution(scene, c, lead)}".rstrip())
    return Turn(words, choices, rules.variants(scene, c, lead), others, doing=lead.name)


def _likeliest(scene: Scene, c: Combatant, ready: Sequence[CombatAction]) -> CombatAction | None:
    """Where the game's plain attack gives way to an action: several attacks if they have that, else the usual one."""
    rules = scene.rules.action_rules
    if not (usual := rules.usual(scene, c, Details(()))):
        return next((each for each in rules.in_place_of_attack(scene, c) if each in ready), None)
    several = (each for each in ready if each.sequence and not each.uses and "foe" in aims_of(scene, c, each))
    return next(several, usual if usual in ready and usual.is_attack else None)


def _split(scene: Scene, c: Combatant, action: CombatAction) -> list[Action]:
    if action.aim == "foes" and not action.sequence:
        return [replace(button(scene, c, action), label="Several targets…", hint="")]
    return [Action("Split…", _line(c, action, SPLIT))] if len(action.sequence) > 1 else []


def _fitting(sure: Sequence[Action], offered: Sequence[Action]) -> tuple[Action, ...]:
    def width_of(action: Action) -> int:
        return len(action.label) + len(action.hint) + _PADDING

    kept, room = list(sure), _ROOM_IN_FOOT - sum(map(width_of, sure))
    for action in offered:
        if (width := width_of(action)) <= room:
            kept.append(action)
            room -= width
    return tuple(kept)


def legendary(scene: Scene) -> list[Action]:
    """A menu of what others may do as this turn ends."""
    known, acting = scene.rules.action_rules.of, scene.campaign.active
    menus: list[Action] = []
    for c in scene.campaign.combatants.values():
        own = [each for each in known(scene, c) if each.timing == "legendary" and _is_ready(scene, c, each)]
        is_due = own and c.id != acting and not uses.has_had_legendary(scene, c)
        if is_due and scene.standing(c) and not statuses.losing_turn(scene, c):
            menus.append(Action(c.name, menu=tuple(button(scene, c, each) for each in own)))
    if not menus:
        return []
    return [Action("Legendary action", menu=menus[0].menu if len(menus) == 1 else tuple(menus))]
