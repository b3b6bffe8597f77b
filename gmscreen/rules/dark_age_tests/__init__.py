"""The Dark Age tests, the soothsayer's side-effects and all that outlives them, which every campaign has."""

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
    world,
)

_WITH_VERBS = (roll_test, invoking, weak_spells, austerity, places, brigands, soothsayer, omens, saves, consequences)
VERBS = tuple(verb for module in _WITH_VERBS for verb in module.VERBS)
WORLD = world.DarkAgeTests()
