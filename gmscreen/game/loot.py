"""Loot that waits to be shared out, and what characters carry that their sheets have no box for."""

from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.game.details import LARGEST
from gmscreen.game.entries import Entry
from gmscreen.game.memory import Slot
from gmscreen.game.names import WHOLE, fold
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Field
from gmscreen.game.scene import Scene
from gmscreen.game.sheets import BELONGINGS
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, strong
from gmscreen.patterns import deferred

Amounts = tuple[tuple[str, int], ...]
WAITING: Slot[Amounts] = Slot("loot", Amounts, (), "always")
_MONEY = ("Money", "Coin", "Credits", "Gold", "Silver", "Copper")
"""What is taken for money in a game that doesn't say. The first stands in until the party has some of another."""
_COUNTED = deferred(rf"([1-9][0-9]{{0,8}}) (?:× |(?=(?:{'|'.join(_MONEY)})$))(.+)")
_MONEY_BOXES = ("coin", "silver", "credits", "gold")


class Lot(NamedTuple):
    name: str
    amount: int
    money: bool = False

    def __str__(self) -> str:
        if self.money:
            return f"{self.amount:,} {self.name}"
        return f"{self.amount} × {self.name}" if self.amount > 1 else self.name


def changed(amounts: Amounts, name: str, more: int) -> Amounts:
    """With so many more of a thing, or fewer. What there is none of is left out."""
    counts = dict(amounts)
    counts[name] = min(LARGEST, counts.get(name, 0) + more)
    return tuple((each, count) for each, count in counts.items() if count > 0)


def shares(amount: int, ways: int) -> list[int]:
    """Even shares, with what is left over going to the first."""
    return [amount // ways + (index < amount % ways) for index in range(ways)]


def dealt(lots: Sequence[Lot], ways: int) -> list[list[Lot]]:
    """Each one's part of it all. Odd money goes to the first, and odd things go round from the last."""
    hands: list[list[Lot]] = [[] for _ in range(ways)]
    things = 0
    for lot in lots:
        for at, share in enumerate(shares(lot.amount, ways)):
            if share:
                hands[at if lot.money else -1 - (things + at) % ways].append(lot._replace(amount=share))
        things += 0 if lot.money else lot.amount
    return hands


class Hoard:
    """Where a game keeps loot. A game with spoils or an inventory of its own has a subclass."""

    kinds: tuple[str, ...] = ("item",)
    """The kinds of catalogue entry that can be found."""
    most_things = LARGEST
    """How many of a thing that isn't money can be named at once."""

    def currencies(self, scene: Scene) -> tuple[str, ...]:
        """All that counts as money. The first is what a bare number means: the sheet's own, or the one in use."""
        carried = (each for c in scene.characters for each in belongings_of(c))
        in_use = [name for name, _ in (*carried, *WAITING.of(scene.campaign)) if name in _MONEY]
        return tuple(dict.fromkeys((*([box.label] if (box := _money_box(scene)) else []), *in_use, *_MONEY)))

    def waiting(self, scene: Scene) -> list[Lot]:
        """Money first."""
        return self._lots(scene, WAITING.of(scene.campaign))

    def unrolled(self, scene: Scene) -> str:
        """Any money that waits as dice, which `loot roll` rolls."""
        return ""

    def sharers(self, scene: Scene) -> list[Combatant]:
        """Those among whom money is split, unless the GM says otherwise."""
        return [c for c in scene.characters if c.here and c.side == "party" and not scene.rules.dead(scene, c)]

    def entry(self, scene: Scene, name: str) -> Entry | None:
        return next(iter(scene.matches(name, self.kinds, WHOLE)), None)

    def belongings(self, scene: Scene, c: Combatant) -> list[Lot]:
        return self._lots(scene, belongings_of(c))

    def has(self, scene: Scene, c: Combatant, name: str) -> int:
        box = _money_box(scene)
        return dict(belongings_of(c)).get(name, 0) + (c.number(box.key) if box and name == box.label else 0)

    def add(self, play: Play, lot: Lot) -> None:
        play.store_shared(WAITING, changed(WAITING.of(play.campaign), lot.name, lot.amount))

    def remove(self, play: Play, lot: Lot) -> None:
        """Take it from what waits, as far as it is there."""
        self.add(play, lot._replace(amount=-lot.amount))

    def give(self, play: Play, c: Combatant, lot: Lot) -> None:
        """Hand it over, whether or not it was waiting."""
        play.say(c, " gets ", strong(lot), ".", tag="outcome")
        self.remove(play, lot)
        if (box := _money_box(play)) and lot.name == box.label:
            total = play[c].number(box.key) + lot.amount
            play.write(c, box.key, min(box.most, total))
            if total > box.most:
                play.say(dim(f"{box.label} holds {box.most:,} at most, so the rest is among {c.name}'s belongings."))
                self.carry(play, c, lot._replace(amount=total - box.most))
        else:
            self.carry(play, c, lot)

    def carry(self, play: Play, c: Combatant, lot: Lot) -> None:
        """Put it among their belongings, or with an amount below nothing, take it out."""
        theirs = play[c].words(BELONGINGS.key)
        lots = self._lots(play, changed(belongings_of(play[c]), lot.name, lot.amount))
        words = (
            each.name
            if each.amount == 1 and each.name in theirs
            else f"{each.amount} {each.name}"
            if each.money
            else str(each)
            for each in lots
        )
        play.write(c, BELONGINGS.key, tuple(words))

    def _lots(self, scene: Scene, amounts: Sequence[tuple[str, int]]) -> list[Lot]:
        money = {fold(name) for name in self.currencies(scene)}
        return sorted(
            (Lot(name, amount, fold(name) in money) for name, amount in amounts), key=lambda lot: not lot.money
        )


def belongings_of(c: Combatant) -> Amounts:
    """The box is the GM's own words, in which a count stands as in “3 × Rope” or “40 Coin”."""
    amounts: Amounts = ()
    for text in c.words(BELONGINGS.key):
        counted = _COUNTED.fullmatch(text)
        amounts = changed(amounts, counted[2], int(counted[1])) if counted else changed(amounts, text, 1)
    return amounts


def _money_box(scene: Scene) -> Field | None:
    return next((f for f in scene.rules.character_fields if f.key in _MONEY_BOXES and f.kind == "number"), None)


HOARD = Hoard()
