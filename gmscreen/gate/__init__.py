"""The gate between the front ends and the game: run a line, save it, and tell whoever is watching."""
