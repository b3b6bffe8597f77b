"""The Dark Age tests and the soothsayer's side-effects, which every campaign has."""

from gmscreen.rules.ordeals import brigands, soothsayer, trial, world

VERBS = (*trial.VERBS, *brigands.VERBS, *soothsayer.VERBS)
WORLD = world.Ordeals()
