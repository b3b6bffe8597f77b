"""A roll on its player's phone: Now's pad, under words that are put together from a list of what may be said."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from gmscreen.commands.parse import Command
from gmscreen.dice import why
from gmscreen.dice.rolls import Hand, Roll
from gmscreen.dice.tape import Answer, Request, Roller
from gmscreen.game import names, sheets
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action
from gmscreen.gate.prompt import BACK, ROLL, Prompt
from gmscreen.phones.messages import Ask, Choice
from gmscreen.phones.offers import Move, Offer
from gmscreen.presenters.now import asking
from gmscreen.presenters.now.moment import BY_DIE

_KINDS = (why.INITIATIVE, why.DAMAGE, why.HEALING, why.ATTACK, why.DEFENCE, why.SAVE, why.CHECK)
_DEFENCES = ("parry", "dodge")


@dataclass
class Throwing:
    """How far a player has got. Faces stay here until the last is in, so that the GM's pad doesn't change with each."""

    about: object = None
    pointing: asking.Pointing = field(default_factory=asking.Pointing)
    faces: tuple[int, ...] = ()


def is_theirs(scene: Scene, c: Combatant, roller: Roller) -> bool:
    """A player rolls for their character, for its helpers, and for the party where that has one die."""
    if not roller.id:
        return roller.tag == c.side == "party"
    found = scene.find(roller.id)
    return found is not None and (found.id == c.id or (found.owner == c.id and not found.hidden))


def waiting_for(scene: Scene, c: Combatant, prompt: Prompt) -> tuple[str, Request[Any]] | None:
    return next(((key, each) for key, each in prompt.requests.items() if is_theirs(scene, c, each.roller)), None)


def title(scene: Scene, c: Combatant, request: Request[Any]) -> str:
    """From its tags and their own sheet. The GM's words for it may name anyone, or say what it must beat."""
    tags, roller = request.why.tags, request.roller
    kind = request.why.key if request.why.key in _DEFENCES else next((each for each in _KINDS if each in tags), "roll")
    labels = {each.key: each.label for each in scene.rules.fields(c)}
    own = [labels.get(tag) or sheets.label_of(tag) for tag in tags if tag != kind and (tag in labels or tag in c.sheet)]
    what = (
        f"{own[-1].removeprefix('Save: ').removesuffix(f' {kind}').capitalize()} {kind}"
        if own and kind in (why.SAVE, why.CHECK)
        else kind.capitalize()
    )
    return what if roller.id == c.id else f"{roller.name}'s {what[0].lower()}{what[1:]}"


def _attacked_by(scene: Scene, c: Combatant, prompt: Prompt) -> str:
    who = [scene[each] for each in prompt.command.who] if prompt.command.verb.name == ">" else []
    seen = [each.name for each in who if not each.hidden and each.side != c.side]
    return f"Against {names.listed(seen, most=3)}" if seen else ""


def _wanted(roll: Roll[Any]) -> str:
    return f"the {roll.called}" if roll.called.startswith(("total", "highest")) else roll.called


def _to_pick_up(roll: Roll[Any]) -> str:
    """The dice alone. They are thrown on low faces that differ, which earn no more dice."""
    hand: Hand = Hand(lambda lowest, highest: min(highest, lowest + 1 + len(hand.faces) % 3))
    roll.read(hand)
    return " and ".join(f"{count}d{sides}" for sides, count in Counter(hand.sides).items())


def offer(scene: Scene, c: Combatant, prompt: Prompt, throwing: Throwing, doing: str, may_cancel: bool) -> Offer | None:
    """`doing` is what they chose on their phone, if the roll is for that."""
    if not (found := waiting_for(scene, c, prompt)):
        return None
    key, request = found
    if throwing.about != (about := (id(prompt.command), key, request)):
        throwing.about, throwing.pointing, throwing.faces = about, asking.Pointing(), ()
    roll, tag = request.roll, request.roller.tag
    is_open = roll.is_open and not request.why.closed
    request = replace(request, begun=request.begun + throwing.faces)
    is_alone = all(is_theirs(scene, c, each.roller) for each in prompt.requests.values())
    instead = [way for way in prompt.instead if way.for_player and is_alone and (is_open or way.line[0] == "+")]
    pad = asking.pad_for(request, throwing.pointing._replace(by_die=throwing.pointing.by_die or not is_open), instead)

    made = Offer((about, throwing.faces))
    keys = tuple(_choice(made, each, pad.by_die) for each in pad.keys)
    foot = [_choice(made, each, False) for each in pad.ways if is_open or each.line != BY_DIE]
    if throwing.faces:
        foot.insert(0, Choice("Back", made.add(Move("pad", Action("", BACK)))))
    else:
        foot.insert(0, Choice("Roll for me", made.add(Move("answer", Action("", f"={tag} {ROLL}")))))
    if may_cancel:
        foot.append(Choice("Choose again", made.add(Move("cancel"))))
    dice = roll.dice if is_open else _to_pick_up(roll)
    question = asking.which_die(request) if pad.by_die else _wanted(roll)
    headline = f"{title(scene, c, request)}: {question}?"
    detail, context = dice[:1].upper() + dice[1:], doing or _attacked_by(scene, c, prompt)
    made.ask = Ask("roll", headline, detail, request.begun, keys, foot=tuple(foot), context=context)
    return made


def _choice(made: Offer, action: Action, is_face: bool) -> Choice:
    if action.menu:
        return Choice(action.label, menu=tuple(_choice(made, each, False) for each in action.menu))
    if not action.line:
        return Choice(action.label)
    if action.inputs:
        return Choice("Other", made.add(Move("face" if is_face else "answer", action, "number")), pick="number")
    if action.line.startswith("~"):
        return Choice(action.label, made.add(Move("pad", action)), primary=action.primary)
    move = Move("face", action, number=int(action.line.split()[-1])) if is_face else Move("answer", action)
    return Choice(action.label, made.add(move), action.hint)


class Entered(NamedTuple):
    """The last roll that a player gave from their own dice. Taking back the program's would be a free reroll."""

    command: Command
    key: str
    answer: Answer | None


def given(prompt: Prompt, entered: Entered | None) -> Offer | None:
    """Their number is in while others still roll, so they can yet change it."""
    if not (entered and entered.command is prompt.command and entered.key in prompt.together):
        return None
    tag = prompt.together[entered.key][0].roller.tag
    if prompt.answers.get(entered.key) != entered.answer or entered.key not in prompt.taken_back(tag):
        return None
    made = Offer((id(prompt.command), entered.key))
    again = Choice("Change it", made.add(Move("answer", Action("", f"={tag} {BACK}"))))
    made.ask = Ask("wait", "Waiting for the others", foot=(again,))
    return made


def faces_line(roller: Roller, faces: Sequence[int]) -> str:
    return f"={roller.tag} = {' '.join(map(str, faces))}"
