"""The log: each step with its outcome first, under its round, its fight and its session."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.text import Line, Span, dim, spans
from gmscreen.game.views import Action, Block, Buttons, Card, Heading, Text
from gmscreen.gate.gate import Gate
from gmscreen.gate.preview import preview
from gmscreen.presenters.fix_form import fixing
from gmscreen.presenters.log_lines import NAMED, Place, grouped, named, place_of, told
from gmscreen.presenters.log_search import Sifted
from gmscreen.store.steps import Record, Step

__all__ = ["NAMED", "Pages", "entry", "fixing", "told"]

_MOST_LINES = 40
_MOST_FACES = 40
_SESSIONS = ("session", "play-session")
_EVERGREEN = ("?", ":", "roll ", "add ")
"""How the links begin that hold good whatever has happened since. Any other is an offer."""
_MOST_OFFERS = 6


def departed(scene: Scene, steps: Sequence[Step], link: str) -> Line:
    """What to say when the link on a name is that of someone who has gone, whom only the log remembers."""
    number = link.removeprefix(NAMED)
    if not number.isdecimal() or len(number) > 9 or scene.find(int(number)):
        return ()
    said = (span for step in reversed(steps) for line in step.record.log for span in line)
    name = next((span.text for span in said if span.line == link), "")
    return spans(f"{name} is no longer in the campaign.") if name else ()


def _is_offer(span: Span) -> bool:
    return span.style == "link" and bool(span.line) and not span.line.startswith(_EVERGREEN)


def _without(text: Text, lapsed: frozenset[str]) -> Text:
    return replace(text, line=tuple(dim(s.text) if _is_offer(s) and s.line in lapsed else s for s in text.line))


def entry(scene: Scene, step: Step, lapsed: frozenset[str] = frozenset()) -> Card | None:
    """Nothing, for a step that only passes the turn. The offers whose lines have `lapsed` are no longer links."""
    if not (lines := told(step.record)):
        return None
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [Text((dim(f"and {len(lines) - _MOST_LINES:,} more lines"),), small=True)]
    lines = [_without(text, lapsed) for text in lines] if lapsed else lines
    fix = (fixing(step),) if step.record.line and step.record.verb not in _SESSIONS else ()
    return Card(tuple(lines), inset=False, actions=(*_showing(scene, step.record), *fix))


def _showing(scene: Scene, record: Record) -> tuple[Action, ...]:
    """Puts the faces of the first roll on the players' screen, if it is plain dice or the roller's own."""
    answer = record.answers[record.rolls[0]] if record.rolls else None
    if not answer or not answer.faces:
        return ()
    roller = scene.find(answer.by) if answer.by else None
    secret = any(span.style in ("secret", "chip-secret") for line in record.log for span in line)
    own = roller is not None and not roller.hidden and roller.id in record.who
    if secret or not (own or (record.verb == "roll" and not answer.by and not record.who)):
        return ()
    title = quoted(f"{roller.name} rolls" if roller else "The GM rolls")
    faces = quoted(" ".join(map(str, answer.faces[:_MOST_FACES])))
    return (Action("Show", f"show title={title} faces={faces}"),)


class _Entry:
    """A step, with what has been worked out about it."""

    def __init__(self, step: Step) -> None:
        self.step, self.place = step, place_of(step.id, step.record)
        self._card: tuple[object, Card | None] | None = None
        self._rollers = {answer.by for answer in step.record.answers.values()}

    def card(self, scene: Scene, hidden: frozenset[int], lapsed: frozenset[str]) -> Card | None:
        """Made again only if one of its rollers has been hidden or revealed, or one of its offers has lapsed."""
        made_for = hidden & self._rollers, lapsed
        if self._card is None or self._card[0] != made_for:
            self._card = made_for, entry(scene, self.step, lapsed)
        return self._card[1]

    @cached_property
    def offers(self) -> frozenset[str]:
        return frozenset(span.line for text in told(self.step.record) for span in text.line if _is_offer(span))


class Pages:
    """Keeps each entry's card, so that a new step costs one more and not sixty."""

    def __init__(self) -> None:
        self._entries: dict[int, _Entry] = {}

    def __call__(self, gate: Gate, sifted: Sifted | None = None) -> list[Block]:
        """Newest first, so that what has just happened is always in the same place."""
        steps = {step.id: step for *_, run in (sifted.groups if sifted else ()) for step in run}
        self._read(steps | {step.id: step for step in gate.log})
        scene, lapsed = gate.scene, self._lapsed(gate)
        hidden = frozenset(c.id for c in scene.everyone if c.hidden)
        blocks: list[Block] = []
        above = None
        for session, heading, run in sifted.groups if sifted else self._groups(gate):
            blocks += [Text((Span(session, "accent"),), large=True)] if session and session != above else []
            above, entries = session, (self._entries[each.id] for each in run)
            cards = (each.card(scene, hidden, lapsed.get(each.step.id, each.offers)) for each in entries)
            blocks += [*([Heading(heading)] if heading else []), *filter(None, cards)]
        more = sifted.has_more if sifted else gate.has_earlier
        blocks += [Buttons((Action("Show earlier", ":earlier"),))] if more else []
        nothing = "Nothing in the log fits that." if sifted else "Every step appears here, with its dice."
        return blocks or [Text((dim(nothing),))]

    def _groups(self, gate: Gate) -> Iterator[tuple[str, str, list[Place]]]:
        return grouped(gate, [self._entries[step.id].place for step in gate.log], lambda _: True)

    def _lapsed(self, gate: Gate) -> dict[int, frozenset[str]]:
        """For the latest entries with offers, those that would now be refused, or that a later entry makes again."""
        lapsed: dict[int, frozenset[str]] = {}
        later: set[str] = set()
        for each in islice((each for each in reversed(self._entries.values()) if each.offers), _MOST_OFFERS):
            lapsed[each.step.id] = frozenset(
                line for line in each.offers if line in later or not preview(gate, line).line
            )
            later |= each.offers
        return lapsed

    def _read(self, steps: dict[int, Step]) -> None:
        known = self._entries
        self._entries = {
            key: was if (was := known.get(key)) and (was.step is step or was.step == step) else _Entry(step)
            for key, step in sorted(steps.items())
        }


def cast(gate: Gate) -> dict[int, str]:
    """Whom the log can be filtered by: the party, those whom it has lately named, and the rest."""
    lately = {key: name for step in reversed(gate.log) for key, name in named(step.record).items()}
    return {c.id: c.name for c in gate.scene.characters} | lately | {c.id: c.name for c in gate.scene.everyone}
