"""Letting time pass."""

import re

from gmscreen.game import clock, names
from gmscreen.game.details import Details, read_number
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, strong
from gmscreen.refusal import Refused

_MOST_DAYS = 366
_EXAMPLE = "wait 3 turns"


def _seconds(text: str) -> int:
    """From the likes of `3 turns`, `a day` or `1 hour 30 min`."""
    text = re.sub(r"\ban?\b", "1", re.sub(r"\band\b|,", " ", text.lower()))
    if not re.fullmatch(r"(\s*[0-9]{0,9}\s*[a-z]+\b)+", text, re.ASCII) or len(text) > 60:
        raise Refused(f"Say how long, in whole rounds, minutes, turns, hours or days, as in “{_EXAMPLE}”.")
    total = 0
    for count, word in re.findall(r"([0-9]*)\s*([a-z]+)", text):
        unit = names.pick(
            {"hr": "hour"}.get(word.removesuffix("s"), word.removesuffix("s")), list(clock.UNITS), "a unit of time"
        )
        total += read_number(count or "1", "The time", 1) * clock.UNITS[unit]
    if total > _MOST_DAYS * clock.DAY:
        raise Refused(f"One wait is {_MOST_DAYS} days at most.")
    return total


def wait(play: Play, who: list[Combatant], details: Details) -> None:
    wanted = _seconds(details.text()[:80])
    passed = clock.until_due(play, wanted)
    play.label = f"Wait {clock.length(passed)}"
    stopped = dim(f" The wait stops here, with {clock.length(wanted - passed)} to go.") if passed < wanted else ""
    play.say(f"After {clock.length(passed)}: ", strong(clock.reading(play.campaign.clock + passed)), ".", stopped)
    clock.advance(play, passed)
    play.result = {"seconds": passed, "clock": play.campaign.clock, "stopped": passed < wanted}


VERBS = (Verb("wait", wait, _EXAMPLE, "Moves the clock, as far as the first thing that falls due"),)
