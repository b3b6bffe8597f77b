"""What is kept of a line once it has run."""

from gmscreen.commands.parse import Command
from gmscreen.game.play import Play
from gmscreen.game.text import FACES
from gmscreen.store.campaign_file import Record

_LONGEST_LABEL = 70


def record_of(play: Play, command: Command) -> Record:
    turn = play.campaign.round, play.campaign.active
    return Record(command.text, tuple(play.log), command.who, play.tape.answers, turn)


def label_of(play: Play) -> str:
    """The step's own name for itself; else the log's first line that isn't a warning, without its dice."""
    line = next((line for line in play.log if line and line[0].style != "warn"), ())
    text = play.label or " ".join("".join(span.text for span in line if span.style not in FACES).split()).rstrip(".")
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
