"""Who the party's clerics are, and where each stands on the trigger ladder."""

from gmscreen.dice.notation import Dice, dice, plus
from gmscreen.dice.why import Why
from gmscreen.game.memory import tally
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.rules.dark_age_tests import lore

CALLING, CLERIC, SOOTHSAYER = "calling", "Cleric", "Soothsayer"
TRIGGERS = "triggers"
MOST_TRIGGERS = 200
OWN_TRIGGERS = tally("triggers", "always")
"""The campaign's own ladder, for tests that are nobody's."""
_WHO = Why("tested", "Who is tested?")


def is_divine(c: Combatant) -> bool:
    return c.word(CALLING) in (CLERIC, SOOTHSAYER)


def of_party(scene: Scene) -> list[Combatant]:
    """Where nobody's calling says so, as in the other games, it could be any of the characters."""
    party = [c for c in scene.characters if c.here and c.side == "party"]
    return [c for c in party if scene.rules.id == lore.GAME and is_divine(c)] or party


def tested(play: Play, climbing: bool) -> Combatant | None:
    """Whom a test falls on when its line names nobody. One that is `climbing` a ladder asks, if there is a doubt."""

    def find() -> int:
        # A step of format 1 stored no answer, and was nobody's test.
        clerics = [] if play.resolution and play.resolution.replaying else of_party(play)
        if len(clerics) == 1 and not (climbing and triggers(play, None)):
            return clerics[0].id
        if not (clerics and climbing and play.asking):
            return 0
        options = {str(c.id): c.name for c in clerics} | {"0": "Nobody: the campaign's own ladder"}
        return int(play.choose(_WHO, options))

    return play.find(play.resolve("tested", find))


def ladder(trigger: int) -> Dice:
    return dice(("1d6", "1d8+2", "1d10+4")[trigger - 1]) if trigger < 4 else plus("1d12", 6 + 4 * (trigger - 4))


def triggers(scene: Scene, cleric: Combatant | None) -> int:
    return scene[cleric].meters.get(TRIGGERS, 0) if cleric else OWN_TRIGGERS.of(scene.campaign)


def set_triggers(play: Play, cleric: Combatant | None, count: int) -> None:
    if cleric:
        play.set_meter(cleric, TRIGGERS, count)
    else:
        play.store_shared(OWN_TRIGGERS, count)


def ease(play: Play) -> None:
    """A day has passed, and every ladder falls by one."""
    for cleric in (None, *play.everyone):
        if count := triggers(play, cleric):
            set_triggers(play, cleric, count - 1)
            play.working(f"{cleric.name if cleric else 'The campaign'}'s triggers fall to {count - 1}.")
