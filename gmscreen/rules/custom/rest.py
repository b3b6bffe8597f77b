"""A rest as a rule file has it."""

from gmscreen.game import names, resting, statuses
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.rules.custom import formulas, sheet
from gmscreen.rules.custom.layout import Rest


class FileResting(resting.Resting):
    def __init__(self, rule: Rest) -> None:
        super().__init__(rule.hours)
        self._rule = rule

    def healing(self, play: Play, c: Combatant) -> str:
        formula = self._rule.healing
        if formula in resting.SHARES:
            return str(formula)
        return formulas.filled(formula, lambda key: sheet.value(play, c, key)).text

    def refresh(self, play: Play, c: Combatant) -> None:
        sheet.move_meters(play, c, self._rule.meters)
        lifted = set(map(names.fold, self._rule.lifts))
        for effect in c.effects:
            if names.fold(effect.name) in lifted:
                statuses.lift(play, c, effect)
