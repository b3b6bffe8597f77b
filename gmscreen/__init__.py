"""GM Screen: table look-ups and the state of the encounter, for game masters."""

__version__ = "0.2.0"
