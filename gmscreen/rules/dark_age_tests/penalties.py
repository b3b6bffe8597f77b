"""The conditions that Dark Age dread puts on people, and what they take off a roll."""

from msgspec.structs import replace

from gmscreen.dice.why import CHECK, Why
from gmscreen.game import clock, statuses
from gmscreen.game.memory import tally
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Effect
from gmscreen.game.text import signed
from gmscreen.rules.dark_age_tests import lore

UNNERVED, FLEEING, PILLAGING = "Unnerved", "Fleeing", "Pillaging"
# By the kind of lost place.
WOES = {
    2: "Scarcity", 3: "Darker mood", 4: "Backwardness", 5: "Lawlessness",
    6: "Disrepair", 7: "Depopulation", 8: "Factionalism",
}  # fmt: skip
CHANCES = (WOES[2], WOES[6], WOES[7])
SIZE = tally("size", "always")
"""The penalty or the percentage that was rolled for a condition."""
_EVERY_ROLL = "all-rolls"


def is_ours(scene: Scene, effect: Effect) -> bool:
    entry = scene.campaign.cards[effect.card]
    return entry.rules == lore.GAME and entry.kind == "condition"


def _size(scene: Scene, effect: Effect) -> int:
    """One that was put on by hand has the size on its card."""
    return SIZE.of(effect) or int(scene.campaign.cards[effect.card].stats.get("power", 0))


def what_it_does(scene: Scene, effect: Effect) -> str:
    """What the bearer of one of these conditions does, with its own size and length, to follow their name."""
    name, size = scene.campaign.cards[effect.card].name, _size(scene, effect)
    place = next((place for place, woe in WOES.items() if woe == name), None)
    if place and size:
        does = lore.woe(place, size)
    elif name == UNNERVED:
        does = f"takes {signed(-size)} on all rolls"
    elif name == PILLAGING and scene.rules.id != lore.GAME:
        does = "strikes harder and guards worse, by as much as the GM sees fit"
    else:
        summary = statuses.rule_of(scene, effect).summary
        does = summary[:1].lower() + summary[1:]
    length = f" for {counted(effect.left, 'more round')}" if effect.left else ""
    return does + length


def for_rounds(play: Play, c: Combatant, name: str, rounds: int, size: int = 0) -> None:
    """A condition that counts down in a fight and runs out by the clock outside one."""
    entry, detail = lore.card(play, "condition", name), signed(-size) if size else ""
    # This round is no part of it for someone whose turn has already come.
    late = bool(play.campaign.round) and (play[c].acted or c.id == play.campaign.active)
    until = play.campaign.clock + clock.ROUND * (rounds + late)
    full_name = f"{detail} {name}".strip()
    borne = play[c].effect(full_name)
    if borne and (borne.until or 0) > until:
        play.working(f"{c.name} is already {name.lower()} for longer than {counted(rounds, 'round')}.")
        return
    statuses.apply(play, c, entry, None, detail, until=until, memory=SIZE.holding(size))
    if borne := play[c].effect(full_name):
        # The count is added afterwards, as the log would call it turns, and here a turn is ten minutes.
        statuses.revise(play, c, replace(borne, left=rounds))


def on_roll(play: Play, c: Combatant, why: Why) -> int:
    """What their conditions take off this roll. Of like penalties only the worst counts."""
    sizes: dict[str, list[int]] = {}
    for effect in play[c].effects:
        entry, flags = play.campaign.cards[effect.card], statuses.rule_of(play, effect).flags
        if is_ours(play, effect) and (_EVERY_ROLL in flags or (CHECK in why.tags and not flags.isdisjoint(why.tags))):
            sizes.setdefault(entry.name, []).append(_size(play, effect))
    for name, alike in sizes.items():
        if max(alike):
            stacking = "; like penalties don't stack (ruling)" if len(alike) > 1 else ""
            play.working(f"{c.name}'s {why.text} takes {signed(-max(alike))} from {name}{stacking}.")
    return -sum(map(max, sizes.values()))
