"""The campaign's clock."""

from gmscreen.game import statuses
from gmscreen.game.play import Play
from gmscreen.game.text import strong

ROUND, MINUTE, TURN, HOUR, DAY = 10, 60, 600, 3600, 86400


def day(clock: int) -> int:
    return clock // DAY + 1


def reading(clock: int) -> str:
    return f"Day {day(clock)}, {clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"


def advance(play: Play, seconds: int) -> None:
    """Move the clock, and let each midnight on the way start its day."""
    end = play.campaign.clock + seconds
    while (midnight := day(play.campaign.clock) * DAY) <= end:
        play.amend(clock=midnight)
        play.say(strong(f"Day {day(midnight)}"), " begins.")
        statuses.close(play, "day")
        play.rules.day_starts(play)
    play.amend(clock=end)
