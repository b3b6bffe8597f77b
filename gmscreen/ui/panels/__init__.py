"""The panels, a file for each kind."""
