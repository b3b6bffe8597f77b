"""Fixing the past: correct one step, and play the later ones again with their recorded meaning and dice."""
