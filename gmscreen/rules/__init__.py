"""The games. A campaign has one for its fights, and the Dark Age tests whichever it is.

Each is imported on first use, so that a start pays for one game only.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from gmscreen.game.entries import MINE, Catalogue, Entry
from gmscreen.game.rule_set import RuleSet
from gmscreen.game.state import Campaign
from gmscreen.refusal import Refused

WRITTEN = {
    "golden-age": "Golden Age",
    "dark-age": "Dark Age clerics",
    "age-of-dark": "Age of Dark",
    "dark-tidings": "Dark Tidings",
    "forgotten-galaxies": "Forgotten Galaxies",
}
GAMES = {
    **WRITTEN,
    "5e": "Fifth edition",
    "cairn": "Cairn",
    "forged-in-the-dark": "Forged in the Dark",
    "generic": "Generic d20",
}
"""Those that ship. The GM's rule files add to them."""
RULE_FILE = "rule file"
"""The key under which a step notes the text of a rule file that it took in."""


class RuleFiles(NamedTuple):
    names: dict[str, str]
    """Of the rule files that can be played, by id."""
    mistakes: list[str]
    """What is wrong with each of the others."""


def rule_set(game: str) -> RuleSet:
    """A game's rules as this machine has them now."""
    if game in WRITTEN:
        rules: RuleSet = import_module(f"gmscreen.rules.{game.replace('-', '_')}").RULES
        return rules
    from gmscreen.rules.custom import files
    from gmscreen.rules.custom.game import from_file

    paths = files.found()
    if game not in paths:
        others = [key for key in GAMES | paths if key != MINE]
        raise Refused(f"There is no game called “{game}”. There are {', '.join(others)}.")
    _check_name(game, paths[game])
    return from_file(game, paths[game])


def _check_name(game: str, path: Path) -> None:
    if game in (*WRITTEN, MINE):
        raise Refused(f"{path} needs another name, since “{game}” is taken.")


def rules_of(campaign: Campaign) -> RuleSet:
    if not campaign.rules_text:
        return rule_set(campaign.rules)
    from gmscreen.rules.custom.game import carried

    return carried(campaign.rules, campaign.rules_text)


def rule_files() -> RuleFiles:
    """Only the GM's own have to be read."""
    from gmscreen.rules.custom import files

    found = RuleFiles({}, [])
    paths = files.found()
    for game, path in ({game: paths[game] for game in GAMES if game in paths} | paths).items():
        try:
            _check_name(game, path)
            found.names[game] = rule_set(game).name if path.parent == files.folder() else GAMES[game]
        except Refused as mistake:
            found.mistakes.append(str(mistake))
    return found


@cache
def name_of(game: str) -> str:
    """Even of a game whose file is broken or on another machine."""
    with suppress(Refused):
        return GAMES.get(game) or (game and rule_set(game).name)
    return game.replace("-", " ").title()


def text_of(rules: RuleSet) -> str:
    """The file that the rules were read from, if they were."""
    return str(getattr(rules, "text", ""))


def entries_of(rules: RuleSet) -> Sequence[Entry]:
    """The statuses and cards that are in the rules' file, and so in no catalogue."""
    return tuple(getattr(rules, "entries", ()))


def catalogue_for(rules: RuleSet, catalogue: Catalogue) -> Catalogue:
    if not (entries := entries_of(rules)):
        return catalogue
    from gmscreen.rules.custom.cards import Overlay

    return Overlay(catalogue, entries)


def part_of(rules: RuleSet, name: str) -> ModuleType | None:
    """A module of a game's package that only one workspace needs, imported when that opens, if the game has it."""
    module = f"gmscreen.rules.{rules.id.replace('-', '_') if rules.id in WRITTEN else 'custom'}.{name}"
    return import_module(module) if find_spec(module) else None
