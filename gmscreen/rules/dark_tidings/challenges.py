"""Long tasks: successes add up to a total, with a wait on the campaign's clock between rolls."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.dice.why import Why
from gmscreen.game import clock, joining, names
from gmscreen.game.details import Details
from gmscreen.game.memory import Slot
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, joined, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_tidings import last_roll, pools
from gmscreen.rules.dark_tidings.last_roll import Attempt
from gmscreen.rules.dark_tidings.pools import Entrant

_UNITS = {"week": 7 * clock.DAY, "day": clock.DAY, "hour": clock.HOUR, "minute": clock.MINUTE}
_EXAMPLE = 'challenge "Crack the vault" need=10 cooldown=2 days'


class Challenge(Struct, frozen=True):
    id: int
    name: str
    need: int
    cooldown: int = 0
    progress: int = 0
    ready: int = 0
    """When it can next be rolled for, by the clock."""

    @property
    def done(self) -> bool:
        return self.progress >= self.need


CHALLENGE: Slot[Challenge | None] = Slot("challenge", Challenge | None, None, "always")
"""The campaign has one for each id."""


def every(scene: Scene) -> list[Challenge]:
    return sorted(filter(None, CHALLENGE.members(scene.campaign).values()), key=lambda each: names.fold(each.name))


def _fitting(scene: Scene, text: str, worst: int) -> Challenge | None:
    found = names.best(text, ((each, (each.name,)) for each in every(scene)), worst)
    if len(found) > 1:
        raise names.ambiguous(text, [each.name for each in found])
    return found[0] if found else None


def _find(scene: Scene, text: str, worst: int = names.LATER_WORD) -> Challenge | None:
    """After a fix it is the same one, even if renamed; failing that, one of just its name, or just those words."""
    number = scene.resolve("challenge", lambda: found.id if (found := _fitting(scene, text, worst)) else 0)
    same = CHALLENGE.at(number).of(scene.campaign)
    name = scene.resolve("challenge name", lambda: same.name if same else text)
    return same or _fitting(scene, name, names.WHOLE) or _fitting(scene, text, names.WHOLE)


def _named(scene: Scene, text: str) -> Challenge:
    if not (found := _find(scene, text)):
        raise Refused(f"There is no challenge called “{text}”. Set one up, as in “{_EXAMPLE}”.")
    return found


def _keep(play: Play, challenge: Challenge) -> Challenge:
    play.store_shared(CHALLENGE.at(challenge.id), challenge)
    return challenge


def length(seconds: int) -> str:
    """A stretch of time in its two largest units, with an odd minute counted whole."""
    return clock.length(seconds + -seconds % clock.MINUTE, _UNITS)


def _seconds(text: str) -> int:
    if text.lower() in ("0", "none"):
        return 0
    return clock.read_length(
        text, _UNITS, "Give the cooldown in minutes, hours, days or weeks, as in “cooldown=2 days”."
    )


def challenge(play: Play, who: list[Combatant], details: Details) -> None:
    drop = details.flag("drop")
    need, progress = details.keyed("need", 1, 9999), details.keyed("progress", 0, 9999)
    cooldown, name = details.value("cooldown"), details.text()
    if not name:
        raise Refused(f"Name the challenge, as in “{_EXAMPLE}”.")
    if drop:
        found = _named(play, name)
        play.store_shared(CHALLENGE.at(found.id), None)
        play.say(strong(found.name), " is put away.")
        return
    # With a total to reach, a name that only resembles another's is a new challenge.
    old = _find(play, name, names.WHOLE) if need else _named(play, name)
    old = old or Challenge(play.new_id("challenge", name), joining.checked_name(name), need or 1)
    new = replace(old, need=need or old.need, progress=old.progress if progress is None else progress)
    if cooldown:
        seconds = _seconds(cooldown)
        new = replace(new, cooldown=seconds, ready=old.ready and old.ready - old.cooldown + seconds)
    pace = f", with a roll every {length(new.cooldown)}" if new.cooldown else ""
    play.say(strong(_keep(play, new).name), f": {new.progress} of {new.need} successes{pace}.")
    play.panel = "party"


def attempt(play: Play, name: str, entrants: Sequence[Entrant]) -> None:
    found, now = _named(play, name), play.campaign.clock
    if found.done:
        play.against_rules(Why("challenge-done", f"{found.name} is already done."))
    elif found.ready > now:
        play.against_rules(Why("cooldown", f"{found.name} can't be rolled for again for {length(found.ready - now)}."))
    _roll(play, replace(found, ready=now + found.cooldown), entrants)


def again(play: Play, challenge_id: int, entrant: Entrant, instead_of: int) -> None:
    """A re-roll takes the place of the first roll's successes, and of none of its time."""
    if not (found := CHALLENGE.at(challenge_id).of(play.campaign)):
        raise Refused("That roll was for a challenge which has been put away.")
    _roll(play, replace(found, progress=max(0, found.progress - instead_of)), [entrant])


def _roll(play: Play, found: Challenge, entrants: Sequence[Entrant]) -> None:
    dice = joined(each.roll.dice for each in entrants[:6])
    play.intend(strong(found.name), f", at {found.progress} of {found.need}: ", dice)
    rolled = pools.throw(play, entrants)
    gained, lag = sum(each.value.successes for each in rolled), any(each.value.lag for each in rolled)
    play.decide(outcome := "failure" if not gained else "cost" if lag else "success")
    for entrant, each in zip(entrants, rolled, strict=True):
        offer = last_roll.offer(play, entrant.c) if each.value.lag or not each.value.successes else ()
        last_roll.keep(play, entrant, each.value.successes, Attempt(found.id))
        play.say([entrant.c, f", {entrant.what} "] if entrant.c else "Check ", pools.shown(each), ".", offer)
        play.working(entrant.working)
    found = _keep(play, replace(found, progress=found.progress + gained))
    tally = strong(f"{found.progress} of {found.need}")
    play.say(f"{found.name}: ", tally, ".", strong(" Done.") if found.done else "", tag="outcome")
    if found.cooldown and not found.done:
        play.say(dim(f"The next roll is on {clock.reading(found.ready)}."))
    if lag:
        play.say("Lag brings a complication, but loses no progress.", tag="notice")
    play.result = {"successes": gained, "lag": lag, "outcome": outcome, "progress": found.progress, "done": found.done}


VERBS = (Verb("challenge", challenge, _EXAMPLE, "Sets up a long task, changes it (progress=), or puts it away (drop)"),)
