"""What a character's Hits do against a foe. Their one check stands for both sides."""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, dim, strong
from gmscreen.refusal import Refused
from gmscreen.rules.age_of_dark import blows, notes
from gmscreen.rules.age_of_dark.blows import Manner
from gmscreen.rules.age_of_dark.sheet import Ability

_CLASH = "clash"


class Way(IntEnum):
    MELEE = 0
    SHOOT = 1
    DODGE = 2
    BLOCK = 3

    @property
    def ability(self) -> Ability:
        return {Way.SHOOT: Ability.SKILL, Way.BLOCK: Ability.ENDURANCE}.get(self, Ability.AGILITY)

    @property
    def doing(self) -> str:
        return ("fights", "shoots at", "dodges", "blocks")[self]


# For each way, by Hits: what may come of it, the usual first, and whether the character and the foe land a blow.
_AVOIDING = (
    {"The blow lands": (False, True)},
    {"The blow lands": (False, True), "Avoided, at a cost": (False, False)},
    {"Avoided": (False, False)},
)
_RESULTS = {
    Way.MELEE: (
        {"Struck": (False, True)},
        {"Trade blows": (True, True), "A hit, at another cost": (True, False), "Neither lands": (False, False)},
        {"A hit": (True, False)},
    ),
    Way.SHOOT: ({"A miss": (False, False)}, {"A hit, at a cost": (True, False)}, {"A hit": (True, False)}),
    Way.DODGE: _AVOIDING,
    Way.BLOCK: _AVOIDING,
}


class Clash(Struct, frozen=True):
    foe: int
    way: Way
    ranged: bool = False
    enemies: int = 1
    foe_attacks: bool = False
    """Whether the foe began it, which makes the character the line's target."""
    surprise: bool = False
    """Whether the line's target is surprised."""
    dealt: bool = False
    took: bool = False


def resolve(play: Play, c: Combatant, clash: Clash, hits: int, check: Line, decisive: bool = False) -> int:
    """Land the blows, the attacker's first, and return the damage to the target. Traded blows land even on the dead."""
    foe, results = play[clash.foe], _RESULTS[clash.way][hits]
    options = list(results) if play.setting("one-hit") == "ask" else list(results)[:1]
    chosen = play.choose(f"{c.name} {clash.way.doing} {foe.name} with 1 Hit:", options)
    deals, takes = results[chosen]
    # Of all these rows, the book fills in only the first and the last for melee.
    ruling = dim(" (ruling)") if clash.way is not Way.MELEE or hits == 1 else ""
    play.say(c, f" {clash.way.doing} ", foe, ", ", check, ": ", strong(chosen.lower()), ruling, ".")

    def own_blow(leads: bool) -> int:
        manner = Manner(clash.ranged, surprise=clash.surprise and leads)
        return blows.strike(play, play[c], play[foe], manner, decisive and leads) if deals else 0

    def foes_blow(leads: bool) -> int:
        manner = Manner(clash.ranged, clash.enemies, clash.surprise and leads, clash.way is Way.BLOCK)
        return blows.strike(play, play[foe], play[c], manner, decisive and leads) if takes else 0

    first, second = (foes_blow, own_blow) if clash.foe_attacks else (own_blow, foes_blow)
    if decisive and not (takes if clash.foe_attacks else deals):
        play.decide(0)
    damage, returned = first(True), second(False)
    notes.note(play, c, _CLASH, replace(clash, dealt=deals, took=takes))
    play.result = {"hits": hits, "damage": damage, "returned": returned}
    return damage


def take_back(play: Play, c: Combatant) -> Clash:
    """Undo the blows of a character's last clash, so that new Hits can decide it."""
    clash = notes.noted(play, c, _CLASH, Clash)
    if not clash or not (foe := play.find(clash.foe)):
        raise Refused(f"It is too late to re-roll that: {c.name}'s foe has gone.")
    for attacker, target in [(c, foe)] * clash.dealt + [(foe, c)] * clash.took:
        blow = blows.latest(play, target)
        if not blow or blow.attacker != attacker.id:
            raise Refused(f"It is too late to re-roll that: more has happened to {target.name} since.")
        blows.take_back(play, target, blow)
    return clash
