"""The verbs of the Dark Age tests."""

from gmscreen.rules.dark_age_tests import (
    austerity,
    brigands,
    consequences,
    invoking,
    omens,
    places,
    roll_test,
    saves,
    soothsayer,
    weak_spells,
)

_WITH_VERBS = (roll_test, invoking, weak_spells, austerity, places, brigands, soothsayer, omens, saves, consequences)
VERBS = tuple(verb for module in _WITH_VERBS for verb in module.VERBS)
