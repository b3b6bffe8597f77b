"""Plain dice, and tables."""

from gmscreen.dice.notation import dice
from gmscreen.game import tables
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, strong
from gmscreen.refusal import Refused


def roll(play: Play, who: list[Combatant], details: Details) -> None:
    if not details:
        raise Refused("Say which dice, as in “roll 2d6+1”.")
    wanted = dice(details.everything())
    play.intend("Rolls ", strong(wanted.text))
    rollers: list[Combatant | None] = [*who] or [None]
    for c, rolled in zip(rollers, play.together([(c, "roll", wanted) for c in rollers]), strict=True):
        again = Span(wanted.text, "link", f"roll {wanted.text}")
        play.say([c, " rolls "] if c else "", again, " ", rolled, " gives ", strong(rolled.value), ".")
        play.result = {"total": rolled.value}


def table(play: Play, who: list[Combatant], details: Details) -> None:
    modifier = details.signed("The modifier", 999_999) + (details.keyed("plus", -999_999) or 0)
    under = details.keyed("under", 0, 100)
    if not (name := details.text()):
        raise Refused("Name the table, as in “table lost place”.")
    play.result = {"rows": [tables.roll_on(play, play.look_up(name, "table"), modifier, under).text]}


VERBS = (
    Verb("roll", roll, "roll 2d6+1", "Dice; the word “roll” can be left out", Who.NAMED),
    Verb("table", table, "table lost place +2", "Rolls on a table, with a modifier if wanted", completes=("table",)),
)
