"""Attacks: who meets whom, and with which check."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.dice.why import Why
from gmscreen.game import acting, attacks, statuses
from gmscreen.game.attacks import Bout, Struck
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Act, Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, dim, some
from gmscreen.game.views import Action
from gmscreen.refusal import Refused
from gmscreen.rules.age_of_dark import blows, checks, clash, held, melee, rounds
from gmscreen.rules.age_of_dark.blows import Manner, Special
from gmscreen.rules.age_of_dark.checks import Purpose, Terms
from gmscreen.rules.age_of_dark.clash import Clash, Way
from gmscreen.rules.age_of_dark.sheet import Ability, characters_among, only_shoots

ANSWERS = ("fight", "dodge", "block", "lands")


class Orders(NamedTuple):
    """What the line says of an attack."""

    reach: str = ""
    answer: str = ""
    """How a character meets a creature's attack."""
    surprise: bool = False
    terms: Terms = Terms()
    hits: int | None = None
    special: Special | None = None

    @classmethod
    def take(cls, details: Details, reach: str = "") -> "Orders":
        # A prompt's “Dodge instead” adds its word to the line, so the last counts.
        *_, answer = "", *iter(lambda: details.flag(*ANSWERS), "")
        reach, surprise = details.flag("melee", "ranged") or reach, bool(details.flag("surprise", "surprised"))
        return cls(reach, answer, surprise, Terms.take(details), details.keyed("hits", 0, 2))

    @property
    def calls_for_check(self) -> bool:
        return self.answer != "lands" and (bool(self.answer) or self.hits is not None)


def attack(play: Play, who: list[Combatant], details: Details, reach: str = "") -> None:
    orders = Orders.take(details, reach)
    _run(play, *attacks.sides(play, who, details), orders)


def _run(play: Play, attackers: Sequence[Combatant], targets: Sequence[Combatant], orders: Orders) -> None:
    """Creatures that close on a character together make one melee, and all else is a bout for each attacker."""
    creatures, faced = [c for c in attackers if not c.character], list({each.id: each for each in targets}.values())

    def together(target: Combatant) -> bool:
        return target.character and orders.reach != "ranged"

    def swing(c: Combatant, target: Combatant) -> Struck:
        if c.character:
            return _by_character(play, c, faced, orders)
        helpers = [play[each] for each in creatures if together(target) and each.id != c.id and play.standing(each)]
        return _by_creatures(play, [c, *helpers], target, orders)

    bouts = [Bout(c, each) for c in attackers if c.character for each in targets if each.id == targets[0].id]
    for target in targets if creatures else ():
        # The blow of a group is that of the first who has one to give.
        first, *rest = sorted(creatures, key=lambda c: (not melee.can_strike(play, c), bool(melee.settled(c))))
        bouts += [Bout(first, target, tuple(rest))] if together(target) else attacks.pairs(creatures, [target])
    attacks.run(play, bouts, swing)


def single(play: Play, c: Combatant, target: Combatant, orders: Orders) -> Struck:
    """One attack of an action."""
    return _by_character(play, c, [target], orders) if c.character else _by_creatures(play, [c], target, orders)


def spares(scene: Scene, c: Combatant, target: Combatant) -> str:
    target = scene[target]
    return "" if scene.standing(target) else f"{target.name} is {'down' if target.here else target.presence}."


def shoots(scene: Scene, c: Combatant) -> bool:
    """Whether an attack that names no reach is a shot."""
    return (held.by(scene, c) or rounds.planned(scene, c)).ability is Ability.SKILL


