"""Weapons, the gems in their slots, and relics."""

from gmscreen.game.details import Details
from gmscreen.game.entries import Entry
from gmscreen.game.names import counted, listed
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import modifiers
from gmscreen.rules.golden_age.gear import purse
from gmscreen.rules.golden_age.modifiers import Mechanics

HANDS = ("weapon", "offhand")


def held(scene: Scene, c: Combatant) -> dict[str, Entry]:
    return {hand: weapon for hand in HANDS for weapon in modifiers.worn(scene, c, hand, "weapon")}


def slots(scene: Scene, c: Combatant) -> int:
    """A weapon has its family's slots, and an Antech device one for each level."""
    return sum(weapon.stats.get("slots", 0) for weapon in held(scene, c).values()) + c.mark("level")


def family(scene: Scene, weapon: Entry) -> list[Entry]:
    return [each for each in scene.own("weapon") if each.stats.get("family") == weapon.stats.get("family")]


def next_step(scene: Scene, weapon: Entry) -> Entry | None:
    return next(
        (each for each in family(scene, weapon) if each.stats.get("step") == weapon.stats.get("step", 0) + 1), None
    )


def wield(play: Play, c: Combatant, weapon: Entry) -> None:
    """Trade the old weapon in. Gems left in it are melted down with it."""
    kin = weapon.stats.get("family")
    allowed = [name for calling in modifiers.worn(play, c, "calling") for name in calling.stats.get("weapons", ())]
    if allowed and kin not in allowed:
        play.against_rules(f"A {c.word('calling')} uses {listed(allowed, 'or')}.")
    hands = held(play, c)
    same = next((hand for hand, old in hands.items() if old.stats.get("family") == kin), None)
    hand = same or ("offhand" if kin == "Secondary Tools" and "weapon" in hands else "weapon")
    play.keep(weapon)
    play.write(c, hand, weapon.name)
    if hand in hands:
        # The sheet has one list of gems, which fills the first weapon's slots before the second's.
        gems, first = c.words("gems"), hands["weapon"].stats.get("slots", 0) if len(hands) == 2 else None
        lost = gems[:first] if hand == "weapon" else gems[first:] if first is not None else gems
        play.write(c, "gems", gems[len(lost) :] if hand == "weapon" else gems[: len(gems) - len(lost)])
        play.working(f"{listed([hands[hand].name, *lost])}: traded in and lost.")


def empty_lost_slots(play: Play, c: Combatant) -> None:
    """The gems of a weapon that they have parted with go back among their items."""
    gems, room = play[c].words("gems"), slots(play, play[c])
    if c.character and len(gems) > room:
        play.write(c, "gems", gems[:room])
        purse.put_in(play, c, "items", *gems[room:])


def use_gem(play: Play, c: Combatant, gem: Entry) -> None:
    owner = play.find(c.owner) or c
    if "free-upgrade" in gem.read(Mechanics).flags:
        better = _better(play, c, "weapon")
        purse.take_from(play, c, "items", gem.name)
        play.say(c, f" spends a {gem.name} on a ", strong(better.name), ".")
        wield(play, play[c], better)
        return
    if len(c.words("gems")) >= slots(play, c):
        play.against_rules(f"{c.name} has {counted(slots(play, c), 'slot')}, and none is free.")
    purse.take_from(play, owner, "items", gem.name)
    play.keep(gem)
    purse.put_in(play, c, "gems", gem.name)
    play.say(c, ": ", strong(gem.name), " is set in a slot.")


def socket(play: Play, who: list[Combatant], details: Details) -> None:
    gem = play.look_up(details.text(), "item")
    if gem.stats.get("group") != "Weapon":
        raise Refused(f"{gem.name} doesn't go in a weapon's slot.")
    use_gem(play, play.one(who, "take the gem"), gem)


def unsocket(play: Play, who: list[Combatant], details: Details) -> None:
    c, gem = play.one(who, "take a gem out"), play.look_up(details.text(), "item")
    if gem.name not in c.words("gems"):
        raise Refused(f"{c.name} has no {gem.name} in a slot.")
    purse.take_from(play, c, "gems", gem.name)
    purse.put_in(play, play.find(c.owner) or c, "items", gem.name)
    play.say(c, ": ", strong(gem.name), " is taken out of its slot.")


def wear(play: Play, who: list[Combatant], details: Details) -> None:
    c, text = play.one(who, "wear a relic"), details.text()
    relic = None if text.lower() == "none" else play.look_up(text, "relic")
    purse.put_in(play, c, "relics", *c.words("relic"))
    if relic:
        purse.take_from(play, c, "relics", relic.name)
        play.keep(relic)
    play.write(c, "relic", relic.name if relic else None)
    play.say(c, " wears ", strong(relic.name if relic else "no relic"), ".")
    play.rules.sheet_changed(play, c)


def _better(play: Play, c: Combatant, hand: str) -> Entry:
    weapon = held(play, c).get(hand)
    if not (better := weapon and next_step(play, weapon)):
        raise Refused(f"There is nothing above the {weapon.name}." if weapon else f"{c.name} has no weapon to upgrade.")
    return better


def upgrade(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one(who, "upgrade a weapon")
    better = _better(play, c, details.flag("offhand") or "weapon")
    purse.pay(play, c, better.stats.get("cost", 0), "coin")
    play.say(c, " upgrades to a ", strong(better.name), f" for {better.stats.get('cost', 0)} Coin.")
    wield(play, play[c], better)


VERBS = (
    Verb(
        "socket",
        socket,
        "mia socket ruby",
        "Sets a gem in a weapon's or a device's slot",
        Who.ACTOR,
        completes=("item",),
    ),
    Verb("unsocket", unsocket, "mia unsocket ruby", "Takes it out again", Who.ACTOR, completes=("item",)),
    Verb(
        "wear",
        wear,
        "mia wear ruby ring",
        "Wears one relic, and keeps the last as a spare",
        Who.ACTOR,
        completes=("relic",),
    ),
    Verb("upgrade", upgrade, "mia upgrade", "Buys the next weapon in the family", Who.ACTOR),
)
