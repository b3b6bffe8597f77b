"""Letting time pass."""

from gmscreen.game import clock, turns
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, strong

_EXAMPLE = "wait 3 turns"


def wait(play: Play, who: list[Combatant], details: Details) -> None:
    wanted = clock.read_length(details.text()[:80])
    passed = clock.until_due(play, wanted)
    play.label = f"Wait {clock.length(passed)}"
    stopped = dim(f" The wait stops here, with {clock.length(wanted - passed)} to go.") if passed < wanted else ""
    play.say(f"After {clock.length(passed)}: ", strong(clock.reading(play.campaign.clock + passed)), ".", stopped)
    clock.advance(play, passed)
    turns.step_out(play)
    play.result = {"seconds": passed, "clock": play.campaign.clock, "stopped": passed < wanted}


VERBS = (Verb("wait", wait, _EXAMPLE, "Moves the clock, as far as the first thing that falls due"),)
