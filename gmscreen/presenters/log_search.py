"""Searching and filtering the whole log, which is long work."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import msgspec
from msgspec import Struct

from gmscreen.game.names import fold
from gmscreen.game.text import plain
from gmscreen.gate.gate import Gate
from gmscreen.long_work import checkpoint
from gmscreen.presenters.log_lines import Place, grouped, named, place_of, told
from gmscreen.store.steps import Record, Step

KINDS = {"blows": "Blows", "rolls": "Rolls", "statuses": "Statuses", "rest": "The rest"}
_SHORT = 300
"""Fewer steps than this are gone through too quickly to notice."""
_BLOWS = (">", "hurt", "heal", "damage")


class Filter(Struct, frozen=True):
    text: str = ""
    who: int | None = None
    kind: str = ""


class Sifted(NamedTuple):
    groups: list[tuple[str, str, list[Step]]]
    """The newest that fit, each run with its session and its heading."""
    has_more: bool
    sought: Sequence[re.Pattern[str]] = ()

    def matches(self, text: str) -> list[tuple[int, int]]:
        """Where each thing that was searched for starts and ends in a text."""
        folded = text.translate({ord(each): fold(each)[:1] or " " for each in set(text)})
        return [found.span() for each in self.sought for found in each.finditer(folded)]


class _Trace(Place, frozen=True, gc=False):
    """A step in a form that gives the collector nothing to go through, however long the log is."""

    packed: bytes
    text: str
    folded: str
    kinds: tuple[str, ...]
    who: tuple[int | None, ...]


def _patterns(text: str, names: Iterable[str]) -> list[re.Pattern[str]]:
    """All that an entry must hold. A number is matched whole, and after a numbered name it is part of that name."""
    kinds = {words[-2] for name in names if len(words := fold(name).split()) > 1 and words[-1].isdecimal()}
    patterns: list[str] = []
    before = ""
    for word in fold(text).split():
        if not word.isdecimal():
            patterns.append(re.escape(word))
        elif before and any(before in kind for kind in kinds):
            patterns[-1] += rf"\w*\s+{word}(?!\d)"
        else:
            patterns.append(rf"(?<!\d){word}(?!\d)")
        before = "" if word.isdecimal() else word
    return [re.compile(each) for each in patterns]


def _kinds(record: Record) -> tuple[str, ...]:
    found = {
        "blows": record.harms or record.verb in _BLOWS,
        "rolls": bool(record.rolls),
        "statuses": any(span.style in ("chip-good", "chip-bad") for line in record.log for span in line),
    }
    return tuple(kind for kind, is_so in found.items() if is_so) or ("rest",)


class WholeLog:
    """One campaign's. What has been worked out is kept, even if the work is cancelled."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._known: dict[int, _Trace] = {}
        self._names: set[str] = set()
        self._traces: list[_Trace] = []
        self._newest: Step | None = None

    @property
    def is_short(self) -> bool:
        return all(step.id < _SHORT for step in self._gate.log[-1:])

    def sift(self, wanted: Filter) -> Sifted:
        """As many as the log shows unfiltered."""
        traces, room, groups = self._read(), len(self._gate.log), list[tuple[str, str, list[Step]]]()
        sought = _patterns(wanted.text, self._names)
        for session, heading, run in self._passing(traces, wanted, sought):
            if room:
                groups.append((session, heading, [msgspec.msgpack.decode(t.packed, type=Step) for t in run[:room]]))
            if (room := room - len(run)) < 0:
                break
        return Sifted(groups, room < 0, sought)

    def text(self, wanted: Filter) -> str:
        """All that passes the filter, oldest first."""
        groups = self._passing(self._read(), wanted, _patterns(wanted.text, self._names))
        runs = [(session, (heading, *(each.text for each in reversed(run)))) for session, heading, run in groups]
        parts: list[str] = []
        for session, within in groupby(reversed(runs), key=lambda run: run[0]):
            checkpoint()
            parts += filter(None, (session, *("\n".join(filter(None, lines)) for _, lines in within)))
        return "\n\n".join(parts)

    def _passing(
        self, traces: list[_Trace], wanted: Filter, sought: Sequence[re.Pattern[str]]
    ) -> Iterator[tuple[str, str, list[_Trace]]]:
        def passes(trace: _Trace) -> bool:
            checkpoint()
            return (
                bool(trace.text)
                and (not wanted.kind or wanted.kind in trace.kinds)
                and (wanted.who is None or wanted.who in trace.who)
                and all(each.search(trace.folded) for each in sought)
            )

        return grouped(self._gate, traces, passes)

    def _read(self) -> list[_Trace]:
        """From the file only when more has happened than one new step."""
        *_, before, newest = None, None, *self._gate.log
        if newest and newest is not self._newest:
            if before and before is self._newest and newest.record.since is None:
                self._traces = [*self._traces, self._trace(newest)]
            else:
                self._traces = [self._trace(step) for step in self._gate.file.backwards()][::-1]
            self._newest = newest
        return self._traces if newest else []

    def _trace(self, step: Step) -> _Trace:
        packed, record = msgspec.msgpack.encode(step), step.record
        if not (trace := self._known.get(step.id)) or trace.packed != packed:
            text, names, place = (
                "\n  ".join(plain(t.line) for t in told(record)),
                named(record),
                place_of(step.id, record),
            )
            who = *names, *record.who, *(answer.by for answer in record.answers.values())
            self._names.update(names.values())
            trace = _Trace(step.id, place.round, place.opens, packed, text, fold.__wrapped__(text), _kinds(record), who)
            self._known[step.id] = trace
        return trace
