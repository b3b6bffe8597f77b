"""Forgotten Galaxies: hit points, statuses and an order that the GM sets."""

from gmscreen.game.rule_set import RuleSet


class ForgottenGalaxies(RuleSet):
    id = "forgotten-galaxies"
    name = "Forgotten Galaxies"


RULES = ForgottenGalaxies()
