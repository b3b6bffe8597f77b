"""How the results of tests come back by themselves."""

from gmscreen.game.play import Play
from gmscreen.game.state import Combatant, Consequence
from gmscreen.game.text import Span, strong
from gmscreen.rules.ordeals import trial


class Ordeals:
    def falls_due(self, play: Play, consequence: Consequence) -> None:
        count = consequence.number("count")
        play.say(strong(f"{count} brigands arrive. "), Span("Add them", "link", f"brigands {consequence.id}"))

    def day_starts(self, play: Play) -> None:
        for cleric in (None, *play.everyone):
            if count := trial.triggers(play, cleric):
                trial.set_triggers(play, cleric, count - 1)

    def luck(self, play: Play, c: Combatant, why: str) -> int:
        return 0
