"""The checks that the GM calls for."""

from functools import partial

from gmscreen.commands.combatants import fill
from gmscreen.dice.why import Why
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import joined
from gmscreen.game.views import Action, numbers
from gmscreen.refusal import Refused
from gmscreen.rules.age_of_dark import checks, rounds
from gmscreen.rules.age_of_dark.checks import OUTCOMES, Made, Purpose, Terms
from gmscreen.rules.age_of_dark.rolls import Check
from gmscreen.rules.age_of_dark.sheet import ABILITIES, KEYS, Ability, ability_named

ASK = "ask"
_EXAMPLE = "check ability=13 difficulty=5"


def ability_check(ability: Ability, play: Play, who: list[Combatant], details: Details) -> None:
    if len(details.words) == 1 and details.words[0].bare.isdigit():
        score = details.text()
        for c in who:
            fill(play, c, [(ability.key, score)])
        return
    if not (characters := [c for c in who if c.character]):
        raise Refused(f"Creatures make no checks, so {who[0].name} has no score. Try “{who[0].tag} check ability=12”.")
    terms, purpose = Terms.take(details), _purpose(details)
    # Each click on the prompt's button adds the word again, and the last answer counts.
    for number, _ in enumerate(iter(lambda: details.flag(ASK), "")):
        why = Why(f"difficulty/{number}", f"How hard is the {ability.label} check?", how=checks.BANDS_IN_WORDS)
        terms = terms._replace(difficulty=int(play.choose(why, numbers(1, 20), str(min(20, terms.difficulty or 1)))))
    entrants = [(c, checks.prepare(play, c, ability, terms, purpose)) for c in characters]
    with play.offering(Action("Set a Difficulty", f"+{ASK}")):
        resolve(play, entrants)


def check(play: Play, who: list[Combatant], details: Details) -> None:
    if name := details.flag(*KEYS):
        return ability_check(ability_named(name), play, who or [_acting(play)], details)
    score, terms = details.needed("ability", _EXAMPLE, 0, 99), Terms.take(details)
    purpose = _purpose(details)
    if not all(c.character for c in who):
        play.against_rules(Why("creature-check", "Creatures make no checks."))
        purpose = Purpose.ASIDE
    made = checks.on_terms(play, None, Ability.NONE, score, terms, purpose)
    if who:
        return resolve(play, [(c, made) for c in who])
    play.intend(f"Check: {made.terms}")
    made = made.landed(play.roll(None, made.why, Check(made.roll)))
    play.decide(OUTCOMES[made.hits])
    checks.tell(play, None, made)
    play.result = made.result
    return None


def _acting(play: Play) -> Combatant:
    def find() -> int:
        return play.one([play.active] if play.active else [], "make the check").id

    return play.resolve_one("acting", play.campaign.combatants, find)


def _purpose(details: Details) -> Purpose:
    return Purpose.ASIDE if details.flag("aside") else Purpose.PLACE


def resolve(play: Play, entrants: list[tuple[Combatant, Made]]) -> None:
    play.intend("Check: ", joined([[c, f", {made.terms}"] for c, made in entrants[:6]], "; "))
    who = [c for c, _ in entrants]
    if entrants[0][1].purpose is Purpose.PLACE:
        results = rounds.roll_for_places(play, entrants)
        rounds.take_places(play, who)
    else:
        results = checks.roll(play, entrants)
        for c, made in zip(who, results, strict=True):
            checks.tell(play, c, made)
            checks.LATEST.keep(play, c, made)
    best = max(results, key=lambda made: made.hits)
    play.decide(OUTCOMES[best.hits])
    play.result = best.result
    if len(who) > 1:
        play.result["each"] = {c.tag: made.result for c, made in zip(who, results, strict=True)}


_EXAMPLES = {
    Ability.MIGHT: ("mia might", "A check, which also sets their place in the round; a bare number sets the score"),
    Ability.AGILITY: ("mia agility enemies=3", "A check, harder by 1 for each enemy after the first"),
    Ability.SKILL: ("mia skill difficulty=5", "A check with a Difficulty, the lowest die that Hits"),
    Ability.ENDURANCE: ("party endurance", "A check for several, in one prompt"),
    Ability.INTELLECT: ("mia intellect aside", "A check that leaves their place and their dice for the round alone"),
    Ability.PRESENCE: ("mia presence", "A Presence check"),
    Ability.FAITH: ("mia faith", "A Faith check, as for morale"),
}
VERBS = (
    Verb("check", check, _EXAMPLE, "A check against a score that the line gives", Who.NAMED),
    *(Verb(ability.key, partial(ability_check, ability), *_EXAMPLES[ability], Who.ACTOR) for ability in ABILITIES),
)
