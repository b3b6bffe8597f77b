"""A line of attacks, in the games that settle them one attacker and one target at a time."""

from collections.abc import Callable

from gmscreen.game import statuses
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.state import Combatant
from gmscreen.game.text import some
from gmscreen.refusal import Refused

Pair = tuple[Combatant, Combatant]


def pairs(play: Play, who: list[Combatant], details: Details) -> list[Pair]:
    """Each attacker with each target. Of a group, only those on their feet take part."""
    attackers, targets = ([c for c in side if play.standing(c)] or side for side in Roster(play).duel(who, details))
    aimed_at = {target.id for target in targets}
    for c in attackers:
        if c.id in aimed_at:
            raise Refused(f"{c.name} can't be both attacker and target.")
        if play.down(c):
            play.against_rules(f"{c.name} is down.")
        elif held := statuses.losing_turn(play, c):
            play.against_rules(f"{c.name} can't act: {held.name}.")
    return [(c, target) for c in attackers for target in targets]


def in_turn(
    play: Play,
    blows: list[Pair],
    swing: Callable[[Combatant, Combatant], int | None],
    land: Callable[[Play, Combatant, Combatant, int | None], None],
) -> None:
    """Swing and land each blow. `swing` gives the damage, or None for a miss."""
    attackers, targets = (list({c.id: c for c in side}.values()) for side in zip(*blows, strict=True))
    if len(blows) > 1:
        play.intend(some(attackers, 6), " against ", some(targets, 6), f": {len(blows):,} attacks")
    play.label = f"{len(blows):,} attacks" if len(blows) > 1 else f"{attackers[0].name} attacks {targets[0].name}"
    total, hit = 0, False
    for index, (c, target) in enumerate(blows):
        # Nobody wastes a blow on someone whom an earlier one of the same line has felled.
        damage = None if index and play.down(target) else swing(c, target)
        total, hit = total + (damage or 0), hit or damage is not None
        if index == len(blows) - 1:
            play.decide(total)
        land(play, c, target, damage)
    play.result = {"damage": total, "hit": hit}
