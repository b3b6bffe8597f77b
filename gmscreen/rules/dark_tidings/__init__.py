"""Dark Tidings: hit points, statuses and an order that the GM sets."""

from gmscreen.game.rule_set import RuleSet


class DarkTidings(RuleSet):
    id = "dark-tidings"
    name = "Dark Tidings"


RULES = DarkTidings()
