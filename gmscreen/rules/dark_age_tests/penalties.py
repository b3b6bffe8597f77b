"""The conditions that Dark Age dread puts on people, and what they take off a roll."""

from msgspec.structs import replace

from gmscreen.dice.why import CHECK, Why
from gmscreen.game import clock, statuses
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import signed
from gmscreen.rules.dark_age_tests import lore

UNNERVED, FLEEING = "Unnerved", "Fleeing"
_EVERY_ROLL = "all-rolls"


def for_rounds(play: Play, c: Combatant, name: str, rounds: int, size: int = 0) -> None:
    """A condition that counts down in a fight and runs out by the clock outside one."""
    entry, detail = lore.card(play, "condition", name), signed(-size) if size else ""
    # This round is no part of it for someone whose turn has already come.
    late = bool(play.campaign.round) and (play[c].acted or c.id == play.campaign.active)
    until = play.campaign.clock + clock.ROUND * (rounds + late)
    full_name = f"{detail} {name}".strip()
    borne = play[c].effect(full_name)
    if borne and (borne.until or 0) > until:
        play.working(f"{c.name} is already {name.lower()} for longer than {rounds} rounds.")
    elif statuses.apply(play, c, entry, None, detail, power=size, until=until) and (borne := play[c].effect(full_name)):
        # The count is added afterwards, as the log would call it turns, and here a turn is ten minutes.
        statuses.revise(play, c, replace(borne, left=rounds))


def on_roll(play: Play, c: Combatant, why: Why) -> int:
    """What their conditions take off this roll. Of like penalties only the worst counts."""
    sizes: dict[str, list[int]] = {}
    for effect in play[c].effects:
        entry, flags = play.campaign.cards[effect.card], statuses.rule_of(play, effect).flags
        if entry.rules == lore.GAME and (
            _EVERY_ROLL in flags or (CHECK in why.tags and not flags.isdisjoint(why.tags))
        ):
            sizes.setdefault(entry.name, []).append(effect.power or entry.stats.get("power", 0))
    for name, alike in sizes.items():
        if max(alike):
            stacking = "; like penalties don't stack (ruling)" if len(alike) > 1 else ""
            play.working(f"{name}: {signed(-max(alike))} on {c.name}'s {why.text}{stacking}.")
    return -sum(map(max, sizes.values()))
