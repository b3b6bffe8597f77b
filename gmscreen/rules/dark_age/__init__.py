"""Dark Age clerics: hit points, statuses and an order that the GM sets."""

from gmscreen.game.rule_set import RuleSet


class DarkAge(RuleSet):
    id = "dark-age"
    name = "Dark Age clerics"


RULES = DarkAge()
