"""The time that a test takes."""

import re

from gmscreen.game import clock, names
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.text import Span, dim, strong
from gmscreen.refusal import Refused

_UNITS = {"day": clock.DAY, "hour": clock.HOUR, "minute": clock.MINUTE, "second": 1}
_LONGEST = 366 * clock.DAY


def take(details: Details) -> int:
    """The seconds after `time=`. A test without one, such as a reaction, takes none."""
    if (text := details.value("time")) is None:
        return 0
    if not (found := re.fullmatch(r"(?:([0-9]{1,6}) ?|an? )?([a-z]+?)s?", text.lower())):
        raise Refused("Give the time in seconds, minutes, hours or days, as in “time=10 minutes”.")
    seconds = int(found[1] or 1) * _UNITS[names.pick(found[2], list(_UNITS), "a unit of time")]
    if seconds > _LONGEST:
        raise Refused(f"A test takes {length(_LONGEST)} at most.")
    return seconds


def length(seconds: int) -> str:
    parts = []
    for unit, size in _UNITS.items():
        count, seconds = divmod(seconds, size)
        parts += [names.counted(count, unit)] if count else []
    return names.listed(parts) or "no time"


def spend(play: Play, seconds: int) -> None:
    """Move the clock, as far as the first thing that falls due."""
    if not seconds:
        return
    passed = clock.until_due(play, seconds)
    now = strong(clock.reading(play.campaign.clock + passed))
    if passed < seconds:
        rest = Span(f"{length(seconds - passed)} to go", "link", f"wait {-((passed - seconds) // clock.ROUND)} rounds")
        play.say(f"After {length(passed)}, on ", now, ", something falls due", dim(", with "), rest, ".")
    else:
        play.say(f"It takes {length(seconds)}: ", now, ".")
    clock.advance(play, passed)
    play.result["seconds"] = passed
