"""An attack: an opposed roll whose margin adds to the damage."""

from gmscreen.dice.notation import Dice, dice
from gmscreen.game import attacks, sheets
from gmscreen.game.details import LARGEST, Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Harm, Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, spans, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_tidings import epos, last_roll, pools
from gmscreen.rules.dark_tidings.last_roll import LastRoll
from gmscreen.rules.dark_tidings.pools import PLAIN, Entrant, Terms


def attack(play: Play, who: list[Combatant], details: Details) -> None:
    flags, terms = details.flags(("undefended", "dodge", "max")), Terms.take(details)
    skill, defence, weapon = details.value("skill"), details.value("defence"), details.value("damage")
    blows, weapon = attacks.pairs(*attacks.sides(play, who, details)), weapon and dice(weapon).text
    total = sum(
        exchange(play, c, target, terms, flags, skill, defence, weapon, len(blows) > 1) for c, target, _ in blows
    )
    play.result["damage"] = total
    play.decide(total)


def exchange(
    play: Play,
    c: Combatant,
    target: Combatant,
    terms: Terms = PLAIN,
    flags: frozenset[str] = frozenset(),
    skill: str | None = None,
    defence: str | None = None,
    weapon: str | None = None,
    one_of_several: bool = False,
) -> int:
    """Resolve one attack, and return its damage."""
    sides = [_side(play, c, "attack", skill, terms)]
    if "undefended" not in flags or _dodges(play, target, "dodge" in flags):
        sides.append(_side(play, target, "defence", defence, PLAIN))
    against = [" against ", sides[1].roll.dice] if len(sides) > 1 else ", undefended"
    play.intend(c, " attacks ", target, f": {sides[0].roll.dice}", against)
    rolled = pools.throw(play, sides)
    hits, stops = rolled[0].value.successes, rolled[1].value.successes if len(rolled) > 1 else 0
    answer = spans(" against ", pools.shown(rolled[1])) if len(rolled) > 1 else ", undefended"
    play.say(c, " attacks ", target, " ", pools.shown(rolled[0]), answer, ".")
    for side in sides:
        play.working(f"{side.what.capitalize()}: {side.working}")
    weapon = weapon or play[c].word("damage")
    before = play[target].damage
    damage = _land(play, c, target, hits, stops, weapon, "max" in flags, not one_of_several)
    blow = {"attacker": c.id, "defender": target.id, "dealt": play[target].damage - before}
    for side, own, other in zip(sides, (hits, stops), (stops, hits), strict=False):
        last_roll.keep(play, side, own, against=other, weapon=weapon, **blow)
    lag = rolled[0].value.lag
    if lag and hits > stops:
        play.working(f"The hit costs {c.name} something, such as a stuck or damaged weapon.")
    play.result = {
        "successes": hits,
        "lag": lag,
        "outcome": pools.outcome(rolled[0].value, stops + 1),
        "damage": damage,
    }
    return damage


def _side(play: Play, c: Combatant, box: str, given: str | None, terms: Terms) -> Entrant:
    if not given and c.character and box not in play[c].sheet and (own := sheets.named_numbers(play, play[c])):
        labels = {sheets.label_of(key): key for key in own}
        answer = play.choose(f"What is {c.name}'s usual {box} skill?", [*labels, "Not now"], "Not now")
        if answer not in labels:
            raise Refused(f"Give {c.name} a usual {box} skill, as in “{c.tag} {box}={next(iter(own))}”.")
        play.write(c, box, labels[answer])
    skill, _, attribute = (given or sheets.known(play, c, box).word(box)).partition("/")
    return pools.entrant(play, c, skill.strip(), attribute.strip(), terms)._replace(what=box)


def _dodges(play: Play, target: Combatant, declared: bool) -> bool:
    """Epos buys a defence against an attack that allows none."""
    able = epos.held(play, target) and not play.down(target)
    if declared or (able and play.confirm(f"Does {target.name} burn 1 Epos to dodge or block?", default=False)):
        epos.burn(play, target, " to dodge or block")
        return True
    return False


def _land(
    play: Play, c: Combatant, target: Combatant, hits: int, stops: int, weapon: str, most: bool, decisive: bool
) -> int:
    if hits <= stops:
        if decisive:
            play.decide(0)
        tie = dim(" A tie goes to the defender (ruling).") if hits and hits == stops else ""
        play.say(strong("A miss."), tie, last_roll.offer(play, c))
        return 0
    margin, each = hits - stops, str(play.setting("margin"))
    roll = dice("+".join(filter(None, (weapon, str(margin) if each == "1" else f"{margin}{each}"))))
    least, highest = roll.bounds
    if _maximises(play, c, roll, most):
        epos.burn(play, c, " for maximum damage")
        damage, shown = highest or 0, spans(" at its most")
    else:
        rolled = play.roll(c, "damage", roll)
        damage, shown = rolled.value, spans(" ", rolled) if least != highest else ()
    damage = max(0, min(damage, LARGEST))
    if decisive:
        play.decide(damage)
    play.say(
        strong(f"A hit by {margin}"),
        f": {roll.text}",
        shown,
        dim(f", counting {each} for each success ahead (ruling)"),
        ".",
    )
    play.rules.harm(play, play[target], Harm(damage, source=c.id))
    return damage


def _maximises(play: Play, c: Combatant, roll: Dice, declared: bool) -> bool:
    """It is declared after the hit and before the roll, and is never spent on damage that can't vary."""
    least, highest = roll.bounds
    if highest is None and declared:
        raise Refused(f"{roll.text} has no maximum.")
    if highest in (None, least):
        return False
    offered = epos.held(play, c) and play.setting("offer-max") == "yes" and not play.only_tracking
    question = f"{c.name} hits for {roll.text}. Burn 1 Epos for the full {highest}?"
    return declared or bool(offered and play.confirm(question, default=False))


def again(play: Play, entrant: Entrant, last: LastRoll) -> None:
    """Roll one side of an attack again: the damage it did is taken back, and the other side's successes stand."""
    c, target = play.find(last.attacker), play.find(last.defender)
    if not (c and target and entrant.c):
        raise Refused("That attack can't be rolled again, since one side of it has left.")
    play.intend(entrant.c, f" re-rolls the {last.what} for 1 Epos: {entrant.roll.dice} against {last.against}")
    (rolled,) = pools.throw(play, [entrant])
    play.say(entrant.c, f", {last.what} ", pools.shown(rolled), f" against {last.against}.")
    before = play.set_damage(target, target.damage - last.dealt).damage
    if last.dealt:
        play.say(f"The {last.dealt} damage to ", target, " is taken back.")
    own, attacking = rolled.value.successes, entrant.c.id == c.id
    hits, stops = (own, last.against) if attacking else (last.against, own)
    damage = _land(play, c, target, hits, stops, last.weapon, most=False, decisive=True)
    blow = {"attacker": c.id, "defender": target.id, "dealt": play[target].damage - before}
    last_roll.keep(play, entrant, own, against=last.against, weapon=last.weapon, **blow)
    other = target if attacking else c
    if (theirs := last_roll.of(play, other)) and (theirs.attacker, theirs.defender) == (c.id, target.id):
        same = Entrant(other, theirs.what, theirs.roll, "")
        last_roll.keep(play, same, theirs.successes, against=own, weapon=last.weapon, **blow)
    play.result = {"successes": own, "lag": rolled.value.lag, "damage": damage}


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
