"""The rolls of one line, and what a player may say of theirs that a total doesn't tell: two 1s, or doubles."""

from collections.abc import Sequence
from dataclasses import replace

from gmscreen.dice.rolls import Face
from gmscreen.dice.tape import Rolled
from gmscreen.dice.why import Why
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.views import Action
from gmscreen.refusal import Refused
from gmscreen.rules.forgotten_galaxies import entrants
from gmscreen.rules.forgotten_galaxies.entrants import Entrant
from gmscreen.rules.forgotten_galaxies.rolls import Pair, Result

_PAIRS: dict[Pair, str] = {"ones": "Two 1s", "doubles": "Doubles"}
_TWO_ONES = Rolled(Result(0, snake_eyes=True), (Face(1, "bad"), Face(1, "bad")))
"""Where they fail whatever the total, the third die is never asked for."""


class Throws:
    """`ones=2` says that someone rolled two 1s the second time that the line took up the dice."""

    def __init__(self, details: Details | None = None) -> None:
        self._said: list[tuple[int, Pair]] = []
        self._made = 0
        for pair in _PAIRS if details else ():
            while details and (number := details.keyed(pair, 1)):
                self._said.append((number, pair))

    def throw(self, play: Play, sides: Sequence[Entrant]) -> list[Rolled[Result] | None]:
        """Their rolls, with None for each who lacks a required focus."""
        self._made += 1
        rolling = {place: side for place, side in enumerate(sides) if not side.lacking}
        at_the_table = [place for place, side in rolling.items() if play.roller(side.c).real]
        pairs = self._pairs(play, {place: rolling[place] for place in at_the_table or rolling})
        rolls: dict[int, Rolled[Result]] = {}
        for place, pair in pairs.items():
            if pair == "ones" and entrants.ruined(play, _TWO_ONES.value):
                rolls[place] = _TWO_ONES
                del rolling[place]
            else:
                rolling[place] = sides[place]._replace(roll=replace(sides[place].roll, pair=pair))
        unsaid = any(place not in pairs for place in at_the_table)
        ways = (Action(words, f"+{pair}={self._made}", for_player=True) for pair, words in _PAIRS.items() if unsaid)
        with play.offering(*ways):
            thrown = play.together([(side.c, side.why, side.roll) for side in rolling.values()])
        rolls.update(zip(rolling, thrown, strict=True))
        return [rolls.get(place) for place in range(len(sides))]

    def _pairs(self, play: Play, sides: dict[int, Entrant]) -> dict[int, Pair]:
        """What has been said of this throw, by the place of whoever rolled it."""
        found: dict[int, Pair] = {}
        for pair in (pair for number, pair in self._said if number == self._made):
            if not (left := {str(place): side.name for place, side in sides.items() if place not in found}):
                raise Refused("More rolls are said to be two 1s or doubles than are made.")
            found[int(play.choose(Why(f"whose-{pair}", f"Who rolled {_PAIRS[pair].lower()}?"), left))] = pair
        return found
