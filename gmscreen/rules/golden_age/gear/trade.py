"""Buying, giving and splitting; a Ronin's income."""

from gmscreen.game import clock
from gmscreen.game.details import Details
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, joined, strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import modifiers
from gmscreen.rules.golden_age.gear import arms, purse
from gmscreen.rules.golden_age.naming import take_entry

_GOODS = ("item", "relic", "weapon")
_MOST_THINGS = 99
_PAYDAY = 5


def _goods(play: Play, details: Details) -> tuple[int, Entry | str]:
    """How many, and of what: Coin, Mana or something from the catalogue."""
    count = details.number("The amount", 1)
    what: Entry | str = details.flag(*purse.CURRENCIES) or (
        take_entry(play, details, *_GOODS) if details or not count else "coin"
    )
    if isinstance(what, Entry) and (count or 1) > _MOST_THINGS:
        raise Refused(f"That is more than {_MOST_THINGS} at once.")
    if isinstance(what, Entry) and what.kind == "weapon" and (count or 1) > 1:
        raise Refused("A new weapon takes the place of the old, so they come one at a time.")
    if isinstance(what, str) and not count:
        raise Refused(f"Say how much {what.capitalize()}.")
    return count or 1, what


def _named(count: int, what: Entry | str) -> Span:
    if isinstance(what, str):
        return strong(f"{count} {what.capitalize()}")
    return strong(f"{count} × {what.name}" if count > 1 else what.name)


def receive(play: Play, c: Combatant, count: int, what: Entry | str) -> None:
    if isinstance(what, str):
        purse.credit(play, c, count, what)
    elif not c.character:
        raise Refused(f"Only characters carry things, and {c.name} isn't one.")
    elif what.kind == "weapon":
        arms.wield(play, play[c], what)
    else:
        play.keep(what)
        purse.put_in(play, c, f"{what.kind}s", *[what.name] * count)


def _part_with(play: Play, c: Combatant, count: int, what: Entry | str) -> int:
    """Returns the doses already gone from it, where the open one is handed over. That is the last to go."""
    if isinstance(what, str):
        purse.pay(play, c, count, what)
        return 0
    for _ in range(count):
        worn = next((key for key in ("relic", *arms.HANDS) if play[c].word(key) == what.name), None)
        if worn and what.name not in play[c].words("relics"):
            play.write(c, worn, None)
            if worn in arms.HANDS:
                arms.empty_lost_slots(play, c)
        else:
            purse.take_from(play, c, f"{what.kind}s", what.name)
    used = 0 if what.name in play[c].words("items") else purse.DOSES_USED.at(what.name).of(c)
    if used:
        play.store(c, purse.DOSES_USED.at(what.name), 0)
    return used


def _characters(who: list[Combatant]) -> list[Combatant]:
    """`party` takes in the helpers, who have no purses."""
    return [c for c in who if c.character] or who


def gain(play: Play, who: list[Combatant], details: Details) -> None:
    count, what = _goods(play, details)
    for c in _characters(who):
        play.say(c, " gains ", _named(count, what), ".")
        receive(play, c, count, what)


def pay(play: Play, who: list[Combatant], details: Details) -> None:
    count, what = _goods(play, details)
    for c in _characters(who):
        _part_with(play, c, count, what)
        play.say(c, " parts with ", _named(count, what), ".")


def give(play: Play, who: list[Combatant], details: Details) -> None:
    c, roster, to = play.one(who, "give"), Roster(play), details.value("to")
    details.flag("to")
    first = roster.tagged(details.words[0]) if details and not to else None
    details.words = details.words[1:] if first else details.words
    count, what = _goods(play, details)
    taker = roster.one(to) if to else play.one(first or roster.take(details), "receive it")
    used = _part_with(play, c, count, what)
    play.say(c, " gives ", _named(count, what), " to ", taker, ".")
    receive(play, taker, count, what)
    if used and isinstance(what, Entry):
        doses = purse.DOSES_USED.at(what.name)
        play.store(taker, doses, doses.of(play[taker]) + used)


def split(play: Play, who: list[Combatant], details: Details) -> None:
    count, what = _goods(play, details)
    who = _characters(who) or [c for c in play.characters if c.here]
    if not who:
        raise Refused("There is nobody to split it between.")
    shares = purse.shares(count, len(who))
    play.say(_named(count, what), " split: ", joined([[c, f" {n}"] for c, n in zip(who, shares, strict=True)]), ".")
    for c, share in zip(who, shares, strict=True):
        if share:
            receive(play, c, share, what)


def buy(play: Play, who: list[Combatant], details: Details) -> None:
    c, price = play.one(who, "buy"), details.keyed("price")
    count, what = _goods(play, details)
    if isinstance(what, str):
        raise Refused("Name an item, a relic or a weapon to buy.")
    price = count * what.stats.get("cost", 0) if price is None else price
    purse.pay(play, c, price, "coin")
    play.say(c, " buys ", _named(count, what), f" for {price} Coin, and has {play[c].number('coin')} left.")
    receive(play, c, count, what)


def payday(play: Play) -> None:
    for c in play.characters if (clock.day(play.campaign.clock) - 1) % _PAYDAY == 0 else ():
        if income := c.number("income"):
            purse.credit(play, c, income, "coin")
            play.say(c, "'s income arrives: ", strong(f"{income} Coin"), ".")
        elif "income" not in c.sheet and modifiers.granting(play, c, "income"):
            play.say(c, f"'s income is due. Give it once, as in “{c.tag} income=50”, and it will arrive by itself.")


VERBS = (
    Verb("buy", buy, "mia buy 2 leaf tea", "Buys at the listed price, or at price=", Who.ACTOR, completes=_GOODS),
    Verb(
        "gain",
        gain,
        "party gain 10 mana",
        "Each of them gets Coin, Mana or a thing",
        Who.SOME,
        ("gains",),
        completes=_GOODS,
    ),
    Verb("pay", pay, "mia pay 20 coin", "Each of them parts with it", Who.SOME, ("pays", "drop"), completes=_GOODS),
    Verb(
        "give", give, "mia give 5 coin edge", "Hands it to another", Who.ACTOR, ("gives",), completes=(*_GOODS, "who")
    ),
    Verb("split", split, "party split 100 coin", "Shares it out evenly", Who.NAMED),
)
