"""A line that is waiting for dice or a judgement, and how the GM's reply is read."""

import random
import re
from dataclasses import dataclass
from typing import Any

from gmscreen.commands.parse import Command, check_text
from gmscreen.dice.tape import (
    BEYOND,
    UNASKED,
    UNSAID,
    Answer,
    Question,
    Request,
    Tape,
    Together,
    TooFewFaces,
    read_typed,
)
from gmscreen.game import names
from gmscreen.game.details import is_number
from gmscreen.game.text import Line, LineTag, plain
from gmscreen.game.views import Action
from gmscreen.refusal import Refused

BACK, ROLL = "back", "roll"
Requests = dict[str, Request[Any]]


@dataclass(frozen=True)
class Prompt:
    command: Command
    answers: dict[str, Answer]
    """All that has been rolled and answered so far."""
    asks: dict[str, Request[Any] | Question]
    so_far: tuple[Line, ...]
    instead: tuple[Action, ...]
    """Ways round the asking, such as keeping the last round's order."""
    rolled: frozenset[str]
    """The tags of those whose dice are in."""
    together: Together
    tags: dict[int, LineTag]
    """What sort each line of `so_far` is."""
    intent: Line
    """What the line set out to do."""

    @property
    def doing(self) -> str:
        """The waiting step in the table's words, where it has any."""
        return plain(self.intent).partition(":")[0] or self.command.verb.summary.partition(";")[0]

    @property
    def question(self) -> Question | None:
        return next((ask for ask in self.asks.values() if isinstance(ask, Question)), None)

    @property
    def requests(self) -> Requests:
        return {key: ask for key, ask in self.asks.items() if isinstance(ask, Request)}

    def chosen_instead(self, text: str) -> str:
        word = text.strip().lower()
        tags = {request.roller.tag for request in self.requests.values()}
        offered = (way for way in self.instead if word and word not in tags and way.label.lower().startswith(word))
        return next((way.line for way in offered), "")

    def read(self, text: str) -> dict[str, Answer]:
        check_text(text)
        text = text.strip()
        if not text:
            return dict.fromkeys(self.asks, Answer()) | _left_to_the_program(self.requests)
        if text.lower() == BACK and (last := self.taken_back()):
            return last
        if question := self.question:
            values = {words: value for value, words in question.options.items()}
            choice = values[text if text in values else names.pick(text, list(values), "an answer")] if values else text
            return dict.fromkeys(self.asks, Answer(choice=choice))
        tag, _, word = text.lower().partition(" ")
        if word == BACK and (own := self.taken_back(tag)):
            return own
        if word == ROLL and (theirs := {key: each for key, each in self.requests.items() if each.roller.tag == tag}):
            return _left_to_the_program(theirs)
        waiting = self.requests
        answers: dict[str, Answer] = {}
        for name, numbers in _segments(text):
            if not waiting:
                raise Refused(f"Everyone has answered, and “{name} {numbers}” is left over.")
            if name and self._is_done(name, waiting, answers):
                raise Refused(f"The dice of “{name}” are already in. Escape cancels, to start again.")
            answers |= _answer(_of(name, waiting) if name else waiting, numbers)
            waiting = {key: request for key, request in waiting.items() if key not in answers}
        # What was said of a number that has been taken back doesn't hold for the next.
        stale = (key + about for key in answers for about in (BEYOND, UNSAID))
        return answers | {key: UNASKED for key in stale if key in self.answers}

    def taken_back(self, tag: str = "") -> dict[str, Answer]:
        """The answer that takes back the last face, or else the last number that is in: anyone's, or one roller's."""
        for key, each in self.requests.items():
            if each.begun and tag in ("", each.roller.tag):
                return {key: Answer(faces=each.begun[:-1])}
        done = [
            key
            for key, (each, rolled) in self.together.items()
            if rolled and key in self.answers and tag in ("", each.roller.tag)
        ]
        return dict.fromkeys(done[-1:] if not self.command.typed else (), Answer(faces=()))

    def _is_done(self, tag: str, waiting: Requests, answers: dict[str, Answer]) -> bool:
        """A tag means its bearer alone, and never the beginning of another's name."""
        rolled = tag in self.rolled or any(self.requests[key].roller.tag == tag for key in answers)
        return rolled and all(request.roller.tag != tag for request in waiting.values())


def _left_to_the_program(requests: Requests) -> dict[str, Answer]:
    return {key: Answer(faces=each.begun, rest=True) if each.begun else Answer() for key, each in requests.items()}


def _segments(text: str) -> list[tuple[str, str]]:
    """`mia 7 edge = 3 4` as names, each with the numbers after it."""
    segments = [("", "")]
    for word in re.sub("[=,]", lambda sign: " = " if sign[0] == "=" else " ", text.lower()).split():
        name, numbers = segments[-1]
        if is_number(word) or word in ("=", "total"):
            segments[-1] = name, f"{numbers} {word}".strip()
        elif numbers.endswith("total"):
            raise Refused(f"“{word}” is no number. Give the total that the dice came to.")
        else:
            segments.append((word, ""))
    return [segment for segment in segments if any(segment)]


def _of(name: str, waiting: Requests) -> Requests:
    rollers = {request.roller for request in waiting.values()}
    found = [r for r in rollers if r.tag == name] or names.best(name, ((r, (r.name,)) for r in rollers))
    if len(found) != 1:
        whose = names.listed(sorted({request.roller.name for request in waiting.values()}), most=6)
        raise Refused(f"Waiting for a number from {whose}, and “{name}” isn't that. Escape cancels.")
    return {key: request for key, request in waiting.items() if request.roller == found[0]}


def _answer(waiting: Requests, numbers: str) -> dict[str, Answer]:
    """Bare numbers are called-out results, one to a roll, unless there are too many for that or only faces will do."""
    if not numbers:
        raise Refused(f"Give {next(iter(waiting.values())).roller.name}'s number after the name.")
    words = numbers.split()
    callable_ = all(request.roll.bounds is not None for request in waiting.values())
    if begun := next(iter(waiting.values())).begun:
        numbers = numbers if "total" in words else " ".join((*map(str, begun), *words))
    elif all(map(is_number, words)) and callable_ and len(words) <= len(waiting):
        numbers = " ".join(map(_called, words, waiting.values()))
    tape = Tape(random.Random(0), read_typed(numbers.replace("=", " ")))
    answers = {}
    for key, request in waiting.items():
        if tape.has_typed:
            known = len(tape.answers)
            try:
                tape.roll(request)
                answers[key] = list(tape.answers.values())[known]
            except TooFewFaces as short:
                answers[key] = Answer(faces=short.faces)
    tape.finish()
    return answers


def _called(word: str, request: Request[Any]) -> str:
    """Where no result can be zero, a 0 is the face of a d10 or a d100."""
    bounds = request.roll.bounds
    return word if bounds and bounds[0] > 0 and not word.strip("0") else f"total {word}"
