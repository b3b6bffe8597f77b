"""The gate that every way of acting passes: an attack, a spell, a skill, an item or a special."""

from gmscreen.dice.why import Why
from gmscreen.game import statuses
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Act
from gmscreen.game.state import Combatant


def begin(play: Play, c: Combatant, act: Act) -> None:
    """Object to whatever stops them from doing this, and let the game and the world take note of it."""
    c, play.acts = play[c], True
    if not play.standing(c):
        play.against_rules(Why("not-standing", f"{c.name} is {'down' if c.here else c.presence}."))
    elif held := statuses.losing_turn(play, c):
        play.against_rules(Why("no-turn", f"{c.name} can't act: {held.name}."))
    play.rules.acts(play, c, act)
    play.world.acts(play, play[c], act)
