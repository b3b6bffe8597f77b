"""The games. A campaign has one for its fights, and the Dark Age tests whichever it is."""

from importlib import import_module

from gmscreen.game.rule_set import RuleSet
from gmscreen.refusal import Refused

GAMES = {
    "golden-age": "Golden Age",
    "dark-age": "Dark Age clerics",
    "age-of-dark": "Age of Dark",
    "dark-tidings": "Dark Tidings",
    "forgotten-galaxies": "Forgotten Galaxies",
}


def rule_set(game: str) -> RuleSet:
    """A game's rules, imported on first use so that a start pays for one game only."""
    if game not in GAMES:
        raise Refused(f"There is no game called “{game}”. There are {', '.join(GAMES)}.")
    rules: RuleSet = import_module(f"gmscreen.rules.{game.replace('-', '_')}").RULES
    return rules
