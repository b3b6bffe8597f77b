"""An attack: an opposed roll whose margin adds to the damage."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.dice.notation import Dice, dice
from gmscreen.dice.why import ATTACK, DAMAGE, DEFENCE, Why
from gmscreen.game import attacks, sheets, temporary_health
from gmscreen.game.attacks import Bout, Struck
from gmscreen.game.details import LARGEST, Details, is_number
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Harm, Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.temporary_health import TEMPORARY
from gmscreen.game.text import Line, Part, Span, dim, spans, strong
from gmscreen.game.views import Action
from gmscreen.refusal import Refused
from gmscreen.rules.dark_tidings import epos, last_roll, pools, skills
from gmscreen.rules.dark_tidings.last_roll import Blow, Hurt, Special
from gmscreen.rules.dark_tidings.pools import PLAIN, Entrant, Terms
from gmscreen.rules.dark_tidings.rolls import Reading


class Manner(NamedTuple):
    """What a line says of its attacks. Whatever it leaves out comes from the sheets."""

    terms: Terms = PLAIN
    flags: frozenset[str] = frozenset()
    skill: str | None = None
    defence: str | None = None
    weapon: str | None = None
    maximised: frozenset[str] = frozenset()
    special: Special | None = None

    @classmethod
    def take(cls, details: Details) -> "Manner":
        flags, terms = details.flags(("undefended", "dodge", "max")), Terms.take(details)
        skill, defence, weapon = details.value("skill"), details.value("defence"), details.value("damage")
        return cls(terms, flags, skill, defence, weapon and dice(weapon).text, maximised(details))


_USUAL = Manner()
_USUAL_RANKS = pools.RANKS._replace(text="What is {who}'s {what}?")


def attack(play: Play, who: list[Combatant], details: Details) -> None:
    manner = Manner.take(details)
    settle(play, attacks.pairs(*attacks.sides(play, who, details)), manner)


def maximised(details: Details) -> frozenset[str]:
    """The single hits that Epos is burnt on, each written as `max=mia:t1`."""
    return frozenset(iter(lambda: details.value("max"), None))


def _hit(c: Combatant, target: Combatant) -> str:
    return f"{c.tag}:{target.tag}"


def settle(play: Play, bouts: Sequence[Bout], manner: Manner = _USUAL) -> None:
    attacks.run(play, bouts, partial(swing, play, manner))


def swing(play: Play, manner: Manner, c: Combatant, target: Combatant) -> Struck:
    means = f" with {manner.special.name}" if manner.special else ""
    sides = [_side(play, c, ATTACK, manner.skill, manner.terms)._replace(doing=f"attacks {target.name}{means}")]
    if "undefended" not in manner.flags or _dodges(play, target, "dodge" in manner.flags):
        sides.append(_side(play, target, DEFENCE, manner.defence, PLAIN)._replace(doing=f"fends off {c.name}"))
    against = [" against ", sides[1].roll.dice] if len(sides) > 1 else ", undefended"
    play.intend(c, " attacks ", target, f"{means}: {sides[0].roll.dice}", against)
    rolled = pools.throw(play, sides)
    hits, stops = rolled[0].value, rolled[1].value if len(rolled) > 1 else Reading(0)
    answer: Part = [", against ", _count(stops)] if len(rolled) > 1 else ", undefended"
    play.say(c, " attacks ", target, f"{means}: ", _count(hits), answer, ".")
    for who, side, thrown in zip((c, target), sides, rolled, strict=False):
        faces: Part = [thrown, " "] if thrown.faces or thrown.beyond else ""
        play.say(dim(f"{who.name}'s {side.what}: "), faces, dim(side.working), tag="working")
    weapon, before = manner.weapon or play[c].word("damage"), play[target]
    most = "max" in manner.flags or _hit(c, target) in manner.maximised
    damage, hurt = _land(play, c, target, hits.successes, stops.successes, _harming(weapon, manner.special), most)
    if len(sides) > 1 and hits.successes > stops.successes and (offer := last_roll.offer(play, target)):
        play.say(target, " can defend again.", offer)
    for side, own, other in zip(sides, (hits, stops), (stops, hits), strict=False):
        blow = Blow(c.id, target.id, other.successes, 0, weapon, hurt, special=manner.special)
        last_roll.keep(play, side, own.successes, _with_losses(blow, before, play[target]))
    _costs(play, c, target, hits, stops)
    more = {"successes": hits.successes, "lag": hits.lag, "outcome": pools.outcome(hits, stops.successes + 1)}
    return Struck(hits.successes > stops.successes, damage, more)


def _harming(weapon: str, special: Special | None) -> str | None:
    return None if special and not special.harms else weapon


def _with_losses(blow: Blow, before: Combatant, after: Combatant) -> Blow:
    return replace(blow, dealt=after.damage - before.damage, absorbed=TEMPORARY.of(before) - TEMPORARY.of(after))


def defender(play: Play, c: Combatant, terms: Terms) -> Entrant:
    return _side(play, c, DEFENCE, None, terms)


def _count(reading: Reading) -> Line:
    lag: Part = [" with ", Span("lag", "warn")] if reading.lag else ""
    return spans(counted(reading.successes, "success", "successes"), lag)


def _costs(play: Play, c: Combatant, target: Combatant, hits: Reading, stops: Reading) -> None:
    """Whichever side comes out ahead with a lagged roll pays for it."""
    if hits.lag and hits.successes > stops.successes:
        play.say("The hit costs ", c, " something, such as a stuck or damaged weapon.", tag="notice")
    elif stops.lag and hits.successes <= stops.successes:
        play.say("The defence costs ", target, " something, such as their footing.", tag="notice")


def _side(play: Play, c: Combatant, kind: str, given: str | None, terms: Terms) -> Entrant:
    box = "attack" if kind == ATTACK else "defence"
    if not given and c.character and box not in play[c].sheet and (own := sheets.named_numbers(play, play[c])):
        options = {key: sheets.label_of(key) for key in own} | {skills.LATER: "Not now"}
        answer = play.choose(Why(f"usual-{box}", f"What is {c.name}'s usual {box} skill?"), options, skills.LATER)
        if answer == skills.LATER:
            raise Refused(f"Give {c.name} a usual {box} skill, as in “{c.tag} {box}={next(iter(own))}”.")
        play.write(c, box, answer)
    skill, _, attribute = (given or sheets.known(play, c, box, asking=_USUAL_RANKS).word(box)).partition("/")
    if not (given or c.character or is_number(skill.strip())):
        # An extra's form takes any name, which may be the first that the campaign hears of it.
        skills.introduce(play, c, skill.strip())
    return pools.entrant(play, c, skill.strip(), attribute.strip(), terms)._replace(what=box, kind=kind)


def _dodges(play: Play, target: Combatant, declared: bool) -> bool:
    """Epos buys a defence against an attack that allows none."""
    able = epos.held(play, target) and not play.down(target)
    why = Why("epos-dodge", f"Does {target.name} burn 1 Epos to dodge or block?")
    if declared or (able and play.confirm(why, default=False)):
        epos.burn(play, target, " to dodge or block")
        return True
    return False


def _land(
    play: Play,
    c: Combatant,
    target: Combatant,
    hits: int,
    stops: int,
    weapon: str | None,
    most: bool,
    kept: Hurt | None = None,
) -> tuple[int, Hurt | None]:
    """The damage done, and what a re-roll would keep of it. With None for a weapon, a hit does none."""
    if hits <= stops:
        play.decide(0)
        play.say(c, " ", strong("misses"), " ", target, ".", tag="outcome")
        if hits and hits == stops:
            play.working("A tie goes to the defender.")
        if offer := last_roll.offer(play, c):
            play.say(c, " can try again.", offer)
        return 0, kept
    if weapon is None:
        play.decide(0)
        play.say(c, " ", strong("hits"), " ", target, ".")
        return 0, None
    margin, each = hits - stops, str(play.setting("margin"))
    roll = _damage(weapon, margin, each)
    least, highest = roll.bounds
    at_most = bool(kept and kept.at_most)
    if kept and not at_most and not most:
        damage, shown = _with_margin(play, c, kept, margin, roll), spans(", with the damage dice kept,")
    elif at_most or _maximises(play, c, target, roll, most):
        if not at_most:
            epos.burn(play, c, " for maximum damage")
        at_most = True
        damage, shown = highest or 0, spans(" at its most")
    else:
        added = str(margin) if each == "1" else f"{margin}{each}"
        how = f"Add it all up: the weapon's {weapon}, and {added} for the margin." if weapon else "It is the margin."
        burn = Action(f"Burn 1 Epos for {highest}", f"+max={_hit(c, target)}", for_player=True)
        with play.offering(*([burn] if _could_maximise(play, c, roll) else [])):
            rolled = play.roll(c, Why(DAMAGE, DAMAGE, (DAMAGE,), f"hits {target.name}: the total damage?", how), roll)
        # A number that was called out is the total itself.
        damage, shown = rolled.value, spans(" ", rolled) if rolled.beyond or (rolled.faces and least != highest) else ()
    hurt, damage = Hurt(damage, margin, at_most), max(0, min(damage, LARGEST))
    play.decide(damage)
    play.say(
        strong(f"A hit by {margin}"),
        ": ",
        [roll.text, shown, " makes "] if shown or roll.text != str(damage) else "",
        strong(f"{damage} damage"),
        dim(f", counting {each} for each success ahead"),
        ".",
    )
    play.rules.harm(play, play[target], Harm(damage, source=c.id))
    return damage, hurt


def _with_margin(play: Play, c: Combatant, kept: Hurt, margin: int, roll: Dice) -> int:
    """The damage that was rolled, at another margin. Where margins are dice, only the difference is rolled."""
    more, each = margin - kept.margin, str(play.setting("margin"))
    if each == "1" or not more:
        return kept.total + more
    asks = f"rolls the margin that is {'gained' if more > 0 else 'lost'}"
    change = play.roll(c, Why("margin", "change of margin", (), asks), dice(f"{abs(more)}{each}"), plain=True).value
    return kept.total + change if more > 0 else max(kept.total - change, min(kept.total, roll.bounds[0]))


def _damage(weapon: str, margin: int, each: str) -> Dice:
    """The weapon and the margin, with one number at the end: 1d6+1 and 6 make 1d6+7."""
    if each == "1" and (plus := re.fullmatch(r"([0-9]*d[0-9]+)([-+][0-9]+)", weapon)):
        added = int(plus[2]) + margin
        return dice(f"{plus[1]}{added:+}" if added else plus[1])
    return dice("+".join(filter(None, (weapon, str(margin) if each == "1" else f"{margin}{each}"))))


def _could_maximise(play: Play, c: Combatant, roll: Dice) -> bool:
    least, highest = roll.bounds
    return highest not in (None, least) and bool(epos.held(play, c)) and play.setting("offer-max") == "yes"


def _maximises(play: Play, c: Combatant, target: Combatant, roll: Dice, declared: bool) -> bool:
    """It is declared after the hit and before the roll, and is never spent on damage that can't vary.

    Whoever rolls real dice has a button at that roll. For others it is a question, where it could matter.
    """
    least, highest = roll.bounds
    if highest is None and declared:
        raise Refused(f"{roll.text} has no maximum.")
    if declared:
        return highest != least
    if not _could_maximise(play, c, roll) or play.roller(c).real:
        return False
    left = play.health(play[target]).left
    left = left and left + TEMPORARY.of(play[target])
    question = Why("epos-max", f"{c.name} hits for {roll.text}. Burn 1 Epos for the full {highest}?")
    return (left is None or least < left) and play.confirm(question, default=False)


def again(play: Play, entrant: Entrant, last: Blow, instead_of: int, most: frozenset[str]) -> None:
    """Roll one side of an attack again: the damage it did is taken back, and all other dice stand."""
    c, target = play.find(last.attacker), play.find(last.defender)
    if not (c and target and entrant.c):
        raise Refused("That attack can't be rolled again, since one side of it has left.")
    play.intend(entrant.c, f" re-rolls the {entrant.what} for 1 Epos: {entrant.roll.dice} against {last.against}")
    (rolled,) = pools.throw(play, [entrant])
    play.say(entrant.c, f" re-rolls the {entrant.what}: ", pools.shown(rolled), f", against {last.against}.")
    temporary_health.give_back(play, target, last.absorbed)
    before = play.set_damage(target, target.damage - last.dealt)
    if taken := last.dealt + last.absorbed:
        play.say(f"The {taken} damage to ", target, " is taken back.", tag="working")
    own, attacking = rolled.value, entrant.c.id == c.id
    hits, stops = (own, Reading(last.against)) if attacking else (Reading(last.against), own)
    weapon = _harming(last.weapon, last.special)
    damage, hurt = _land(play, c, target, hits.successes, stops.successes, weapon, _hit(c, target) in most, last.hurt)
    if last.special and last.special.does_more:
        play.say(dim("For you to rule: "), f"all that {last.special.name} does besides its damage.", tag="notice")
    blow = _with_losses(replace(last, hurt=hurt), before, play[target])
    last_roll.keep(play, entrant, own.successes, blow)
    other = target if attacking else c
    theirs = last_roll.of(play, other)
    if theirs and theirs.purpose == replace(last, against=instead_of) and theirs.successes == last.against:
        last_roll.keep(play, theirs.entrant(other), theirs.successes, replace(blow, against=own.successes))
    _costs(play, c, target, hits, stops)
    outcome = pools.outcome(own, last.against + 1 if attacking else last.against)
    play.result = {"successes": own.successes, "lag": own.lag, "outcome": outcome, "damage": damage}


VERBS = (
    Verb(
        ">",
        attack,
        "mia > t1 +1",
        "An attack, as an opposed roll; also undefended, dodge, max, skill=, defence= and damage=",
        Who.ACTOR,
        completes=("who", '"undefended"', '"dodge"', '"max"'),
    ),
)
