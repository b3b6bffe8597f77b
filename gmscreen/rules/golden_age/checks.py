"""Checks: alone, as a group, or against someone."""

from functools import partial

from gmscreen.commands.combatants import fill
from gmscreen.dice.tape import Rolled
from gmscreen.game.details import Details, is_number, read_number
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, joined, spans, strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import pools
from gmscreen.rules.golden_age.pools import MOST_DICE, SITUATIONS, Pool, Terms
from gmscreen.rules.golden_age.rolls import Hits, Successes
from gmscreen.rules.golden_age.sheet import TRAITS

Entrant = tuple[Combatant | None, Pool]


def outcome(net: int, need: int = 1) -> str:
    return "botch" if net < 0 else "success" if net >= need else "failure"


def shown(rolled: Rolled[Hits]) -> Line:
    return spans(rolled, f" {counted(rolled.value.net, 'success', 'successes')}".replace("-", "−"))


def trait_pool(play: Play, c: Combatant, trait: str, terms: Terms | None = None, *more: str) -> Pool:
    if not c.character and trait not in c.sheet:
        size = play.ask(f"{c.name} has no {trait.capitalize()}. How many dice?")
        if not size:
            raise Refused(f"{c.name} has no {trait.capitalize()}. Give the dice, as in “{c.tag} check dice=3”.")
        pool = Pool([("The GM gives", read_number(size, "The dice", 0, MOST_DICE))])
    else:
        pool = pools.from_trait(play, c, trait)
    return pools.modified(play, c, pool, (trait, *more, *(["exertion"] if trait == "physical" else [])), terms)


def trait_check(trait: str, play: Play, who: list[Combatant], details: Details) -> None:
    if len(details.words) == 1 and details.words[0].bare.isdigit():
        points = details.text()
        for c in who:
            fill(play, c, [(trait, points)])
        return
    _trait_check(play, trait, who, *_take(details))


def _take(details: Details) -> tuple[Terms, bool, str | None]:
    """The terms, whether the successes are added up, and who opposes."""
    return Terms.take(details, SITUATIONS), bool(details.flag("pooled")), details.value("vs")


def _trait_check(play: Play, trait: str, who: list[Combatant], terms: Terms, pooled: bool, vs: str | None) -> None:
    rival = _rival(play, vs, trait)
    _resolve(play, trait.capitalize(), [(c, trait_pool(play, c, trait, terms)) for c in who], terms, rival, pooled)


def check(play: Play, who: list[Combatant], details: Details) -> None:
    terms, pooled, vs = _take(details)
    if trait := details.flag(*TRAITS):
        who = who or [play.one([*filter(None, [play.active])], "make the check")]
        return _trait_check(play, trait, who, terms, pooled, vs)
    points, size = details.keyed("trait", 0, 2 * MOST_DICE), details.keyed("dice", 0, MOST_DICE)
    if (points is None) == (size is None):
        raise Refused("Give either a trait's points or a number of dice, as in “check trait=5” or “check dice=3”.")
    first = ("Dice", size or 0) if points is None else (f"Trait {points} gives", pools.halved(points))
    entrants: list[Entrant] = [(c, pools.modified(play, c, Pool([first]), (), terms)) for c in who]
    entrants = entrants or [(None, terms.applied(Pool([first])))]
    return _resolve(play, "check", entrants, terms, _rival(play, vs, "physical"), pooled)


def _rival(play: Play, text: str | None, trait: str) -> Entrant | None:
    """Who opposes, from `vs=edge`, `vs=edge mental`, `vs=j1 3` or `vs=3`."""
    if not text:
        return None
    name, _, last = text.rpartition(" ")
    if is_number(last) and (not name or " " not in name):
        pool = Pool([("Dice", read_number(last, "The opposing dice", 0, MOST_DICE))])
        return Roster(play).one(name) if name else None, pool
    named = last.lower() in TRAITS and name
    c = Roster(play).one(name if named else text)
    return c, trait_pool(play, c, last.lower() if named else trait)


def _resolve(play: Play, what: str, entrants: list[Entrant], terms: Terms, rival: Entrant | None, pooled: bool) -> None:
    why = what if what == "check" else f"{what} check"
    sizes = joined([[c, f" {pool}"] if c else str(pool) for c, pool in entrants[:6]])
    play.intend(f"{why[0].upper()}{why[1:]}: ", sizes, f" at {terms.target}+", f" against {rival[1]}" if rival else "")
    everyone = [*entrants, *filter(None, [rival])]
    rolls = play.together([(c, why, Successes(pool.size, terms.target)) for c, pool in everyone])
    nets = [rolled.value.net for rolled in rolls]
    need = max(0, nets.pop()) + 1 if rival else terms.need
    for index, ((c, pool), rolled) in enumerate(zip(everyone, rolls, strict=True)):
        verdict = spans(": ", strong(outcome(nets[index], need))) if index < len(nets) and not pooled else ()
        play.say([c, f", {why} "] if c else "Check " if index < len(nets) else "Against ", shown(rolled), verdict, ".")
        if len(pool.parts) > 1 or pool.shared > 1 or (c and what != "check"):
            play.say(pool.working)
    net = sum(nets) if pooled else max(nets)
    if pooled:
        play.say(f"Together, {counted(net, 'success', 'successes')}: ", strong(outcome(net, need)), ".")
    elif len(nets) > 1:
        play.say(strong(f"{sum(each >= need for each in nets)} of {len(nets)}"), " succeed.")
    if rival and net == need - 1:
        play.working("A tie changes nothing (ruling).")
    play.result = {"successes": net, "outcome": outcome(net, need)}
    if len(nets) > 1:
        play.result["each"] = {c.tag: each for (c, _), each in zip(entrants, nets, strict=True) if c}
    play.decide(outcome(net, need))


_EXAMPLES = {
    "physical": ("mia physical +1 target=8", "A check, with dice added and the face to reach; a bare number sets it"),
    "mental": ("party mental need=2", "A group check, and the successes needed; “pooled” adds them up"),
    "social": ("mia social lying vs=edge mental", "An opposed check, in a situation that changes the dice"),
    "magic": ("mia magic split=2", "A check split between two actions"),
}
VERBS = (
    Verb("check", check, "check dice=3 target=9", "A check with a trait's points or a number of dice", Who.NAMED),
    *(Verb(trait, partial(trait_check, trait), *_EXAMPLES[trait], Who.ACTOR) for trait in TRAITS),
)
