"""Ability checks: a d20 that is no more than the score."""

from gmscreen.dice.notation import Throw, dice
from gmscreen.dice.why import CHECK, Why
from gmscreen.game import names, sheets
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, signed, some, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_age.sheet import ABILITIES, MOST_SCORE
from gmscreen.rules.dark_age_tests import soothsayer
from gmscreen.rules.dark_age_tests.roll_text import thrown

# What a check may be for, where a lost place's woe turns on that.
PURPOSES = {"rules": "to follow rules", "loyalty": "to keep loyalty"}
_EXAMPLE = "mia check intelligence +2"
_MOST_MODIFIER = 20


def check(play: Play, who: list[Combatant], details: Details) -> None:
    modifier = details.signed("The modifier", _MOST_MODIFIER)
    modifier += details.keyed("plus", -_MOST_MODIFIER, _MOST_MODIFIER) or 0
    given, purpose = details.keyed("score", 1, MOST_SCORE), details.flag(*PURPOSES)
    if not (text := details.text()):
        raise Refused(f"Say which ability, as in “{_EXAMPLE}”.")
    ability = names.pick(text, list(ABILITIES), "an ability")
    called = f"{ability} check {PURPOSES.get(purpose, '')}".strip()
    play.label = called
    play.intend(some(who, 8), f": {called}, a d20 within the score", f" at {signed(modifier)}" if modifier else "")
    scores = [(given or _score(play, c, ability)) + modifier for c in who]
    why = Why("check", called, (CHECK, ability.lower(), *([purpose] if purpose else [])), f"rolls under {ability}")
    d20 = Throw(dice("1d20"), low_is_good=True)
    whys = [why._replace(how=f"It succeeds on {score} or less.") for score in scores]
    if len(who) > 1:
        whys = [each._replace(asks=f"needs {n} or less for {ability}") for each, n in zip(whys, scores, strict=True)]
    rolls = play.together([(c, each, d20) for c, each in zip(who, whys, strict=True)])
    passed = {c.tag: rolled.value <= score for c, rolled, score in zip(who, rolls, scores, strict=True)}
    outcome = "success" if all(passed.values()) else "failure"
    play.decide(outcome)
    for c, rolled, score in zip(who, rolls, scores, strict=True):
        # Penalties and omens read best as coming off the score.
        needing = dim(f", needing {score - rolled.value + thrown(rolled)} or less".replace("-", "−"))
        verdict = strong("succeeds" if passed[c.tag] else "fails")
        if len(who) > 1:
            play.say(c, f"'s {called} ", rolled, needing, ", ", verdict, ".")
        else:
            play.say(c, f", {called} ", rolled, needing, ".")
            play.say(c, f"'s {called} ", verdict, ".", tag="outcome")
    if len(who) > 1:
        play.say(strong(f"{sum(passed.values())} of {len(who)}"), " succeed.", tag="outcome")
    play.result = {"outcome": outcome, "passed": passed}


def _score(play: Play, c: Combatant, ability: str) -> int:
    if not c.character:
        raise Refused(f"{c.name} has no ability scores. Give one, as in “{c.tag} check {ability.lower()} score=10”.")
    key = ABILITIES[ability]
    lost = soothsayer.drained(play, c) if key == soothsayer.CONSTITUTION else 0
    return sheets.known(play, c, key).number(key) - lost


VERBS = (
    Verb(
        "check",
        check,
        _EXAMPLE,
        "An ability check; add “rules” or “loyalty” where it is for that",
        Who.ACTOR,
        completes=tuple(f'"{ability.lower()}"' for ability in ABILITIES),
    ),
)
