"""Long tasks: successes add up to a total, with a wait on the campaign's clock between rolls."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from gmscreen.game import clock, joining, names
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, joined, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_tidings import last_roll, pools
from gmscreen.rules.dark_tidings.pools import Entrant

_UNITS = {"week": 7 * clock.DAY, "day": clock.DAY, "hour": clock.HOUR, "minute": clock.MINUTE}
_EXAMPLE = 'challenge "Crack the vault" need=10 cooldown=2 days'


class Challenge(Struct, frozen=True):
    name: str
    need: int
    cooldown: int = 0
    progress: int = 0
    ready: int = 0
    """When it can next be rolled for, by the clock."""

    @property
    def done(self) -> bool:
        return self.progress >= self.need


def every(scene: Scene) -> list[Challenge]:
    facts = scene.campaign.facts
    return [msgspec.convert(facts[subject], Challenge) for subject in sorted(facts) if subject.startswith("challenge/")]


def _find(scene: Scene, text: str, worst: int = names.LATER_WORD) -> Challenge | None:
    found = names.best(text, ((each, (each.name,)) for each in every(scene)), worst)
    if len(found) > 1:
        raise names.ambiguous(text, [each.name for each in found])
    return found[0] if found else None


def _named(scene: Scene, text: str) -> Challenge:
    if not (found := _find(scene, text)):
        raise Refused(f"There is no challenge called “{text}”. Set one up, as in “{_EXAMPLE}”.")
    return found


def _subject(challenge: Challenge) -> str:
    return f"challenge/{names.fold(challenge.name)}"


def _keep(play: Play, challenge: Challenge) -> Challenge:
    play.remember(_subject(challenge), asdict(challenge))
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
        play.remember(_subject(found := _named(play, name)), None)
        play.say(strong(found.name), " is put away.")
        return
    # With a total to reach, a name that only resembles another's is a new challenge.
    old = _find(play, name, names.WHOLE) or Challenge(joining.checked_name(name), need) if need else _named(play, name)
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
        play.against_rules(f"{found.name} is already done.")
    elif found.ready > now:
        play.against_rules(f"{found.name} can't be rolled for again for {length(found.ready - now)}.")
    _roll(play, replace(found, ready=now + found.cooldown), entrants)


def again(play: Play, name: str, entrant: Entrant, instead_of: int) -> None:
    """A re-roll takes the place of the first roll's successes, and of none of its time."""
    found = _named(play, name)
    _roll(play, replace(found, progress=max(0, found.progress - instead_of)), [entrant])


def _roll(play: Play, found: Challenge, entrants: Sequence[Entrant]) -> None:
    dice = joined(each.roll.dice for each in entrants[:6])
    play.intend(strong(found.name), f", at {found.progress} of {found.need}: ", dice)
    rolled = pools.throw(play, entrants)
    gained, lag = sum(each.value.successes for each in rolled), any(each.value.lag for each in rolled)
    play.decide(outcome := "failure" if not gained else "cost" if lag else "success")
    for entrant, each in zip(entrants, rolled, strict=True):
        offer = last_roll.offer(play, entrant.c) if each.value.lag or not each.value.successes else ()
        last_roll.keep(play, entrant, each.value.successes, challenge=found.name)
        play.say([entrant.c, f", {entrant.what} "] if entrant.c else "Check ", pools.shown(each), ".", offer)
        play.working(entrant.working)
    found = _keep(play, replace(found, progress=found.progress + gained))
    wait = dim(f" The next roll is on {clock.reading(found.ready)}.") if found.cooldown else ""
    play.say(
        f"{found.name}: ", strong(f"{found.progress} of {found.need}"), ".", strong(" Done.") if found.done else wait
    )
    if lag:
        play.working("Lag brings a complication, but loses no progress.")
    play.result = {"successes": gained, "lag": lag, "outcome": outcome, "progress": found.progress, "done": found.done}


VERBS = (Verb("challenge", challenge, _EXAMPLE, "Sets up a long task, changes it (progress=), or puts it away (drop)"),)
