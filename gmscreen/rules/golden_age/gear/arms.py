"""Weapons in hand and spare, the gems in their slots, and relics. Only an upgrade destroys anything."""

from collections.abc import Sequence

from gmscreen.dice.why import Why
from gmscreen.game import names, statuses
from gmscreen.game.details import Details
from gmscreen.game.entries import Entry
from gmscreen.game.memory import Slot
from gmscreen.game.names import counted, listed, quoted
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import modifiers
from gmscreen.rules.golden_age.gear import purse
from gmscreen.rules.golden_age.modifiers import Mechanics
from gmscreen.rules.golden_age.sheet import LEVEL, STAGE

HANDS = ("weapon", "offhand")
_LAST_SET: Slot[tuple[str, ...]] = Slot("last-set", tuple[str, ...], (), "always")
"""For each spare weapon, by name: the gems that came out of it, to be set again when it is drawn."""
_TOOLS = ("Primary Tools", "Secondary Tools")


def held(scene: Scene, c: Combatant) -> dict[str, Entry]:
    return {hand: weapon for hand in HANDS for weapon in modifiers.worn(scene, scene[c], hand, "weapon")}


def slots(scene: Scene, c: Combatant) -> int:
    """A weapon has its family's slots, and an Antech device one for each level."""
    return sum(weapon.stats.get("slots", 0) for weapon in held(scene, c).values()) + LEVEL.of(c)


def kin(weapon: Entry) -> str:
    return str(weapon.stats.get("family", ""))


def is_starter(weapon: Entry) -> bool:
    return weapon.stats.get("step") == 1


def is_bow(weapon: Entry) -> bool:
    return "ranged" in weapon.read(Mechanics).flags


def above(scene: Scene, weapon: Entry) -> list[Entry]:
    """The later steps of its family, the nearest first."""
    step = weapon.stats.get("step", 0)
    later = (each for each in scene.own("weapon") if kin(each) == kin(weapon) and each.stats.get("step", 0) > step)
    return sorted(later, key=lambda each: each.stats["step"])


def can_hold_second(scene: Scene, c: Combatant, weapon: Entry) -> bool:
    """The Ambidextrous hold any two weapons, and an archer one for close combat beside the bow."""
    first = held(scene, c).get("weapon")
    return bool(modifiers.granting(scene, c, "ambidextrous") or (first and is_bow(first) and not is_bow(weapon)))


def gems_in(scene: Scene, c: Combatant, hand: str) -> tuple[str, ...]:
    """The sheet has one list of gems, which fills the first weapon's slots before the second's."""
    hands, gems = held(scene, c), scene[c].words("gems")
    if len(hands) < len(HANDS):
        return gems if hand in hands else ()
    first = hands["weapon"].stats.get("slots", 0)
    return gems[:first] if hand == "weapon" else gems[first:]


def _take_gems(play: Play, c: Combatant, hand: str) -> tuple[str, ...]:
    taken, gems = gems_in(play, c, hand), play[c].words("gems")
    play.write(c, "gems", gems[len(taken) :] if hand == "weapon" else gems[: len(gems) - len(taken)])
    return taken


def bag_gems(play: Play, c: Combatant, gems: Sequence[str]) -> None:
    if gems:
        purse.put_in(play, c, "items", *gems)
        play.say(c, f" puts {listed(gems)} among their items.", tag="notice")


def empty_hand(play: Play, c: Combatant, hand: str) -> None:
    """The weapon leaves them, and its gems stay. A second weapon becomes the first."""
    bag_gems(play, c, _take_gems(play, c, hand))
    play.write(c, hand, None)
    if hand == "weapon":
        play.write(c, "weapon", play[c].word("offhand"))
        play.write(c, "offhand", None)


def _object_to_family(play: Play, c: Combatant, weapon: Entry) -> None:
    allowed = [name for calling in modifiers.worn(play, c, "calling") for name in calling.stats.get("weapons", ())]
    if allowed and kin(weapon) not in allowed:
        play.against_rules(Why("calling-weapon", f"A {c.word('calling')} uses {listed(allowed, 'or')}."))


def has_hand_for(scene: Scene, c: Combatant, weapon: Entry) -> bool:
    return "weapon" not in c.sheet or ("offhand" not in c.sheet and can_hold_second(scene, c, weapon))


def acquire(play: Play, c: Combatant, weapon: Entry, count: int = 1, drawn: bool = False) -> None:
    """Each goes to a free hand, or among the spares. One that is `drawn` takes the place of the first weapon."""
    play.keep(weapon)
    if STAGE.of(c) == "new":
        # From here on, a weapon that is put aside is more than a change of mind.
        play.store(c, STAGE, "written")
    if drawn:
        purse.put_in(play, c, "spares", weapon.name)
        _take_in_hand(play, play[c], "weapon", weapon)
        count -= 1
    for hand in HANDS:
        if count and hand not in play[c].sheet and has_hand_for(play, play[c], weapon):
            _object_to_family(play, c, weapon)
            play.write(c, hand, weapon.name)
            count -= 1
    if count:
        purse.put_in(play, c, "spares", *[weapon.name] * count)
        offer = Span(f"Draw the {weapon.name}", "link", f"{c.tag} draw {quoted(weapon.name)}")
        play.say(c, f" keeps {'them' if count > 1 else 'it'} among their spare weapons. ", offer, ".", tag="notice")


