"""The Dark Age tests, the soothsayer's side-effects and all that outlives them, which every campaign has."""

from gmscreen.rules.dark_age_tests import world

WORLD = world.DarkAgeTests()
