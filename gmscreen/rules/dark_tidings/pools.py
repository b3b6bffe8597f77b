"""From a skill, its attribute and the situation to the dice that are picked up."""

from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.dice.tape import Rolled
from gmscreen.dice.why import CHECK, Why, check_tags
from gmscreen.game import sheets
from gmscreen.game.details import Details, is_number, read_number
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Span, signed, spans
from gmscreen.refusal import Refused
from gmscreen.rules.dark_tidings import skills
from gmscreen.rules.dark_tidings.rolls import Reading, Under
from gmscreen.rules.dark_tidings.sheet import HIGHEST, LOWEST

MOST_RANKS = 99
_MOST_BONUS = 30
RANKS = sheets.Asking("How many ranks has {who} in {what}?", tuple((str(n), counted(n, "rank")) for n in range(8)))
_RATING = sheets.Asking("What is {who}'s {what}?", tuple((str(n), f"Rated {n}") for n in range(LOWEST, HIGHEST + 1)))


class Terms(NamedTuple):
    """The two ways to modify a roll: more or fewer dice, and another target."""

    bonus: int = 0
    shift: int = 0
    target: int | None = None
    exploding: bool = False

    @classmethod
    def take(cls, details: Details) -> "Terms":
        bonus = details.signed("The dice added", _MOST_BONUS) + (details.keyed("bonus", -_MOST_BONUS, _MOST_BONUS) or 0)
        exploding = bool(details.flag("exploding", "explode"))
        outright = any(word.key == "target" and word.text[:1].isdigit() for word in details.words)
        target = details.keyed("target", -9, 10)
        if abs(bonus) > _MOST_BONUS:
            raise Refused(f"At most {_MOST_BONUS} dice can be added or taken away.")
        return cls(bonus, 0, target, exploding) if outright else cls(bonus, target or 0, None, exploding)


PLAIN = Terms()


class Entrant(NamedTuple):
    """Someone about to roll. Nobody in particular is None."""

    c: Combatant | None
    what: str
    roll: Under
    working: str
    rests_on: tuple[str, ...] = ()
    """The keys of the attribute and the skill, where they have names."""
    kind: str = CHECK
    """Or an attack or a defence, each of which is a check too."""
    doing: str = ""
    """What the roll is for, such as “attacks Thug”, where it is more than a check."""

    @property
    def deed(self) -> str:
        return self.doing or (f"rolls {self.what}" if self.rests_on else "makes a check")

    @property
    def why(self) -> Why:
        asks = f"{self.deed}: how many successes?"
        how = "More 10s than successes is lag, which has a cost."
        return Why(self.kind, self.what, check_tags(self.kind, self.rests_on), asks, how)


def entrant(play: Play, c: Combatant | None, skill: str, attribute: str = "", terms: Terms = PLAIN) -> Entrant:
    """The skill and the attribute are each a name or a number."""
    key = "" if is_number(skill) else skills.named(play, _someone(c, skill), skill)
    base = "" if is_number(attribute) else _base(play, c, key, attribute)
    ranks = _ranks(play, c, key) if c and key else read_number(skill, "Skill", 0, MOST_RANKS)
    rating = read_number(attribute, "Attribute", 0, 10) if is_number(attribute) else _rating(play, c, base)
    half = play.setting("pool") == "half"
    size = max(0, ranks + (rating // 2 if half else rating) + terms.bonus)
    target = rating + terms.shift if terms.target is None else terms.target
    # Whatever the modifiers, a 1 succeeds and a 10 fails.
    highest = max(1, min(9, target - (play.setting("under") == "fails")))
    earned = play.setting("exploding") == "on" and ranks >= int(play.setting("exploding-from"))
    roll = Under(size, highest, terms.exploding or earned, shifted=target != rating)
    trained = "" if skills.is_attribute(play, key) else f"{sheets.label_of(key or 'skill')} {ranks} + "
    working = f"{trained}{'half of ' if half else ''}{sheets.label_of(base or 'attribute')} {rating}"
    working += f" {signed(terms.bonus)}" if terms.bonus else ""
    working += f", target {signed(target - rating)}" if target != rating else ""
    return Entrant(
        c, sheets.label_of(key) or "check", roll, f"{working}: {roll.dice}.", tuple(filter(None, (base, key)))
    )


def _someone(c: Combatant | None, text: str) -> Combatant:
    if not c:
        raise Refused(f"Say whose “{text}” it is, or give numbers, as in “check skill=2 attribute=5”.")
    return c


def _base(play: Play, c: Combatant | None, key: str, given: str) -> str:
    """The attribute's name, or nothing where one number stands for them all. A first pairing is remembered."""
    if given:
        base = skills.named(play, _someone(c, given), given)
        if base in skills.skills(play):
            raise Refused(f"{sheets.label_of(base)} is a skill, and a roll goes under an attribute.")
        if key not in ("", base) and not (skills.about(play, key).attribute or skills.is_attribute(play, key)):
            skills.make_skill(play, key, attribute=base)
        skills.make_attribute(play, base)
        return base
    if c and key and (skills.is_attribute(play, key) or "attribute" not in play[c].sheet):
        return skills.based_on(play, c, key)
    return skills.about(play, key).attribute


def usual_skills(c: Combatant) -> list[str]:
    """What they attack and defend with, each as a name, a number or nothing."""
    return [c.word(box).partition("/")[0].strip() for box in ("attack", "defence")]


def ranks_unknown(scene: Scene, c: Combatant, skill: str) -> bool:
    """Whether a roll of this name or number would begin by asking for their ranks."""
    if c.character or not skill or is_number(skill):
        return False
    try:
        key = skills.named(scene, c, skill)
    except Refused:
        return True
    return not (skills.is_attribute(scene, key) or key in c.sheet or key in sheets.recall(scene, c))


def _ranks(play: Play, c: Combatant, key: str) -> int:
    """A character's sheet is whole, so what isn't on it is untrained. A creature's may only be unfinished."""
    if skills.is_attribute(play, key):
        return 0
    if c.character:
        return max(0, play[c].number(key))
    # Nobody is given a usual skill to have no ranks in it, so a person is not led to that answer.
    usual = key not in play[c].sheet and key in map(sheets.key_of, usual_skills(c)) and play.tape.asking
    return max(0, sheets.known(play, c, key, "" if usual else "0", RANKS).number(key))


def _rating(play: Play, c: Combatant | None, key: str) -> int:
    if not c:
        raise Refused("Give the attribute too, as in “check skill=2 attribute=5”.")
    if not key or (key not in play[c].sheet and "attribute" in play[c].sheet):
        key = "attribute"
    return max(0, sheets.known(play, c, key, asking=_RATING).number(key))


def throw(play: Play, entrants: Sequence[Entrant]) -> list[Rolled[Reading]]:
    return play.together([(each.c, each.why, each.roll) for each in entrants])


def shown(rolled: Rolled[Reading]) -> Line:
    lag = spans(", with ", Span("lag", "warn"), " (the GM picks some trouble)") if rolled.value.lag else ()
    successes = counted(rolled.value.successes, "success", "successes")
    # A number that was called out is the count itself.
    counted_out = rolled.called is not None and not rolled.beyond
    return spans(successes if counted_out else [rolled, " ", successes], lag)


def outcome(reading: Reading, need: int) -> str:
    return "failure" if reading.successes < need else "cost" if reading.lag else "success"
