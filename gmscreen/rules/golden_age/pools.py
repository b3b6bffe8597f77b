"""Building a dice pool, and showing where each die came from."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from gmscreen.game import statuses
from gmscreen.game.details import Details
from gmscreen.game.entries import Entry
from gmscreen.game.memory import Slot
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, dim, signed
from gmscreen.rules.golden_age import modifiers, wounds
from gmscreen.rules.golden_age.rolls import TARGET

MOST_DICE = 200
_GIVES = " gives"
CHEERED_BY: Slot[int] = Slot("points", int, 1, "always")
"""On Cheer: how much higher Physical counts."""
SITUATIONS = ("lying", "stealing", "bartering", "core", "throwing", "catching", "puzzle", "shifted")


@dataclass
class Pool:
    parts: list[tuple[str, int]] = field(default_factory=list)
    shared: int = 1
    """How many actions it is split between."""
    cheered: int = 0
    """How many of its dice come from Cheer."""

    def add(self, source: str, dice: int) -> None:
        if dice or not self.parts:
            self.parts.append((source, dice))

    def add_weapons(self, weapons: Sequence[Entry]) -> None:
        """That a second weapon adds its dice is a ruling."""
        for index, weapon in enumerate(weapons):
            self.add(f"{weapon.name} (ruling)" if index else weapon.name, weapon.stats.get("dice") or 0)

    @property
    def size(self) -> int:
        return min(MOST_DICE, halved(max(0, sum([dice for _, dice in self.parts])), self.shared))

    def __str__(self) -> str:
        return counted(self.size, "die", "dice")

    @property
    def working(self) -> Span:
        """Where each die came from."""
        (first, dice), *rest = self.parts
        split = f", split {self.shared} ways" if self.shared > 1 else ""
        base = counted(dice, "die", "dice") if first.endswith(_GIVES) else dice
        return dim(f"{first} {base}{''.join(f', {source} {signed(more)}' for source, more in rest)}{split}")

    def explain(self, play: Play, c: Combatant | None) -> None:
        """A creature's bare number needs no explaining."""
        if len(self.parts) > 1 or self.shared > 1 or (c and c.character):
            play.working(f"{f'{c.name}: ' if c else ''}{self.working.text}.")


def halved(number: int, ways: int = 2) -> int:
    """Golden Age always rounds up."""
    return -(-number // ways)


def points(scene: Scene, c: Combatant, trait: str) -> int:
    """A trait as it stands, one lower for a Serious wound."""
    return max(0, c.number(trait) - wounds.weakened(scene, c))


def from_trait(scene: Scene, c: Combatant, trait: str, combat: bool = False) -> Pool:
    """One die for every two points; or for every point in combat and skills, where the house says so."""
    score, wound = points(scene, c, trait), ", Serious −1" if wounds.weakened(scene, c) else ""
    per_die = 1 if combat and scene.setting("pools") == "full" else 2
    pool = Pool([(f"{trait.capitalize()} {c.number(trait)}{wound}{_GIVES}", halved(score, per_die))])
    if trait == "physical" and (cheer := statuses.flagged(scene, c, "cheer")):
        pool.cheered = halved(score + CHEERED_BY.of(cheer), per_die) - halved(score, per_die)
        pool.add(cheer.name, pool.cheered)
    return pool


def modified(scene: Scene, c: Combatant, pool: Pool, tags: Collection[str], terms: "Terms | None" = None) -> Pool:
    """Add all that applies to a roll of this sort, and then what the GM has said."""
    always, named = modifiers.on_dice(scene, c)
    for name, modifier in named:
        if not modifier.on.isdisjoint((*always, *tags, *(terms.situations if terms else ()))):
            pool.add(name, modifier.dice)
    return terms.applied(pool) if terms else pool


@dataclass(frozen=True)
class Terms:
    """What the GM can say of any roll."""

    dice: int = 0
    target: int = TARGET
    need: int = 1
    split: int = 1
    situations: frozenset[str] = frozenset()

    @classmethod
    def take(cls, details: Details, situations: Collection[str] = ("shifted",)) -> "Terms":
        """Only a check takes every situation: in other lines, a word such as “core” begins a name."""
        return cls(
            details.signed("A modifier", MOST_DICE) + (details.keyed("plus", -MOST_DICE, MOST_DICE) or 0),
            details.keyed("target", 2, 10) or TARGET,
            details.keyed("need", 1, MOST_DICE) or 1,
            details.keyed("split", 1, 20) or 1,
            details.flags(situations),
        )

    def applied(self, pool: Pool) -> Pool:
        pool.add("the GM", self.dice)
        pool.shared = self.split
        return pool


def situations(scene: Scene, c: Combatant) -> list[tuple[str, int]]:
    """The situations that would change their dice, and by how much."""
    every = [modifier for _, modifier in modifiers.on_dice(scene, c)[1]]
    totals = {tag: sum(modifier.dice for modifier in every if tag in modifier.on) for tag in SITUATIONS}
    return [(tag, dice) for tag, dice in totals.items() if dice]
