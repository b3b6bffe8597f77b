"""A d10 and Mental or Speed, rolled again each round."""

from gmscreen.dice.notation import plus
from gmscreen.dice.rolls import Roll
from gmscreen.game.memory import flag
from gmscreen.game.names import listed
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.rules.golden_age import modifiers, pools

TIES_EXPLAINED = flag("ties explained", "round")


def _quickness(scene: Scene, c: Combatant) -> int:
    return pools.points(scene, c, "mental") if c.character else c.number("speed")


def bonus(scene: Scene, c: Combatant) -> int:
    return _quickness(scene, c) + sum(gem.read(modifiers.Mechanics).initiative for gem in modifiers.gems(scene, c))


def roll(play: Play, c: Combatant) -> Roll[int]:
    return plus("1d10", bonus(play, c))


def goes_first(scene: Scene, c: Combatant) -> bool:
    return scene.campaign.round == 1 and "dijinn" in c.sheet and bool(modifiers.granting(scene, c, "first-strike"))


def sort_key(scene: Scene, c: Combatant) -> tuple[float, ...]:
    if c.initiative is None:
        return (True,)
    return False, -c.initiative, -_quickness(scene, c), not c.character


def explain_ties(play: Play) -> None:
    """Say, once a round, where the ruling on ties has put one ahead of another."""
    if not play.read or TIES_EXPLAINED.of(play.campaign):
        return
    places: dict[int, list[tuple[float, ...]]] = {}
    for c in play.order:
        if c.initiative is not None and play.standing(c):
            places.setdefault(c.initiative, []).append(sort_key(play, c))
    # Where a status or the GM has put them in another order, the ruling has had no say.
    ruled = [score for score, keys in places.items() if keys[0] != keys[-1] and keys == sorted(keys)]
    if tied := [str(score) for score in sorted(ruled, reverse=True)]:
        play.store_shared(TIES_EXPLAINED, True)
        play.working(f"Tied at {listed(tied, most=4)}: the higher Mental or Speed goes first, then players (ruling).")
