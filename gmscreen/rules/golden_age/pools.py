"""Building a dice pool, and showing where each die came from."""

from collections.abc import Collection
from dataclasses import dataclass, field

from gmscreen.game.names import counted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, dim, signed
from gmscreen.rules.golden_age import boons, wounds
from gmscreen.rules.golden_age.boons import Boon

MOST_DICE = 200


@dataclass
class Pool:
    parts: list[tuple[str, int]] = field(default_factory=list)
    shared: int = 1
    """How many actions it is split between."""

    def add(self, source: str, dice: int) -> None:
        if dice or not self.parts:
            self.parts.append((source, dice))

    @property
    def size(self) -> int:
        return min(MOST_DICE, halved(max(0, sum(dice for _, dice in self.parts)), self.shared))

    def __str__(self) -> str:
        return counted(self.size, "die", "dice")

    @property
    def working(self) -> Span:
        (first, dice), *rest = self.parts
        split = f", split {self.shared} ways" if self.shared > 1 else ""
        return dim(f"{first} {dice}{''.join(f', {source} {signed(more)}' for source, more in rest)}{split}")


def halved(number: int, ways: int = 2) -> int:
    """Golden Age always rounds up."""
    return -(-number // ways)


def points(scene: Scene, c: Combatant, trait: str) -> int:
    """A trait as it stands, one lower for a Serious wound."""
    return max(0, c.number(trait) - wounds.weakened(scene, c))


def from_trait(scene: Scene, c: Combatant, trait: str, combat: bool = False, more: int = 0) -> Pool:
    """One die for every two points; or for every point in combat and skills, where the house says so."""
    score = points(scene, c, trait) + more
    wound = ", Serious −1" if wounds.weakened(scene, c) else ""
    dice = score if combat and scene.setting("pools") == "full" else halved(score)
    return Pool([(f"{trait.capitalize()} ({c.number(trait)}{wound}):", dice)])


def modified(scene: Scene, c: Combatant, pool: Pool, tags: Collection[str]) -> Pool:
    """Add all that applies to a roll of this sort."""
    for entry in boons.sources(scene, c):
        for modifier in entry.read(Boon).modifiers:
            if "all" in modifier.on or not modifier.on.isdisjoint(tags):
                pool.add(entry.name, modifier.dice)
    return pool
