"""What a step says in the log, and the headings that it stands under."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from msgspec import Struct

from gmscreen.game.sessions import session_pages
from gmscreen.game.text import FACES, Line, dim, spans
from gmscreen.game.views import Text
from gmscreen.gate.gate import Gate
from gmscreen.long_work import checkpoint
from gmscreen.store.steps import Record

NAMED = "? #"
"""How the link on a combatant's name begins."""
_RANKS = {"outcome": 0, "notice": 2, "objection": 2, "working": 3, "round": 4}
_OPENINGS = ("begin", "resume")


def told(record: Record) -> list[Text]:
    """The outcomes, then the dice that led to them, then the working. Whose turn it is needs no telling."""
    lines: list[tuple[int, Text]] = []
    has_outcome = "outcome" in record.tags.values()
    repeated = _repeated(record)
    for place, line in enumerate(record.log):
        tag = record.tags.get(place)
        if place in repeated or tag == "turn" or (tag == "round" and not _has_dice(line)):
            continue
        if tag == "round":
            line = spans(dim("Initiative: "), line[1:])
        quiet = tag in ("working", "round", "objection") or (has_outcome and not tag and _has_dice(line))
        lines.append((_RANKS.get(tag or "", 1), Text(line, small=quiet or all(s.style == "dim" for s in line))))
    return [text for _, text in sorted(lines, key=lambda pair: pair[0] if has_outcome else max(2, pair[0]))]


def _repeated(record: Record) -> range:
    """Where a correction quotes the corrected step, which the log shows in its own place."""
    runs = (
        range(start, start + len(log))
        for step in record.replayed
        if (log := step.record.log) and not step.record.dropped
        for start in range(1, len(record.log))
        if record.log[start : start + len(log)] == log
    )
    return next(runs, range(0))


def _has_dice(line: Line) -> bool:
    return any(span.style in FACES for span in line)


def named(record: Record) -> dict[int, str]:
    """The combatants that it names, by id."""
    linked = (span for line in record.log for span in line if span.line.startswith(NAMED))
    return {int(number): span.text for span in linked if (number := span.line[len(NAMED) :]).isdecimal()}


class Place(Struct, frozen=True, gc=False):
    """All of a step that its headings depend on."""

    id: int
    round: int | None
    """A correction belongs where it was made, and records no round of its own."""
    opens: str | None
    """The name of the fight that it begins or goes on with."""


P = TypeVar("P", bound=Place)


def place_of(step_id: int, record: Record) -> Place:
    opens = _fight_named(record) if record.verb in _OPENINGS and not record.dropped else None
    return Place(step_id, record.turn[0] if record.line or record.since is None else None, opens)


def grouped(gate: Gate, steps: Sequence[P], passes: Callable[[P], bool]) -> Iterator[tuple[str, str, list[P]]]:
    """Those that pass, newest first: each round and each stretch between fights, with its session and heading."""
    fights, rounds, names = [], [], {}
    fight = round_ = 0
    for each in steps:
        checkpoint()
        now = round_ if each.round is None else each.round
        fight += bool(now) and (each.opens is not None or not round_ or now < round_)
        if each.opens is not None and now:
            names[fight] = each.opens
        fights.append(fight)
        rounds.append(round_ := now)
    names |= {fight: gate.campaign.fight} if round_ and gate.campaign.fight else {}

    def under(at: int) -> tuple[str, int, int]:
        return _session_heading(gate, steps[at].id), fights[at], rounds[at]

    passed = (at for at in reversed(range(len(steps))) if passes(steps[at]))
    for (session, number, now), run in groupby(passed, key=under):
        yield session, _heading(now, number, fight - number, names.get(number, "")), [steps[at] for at in run]


def _fight_named(record: Record) -> str:
    """An encounter that begins, or a fight that goes on, heads a line with its name."""
    heads = (line[0] for place, line in enumerate(record.log) if line and record.tags.get(place) != "round")
    return next((span.text for span in heads if span.style == "strong" and not span.line), "")


def _heading(round_: int, fight: int, back: int, name: str) -> str:
    if not round_:
        if fight:
            return "Between fights" if back else "After the fight"
        return "Before the fight" if back else ""
    name = name or ("" if not back else "the fight before" if back == 1 else f"{back} fights back")
    return f"Round {round_} · {name}" if name else f"Round {round_}"


def _session_heading(gate: Gate, step_id: int) -> str:
    """There is nothing to divide while a first session that started by itself is running."""
    every = gate.chronicle.sessions
    if not every or step_id < every[0].first_step or (every[0].by_itself and every[0] == gate.chronicle.running):
        return ""
    return session_pages.heading_of_step(gate.scene.binder, step_id) or "Between sessions"
