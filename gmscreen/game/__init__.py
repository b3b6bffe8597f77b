"""What every game has: the state, a step in progress, turns, statuses, and the shapes that panels draw."""
