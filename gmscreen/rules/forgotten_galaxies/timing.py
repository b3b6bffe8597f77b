"""The time that a test takes."""

from gmscreen.game import clock, turns
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.text import Span, dim, strong

_UNITS = {"day": clock.DAY, "hour": clock.HOUR, "minute": clock.MINUTE, "second": 1}


def take(details: Details) -> int:
    """The seconds after `time=`. A test without one, such as a reaction, takes none."""
    if (text := details.value("time")) is None:
        return 0
    return clock.read_length(text, _UNITS, "Give the time in seconds, minutes, hours or days, as in “time=10 minutes”.")


def length(seconds: int) -> str:
    return clock.length(seconds, _UNITS, len(_UNITS))


def spend(play: Play, seconds: int) -> None:
    """Move the clock, as far as the first thing that falls due."""
    if not seconds:
        return
    passed = clock.until_due(play, seconds)
    now = strong(clock.reading(play.campaign.clock + passed))
    if passed < seconds:
        rest = Span(f"{length(seconds - passed)} to go", "link", f"wait {-((passed - seconds) // clock.ROUND)} rounds")
        play.say(f"After {length(passed)}, on ", now, ", something falls due", dim(", with "), rest, ".", tag="notice")
    else:
        play.say(f"It takes {length(seconds)}: ", now, ".")
    clock.advance(play, passed)
    turns.step_out(play)
    play.result["seconds"] = passed
