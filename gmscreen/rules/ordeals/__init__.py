"""The Dark Age tests, the soothsayer's side-effects and all that outlives them, which every campaign has."""

from gmscreen.rules.ordeals import (
    austerity,
    brigands,
    invoking,
    omens,
    places,
    records,
    saves,
    soothsayer,
    trial,
    world,
)

_WITH_VERBS = (trial, invoking, austerity, places, brigands, soothsayer, omens, saves, records)
VERBS = tuple(verb for module in _WITH_VERBS for verb in module.VERBS)
WORLD = world.Ordeals()
