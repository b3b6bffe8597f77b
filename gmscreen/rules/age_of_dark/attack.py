"""Attacks: who meets whom, and with which check."""

from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.game.details import Details
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, dim, some, spans, strong
from gmscreen.refusal import Refused
from gmscreen.rules.age_of_dark import blows, checks, clash, held, melee, rounds
from gmscreen.rules.age_of_dark.blows import SURPRISED, Manner
from gmscreen.rules.age_of_dark.checks import Purpose, Terms
from gmscreen.rules.age_of_dark.clash import Clash, Way
from gmscreen.rules.age_of_dark.sheet import Ability, characters_among

ANSWERS = ("fight", "dodge", "block", "lands")
_LOADED = "fight:loaded"


class Orders(NamedTuple):
    """What the line says of an attack."""

    reach: str = ""
    answer: str = ""
    """How a character meets a creature's attack."""
    surprise: bool = False
    terms: Terms = Terms()
    hits: int | None = None
    decisive: bool = False


def attack(play: Play, who: list[Combatant], details: Details, reach: str = "") -> None:
    orders = Orders(
        details.flag("melee", "ranged") or reach,
        details.flag(*ANSWERS),
        bool(details.flag("surprise", "surprised")),
        Terms.take(details),
        details.keyed("hits", 0, 2),
    )
    attackers, targets = Roster(play).duel(who, details)
    if {c.id for c in attackers} & {c.id for c in targets}:
        raise Refused("Nobody can attack themselves.")
    for c in (*attackers, *targets):
        if not play.standing(c):
            play.against_rules(f"{c.name} is {'down' if c.here else c.presence}.")
    bouts = _bouts(attackers, targets, orders)
    orders = orders._replace(decisive=len(bouts) == 1)
    total = 0
    for group, against in bouts:
        if total and all(map(play.down, against)):
            play.working(f"{against[0].name} is already down, so {group[0].name} holds back.")
        elif group[0].character:
            total += _by_character(play, play[group[0]], against, orders)
        else:
            total += _by_creatures(play, group, play[against[0]], orders)
    play.result = {**play.result, "damage": total}
    if not orders.decisive:
        play.decide(total)


def _bouts(
    attackers: Sequence[Combatant], targets: Sequence[Combatant], orders: Orders
) -> list[tuple[Sequence[Combatant], Sequence[Combatant]]]:
    """Creatures that close on a character together make one melee, and all else is a bout for each attacker."""
    bouts: list[tuple[Sequence[Combatant], Sequence[Combatant]]] = [([c], targets) for c in attackers if c.character]
    creatures = [c for c in attackers if not c.character]
    for target in targets if creatures else ():
        together = target.character and orders.reach != "ranged"
        bouts += [(creatures, [target])] if together else [([c], [target]) for c in creatures]
    return bouts


def shoots(scene: Scene, c: Combatant) -> bool:
    """Whether an attack that names no reach is a shot."""
    return (held.by(scene, c) or rounds.planned(scene, c)).ability is Ability.SKILL


def _by_character(play: Play, c: Combatant, foes: Sequence[Combatant], orders: Orders) -> int:
    """They strike at the first foe named. Any others are the rest of those whom they face."""
    foe = foes[0]
    if orders.answer not in ("", "fight"):
        raise Refused(f"“{orders.answer}” is how a character meets a creature's attack, as in “s1 > mia dodge”.")
    if orders.reach == "ranged" or (not orders.reach and shoots(play, c)):
        if len(foes) > 1:
            raise Refused("A shot has one target.")
        _loose(play, c)
        return _meet(play, c, Clash(foe.id, Way.SHOOT, ranged=True, surprise=orders.surprise), orders)
    if len(foes) > 1 or foe.id not in [each.id for each in melee.enemies(play, c)]:
        melee.face(play, c, foes)
    return _meet(play, c, Clash(foe.id, Way.MELEE, enemies=_crowd(play, c, orders), surprise=orders.surprise), orders)


def _by_creatures(play: Play, foes: Sequence[Combatant], c: Combatant, orders: Orders) -> int:
    foe, ranged = play[foes[0]], orders.reach == "ranged"
    if ranged:
        _loose(play, foe)
    elif c.character:
        for each in foes:
            melee.close_in(play, each, c)
        if melee.SETTLED in foe.marks:
            play.against_rules(f"{foe.name}'s melee is already settled for this round.")
        elif melee.SETTLED in c.marks and not orders.answer:
            return _join(play, foes, c, orders)
    enemies = 1 if ranged or not c.character else _crowd(play, c, orders)
    unready = orders.surprise or c.effect(SURPRISED)
    if not c.character or orders.answer == "lands" or (unready and not orders.answer):
        return _land(play, foe, c, Manner(ranged, enemies, orders.surprise), orders)
    way = Way[orders.answer.upper()] if orders.answer in ("dodge", "block") else _answer(play, c, ranged, orders)
    return _meet(play, c, Clash(foe.id, way, ranged, enemies, foe_attacks=True, surprise=orders.surprise), orders)