def _hand_named(details: Details) -> str:
    return details.flag("offhand") or "weapon"


def _shelve(play: Play, c: Combatant, name: str, gems: tuple[str, ...]) -> None:
    purse.put_in(play, c, "spares", name)
    play.store(c, _LAST_SET.at(name), gems)


def _spare_meant(play: Play, c: Combatant, text: str) -> Entry:
    theirs = list(dict.fromkeys((*c.words("spares"), *c.words("offhand"))))
    if not (text or theirs):
        raise Refused(f"{c.name} has no spare weapon. Give them one, as in “{c.tag} gain knife”.")
    fitting = names.best(text, ((name, (name,)) for name in theirs)) if text else theirs
    if not fitting:
        return play.look_up(text, "weapon")
    if text and len(fitting) > 1:
        raise names.ambiguous(text, fitting)
    return play.look_up(play.choose(Why("which-weapon", f"Which weapon does {c.name} draw?"), fitting), "weapon")


def draw(play: Play, who: list[Combatant], details: Details) -> None:
    c, hand = play.one(who, "draw a weapon"), _hand_named(details)
    weapon = _spare_meant(play, c, details.text())
    hand = hand if "weapon" in c.sheet else "weapon"
    other = HANDS[hand == "weapon"]
    if weapon.name not in c.words("spares"):
        if weapon.name == c.word(other) and "offhand" in c.sheet:
            return _change_hands(play, c)
        if weapon.name in (c.word(hand), c.word(other)):
            raise Refused(f"{c.name} has the {weapon.name} in hand already.")
        raise Refused(f"{c.name} has no spare {weapon.name}. Give them one with “{c.tag} gain {weapon.name.lower()}”.")
    if hand == "offhand" and not can_hold_second(play, c, weapon):
        play.against_rules(Why("second-weapon", "A second weapon needs Ambidextrous, except beside a bow."))
    return _take_in_hand(play, c, hand, weapon)


def _take_in_hand(play: Play, c: Combatant, hand: str, weapon: Entry) -> None:
    _object_to_family(play, c, weapon)
    play.say(
        c,
        " draws the ",
        strong(weapon.name),
        f", and stows the {c.word(hand)}." if hand in c.sheet else ".",
        tag="outcome",
    )
    purse.take_from(play, c, "spares", weapon.name)
    wanted = _LAST_SET.at(weapon.name).of(c)
    play.store(c, _LAST_SET.at(weapon.name), ())
    if hand in c.sheet:
        gems = _take_gems(play, c, hand)
        _shelve(play, c, c.word(hand), gems)
        bag_gems(play, c, gems)
    play.keep(weapon)
    play.write(c, hand, weapon.name)
    _set_again(play, c, hand, wanted)
    if disarmed := statuses.flagged(play, play[c], "disarmed"):
        statuses.lift(play, c, disarmed)


def _set_again(play: Play, c: Combatant, hand: str, wanted: Sequence[str]) -> None:
    """Those of its gems that they still carry go back into a weapon."""
    gems: list[str] = []
    for gem in wanted:
        if gem in play[c].words("items"):
            purse.take_from(play, c, "items", gem)
            gems.append(gem)
    if gems:
        others = play[c].words("gems")
        play.write(c, "gems", (*gems, *others) if hand == "weapon" else (*others, *gems))
        play.say(c, f" sets {listed(gems)} in it again.")


def _change_hands(play: Play, c: Combatant) -> None:
    play.write(c, "gems", (*gems_in(play, c, "offhand"), *gems_in(play, c, "weapon")))
    play.write(c, "weapon", c.word("offhand"))
    play.write(c, "offhand", c.word("weapon"))
    second = f", and the {c.word('weapon')} is second" if "weapon" in c.sheet else ""
    play.say(c, " now leads with the ", strong(c.word("offhand")), second, ".", tag="outcome")


def stow(play: Play, who: list[Combatant], details: Details) -> None:
    c, hand = play.one(who, "stow a weapon"), _hand_named(details)
    if text := details.text():
        name = names.pick(text, list(dict.fromkeys(each.name for each in held(play, c).values())), "a weapon in hand")
        hand = "offhand" if name == c.word("offhand") else "weapon"
    if hand not in c.sheet:
        raise Refused(f"{c.name} has no {'second ' if hand == 'offhand' else ''}weapon in hand.")
    play.say(c, " stows the ", strong(c.word(hand)), ".", tag="outcome")
    _shelve(play, c, c.word(hand), gems_in(play, c, hand))
    empty_hand(play, c, hand)


