"""An attack: a roll against the target's number or roll, then the damage."""

from collections.abc import Sequence
from functools import partial

from gmscreen.dice.notation import dice
from gmscreen.dice.why import ATTACK, DAMAGE, DEFENCE, tagged
from gmscreen.game import attacks
from gmscreen.game.attacks import Bout, Struck
from gmscreen.game.details import LARGEST, Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Harm, Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import strong
from gmscreen.rules.custom import formulas, roll_terms, sheet
from gmscreen.rules.custom.layout import Attack, Formula
from gmscreen.rules.custom.roll_terms import Terms

MARGIN = "margin"
_WEAPON = "damage"


def attack(rule: Attack, play: Play, who: list[Combatant], details: Details) -> None:
    terms = Terms.take(rule, details)
    weapon = dice(text).text if (text := details.value(_WEAPON)) else ""
    settle(rule, play, attacks.pairs(*attacks.sides(play, who, details)), terms, weapon)


def settle(rule: Attack, play: Play, bouts: Sequence[Bout], terms: Terms, weapon: str = "") -> None:
    def swing(c: Combatant, target: Combatant) -> Struck:
        damage = _swing(rule, play, c, target, terms, weapon)
        play.decide(damage or 0)
        if damage is not None:
            play.rules.harm(play, play[target], Harm(damage, source=c.id))
        return Struck(damage is not None, damage or 0)

    attacks.run(play, bouts, swing, (lambda c: "") if weapon else None)


def _swing(rule: Attack, play: Play, c: Combatant, target: Combatant, terms: Terms, weapon: str = "") -> int | None:
    """The damage, or None for a miss."""
    given: dict[str, Formula] = {MARGIN: 0, **({_WEAPON: weapon} if weapon else {})}

    def value_of(name: str) -> Formula:
        bearer = target if name.startswith(formulas.TARGET) else c
        return given[name] if name in given else sheet.value(play, bearer, name.removeprefix(formulas.TARGET))

    # Another weapon stands in for the sheet's, or for the whole formula where that names none.
    damage = weapon if weapon and _WEAPON not in formulas.names_in(rule.damage) else rule.damage
    if rule.roll == "":
        hurt = formulas.filled(damage, value_of, terms.modifier)
        play.intend(c, " attacks ", target, f" for {hurt.text}")
        play.say(c, " attacks ", target, ".")
    else:
        roll, bar = formulas.filled(terms.roll, value_of, terms.modifier), formulas.filled(rule.against, value_of)
        usual = formulas.filled(damage, value_of).text + (
            " and the margin" if MARGIN in formulas.names_in(damage) else ""
        )
        play.intend(c, " attacks ", target, f": {roll.text} against {bar.text}, for {usual}")
        why = tagged(ATTACK, *roll_terms.rests_on(play, c, formulas.names_in(terms.roll)))
        why = why._replace(asks=f"attacks {target.name}: the total?", how=roll_terms.aim(rule, bar))
        rolled = roll_terms.throw(play, c, why, roll, rule.under)
        needed = roll_terms.throw(play, target, tagged(DEFENCE)._replace(asks=f"fends off {c.name}: the total?"), bar)
        given[MARGIN] = margin = roll_terms.margin(rule, rolled.value, needed.value)
        working = roll_terms.told(roll, rolled), " against ", roll_terms.told(bar, needed)
        verdict = strong("a hit") if margin >= 0 else "a miss"
        play.say(c, " attacks ", target, ", ", working, ": ", verdict, ".")
        if margin < 0:
            play.say(c, " ", strong("misses"), " ", target, ".", tag="outcome")
            return None
        hurt = formulas.filled(damage, value_of)
    blow = roll_terms.throw(play, c, tagged(DAMAGE)._replace(asks=f"hits {target.name}: how much damage?"), hurt)
    if formulas.fixed(hurt) is None:
        play.say("Damage ", roll_terms.told(hurt, blow), ".", tag="working")
    return max(0, min(blow.value, LARGEST))


def verb(rule: Attack) -> Verb:
    return Verb(
        ">",
        partial(attack, rule),
        "mia > g1 +2",
        "An attack, with any modifier; damage=1d4 for another weapon" + "".join(f"; {way}" for way in rule.ways),
        Who.ACTOR,
        completes=("who", *(f'"{way}"' for way in rule.ways)),
    )
