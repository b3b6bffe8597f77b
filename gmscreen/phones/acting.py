"""A player's own turn. Every name on it is one that the players' screen shows, or one from their own sheet."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from gmscreen.commands.parse import parse
from gmscreen.game import public, statuses
from gmscreen.game.details import split
from gmscreen.game.names import listed
from gmscreen.game.scene import Scene
from gmscreen.game.sheet_layout import Deed
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action
from gmscreen.gate import this_turn
from gmscreen.phones.messages import MOST_TARGETS, Ask, Choice, Group, Target
from gmscreen.phones.offers import Move, Offer
from gmscreen.phones.own_sheet import Own
from gmscreen.presenters import combat_actions
from gmscreen.presenters.now import going_on, playing
from gmscreen.refusal import Refused
from gmscreen.store.steps import Step

END_TURN = Action("End the turn", "next")


def offer(scene: Scene, c: Combatant, own: Own, sight: public.Sight, steps: Sequence[Step]) -> Offer | None:
    is_theirs = scene.campaign.active == c.id
    if not (is_theirs or (sight.acting == c.id and not c.acted)):
        return None
    return _Turn(scene, c, own, sight, steps if is_theirs else ()).offer()


def acts_for(scene: Scene, line: str, c: Combatant) -> bool:
    """Whether a line is theirs alone to give, whatever a rule set has offered."""
    try:
        return scene.campaign.active == c.id and (line == END_TURN.line or parse(scene, line).who == (c.id,))
    except Refused:
        return False


def aimed(move: Move, c: Combatant, whom: Sequence[Combatant]) -> Move:
    """With its first blank filled in."""
    if not whom:
        return move
    action, (first, *rest) = move.action, move.action.inputs
    filled = replace(first, default=" ".join(each.tag for each in whom), changed_only=False, quick=False)
    label = f"{action.label}: {listed([each.name for each in whom], most=3)}"
    turns_on_friends = first.side not in ("", c.side) and any(each.side == c.side for each in whom)
    needs_gm = move.needs_gm or ("It is aimed at their own side." if turns_on_friends else "")
    return move._replace(action=replace(action, label=label, inputs=(filled, *rest)), needs_gm=needs_gm)


def line_of(action: Action) -> str:
    return action.filled([blank.default for blank in action.inputs])


class _Turn:
    def __init__(self, scene: Scene, c: Combatant, own: Own, sight: public.Sight, steps: Sequence[Step]) -> None:
        self.scene, self.c, self.own = scene, c, own
        self.turn = combat_actions.turn(scene, c, scene.rules.turn(scene, c))
        # Among very many, the party and those who stand are the ones to list.
        near = sorted(sight.seen, key=lambda each: (each.side != c.side, scene.down(each)))[:MOST_TARGETS]
        self.seen = {each.name: each for each in sorted(near, key=lambda each: each.id)}
        visible = {each.id for each in sight.seen} | {c.id}
        self.unseen = {word for each in scene.everyone if each.id not in visible for word in (each.tag, f"#{each.id}")}
        deeds, given = list(this_turn.deeds(scene, steps)), [each.line for each in this_turn.records(scene, steps)]
        acts = sum(each.acts and each.who[:1] == (c.id,) for each in deeds)
        spent = acts > 1 or (acts == 1 and not going_on.main_action(scene, c, deeds))
        free = ("action",) if acts else ("action", "bonus", "free")
        known = zip(scene.rules.action_rules.of(scene, c), own.actions, strict=False)
        self._untimely: dict[str, str] = {button.line: each.timing for each, button in known if each.timing not in free}
        leading = (each.timing for each in scene.rules.action_rules.of(scene, c) if each.name == self.turn.doing)
        if (timing := next(leading, "action")) not in free:
            self._untimely |= dict.fromkeys((each.line for each in self.turn.choices), timing)
        self.has_acted = spent or any(each.line in given for each in self.turn.others if each.line)
        self.made = Offer((scene.campaign.round, c.id, acts), is_early=scene.campaign.active != c.id)
        self._lines: set[str] = set()

    def offer(self) -> Offer:
        scene, c, made = self.scene, self.c, self.made
        lost = statuses.losing_turn(scene, c)
        end = Choice(
            END_TURN.label,
            made.add(Move("act", END_TURN, needs_gm=self._left_open())),
            primary=self.has_acted or bool(lost),
        )
        pad = tuple(self._leading())
        groups = () if lost or scene.down(c) else tuple(self._from_the_sheet())
        groups += (Group("Other", tuple(filter(None, (self._choice(each) for each in self.turn.others)))),)
        groups = tuple(group for group in groups if group.choices)
        usual = next((deed for group in self.own.lists[:1] for deed in group.deeds), Deed(""))
        known = (each.hint for each in self.own.actions if each.label == self.turn.doing)
        about = (
            (usual.does, "" if self.turn.told else usual.dice) if usual.name == self.turn.doing else (next(known, ""),)
        )
        detail = " · ".join(filter(None, (self.turn.doing, *about))) if pad else ""
        if self.has_acted:
            groups, pad = (Group(self.turn.doing, pad), *groups) if pad else groups, ()
            again = tuple(Choice(group.title, menu=group.choices) for group in groups)
            more = (Choice("Ask to do more", menu=again if len(again) > 1 else again[0].menu),) if again else ()
            made.ask = Ask("turn", "You have acted", foot=(*more, end))
        else:
            made.ask = Ask(
                "turn",
                "You lose this turn" if lost else "Your turn",
                detail,
                (),
                pad,
                groups,
                (end,),
                context=self.turn.told,
            )
        targets = tuple(
            Target(name, each.side == "party", self._condition(each), each.id == c.id)
            for name, each in self.seen.items()
        )
        made.ask, made.targets = replace(made.ask, targets=targets), tuple(each.id for each in self.seen.values())
        return made

    def _left_open(self) -> str:
        """A question that their action has put to the GM, which the next turn would push out of sight."""
        asked = (each.headline for each in playing.notices(self.scene)) if self.has_acted else ()
        question = next((each for each in asked if each.endswith("?") and self.c.name in each), "")
        return question and f"“{question}” is still open."

    def _condition(self, who: Combatant) -> str:
        health = self.scene.health(who)
        if who.side != "party" or health.down:
            return public.health_in_words(health)
        return f"{health.left} of {health.most}" if health.most and public.shows_health(self.scene.campaign) else ""

    def _leading(self) -> Iterator[Choice]:
        """The GM's labels and hints stay behind, since they may hold odds, or what the GM typed."""
        for each in self.turn.choices:
            if each.line and not each.inputs and self._is_in_sight(each):
                target, doing = self.seen.get(each.label), self.turn.doing
                move = self._move(replace(each, label=f"{doing}: {target.name}" if target else doing, hint=""))
                yield Choice(target.name if target else doing, move, self._condition(target) if target else "")

    def _from_the_sheet(self) -> Iterator[Group]:
        others = (each for each in self.own.actions if each.label != self.turn.doing)
        yield Group("Actions", tuple(filter(None, (self._choice(each, each.hint) for each in others))))
        for group in self.own.lists:
            if group.title != "Attack":
                yield Group(group.title, tuple(filter(None, map(self._deed, group.deeds))))

    def _deed(self, deed: Deed) -> Choice | None:
        action = Action(deed.name, menu=deed.ways) if deed.ways else deed.action
        choice = self._choice(replace(action, label=deed.name), deed.dice) if action else None
        return replace(choice, about=deed.does) if choice and (choice.pick or choice.menu) else choice

    def _is_in_sight(self, action: Action) -> bool:
        return all(word.text.lower().rstrip(",") not in self.unseen for word in split(action.line))

    def _choice(self, action: Action, hint: str = "", under: str = "") -> Choice | None:
        label = action.label.rstrip("…")
        whole = f"{under}, {label}" if under else label
        if action.menu:
            menu = tuple(filter(None, (self._choice(each, under=whole) for each in action.menu)))
            return Choice(label, hint=hint, menu=menu) if menu else None
        action, first = replace(action, label=whole), next(iter(action.inputs), None)
        if self._opens_a_chooser(action):
            return Choice(label, self._move(action, has_blanks=True), hint)
        line = line_of(action) + (first.pattern if first else "")
        if action.line.split()[:1] != [self.c.tag] or not self._is_in_sight(action) or line in self._lines:
            return None
        self._lines.add(line)
        if not (first and first.kind in ("who", "many")):
            return Choice(label, self._move(action, has_blanks=first is not None), hint, dimmed=action.dimmed)
        # Dice that aren't on their sheet are for the GM to name.
        has_blanks = any(blank.kind == "dice" for blank in action.inputs)
        pick: Literal["one", "many"] = "many" if first.kind == "many" else "one"
        helps = first.side in ("", self.c.side)
        return Choice(label, self._move(action, pick, has_blanks), hint, pick, helps, dimmed=action.dimmed)

    def _opens_a_chooser(self, action: Action) -> bool:
        """As casting does where the sheet lists no spells. The GM then chooses for them."""
        verb = action.line[1:].partition(" ")[0] if action.line.startswith(":") else ""
        return verb in self.scene.verbs and not any(each.startswith(f"{self.c.tag} {verb} ") for each in self._lines)

    def _move(self, action: Action, pick: str = "", has_blanks: bool = False) -> int:
        again = f"{self.c.name} has acted already this turn." if self.has_acted else ""
        timing = self._untimely.get(action.line)
        untimely = f"Its timing is “{timing}”, so whether it fits now is yours to say." if timing else ""
        needs_gm = again or untimely or ("The rest is yours to say." if has_blanks else "")
        return self.made.add(Move("act", action, pick, needs_gm=needs_gm, has_blanks=has_blanks))
