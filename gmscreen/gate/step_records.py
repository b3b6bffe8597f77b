"""Between a line that has run and what the file keeps of it."""

from collections.abc import Iterator

from gmscreen.commands.parse import Command
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.resolution import Resolved
from gmscreen.game.text import FACES
from gmscreen.store.steps import Record

_LONGEST_LABEL = 70


def record_of(play: Play, command: Command) -> Record:
    resolved = _resolved(play)
    return Record(
        command.text,
        tuple(play.log),
        play.tags,
        command.verb.name,
        command.who,
        command.groups,
        command.words,
        command.raw,
        resolved.values,
        {question: tuple(entry.digest for entry in found) for question, found in resolved.entries.items()},
        tuple(resolved.made),
        play.tape.answers,
        (play.campaign.round, play.campaign.active),
    )


def entries_read(play: Play) -> Iterator[Entry]:
    """Those that the step's record refers to."""
    return (entry for found in _resolved(play).entries.values() for entry in found)


def _resolved(play: Play) -> Resolved:
    assert play.resolution is not None
    return play.resolution.now


def label_of(play: Play) -> str:
    """The step's own name for itself; else the log's first line that isn't an aside, without its dice."""
    told = (line for place, line in enumerate(play.log) if play.tags.get(place) not in ("objection", "notice"))
    line = next((line for line in told if line and line[0].style != "warn"), play.log[0] if play.log else ())
    text = play.label or " ".join("".join(span.text for span in line if span.style not in FACES).split()).rstrip(".")
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
