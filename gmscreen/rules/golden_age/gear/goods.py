"""Reading an amount of Coin, Mana or things from a line, and moving it on and off a sheet."""

from typing import NamedTuple

from gmscreen.game.details import LARGEST, Details, is_number, read_number
from gmscreen.game.entries import Entry
from gmscreen.game.names import listed
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age.gear import arms, purse
from gmscreen.rules.golden_age.naming import take_entry

KINDS = ("item", "relic", "weapon")
MANA_COLOURS = {"clear": 1, "blue": 2, "yellow": 5}
"""The points in a crystal of each colour."""
MOST_THINGS = 99
_BOXES = {"item": ("items", "gems"), "relic": ("relics", "relic"), "weapon": ("spares", *reversed(arms.HANDS))}
"""Where each kind is kept, in the order in which they would part with one."""


class Goods(NamedTuple):
    amount: int
    what: Entry | str
    """Something from the catalogue, or a currency."""
    crystals: str = ""
    """The colours that an amount of Mana was given in."""

    @property
    def named(self) -> Span:
        if isinstance(self.what, str):
            return strong(f"{self.amount} {self.what.capitalize()}{f' ({self.crystals})' if self.crystals else ''}")
        return strong(f"{self.amount} × {self.what.name}" if self.amount > 1 else self.what.name)


def take(play: Play, details: Details) -> Goods:
    if crystals := _take_crystals(details):
        return crystals
    amount = details.number("The amount", 1)
    what: Entry | str = details.flag(*purse.CURRENCIES) or (
        take_entry(play, details, *KINDS) if (details and not details.words[0].key) or not amount else "coin"
    )
    if isinstance(what, Entry) and (amount or 1) > MOST_THINGS:
        raise Refused(f"That is more than {MOST_THINGS} at once.")
    if isinstance(what, str) and not amount:
        raise Refused(f"Say how much {what.capitalize()}.")
    return Goods(amount or 1, what)


def _take_crystals(details: Details) -> Goods | None:
    """Mana by colour, as in `2 blue mana` or `1 yellow and 3 clear mana`."""
    pieces: list[tuple[int, str]] = []
    number, end = "", 0
    words = [(at, part) for at, word in enumerate(details.words) if not word.key for part in word.text.lower().split()]
    for at, word in words:
        word = word.rstrip(",")
        if word in MANA_COLOURS:
            pieces.append((read_number(number or "1", "The amount", 1), word))
            number = ""
        elif word == "mana" and pieces and not number:
            end = at + 1
        elif is_number(word) and not number:
            number = word
        elif word != "and":
            break
    if not end:
        return None
    if (points := sum(n * MANA_COLOURS[colour] for n, colour in pieces)) > LARGEST:
        raise Refused(f"That is more than {LARGEST:,} Mana.")
    details.words = details.words[end:]
    return Goods(points, "mana", listed([f"{n} {colour.capitalize()}" for n, colour in pieces]))


def receive(play: Play, c: Combatant, goods: Goods, doses_used: int = 0) -> None:
    what = goods.what
    if isinstance(what, str):
        purse.credit(play, c, goods.amount, what)
    elif not c.character:
        raise Refused(f"Only characters carry things, and {c.name} isn't one.")
    elif what.kind == "weapon":
        arms.acquire(play, play[c], what, goods.amount)
    else:
        play.keep(what)
        purse.put_in(play, c, _BOXES[what.kind][0], *[what.name] * goods.amount)
        if doses_used:
            _pour_together(play, c, what, doses_used)


def _pour_together(play: Play, c: Combatant, item: Entry, doses_used: int) -> None:
    """Only one of a kind is ever open, so two open ones become one, with no dose gained or lost."""
    slot = purse.DOSES_USED.at(item.name)
    emptied, used = divmod(slot.of(play[c]) + doses_used, item.stats.get("uses", 1))
    play.store(c, slot, used)
    if emptied:
        purse.take_from(play, c, "items", item.name)
        play.working(f"What is left of the two that are open fits in one {item.name}.")


def part_with(play: Play, c: Combatant, goods: Goods) -> int:
    """Returns the doses already gone from it, where the open one is handed over. That is the last to go."""
    what = goods.what
    if isinstance(what, str):
        purse.pay(play, c, goods.amount, what)
        return 0
    boxes = _BOXES[what.kind] if c.character else ("drops", "gems")
    for _ in range(goods.amount):
        box = next((key for key in boxes if what.name in play[c].words(key)), boxes[0])
        if box in arms.HANDS:
            arms.empty_hand(play, c, box)
        elif box == "relic":
            play.write(c, box, None)
        else:
            purse.take_from(play, c, box, what.name)
    used = 0 if what.name in play[c].words(boxes[0]) else purse.DOSES_USED.at(what.name).of(c)
    if used:
        play.store(c, purse.DOSES_USED.at(what.name), 0)
    return used
