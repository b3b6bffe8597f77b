"""Attacks, and all that bears on a blow. Importing the effects is what hooks them in."""

from gmscreen.rules.golden_age.combat import attack, declaring, edges, specials, wards

__all__ = ["attack", "declaring", "edges", "specials", "wards"]

VERBS = (*attack.VERBS, *specials.VERBS, *declaring.VERBS)
