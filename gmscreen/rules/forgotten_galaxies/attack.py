"""An attack: Fight or Shoot against Defense, then damage less Armor."""

from gmscreen.dice.notation import dice
from gmscreen.game import attacks, sheets
from gmscreen.game.details import LARGEST, Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Harm, Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, dim, spans, strong
from gmscreen.rules.forgotten_galaxies import entrants, order, sheet
from gmscreen.rules.forgotten_galaxies.entrants import Terms

_PLAIN = Terms()


def usual_skill(c: Combatant) -> str:
    """The one that their sheet names, else the higher."""
    return c.word("attack").lower() or max(("fight", "shoot"), key=lambda key: (key in c.sheet, c.number(key)))


def attack(play: Play, who: list[Combatant], details: Details) -> None:
    skill, terms = details.flag("fight", "shoot"), Terms.take(details)
    skill, weapon = details.value("skill") or skill, details.value("damage")
    blows, weapon = attacks.pairs(*attacks.sides(play, who, details)), dice(weapon).text if weapon else ""
    total = sum(strike(play, c, target, skill, terms, weapon, len(blows) > 1) for c, target, _ in blows)
    play.result["damage"] = total
    play.decide(total)


def strike(
    play: Play,
    c: Combatant,
    target: Combatant,
    skill: str = "",
    terms: Terms = _PLAIN,
    weapon: str = "",
    one_of_several: bool = False,
) -> int:
    """Resolve one attack, and return the damage that gets through."""
    if not terms.focus and entrants.focus_of(play[c], play[c].word("weapon")):
        terms = terms._replace(focus=play[c].word("weapon"))
    entrant = entrants.entrant(play, c, skill or usual_skill(play[c]), terms)
    if sheet.defense(before := play[target]) is None:
        sheets.known(play, target, "dexterity")
        order.follow(play, before)
    defense = sheet.defense(play[target]) or 0
    against = spans(" against Defense ", Span(str(defense), "" if target.character else "secret"))
    play.intend(c, " attacks ", target, f": {entrant.what} {entrant.roll.dice},", against)
    (rolled,) = entrants.throw(play, [entrant])
    outcome, damage = entrants.outcome(play, rolled, defense), 0
    if outcome != "success" and not one_of_several:
        play.decide(0)
    verdict = {"success": "a hit", "failure": "a miss", "botch": "a critical failure"}[outcome]
    play.say(c, " attacks ", target, " ", entrants.shown(entrant, rolled), against, ": ", strong(verdict), ".")
    if rolled:
        play.working(entrant.working)
    if outcome == "success":
        roll = dice(weapon or sheets.known(play, c, "damage").word("damage"))
        blow = play.roll(c, "damage", roll)
        amount = max(0, min(blow.value, LARGEST))
        damage = max(0, amount - play[target].number("armor"))
        if not one_of_several:
            play.decide(damage)
        if blow.faces or blow.called is not None:
            play.say(f"Damage {roll.text} ", blow, dim(f" gives {amount}"), ".")
        play.rules.harm(play, play[target], Harm(amount, frozenset(("hit",)), c.id))
    play.result = {**entrants.reported(rolled), "outcome": outcome, "damage": damage}
    return damage


VERBS = (
    Verb(
        ">",
        attack,
        "mia > t1 shoot focus",
        "An attack with Fight or Shoot against Defense; also a modifier, focus= and damage=",
        Who.ACTOR,
        completes=("who", '"fight"', '"shoot"', '"focus"'),
    ),
)