def _by_character(play: Play, c: Combatant, foes: Sequence[Combatant], orders: Orders) -> Struck:
    """They strike at the first foe named. Any others are the rest of those whom they face."""
    foe = play[foes[0]]
    if orders.answer not in ("", "fight"):
        raise Refused(f"“{orders.answer}” is how a character meets a creature's attack, as in “s1 > mia dodge”.")
    if orders.reach == "ranged" or (not orders.reach and shoots(play, c)):
        if len(foes) > 1:
            raise Refused("A shot has one target.")
        _loose(play, c, orders)
        return _meet(play, c, Clash(foe.id, Way.SHOOT, None, ranged=True, surprise=orders.surprise), orders)
    if len(foes) > 1 or foe.id not in [each.id for each in melee.enemies(play, c)]:
        melee.face(play, c, foes)
    striker = next((each.id for each in (foe, *melee.threats(play, c)) if melee.can_strike(play, each)), None)
    enemies = _crowd(play, c, orders)
    return _meet(play, c, Clash(foe.id, Way.MELEE, striker, enemies=enemies, surprise=orders.surprise), orders)


def _by_creatures(play: Play, foes: Sequence[Combatant], c: Combatant, orders: Orders) -> Struck:
    foe, ranged = foes[0], orders.reach == "ranged"
    # An action is more than the one exchange that a round's melee check settles.
    if not orders.special and (spent := next((each for each in foes if melee.settled(each)), None)):
        play.against_rules(Why("settled", rounds.already_settled(spent)))
    if ranged:
        _loose(play, foe, orders)
    elif c.character:
        for each in foes:
            melee.close_in(play, each, c)
        if melee.FOUGHT.of(c) and not (
            melee.settled(foe) or orders.answer or orders.surprise or orders.calls_for_check or orders.special
        ):
            return _join(play, foes, c)
    enemies = _crowd(play, c, orders) if c.character else 1
    unready = blows.unready(play, c, orders.surprise) and not orders.calls_for_check
    if not c.character or orders.answer == "lands" or unready:
        return _land(play, foe, c, Manner(ranged, enemies, orders.surprise, special=orders.special), orders)
    way = Way(orders.answer) if orders.answer in ("dodge", "block") else _answer(play, c, ranged, orders)
    if way is Way.MELEE:
        acting.begin(play, c, Act("attack", play.rules.weapon(play, c)))
    elif helpless := statuses.flagged(play, c, "helpless"):
        play.against_rules(Why("helpless", f"{c.name} can't {way}: {helpless.name}."))
    bout = Clash(foe.id, way, foe.id, ranged, enemies, foe_attacks=True, surprise=orders.surprise)
    return _meet(play, c, bout, orders)


def _answer(scene: Scene, c: Combatant, ranged: bool, orders: Orders) -> Way:
    """How a character meets an attack. One who is busy with something else, or who can't act, only dodges."""
    if orders.answer == "fight":
        if ranged:
            raise Refused("There is no fighting back against a shot: dodge or block it.")
        return Way.MELEE
    made = held.by(scene, c)
    if (made.ability if made else held.declared(c)) is Ability.ENDURANCE:
        return Way.BLOCK
    if held.dodging(c):
        return Way.DODGE
    if ranged:
        return Way.BLOCK if blows.shield_meets(c, ranged) and held.declared(c) is not Ability.AGILITY else Way.DODGE
    busy = made.ability is not Ability.AGILITY if made else scene.campaign.round and checks.LATEST.of(scene, c)
    busy = busy or (not made and rounds.reloads(scene, c))
    busy = busy or bool(orders.special)
    return Way.DODGE if busy or "damage" not in c.sheet or not melee.can_strike(scene, c) else Way.MELEE


def _crowd(scene: Scene, c: Combatant, orders: Orders) -> int:
    """A check of their own may have named more enemies than the screen knows of."""
    made = held.serving(scene, c, Ability.AGILITY)
    named = made.enemies if made and not made.with_table else 1
    return orders.terms.enemies or max(named, len(melee.threats(scene, c)))


def _other_ways(bout: Clash) -> list[Action]:
    ways = [way for way in (Way.DODGE, Way.BLOCK) if bout.foe_attacks and way is not bout.way]
    return [Action(f"{way.capitalize()} instead", f"+{way}", for_player=True) for way in ways]


