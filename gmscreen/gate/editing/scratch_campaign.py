"""A scratch campaign in which an entry can be seen as it would play, before it is saved."""

import random

from msgspec.structs import replace

from gmscreen.dice.tape import Tape
from gmscreen.game import joining
from gmscreen.game.entries import MINE, Entry
from gmscreen.game.play import Play
from gmscreen.game.rule_set import RuleSet
from gmscreen.game.scene import Scene
from gmscreen.game.state import Campaign, Combatant
from gmscreen.gate.gate import Gate, Stage
from gmscreen.gate.library import Library
from gmscreen.gate.verbs import Verbs
from gmscreen.refusal import Refused
from gmscreen.rules import dark_age_tests, text_of


def scene_for(library: Library, gate: Gate, game: str) -> Scene:
    """An empty campaign of a game. With none, or one whose file isn't here, it has health and no more."""
    own = gate.campaign
    if game == own.rules:
        return Stage(Campaign("", game, "program", own.settings, rules_text=own.rules_text), library.catalogue)
    try:
        return Stage(Campaign("", game, "program", rules_text=text_of(library.rules(game))), library.catalogue)
    except Refused:
        rules = RuleSet()
        rules.id = game
        return Scene(Campaign("", game, "program"), rules, dark_age_tests.WORLD, library.catalogue, Verbs(rules))


def as_played(library: Library, gate: Gate, own: Scene) -> Scene:
    """The game that a creature's actions are written for: the campaign's, if it plays that creature as its own."""
    return scene_for(library, gate, gate.campaign.rules) if own.rules.id in gate.scene.rules.kindred else own


def joined(scene: Scene, creature: Entry) -> tuple[Scene, Combatant]:
    """The creature as it would join a fight. Refused where its game wouldn't take it."""
    play = Play(scene, Tape(random.Random(1)))
    entry = replace(creature, name=creature.name or "Unnamed", id=creature.id or f"{MINE}/creature/draft")
    (c,) = joining.add_creatures(play, entry, 1)
    return play, c
