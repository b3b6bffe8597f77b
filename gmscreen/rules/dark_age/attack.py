"""An attack: a d20 to hit, then the damage."""

from gmscreen.dice.notation import Throw, dice, plus
from gmscreen.game import sheets, statuses
from gmscreen.game.details import LARGEST, Details
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Harm, Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, dim, signed, some, strong
from gmscreen.rules.dark_age import armour
from gmscreen.rules.ordeals.brigands import PILLAGING
from gmscreen.rules.ordeals.throws import summed

_MOST_MODIFIER = 99


def attack(play: Play, who: list[Combatant], details: Details) -> None:
    modifier = details.signed("The modifier", _MOST_MODIFIER)
    modifier += details.keyed("plus", -_MOST_MODIFIER, _MOST_MODIFIER) or 0
    weapon = dice(text).text if (text := details.value("damage")) else ""
    attackers, targets = (_fit(play, side) for side in Roster(play).duel(who, details))
    for c in attackers:
        if play.down(c):
            play.against_rules(f"{c.name} is down.")
        elif held := statuses.losing_turn(play, c):
            play.against_rules(f"{c.name} can't act: {held.name}.")
    pairs = [(c, target) for c in attackers for target in targets]
    if pairs[1:]:
        play.intend(some(attackers, 6), " against ", some(targets, 6), f": {len(pairs):,} attacks")
    play.label = f"{attackers[0].name} attacks {targets[0].name}" if not pairs[1:] else f"{len(pairs):,} attacks"
    total = 0
    for index, (c, target) in enumerate(pairs):
        # Nobody wastes a blow on someone whom an earlier one of the same line has felled.
        damage = 0 if index and play.down(target) else _swing(play, c, target, modifier, weapon)
        total += damage
        if index == len(pairs) - 1:
            play.decide(total)
        _land(play, c, target, damage)
    play.result = {"damage": total, "hit": total > 0}


def _fit(play: Play, side: list[Combatant]) -> list[Combatant]:
    """Of a group, those on their feet."""
    return [c for c in side if play.standing(c)] or side


def fight_on(play: Play, c: Combatant, target: Combatant) -> None:
    for _ in range(c.number("attacks", 1)):
        if not play.down(target):
            _land(play, c, target, _swing(play, c, target))


def _swing(play: Play, c: Combatant, target: Combatant, modifier: int = 0, weapon: str = "") -> int:
    """The damage that an attack does, which is none on a miss."""
    if armour.thac0(play, play[c]) is None:
        sheets.known(play, c, armour.to_hit_box(play))
    ac = armour.armour_class(play, sheets.known(play, target, "ac"))
    weapon = weapon or sheets.known(play, c, "damage").word("damage")
    thac0, pillaging = armour.thac0(play, play[c]) or 0, 1 if play[c].effect(PILLAGING) else 0
    bonus, need = (armour.PIVOT - thac0, armour.PIVOT - ac) if armour.ascending(play) else (0, thac0 - ac)
    to_hit, hurt = Throw(plus("1d20", bonus + modifier + pillaging)), Throw(plus(weapon, pillaging))
    against = f"AC {armour.in_style(play, ac)}".replace("-", "−") + f", needing {need}" * (not armour.ascending(play))
    play.intend(c, " attacks ", target, f": {to_hit.dice} against {against}, for {hurt.dice}")
    rolled = play.roll(c, "attack", to_hit)
    hits = rolled.value >= need
    play.say(c, " attacks ", target, " ", summed(rolled), dim(f" against {against}"), ": ", _verdict(hits), ".")
    if pillaging:
        play.working(f"{PILLAGING}: {signed(pillaging)} to hit and damage.")
    if not hits:
        return 0
    rolled = play.roll(c, "damage", hurt)
    play.say(dim(f"Damage, {hurt.dice} "), summed(rolled), dim(": a hit does at least 1 (ruling)" * (rolled.value < 1)))
    return max(1, min(rolled.value, LARGEST))


def _verdict(hits: bool) -> Part:
    return strong("a hit") if hits else "a miss"


def _land(play: Play, c: Combatant, target: Combatant, damage: int) -> None:
    if damage:
        play.rules.harm(play, play[target], Harm(damage, source=c.id))


VERBS = (
    Verb(
        ">",
        attack,
        "mia > b1 +2",
        "An attack, with any modifier to hit; damage=1d4 for another weapon",
        Who.ACTOR,
        ("hits",),
        completes=("who",),
    ),
)