def _meet(play: Play, c: Combatant, bout: Clash, orders: Orders) -> Struck:
    bout = replace(bout, special=orders.special)
    ability, made, foe = bout.way.ability, held.serving(play, c, bout.way.ability), play[bout.foe]
    # Dice that are meant for another action aren't used up by having to defend.
    if made and bout.foe_attacks and made.ability is not ability and (held.declared(c) or not orders.answer):
        made = None
    play.intend(c, f" {bout.way.trying} ", foe, f": {ability.label}", (", with the round's dice" if made else ""))
    if not bout.ranged:
        melee.settle(play, [c, foe, *melee.enemies(play, c)])
    terms = Terms(orders.terms.difficulty, orders.terms.enemies or bout.enemies)
    if orders.hits is None:
        with play.offering(*_other_ways(bout)):
            made = held.act(play, c, ability, terms, Purpose.CLASH, f"{bout.way.trying} {foe.name}", afresh=not made)
        return clash.resolve(play, c, bout, made)
    if made:
        held.release(play, c)
    terms = held.as_declared(c, ability, terms)
    given = replace(checks.on_terms(play, c, ability, c.number(ability.key), terms, Purpose.CLASH), hits=orders.hits)
    checks.LATEST.keep(play, c, given)
    return clash.resolve(play, c, bout, given)


def _land(play: Play, foe: Combatant, target: Combatant, manner: Manner, orders: Orders) -> Struck:
    """An attack that nobody checks against."""
    means = f" with {manner.special.name}, and" if manner.special else ", with"
    telling: Part = [foe, " shoots " if manner.ranged else " strikes ", target, f"{means} no check"]
    play.intend(telling)
    play.say(telling, dim(" (ruling)") if orders.answer != "lands" else "", ".")
    if not manner.ranged:
        melee.settle(play, [foe, *melee.enemies(play, target)])
    return Struck(True, blows.strike(play, foe, target, manner, decisive=True))


def _join(play: Play, foes: Sequence[Combatant], c: Combatant) -> Struck:
    """A further enemy has no attack of its own: it makes the character's next melee check harder."""
    play.decide(0)
    melee.settle(play, foes)
    closes = " close on " if len(foes) > 1 else " closes on "
    why = f" with no attack: {c.name} has made this round's one melee check."
    play.say(some(foes, 8), closes, c, why, tag="outcome")
    _tell_crowd(play, c)
    return Struck()


def _tell_crowd(play: Play, c: Combatant) -> None:
    if (count := len(melee.threats(play, c))) > 1:
        play.working(f"With {count} enemies, {c.name}'s Agility Difficulty and damage taken are +{count - 1}.")


def _loose(play: Play, c: Combatant, orders: Orders) -> None:
    """An action is no shot of the weapon that needs reloading."""
    if melee.reloading(play, c) and not orders.special:
        play.against_rules(Why("reloading", f"{c.name} is reloading until round {melee.LOADED.of(c)}."))
    if play.campaign.round and "reload" in c.words("ranged-traits") and not orders.special:
        play.store(c, melee.LOADED, play.campaign.round + 2)
    melee.settle(play, [c], melee.SHOT)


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
            again = held.read_again(play, c, made, made.ability, Terms(enemies=max(1, len(melee.threats(play, c)))))
            if again != made:
                checks.tell(play, c, again)
                held.hold(play, c, again)


def fight_on(play: Play, c: Combatant, target: Combatant) -> None:
    """Everyone stays with the foe whom they face, and nobody whose attack is settled makes another."""
    c = play[c]
    ranged = shoots(play, c) if c.character else only_shoots(c)
    if (melee.settled(c) and not held.by(play, c)) or (ranged and melee.reloading(play, c)):
        return
    faced = melee.enemies(play, c) if c.character else melee.faced_by(play, c)
    _run(play, [c], faced[:1] or [target], Orders("ranged" if ranged else "melee"))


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