def use_gem(play: Play, c: Combatant, gem: Entry) -> None:
    owner = play.find(c.owner) or c
    if "free-upgrade" in gem.read(Mechanics).flags:
        better = _next_step(play, c, "weapon")
        purse.take_from(play, c, "items", gem.name)
        play.say(c, f" spends a {gem.name} on a ", strong(better.name), ".", tag="outcome")
        _trade_in(play, c, "weapon", better)
        return
    if len(c.words("gems")) >= slots(play, c):
        play.against_rules(Why("no-slot", f"{c.name} has {counted(slots(play, c), 'slot')}, and none is free."))
    purse.take_from(play, owner, "items", gem.name)
    play.keep(gem)
    purse.put_in(play, c, "gems", gem.name)
    play.say(c, ": ", strong(gem.name), " is set in a slot.", tag="outcome")


def socket(play: Play, who: list[Combatant], details: Details) -> None:
    gem = play.look_up(details.text(), "item")
    if gem.stats.get("group") != "Weapon":
        raise Refused(f"{gem.name} doesn't go in a weapon's slot.")
    use_gem(play, play.one(who, "take the gem"), gem)


def unsocket(play: Play, who: list[Combatant], details: Details) -> None:
    c, gem = play.one(who, "take a gem out"), play.look_up(details.text(), "item")
    if gem.name not in c.words("gems"):
        raise Refused(f"{c.name} has no {gem.name} in a slot.")
    keeper = play.find(c.owner) or c
    purse.take_from(play, c, "gems", gem.name)
    purse.put_in(play, keeper, "items" if keeper.character else "drops", gem.name)
    play.say(c, ": ", strong(gem.name), " is taken out of its slot.", tag="outcome")


def wear(play: Play, who: list[Combatant], details: Details) -> None:
    c, text = play.one(who, "wear a relic"), details.text()
    if not c.character:
        raise Refused(f"Only characters wear relics, and {c.name} isn't one.")
    relic = None if text.lower() == "none" else play.look_up(text, "relic")
    purse.put_in(play, c, "relics", *c.words("relic"))
    if relic:
        purse.take_from(play, c, "relics", relic.name)
        play.keep(relic)
    play.write(c, "relic", relic.name if relic else None)
    play.say(c, " wears ", strong(relic.name if relic else "no relic"), ".", tag="outcome")
    play.rules.sheet_changed(play, c)


def _in_hand(play: Play, c: Combatant, hand: str) -> Entry:
    if not (weapon := held(play, c).get(hand)):
        raise Refused(f"{c.name} has no weapon to upgrade.")
    return weapon


def _next_step(play: Play, c: Combatant, hand: str) -> Entry:
    weapon = _in_hand(play, c, hand)
    if not (later := above(play, weapon)):
        raise Refused(f"There is nothing above the {weapon.name}.")
    return later[0]


def _trade_in(play: Play, c: Combatant, hand: str, better: Entry) -> None:
    """The old weapon is melted down, with any gems that the GM leaves in it."""
    lost = [play[c].word(hand)]
    if gems := gems_in(play, c, hand):
        why = Why("melt-gems", f"Upgrading the {lost[0]} would melt {listed(gems)}.")
        options = {"move": f"Move to the {better.name}", "melt": "Leave in to melt"}
        # Where nobody can be asked, they were left in.
        fate = play.choose(why, options, "move" if play.asking else "melt")
        lost += _take_gems(play, c, hand) if fate == "melt" else ()
    play.keep(better)
    play.write(c, hand, better.name)
    play.say(f"{listed(lost)}: traded in and lost.", tag="notice")


def upgrade(play: Play, who: list[Combatant], details: Details) -> None:
    c, price = play.one(who, "upgrade a weapon"), details.keyed("price")
    hand, text = _hand_named(details), details.text()
    better = play.look_up(text, "weapon") if text else _next_step(play, c, hand)
    of_kin = [each for each, old in held(play, c).items() if kin(old) == kin(better) and old.name != better.name]
    if not of_kin:
        raise Refused(f"{c.name} holds no other of the {kin(better)} to trade in. “buy” gets one outright.")
    if not (kin(better) in _TOOLS and modifiers.stat(play, c, "calling", "skill") == "Build"):
        purse.seek_service(play, c)
    price = better.stats.get("cost", 0) if price is None else price
    purse.pay(play, c, price, "coin")
    play.say(c, " upgrades to a ", strong(better.name), f" for {price} Coin.", tag="outcome")
    _trade_in(play, c, hand if hand in of_kin else of_kin[0], better)


VERBS = (
    Verb(
        "draw",
        draw,
        "mia draw knife",
        "Takes a spare weapon in hand, or in the “offhand”, and stows what was there",
        Who.ACTOR,
        ("draws", "swap", "wield"),
        completes=("weapon", '"offhand"'),
    ),
    Verb("stow", stow, "mia stow", "Puts the weapon in hand among the spares", Who.ACTOR, completes=('"offhand"',)),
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
    Verb(
        "upgrade",
        upgrade,
        "mia upgrade",
        "Trades a weapon in for the next of its family, or for the one named",
        Who.ACTOR,
        completes=("weapon",),
    ),
)
