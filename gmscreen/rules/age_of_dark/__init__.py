"""Age of Dark: hit points, statuses and an order that the GM sets."""

from gmscreen.game.rule_set import RuleSet


class AgeOfDark(RuleSet):
    id = "age-of-dark"
    name = "Age of Dark"


RULES = AgeOfDark()