def _answer(scene: Scene, c: Combatant, ranged: bool, orders: Orders) -> Way:
    """How a character meets an attack. One who is busy with something else only dodges."""
    if orders.answer == "fight":
        if ranged:
            raise Refused("There is no fighting back against a shot: dodge or block it.")
        return Way.MELEE
    made = held.by(scene, c)
    if (made.ability if made else rounds.declared(c)) is Ability.ENDURANCE:
        return Way.BLOCK
    if ranged:
        return Way.BLOCK if blows.shield_meets(c, ranged) and rounds.declared(c) is not Ability.AGILITY else Way.DODGE
    busy = made.ability is not Ability.AGILITY if made else scene.campaign.round and checks.latest(scene, c)
    return Way.DODGE if busy or "damage" not in c.sheet else Way.MELEE


def _crowd(scene: Scene, c: Combatant, orders: Orders) -> int:
    made = held.serving(scene, c, Ability.AGILITY)
    return orders.terms.enemies or max(1, len(melee.enemies(scene, c)), made.enemies if made else 1)


def _meet(play: Play, c: Combatant, bout: Clash, orders: Orders) -> int:
    ability, made = bout.way.ability, held.serving(play, c, bout.way.ability)
    # Dice that are meant for another action aren't used up by having to defend.
    if made and bout.foe_attacks and made.ability is not ability and (rounds.declared(c) or not orders.answer):
        made = None
    play.intend(
        c, f" {bout.way.doing} ", play[bout.foe], f": {ability.label}", (", with the round's dice" if made else "")
    )
    if not bout.ranged:
        melee.settle(play, c)
    if orders.hits is not None:
        held.release(play, c)
        held.begin_acting(play)
        checks.remember(play, c, None)
        return clash.resolve(play, c, bout, orders.hits, spans(strong(counted(orders.hits, "Hit"))), orders.decisive)
    terms = Terms(orders.terms.difficulty, orders.terms.enemies or bout.enemies)
    made = held.act(play, c, ability, terms, Purpose.CLASH, afresh=not made)
    return clash.resolve(play, c, bout, made.hits, checks.shown(made), orders.decisive)


def _land(play: Play, foe: Combatant, target: Combatant, manner: Manner, orders: Orders) -> int:
    """An attack that nobody checks against."""
    telling: Part = [foe, " shoots " if manner.ranged else " strikes ", target, ", with no check"]
    play.intend(telling)
    play.say(telling, dim(" (ruling)") if orders.answer != "lands" else "", ".")
    held.begin_acting(play)
    for each in melee.enemies(play, target) if play.campaign.round and not manner.ranged else ():
        play.set_mark(each, melee.SETTLED, 1)
    return blows.strike(play, foe, target, manner, orders.decisive)


def _join(play: Play, foes: Sequence[Combatant], c: Combatant, orders: Orders) -> int:
    """A further enemy has no attack of its own: it makes the character's next melee check harder."""
    if orders.decisive:
        play.decide(0)
    melee.settle(play, c)
    play.say(some(foes, 8), f" close{'s' * (len(foes) == 1)} on ", c, ", whose melee is settled for this round.")
    _tell_crowd(play, c)
    return 0


def _tell_crowd(play: Play, c: Combatant) -> None:
    if (count := len(melee.enemies(play, c))) > 1:
        play.working(f"With {count} enemies, {c.name}'s Agility Difficulty and damage taken are +{count - 1}.")


def reloading(scene: Scene, c: Combatant) -> bool:
    return scene.campaign.round < scene[c].mark(_LOADED)


def _loose(play: Play, c: Combatant) -> None:
    if reloading(play, c):
        play.against_rules(f"{c.name} is reloading until round {c.mark(_LOADED)}.")
    if play.campaign.round and "reload" in c.words("ranged-traits"):
        play.set_mark(c, _LOADED, play.campaign.round + 2)


def shoot(play: Play, who: list[Combatant], details: Details) -> None:
    attack(play, who, details, "ranged")


def engage(play: Play, who: list[Combatant], details: Details) -> None:
    foes = Roster(play).take(details)
    for c in characters_among(who, "keep count of their enemies"):
        if friend := next((foe for foe in foes if foe.side == c.side), None):
            raise Refused(f"{friend.name} is on {c.name}'s side.")
        melee.face(play, c, foes)
        play.say(c, " faces ", some(foes, 12) or "nobody", ".")
        _tell_crowd(play, c)
        if (made := held.by(play, c)) and made.ability is Ability.AGILITY and made.score:
            again = held.read_again(play, c, made, made.ability, Terms(enemies=max(1, len(melee.enemies(play, c)))))
            if again != made:
                checks.tell(play, c, again)
                held.hold(play, c, again)


def fight_on(play: Play, c: Combatant, target: Combatant) -> None:
    """Everyone stays with the foe whom they face, and nobody whose melee is settled fights it again."""
    c = play[c]
    if melee.SETTLED in c.marks and not held.by(play, c):
        return
    if not c.character:
        _by_creatures(play, [c], (melee.faced_by(play, c) or [play[target]])[0], Orders())
    elif not (shoots(play, c) and reloading(play, c)):
        _by_character(play, c, melee.enemies(play, c)[:1] or [target], Orders())


VERBS = (
    Verb(
        ">",
        attack,
        "mia > s1",
        "An attack, decided by the character's check whichever side makes it",
        Who.ACTOR,
        ("attack",),
        completes=("who", *(f'"{word}"' for word in ("melee", "ranged", *ANSWERS, "surprise"))),
    ),
    Verb("shoot", shoot, "mia shoot s1", "A ranged attack", Who.ACTOR, completes=("who",)),
    Verb(
        "engage", engage, "mia engage s1 s2", "Says whom they face in melee, if anyone", Who.ACTOR, completes=("who",)
    ),
)
