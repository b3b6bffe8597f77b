"""What the window does for itself rather than for the game: the lines that begin with a colon."""
