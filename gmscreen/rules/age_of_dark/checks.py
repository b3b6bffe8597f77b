"""A check as it was made: its terms, its dice, and how the log tells it."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.dice.rolls import Face
from gmscreen.dice.tape import Rolled
from gmscreen.dice.why import CHECK, Why
from gmscreen.game import sheets
from gmscreen.game.details import Details
from gmscreen.game.names import counted
from gmscreen.game.play import Play, Rehearsal
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, dim, signed, spans, strong
from gmscreen.rules.age_of_dark import melee
from gmscreen.rules.age_of_dark.fresh import Fresh
from gmscreen.rules.age_of_dark.rolls import Check, Hits, Reading
from gmscreen.rules.age_of_dark.sheet import Ability
from gmscreen.rules.dark_age_tests import penalties

OUTCOMES = ("failure", "cost", "success")
IN_WORDS = ("failure", "success at a cost", "success")
MOST_DIFFICULTY = 99
MOST_ENEMIES = 50
_VERDICTS = ("fails", "succeeds at a cost", "succeeds")
_BANDS = ((1, "Ordinary"), (5, "Difficult"), (10, "Challenging"))
BANDS_IN_WORDS = "1 Ordinary, 2–5 Difficult, 6–10 Challenging, 11 or more Daunting."


def difficulty_name(difficulty: int) -> str:
    return next((name for most, name in _BANDS if difficulty <= most), "Daunting")


class Purpose(StrEnum):
    """What a check decided, and so what a re-roll decides again."""

    ASIDE = auto()
    PLACE = auto()
    CLASH = auto()
    PRAYER = auto()
    RELIC = auto()
    SHORT_REST = auto()
    DAY_REST = auto()


class Terms(NamedTuple):
    """What a line says of a check. None is what it leaves unsaid."""

    difficulty: int | None = None
    enemies: int | None = None

    @classmethod
    def take(cls, details: Details) -> "Terms":
        return cls(details.keyed("difficulty", 0, MOST_DIFFICULTY), details.keyed("enemies", 1, MOST_ENEMIES))


class Made(Struct, frozen=True, array_like=True):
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
    faces: tuple[int, ...] = ()
    """Empty where only the Hits were called out."""
    luck: int = 0
    """What an omen or a penalty added to the score."""

    @property
    def crowding(self) -> int:
        return self.enemies - 1 if self.ability in (Ability.AGILITY, Ability.NONE) else 0

    @property
    def roll(self) -> Hits:
        return Hits(self.score, self.difficulty + self.crowding)

    def is_hit(self, face: int) -> bool:
        return self.roll.adjusted(self.luck).hit(face)

    @property
    def why(self) -> Why:
        """Every Ability has the one key, so that a check keeps its dice when a fix changes what it is of."""
        named = f"{difficulty_name(self.roll.difficulty)}. " if self.roll.difficulty > 1 else ""
        how = f"{named}One Hit succeeds at a cost."
        if not self.ability:
            return Why("check", "check", (CHECK,), "makes a check: how many Hits?", how)
        label = self.ability.label
        return Why("check", f"{label} check", (CHECK, self.ability.key), f"checks {label}: how many Hits?", how)

    @property
    def terms(self) -> str:
        crowd = f" with {self.enemies} enemies" if self.crowding else ""
        difficulty = f", Difficulty {self.roll.difficulty}{crowd}" if self.roll.difficulty > 1 else ""
        luck = f" {signed(self.luck)}" if self.luck and self.score else ""
        return f"{self.ability.label} {self.score or 'not set'}{luck}{difficulty}"

    @property
    def result(self) -> dict[str, Any]:
        return {"hits": self.hits, "intensity": self.intensity or None, "outcome": OUTCOMES[self.hits]}

    def landed(self, rolled: Rolled[Reading]) -> "Made":
        hits, intensity, low, luck = rolled.value
        faces = tuple(face.value for face in rolled.faces) or ((intensity, low) if low else ())
        return replace(self, hits=hits, intensity=max(faces, default=intensity), faces=faces, luck=luck)


LATEST = Fresh("check", Made)
"""The check that XP would re-roll."""


def prepare(play: Play, c: Combatant, ability: Ability, terms: Terms, purpose: Purpose) -> Made:
    """A check that is yet to be rolled."""
    return on_terms(play, c, ability, sheets.known(play, c, ability.key).number(ability.key), terms, purpose)


def on_terms(scene: Scene, c: Combatant | None, ability: Ability, score: int, terms: Terms, purpose: Purpose) -> Made:
    enemies = terms.enemies or (len(melee.threats(scene, c)) if c and ability else 0)
    return Made(ability, score, terms.difficulty or 1, max(1, enemies), purpose)


def penalty(play: Play, c: Combatant, made: Made) -> int:
    """What their conditions would take off such a check, with nothing said of it."""
    return penalties.on_roll(Rehearsal(play, play.tape), c, made.why) if play[c].effects else 0


def roll(
    play: Play, checks: Sequence[tuple[Combatant, Made]], why: Why | None = None, incidental: bool = False
) -> list[Made]:
    """Checks of which only the Hits matter."""
    rolls = play.together([(c, why or made.why, Check(made.roll, hits_only=True)) for c, made in checks], incidental)
    return [made.landed(rolled) for (_, made), rolled in zip(checks, rolls, strict=False)]


def shown(made: Made) -> Line:
    """Its terms, its dice and its Hits."""
    hits = strong(counted(made.hits, "Hit"))
    if not made.faces:
        return spans([made.terms, " gives "] if made.score or not made.ability else "", hits)
    dice = Rolled(made.hits, [Face(value, "hit" if made.is_hit(value) else "die") for value in made.faces])
    return spans(made.terms, " ", dice, [" → ", hits] if made.score or not made.ability else "")


def tell(play: Play, c: Combatant | None, made: Made) -> None:
    """What the table's dice come to depends on the action, so they are told with no verdict."""
    intensity = dim(f" Intensity {made.intensity}.") if made.intensity and not made.with_table else ""
    play.say([c, ", "] if c else "Check, ", shown(made), ".", intensity)
    if not made.with_table:
        play.say(c or "The check", " ", strong(_VERDICTS[made.hits]), ".", tag="outcome")
