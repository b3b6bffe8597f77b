"""The day's Magic points, and the roll that spells and skills share."""

from collections.abc import Collection

from gmscreen.dice.tape import Rolled
from gmscreen.game import sheets
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.rules.golden_age import pools
from gmscreen.rules.golden_age.pools import Pool, Terms
from gmscreen.rules.golden_age.rolls import Hits, Successes

SPENT = "magic spent"
USED = "round:magic"


def note(play: Play, c: Combatant, mark: str) -> None:
    """Mark something as done this round. The mark holds the round, so that one made before a fight lapses in it."""
    play.set_mark(c, mark, play.campaign.round + 1)


def this_round(scene: Scene, c: Combatant, mark: str) -> bool:
    return scene[c].mark(mark) == scene.campaign.round + 1


def left(scene: Scene, c: Combatant) -> int:
    return max(0, c.number("magic") - scene[c].mark(SPENT))


def spend(play: Play, c: Combatant, cost: int) -> None:
    """The cost is paid even if the roll then fails."""
    c = sheets.known(play, c, "magic")
    if cost > left(play, c):
        play.against_rules(f"{c.name} has {left(play, c)} Magic left today, and this takes {cost}.")
    play.set_mark(c, SPENT, min(c.number("magic"), c.mark(SPENT) + cost))
    note(play, c, USED)


def refill(play: Play, c: Combatant, sleeps: int) -> None:
    if spent := play[c].mark(SPENT):
        play.set_mark(c, SPENT, max(0, spent - sleeps) if play.setting("refill") == "one" else 0)
        play.working(f"{c.name} has {left(play, c)} of {c.number('magic')} Magic.")


def pool(play: Play, c: Combatant, terms: Terms, tags: Collection[str] = (), trait: str = "magic") -> Pool:
    """The dice come from the whole trait, however much of it is spent."""
    return pools.modified(play, c, pools.from_trait(play, play[c], trait, combat=True), (trait, *tags), terms)


def roll(play: Play, c: Combatant, what: str, dice: Pool, terms: Terms) -> Rolled[Hits]:
    return play.roll(c, what, Successes(dice.size, terms.target))
