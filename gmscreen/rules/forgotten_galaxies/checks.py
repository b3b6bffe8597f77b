"""Skill tests, and the basic test against a target number."""

from collections.abc import Sequence
from functools import partial

from gmscreen.commands.combatants import fill
from gmscreen.game import acting, names
from gmscreen.game.details import Details, Word, is_number, read_number
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Act, Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import LineTag, Span, dim, joined, spans, strong
from gmscreen.refusal import Refused
from gmscreen.rules.forgotten_galaxies import entrants, opposed, timing
from gmscreen.rules.forgotten_galaxies.entrants import Entrant, Terms
from gmscreen.rules.forgotten_galaxies.sheet import LADDER, SKILLS
from gmscreen.rules.forgotten_galaxies.throwing import Throws

_EXAMPLE = "check skill=2 focus tn=13"
_VERDICTS = {"success": "succeeds", "failure": "fails", "botch": "fails critically"}
_BEST_FIRST = ("success", "failure", "botch")


def check(play: Play, who: list[Combatant], details: Details) -> None:
    secret, among = details.flag("secret"), details.flag("opposed")
    throws, rivals = Throws(details), details.value("vs")
    rung = details.flag(*LADDER) if not any(word.key == "tn" for word in details.words) else ""
    terms = Terms.take(details)
    seconds = timing.take(details)
    tn, skill = details.value("tn") or rung, details.value("skill")
    if not skill and details and not details.words[0].key:
        skill = details.words.pop(0).text
    if not skill:
        raise Refused(f"Give the skill, as in “mia check cunning tn=13” or “{_EXAMPLE}”.")
    terms = terms.naming(details.text())
    if not who and play.active and not is_number(skill):
        who = [play.active]
    testers: list[Combatant | None] = [*who] or [None]
    taking_part = [entrants.entrant(play, c, skill, terms) for c in testers]
    if (rivals or among) and tn:
        raise Refused("An opposed test has no target number: the other side's result takes its place.")
    for each in taking_part:
        # A test that takes no time may be a reaction, which even those who lose their turn can make.
        if each.c and (seconds or play.down(each.c)):
            acting.begin(play, each.c, Act("skill", each.what if each.rests_on else ""))
    if rivals or among:
        opposed.resolve(play, throws, taking_part, opposed.rivals(play, rivals or "", skill))
    else:
        _basic(play, throws, taking_part, _target_number(tn) if tn else None, bool(secret))
    timing.spend(play, seconds)


def _target_number(text: str) -> int:
    """A number, a rung of the ladder, or both, as a form writes it."""
    last = text.split()[-1]
    if is_number(last):
        return read_number(last, "The target number", 1, 99)
    return LADDER[names.pick(text, list(LADDER), "a target number")]


def _basic(play: Play, throws: Throws, taking_part: Sequence[Entrant], given: int | None, secret: bool) -> None:
    tn = given or int(play.setting("tn"))
    shown = Span(str(tn), "secret" if secret else "")
    against = spans(
        " against secret TN " if secret else " against TN ", shown, "" if given else dim(" (as none was given)")
    )
    dice = joined([[each.c, " "] if each.c else "", each.roll.dice] for each in taking_part[:6])
    play.intend(f"{taking_part[0].what[0].upper()}{taking_part[0].what[1:]}: ", dice, ",", against)
    rolls = throws.throw(play, [each._replace(need=tn) for each in taking_part])
    outcomes = [entrants.outcome(play, rolled, tn) for rolled in rolls]
    play.decide(best := min(outcomes, key=_BEST_FIRST.index))
    for entrant, rolled, outcome in zip(taking_part, rolls, outcomes, strict=True):
        target = against if rolled else ""
        play.say(entrant.opening, entrants.shown(entrant, rolled), target, ".")
        tag: LineTag | None = None if len(rolls) > 1 else "outcome"
        acclaim = entrants.acclaim(rolled) if outcome == "success" else ()
        play.say(entrant.c or "The test", " ", strong(_VERDICTS[outcome]), acclaim, ".", tag=tag)
        entrants.explain(play, entrant, rolled)
    play.result = {**entrants.reported(rolls[outcomes.index(best)]), "outcome": best}
    if len(rolls) > 1:
        play.say(strong(f"{outcomes.count('success')} of {len(rolls)}"), " succeed.", tag="outcome")
        play.result["each"] = {e.c.tag: outcome for e, outcome in zip(taking_part, outcomes, strict=True) if e.c}


def skill_test(skill: str, play: Play, who: list[Combatant], details: Details) -> None:
    if len(details.words) == 1 and details.words[0].bare.isdigit():
        rank = details.text()
        for c in who:
            fill(play, c, [(skill, rank)])
    else:
        details.words.insert(0, Word(skill))
        check(play, who, details)


_EXAMPLES = {
    "communication": "mia communication tn=11 time=2 hours",
    "constitution": "mia constitution swimming hard",
    "cunning": "mia cunning navigation required tn=13",
    "dexterity": "party dexterity tn=11",
    "fight": "mia fight +2 tn=13",
    "magic": "mia magic focus tn=15",
    "perception": "mia perception seeing tn=15 secret",
    "shoot": "mia shoot -2 tn=13",
    "strength": "mia strength vs=t1",
    "technology": "mia technology 3",
}
VERBS = (
    Verb("check", check, _EXAMPLE, "A test: against a tn=, or against others (vs=, opposed)", Who.SELECTED),
    *(
        Verb(
            key,
            partial(skill_test, key),
            _EXAMPLES[key],
            f"A {key.capitalize()} test; a bare number sets it",
            Who.ACTOR,
        )
        for key in SKILLS
    ),
)
