"""The log, and the prompt under the command bar."""

from typing import Any

from msgspec.structs import replace

from gmscreen.dice.rolls import Hand, Roll
from gmscreen.dice.tape import Request
from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.text import Line, dim, spans, strong
from gmscreen.game.views import Action, Block, Buttons, Card, Input, Text, numbers
from gmscreen.gate.gate import Gate
from gmscreen.gate.prompt import Prompt
from gmscreen.store.steps import Record, Step

_MOST_LINES = 40
_MOST_ROLLERS = 10
_MOST_BUTTONS = 21
CANCEL = Action("Cancel", ":cancel")


def _is_routine(record: Record, place: int, line: Line) -> bool:
    """Whose turn it is, and the working behind a number, are set smaller than what happened."""
    return record.tags.get(place) in ("turn", "working") or all(span.style == "dim" for span in line)


def fixing(step: Step) -> Action:
    """The form that corrects an entry: any of its rolls, whom it was aimed at, or the whole line."""
    rolls = []
    for number, key in enumerate(step.record.rolls[:_MOST_ROLLERS], 1):
        answer = step.record.answers[key]
        faces = " ".join(map(str, (answer.faces or ())[:12])) or "none"
        was = f"the dice were {faces}" if answer.called is None else f"was {answer.called}"
        rolls.append(Input(f"{answer.label or key} ({was})", "number", f"roll{number}={{}}", least=-99))
    line = Input("Line", pattern="line={}", default=step.record.line, changed_only=True)
    aimed = [Input("Aimed at", "who", "instead={}", quick=False)] if step.record.who else []
    return Action("Fix", f"fix #{step.id}", (*rolls, *aimed, line), title=f"Fix “{step.label}”")


def entry(scene: Scene, step: Step) -> Card:
    record = step.record
    log = record.log
    more = [(dim(f"and {len(log) - _MOST_LINES:,} more lines"),)] if len(log) > _MOST_LINES else []
    lines = tuple(Text(line, small=_is_routine(record, n, line)) for n, line in enumerate((*log[:_MOST_LINES], *more)))
    actions = (fixing(step),) if record.line and (record.who or record.answers) else ()
    return Card(lines, inset=False, actions=actions + _showing(scene, step))


def _showing(scene: Scene, step: Step) -> tuple[Action, ...]:
    """Puts the faces of an entry's first roll on the players' screen, and nothing else of it."""
    for key in step.record.rolls[:1] if step.record.who or len(step.record.answers) == 1 else ():
        if faces := step.record.answers[key].faces:
            roller = next((c for c in scene.characters if c.id == step.record.answers[key].by and not c.hidden), None)
            title = quoted(f"{roller.name} rolls" if roller else "The GM rolls")
            return (Action("Show", f"show title={title} faces={' '.join(map(str, faces[:40]))}"),)
    return ()


class Pages:
    """Keeps each entry's card, so that a new step costs one more and not sixty."""

    def __init__(self) -> None:
        self._cards: dict[int, tuple[Step, Card]] = {}

    def __call__(self, gate: Gate) -> list[Block]:
        """Newest first, so that what has just happened is always in the same place."""
        known = self._cards
        self._cards = {id(step): known.get(id(step)) or (step, entry(gate.scene, step)) for step in reversed(gate.log)}
        blocks: list[Block] = [card for _, card in self._cards.values()]
        blocks += [Buttons((Action("Show earlier", ":earlier"),))] if gate.has_earlier else []
        return blocks or [Text((dim("Every step appears here, with its dice."),))]


def asking(prompt: Prompt) -> list[Block]:
    """A prompt. Its buttons carry answers, marked with a leading `=`, in place of lines."""
    so_far: list[Block] = [
        Text(line, small=True) for line in prompt.so_far[-2:] if any(s.style in ("hit", "bad", "die") for s in line)
    ]
    if question := prompt.question:
        offered = list(question.options.items())[:30]
        options = [Action(words, f"={words}", primary=value == question.default) for value, words in offered]
        if not options:
            options = [Action(str(n), f"={n}", primary=str(n) == question.default) for n in range(13)]
            beyond = question.default and not any(option.primary for option in options)
            options += [Action(question.default, "=", primary=True)] if beyond else []
            options += [_other("=", question.why.text), *([] if question.default else [Action("Not now", "=")])]
        options += prompt.instead
        return [*so_far, Buttons((*options, CANCEL), spans(strong(question.why.text)))]
    requests = list(prompt.requests.values())
    rest = (Action("Roll for them", "=", primary=True), *prompt.instead, CANCEL)
    if len(requests) == 1:
        return [*so_far, Buttons((*_calls(requests[0], ""), *rest), _wanted(requests[0]))]
    rows = [Buttons(_calls(each, each.roller.tag), _wanted(each), indent=22) for each in requests[:_MOST_ROLLERS]]
    more = f"and {len(requests) - _MOST_ROLLERS:,} more. " if len(requests) > _MOST_ROLLERS else ""
    return [*rows, Buttons(rest, spans(dim(f"{more}Type the numbers in this order, or each after a name.")))]


def _wanted(request: Request[Any]) -> Line:
    roll = request.roll
    wanted = roll.wanted if roll.bounds else "the faces"
    return spans(strong(request.roller.name), f", {request.why.text}: ", dim(f"{roll.dice}; "), wanted)


def _calls(request: Request[Any], tag: str) -> tuple[Action, ...]:
    """A button for each number that is likely to be called, and a form for the rest."""
    title = f"{request.roller.name}, {request.why.text}"
    if request.roll.bounds is None:
        return (Action("Faces…", f"={tag} =", _dice_of(request.roll), title=title),)
    least, most = request.roll.bounds
    first = max(least, -2) if least < 0 and request.roll.wanted != "total" else least
    last = first + 10 if most is None else most
    likely = [Action(str(n), f"={tag} {n}") for n in range(first, last + 1)] if last - first < _MOST_BUTTONS else []
    return (*likely, *([] if likely and (first, last) == (least, most) else [_other(f"={tag}", title)]))


def _other(line: str, title: str) -> Action:
    return Action("Other…", line, (Input("Number", "number", least=-999, most=999_999),), title=title)


def _dice_of(roll: Roll[Any]) -> tuple[Input, ...]:
    """A blank for each die that is sure to be thrown, and one for a die that a rule may add."""
    dice: list[Input] = []

    def plainest(lowest: int, highest: int) -> int:
        dice.append(Input(f"Die {len(dice) + 1}", "choice", options=numbers(lowest, min(highest, 100)), quick=False))
        # Unlike faces in the middle of the range, so that nothing explodes or doubles.
        return min(highest, lowest + len(dice) % max(1, highest - lowest - 1))

    roll.read(Hand(plainest))
    return (*dice, replace(dice[-1], label="Any extra die"))
