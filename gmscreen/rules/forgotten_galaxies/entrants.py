"""Someone's part in a test: their skill, their focus and the circumstances."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.dice.tape import Rolled
from gmscreen.game import names, sheets
from gmscreen.game.details import Details, is_number, read_number
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Span, signed, spans, strong
from gmscreen.refusal import Refused
from gmscreen.rules.forgotten_galaxies.rolls import Result, ThreeDice
from gmscreen.rules.forgotten_galaxies.sheet import SKILLS

FOCUS = 2
MOST_BONUS = 99


class Terms(NamedTuple):
    bonus: int = 0
    focus: str = ""
    """The focuses that would apply, with commas between."""
    granted: bool = False
    """Whether the GM says that a focus applies, whatever the sheet says."""
    required: bool = False

    @classmethod
    def take(cls, details: Details) -> "Terms":
        bonus = details.signed("The modifier", MOST_BONUS) + (details.keyed("bonus", -MOST_BONUS, MOST_BONUS) or 0)
        flags = details.flags(("focus", "required"))
        return cls(bonus, "", "focus" in flags, "required" in flags).naming(details.value("focus") or "")

    def naming(self, text: str) -> "Terms":
        """With a focus as the book writes one, such as `(Navigation Required)`."""
        name, found = re.subn(r"\brequired\b", "", text.strip("() "), flags=re.IGNORECASE)
        return self._replace(focus=name.strip()[:200] or self.focus, required=self.required or bool(found))


class Entrant(NamedTuple):
    """Someone about to test. Nobody in particular is None."""

    c: Combatant | None
    what: str
    skill: int
    roll: ThreeDice
    working: str
    lacking: str = ""
    """The required focus that they don't have, and so fail without a roll."""

    @property
    def opening(self) -> Line:
        return spans([self.c, f", {self.what} "] if self.c else "Test ")


def skills_of(scene: Scene, who: Sequence[Combatant]) -> list[str]:
    return list(dict.fromkeys([*SKILLS, *(key for c in who for key in sheets.named_numbers(scene, c))]))


def focus_of(c: Combatant, wanted: str) -> str:
    """The first focus on their sheet that the words name. However many fit, only one counts."""
    held = [(focus, (focus,)) for focus in c.words("focuses")]
    return next((focus for name in wanted.split(",") for focus in names.best(name, held)), "")


def entrant(play: Play, c: Combatant | None, skill: str, terms: Terms) -> Entrant:
    """The skill is a name or a number."""
    key = "" if is_number(skill) else names.pick(skill, skills_of(play, play.everyone), "a skill")
    if key and not c:
        raise Refused(f"Say whose {sheets.label_of(key)} it is, or give a number, as in “check skill=2 tn=13”.")
    held = focus_of(play[c], terms.focus) if c else ""
    focused, label = terms.granted or bool(held), sheets.label_of(key)
    what = f"{label or 'test'} ({(held or terms.focus).title()})" if held or terms.focus else label or "test"
    if terms.required and not focused:
        return Entrant(c, what, 0, ThreeDice(), "", f"the {terms.focus.title()} focus" if terms.focus else "the focus")
    rank = sheets.known(play, c, key).number(key) if c and key else read_number(skill, "Skill", -99, 99)
    parts = ["3d6", f"{label or 'skill'} {signed(rank)}"]
    parts += [f"focus {signed(FOCUS)}"] if focused else ["no such focus"] if terms.focus else []
    parts += [f"circumstances {signed(terms.bonus)}"] if terms.bonus else []
    return Entrant(c, what, rank, ThreeDice(rank + FOCUS * focused + terms.bonus), ", ".join(parts) + ".")


def throw(play: Play, entrants: Sequence[Entrant]) -> list[Rolled[Result] | None]:
    """Their rolls, with None for each who lacks a required focus."""
    rolls = iter(play.together([(each.c, each.what, each.roll) for each in entrants if not each.lacking]))
    return [None if each.lacking else next(rolls) for each in entrants]


def ruined(scene: Scene, result: Result) -> bool:
    return result.snake_eyes and scene.setting("snake-eyes") == "fail"


def outcome(scene: Scene, rolled: Rolled[Result] | None, tn: int) -> str:
    if rolled and rolled.value.total >= tn and not ruined(scene, rolled.value):
        return "success"
    return "botch" if rolled and rolled.value.snake_eyes else "failure"


def shown(entrant: Entrant, rolled: Rolled[Result] | None) -> Line:
    if not rolled:
        return spans(f"needs {entrant.lacking}, so there is no roll")
    doubles = " (doubles)" if len(rolled.faces) > 3 else ""
    snake_eyes = spans(", ", Span("snake eyes", "warn")) if rolled.value.snake_eyes else ()
    # An omen can change the total, so what was added is read from the dice and not from the sheet.
    added = rolled.value.total - sum(face.value for face in rolled.faces)
    total = spans(f" {signed(added)} = " if added else " = ", strong(rolled.value.total)) if rolled.faces else ()
    return spans(rolled, total, doubles, snake_eyes)


def reported(rolled: Rolled[Result] | None) -> dict[str, int | bool | None]:
    return {
        "total": rolled.value.total if rolled else None,
        "critical": bool(rolled and len(rolled.faces) > 3),
        "snake_eyes": bool(rolled and rolled.value.snake_eyes),
    }
