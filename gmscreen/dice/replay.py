"""A tape that plays a step again with its recorded dice, in a game that may have changed around it."""

import random
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from gmscreen.dice.tape import Answer, Question, Request, Rolled, Tape
from gmscreen.refusal import Refused

T = TypeVar("T", bound=Hashable)


class Replay(Tape):
    """`corrected` answers must fit their rolls. Recorded ones are made to, and new rolls go to the `live` tape."""

    def __init__(
        self,
        live: Tape,
        recorded: Mapping[str, Answer],
        corrected: Mapping[str, Answer] | None = None,
        typed: Sequence[int | Answer] = (),
        broken_rule: str = "",
        tracking: bool = False,
    ) -> None:
        """A question whose one option is `broken_rule`, and that wasn't asked the first time, refuses the step."""
        super().__init__(random.Random(0), typed, {**recorded, **(corrected or {})})
        self._live = live
        self._strict = set(corrected or ())
        self._broken_rule = broken_rule
        self._tracking = tracking
        self.refitted: list[str] = []
        """The rolls whose dice are no longer those that were thrown."""

    @property
    def has_typed(self) -> bool:
        """For a GM who is only `tracking`, recorded dice count too, or the rolls that they typed would be skipped."""
        waiting = (answer for key, answer in self._given.items() if key not in self.answers)
        return bool(self._typed) or (self._tracking and any(answer.choice is None for answer in waiting))

    def together(self, requests: Sequence[Request[T]]) -> list[Rolled[T]]:
        results: dict[int, Rolled[T]] = {}
        new: dict[int, str] = {}
        for index, request in enumerate(requests):
            key = self._key(f"{request.roller.tag}: {request.why}")
            if self._typed:
                results[index] = self._from_typed(key, request)
            elif key in self._strict:
                results[index] = self._from_answer(key, request, self._given[key])
            elif key in self._given:
                results[index] = self._refit(key, request, self._given[key])
            else:
                new[index] = key
        for (index, key), rolled in zip(new.items(), self._live.together([requests[i] for i in new]), strict=True):
            faces = tuple(face.value for face in rolled.faces)
            self.answers[key] = Answer(faces=faces) if rolled.called is None else Answer(called=rolled.called)
            results[index] = rolled
        return [results[index] for index in range(len(requests))]

    def _refit(self, key: str, request: Request[T], answer: Answer) -> Rolled[T]:
        """A smaller pool keeps its first dice, a larger one has the rest rolled, and a number is held in bounds."""
        with suppress(Refused):
            return self._from_answer(key, request, answer)
        self.refitted.append(f"{request.roller.name}'s {request.why} is now {request.roll.dice}")
        if answer.called is not None and (bounds := request.roll.bounds):
            least, most = bounds
            called = max(least, answer.called if most is None else min(most, answer.called))
            return self._from_answer(key, request, Answer(called=called))
        # Seeded by what was thrown, so that the extra dice stay the same however often a prompt restarts the replay.
        thrown, more = iter(answer.faces or ()), random.Random(repr((key, answer)))

        def face(lowest: int, highest: int) -> int:
            old = next(thrown, None)
            return old if old is not None and lowest <= old <= highest else more.randint(lowest, highest)

        return self._thrown(key, request, face)

    def ask(self, question: Question) -> str:
        if question.why in self._given:
            return super().ask(question)
        if question.options == (self._broken_rule,):
            # The same objection in other numbers, such as the Coin in a purse, is no new one.
            if not any(_gist(why) == _gist(question.why) for why in self._given):
                raise Refused(question.why)
            return super().ask(question)
        choice = self._live.ask(question)
        self.answers[self._key(question.why)] = Answer(choice=choice)
        return choice


def _gist(text: str) -> str:
    return "".join(letter for letter in text if not letter.isdigit())
