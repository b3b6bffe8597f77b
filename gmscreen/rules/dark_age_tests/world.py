"""How the results of tests come back by themselves."""

from gmscreen.dice.why import Why
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Act
from gmscreen.game.state import Combatant, Consequence
from gmscreen.rules.dark_age_tests import austerity, brigands, omens, penalties, roll_test, soothsayer


class DarkAgeTests:
    def falls_due(self, play: Play, consequence: Consequence) -> None:
        play.panel = "consequences"
        if consequence.kind == brigands.KIND:
            brigands.announce(play, consequence)
        else:
            austerity.runs_out(play, consequence)

    def day_starts(self, play: Play) -> None:
        roll_test.ease(play)
        soothsayer.recover(play)

    def fight_ends(self, play: Play) -> None:
        brigands.stay_at_large(play)

    def acts(self, play: Play, c: Combatant, act: Act) -> None: ...

    def luck(self, play: Play, c: Combatant, why: Why) -> int:
        return penalties.on_roll(play, c, why) + omens.on_roll(play, c, why.text)
