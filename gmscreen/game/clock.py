"""The campaign's clock."""

from msgspec.structs import replace

from gmscreen.game import statuses
from gmscreen.game.names import counted, listed
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.text import strong

ROUND, MINUTE, TURN, HOUR, DAY = 10, 60, 600, 3600, 86400
UNITS = {"round": ROUND, "minute": MINUTE, "turn": TURN, "hour": HOUR, "day": DAY}


def day(clock: int) -> int:
    return clock // DAY + 1


def reading(clock: int) -> str:
    return f"Day {day(clock)}, {clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"


def length(seconds: int) -> str:
    """A stretch of time in its two largest units."""
    parts = []
    for unit in ("day", "hour", "turn", "round"):
        count, seconds = divmod(seconds, UNITS[unit])
        parts += [counted(count, unit)] if count else []
    return listed(parts[:2]) or "no time"


def next_due(scene: Scene) -> int | None:
    return min((each.due for each in scene.campaign.consequences.values() if each.due is not None), default=None)


def until_due(scene: Scene, seconds: int) -> int:
    """As much of a wait as can pass before something falls due."""
    due = next_due(scene)
    return seconds if due is None else max(0, min(seconds, due - scene.campaign.clock))


def advance(play: Play, seconds: int) -> None:
    """Move the clock, and let all that it passes happen in order."""
    end = play.campaign.clock + seconds
    while True:
        midnight, due = day(play.campaign.clock) * DAY, next_due(play)
        now = max(play.campaign.clock, min(end, midnight, end if due is None else due))
        play.amend(clock=now)
        _expire(play, now)
        if now == midnight:
            play.say(strong(f"Day {day(now)}"), " begins.")
            statuses.close(play, "day")
            play.world.day_starts(play)
            play.rules.day_starts(play)
        for each in list(play.campaign.consequences.values()):
            if each.due is not None and each.due <= now and each.id in play.campaign.consequences:
                play.world.falls_due(play, play.record(replace(play.campaign.consequences[each.id], due=None)))
        if now == end:
            return


def _expire(play: Play, now: int) -> None:
    for c in play.everyone:
        for effect in c.effects:
            if effect.until is not None and effect.until <= now:
                statuses.lift(play, c, effect)
