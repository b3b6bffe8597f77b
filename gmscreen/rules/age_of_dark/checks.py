"""A check as it was made: its terms, its dice, and how the log tells it."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.dice.rolls import Face
from gmscreen.dice.tape import Rolled
from gmscreen.game import sheets
from gmscreen.game.details import Details
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, dim, spans, strong
from gmscreen.rules.age_of_dark import melee, notes
from gmscreen.rules.age_of_dark.rolls import Hits, Reading
from gmscreen.rules.age_of_dark.sheet import Ability

OUTCOMES = ("failure", "cost", "success")
IN_WORDS = ("failure", "success at a cost", "success")
MOST_DIFFICULTY = 99
MOST_ENEMIES = 50


class Purpose(IntEnum):
    """What a check decided, and so what a re-roll decides again."""

    ASIDE = 0
    PLACE = 1
    CLASH = 2
    PRAYER = 3
    RELIC = 4
    SHORT_REST = 5
    DAY_REST = 6


class Terms(NamedTuple):
    """What a line says of a check. None is what it leaves unsaid."""

    difficulty: int | None = None
    enemies: int | None = None

    @classmethod
    def take(cls, details: Details) -> "Terms":
        return cls(details.keyed("difficulty", 0, MOST_DIFFICULTY), details.keyed("enemies", 1, MOST_ENEMIES))


class Made(Struct, frozen=True):
    ability: Ability
    score: int
    """Zero where the sheet lacks it, which leaves only the Intensity to read."""
    difficulty: int = 1
    enemies: int = 1
    purpose: Purpose = Purpose.ASIDE
    with_table: bool = False
    """Whether these are the dice of the whole table's roll, which serve whatever the character then does."""
    hits: int = 0
    intensity: int = 0
    first: int = 0
    second: int = 0

    @property
    def crowding(self) -> int:
        return self.enemies - 1 if self.ability in (Ability.AGILITY, Ability.NONE) else 0

    @property
    def roll(self) -> Hits:
        return Hits(self.score, self.difficulty + self.crowding)

    @property
    def why(self) -> str:
        return f"{self.ability.label} check" if self.ability else "check"

    @property
    def terms(self) -> str:
        crowd = f" with {self.enemies} enemies" if self.crowding else ""
        difficulty = f", Difficulty {self.roll.difficulty}{crowd}" if self.roll.difficulty > 1 else ""
        return f"{self.ability.label} {self.score or 'not set'}{difficulty}"

    @property
    def result(self) -> dict[str, Any]:
        return {"hits": self.hits, "intensity": self.intensity or None, "outcome": OUTCOMES[self.hits]}

    def landed(self, rolled: Rolled[int] | Rolled[Reading]) -> "Made":
        faces = [face.value for face in rolled.faces]
        reading = rolled.value if isinstance(rolled.value, Reading) else Reading(rolled.value, max(faces, default=0))
        hits, intensity, low = reading
        first, second = faces or (intensity if low else 0, low)
        return replace(self, hits=hits, intensity=intensity, first=first, second=second)


def prepare(play: Play, c: Combatant, ability: Ability, terms: Terms, purpose: Purpose) -> Made:
    """A check that is yet to be rolled."""
    return on_terms(play, c, ability, sheets.known(play, c, ability.key).number(ability.key), terms, purpose)


def on_terms(scene: Scene, c: Combatant | None, ability: Ability, score: int, terms: Terms, purpose: Purpose) -> Made:
    enemies = terms.enemies or (len(melee.enemies(scene, c)) if c and ability else 0)
    return Made(ability, score, terms.difficulty or 1, max(1, enemies), purpose)


def roll(play: Play, checks: Sequence[tuple[Combatant, Made]], why: str = "", incidental: bool = False) -> list[Made]:
    """Checks of which only the Hits matter."""
    rolls = play.together([(c, why or made.why, made.roll) for c, made in checks], incidental)
    return [made.landed(rolled) for (_, made), rolled in zip(checks, rolls, strict=False)]


def shown(made: Made) -> Line:
    """Its terms, its dice and its Hits."""
    faces = [Face(value, "hit" if made.roll.hit(value) else "die") for value in (made.first, made.second) if value]
    dice = spans(" ", Rolled(made.hits, faces)) if faces else ()
    return spans(made.terms, dice, [" ", strong(counted(made.hits, "Hit"))] if made.score or not made.ability else "")


def tell(play: Play, c: Combatant | None, made: Made) -> None:
    """What the table's dice come to depends on the action, so they are told with no verdict."""
    verdict = "." if made.with_table else f": {IN_WORDS[made.hits]}."
    intensity = dim(f" Intensity {made.intensity}.") if made.intensity and not made.with_table else ""
    play.say([c, ", "] if c else "Check, ", shown(made), verdict, intensity)


def remember(play: Play, c: Combatant, made: Made | None) -> None:
    notes.note(play, c, "check", made)


def latest(scene: Scene, c: Combatant) -> Made | None:
    """The check that XP would re-roll."""
    return notes.noted(scene, c, "check", Made)
