"""Consumables, each kept on the sheet with its usage die, as in “Torches d8”."""

import re
from typing import NamedTuple

from gmscreen.dice.notation import dice
from gmscreen.dice.why import Why
from gmscreen.game import acting, names
from gmscreen.game.details import Details
from gmscreen.game.joining import checked_name
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Act, Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, strong
from gmscreen.refusal import Refused
from gmscreen.rules.age_of_dark.sheet import carried_named, characters_among

LADDER = ("d12", "d10", "d8", "d6", "d4")
_DWINDLES = 2
_WITH_DIE = re.compile(r"(?:(.*)\s)?1?(d[0-9]+)", re.IGNORECASE)


class Supply(NamedTuple):
    name: str
    die: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.die}".strip()


def _read(text: str) -> Supply:
    found = _WITH_DIE.fullmatch(text)
    return Supply((found[1] or "").strip(), found[2].lower()) if found else Supply(text)


def carried(c: Combatant) -> list[Supply]:
    return [_read(text) for text in c.words("supplies")]


def _named(details: Details, example: str) -> Supply:
    supply = _read(details.text())
    if not supply.name:
        raise Refused(f"Name the supply, as in “{example}”.")
    if re.search("[,;]", supply.name):
        raise Refused("A supply's name can't hold a comma or a semicolon, which part one from the next.")
    if supply.die not in ("", *LADDER):
        raise Refused(f"A usage die is a {names.listed(LADDER, 'or')}, not a {supply.die[:20]}.")
    return supply._replace(name=checked_name(supply.name))


def _put(play: Play, c: Combatant, name: str, die: str) -> None:
    """Set the die of the first supply of this name, and leave the rest as written. With no die, it is gone."""
    written, folded = list(play[c].words("supplies")), [names.fold(each.name) for each in carried(play[c])]
    place = folded.index(names.fold(name)) if names.fold(name) in folded else len(written)
    written[place : place + 1] = [f"{name} {die}"] if die else []
    play.write(c, "supplies", tuple(written))


def supply(play: Play, who: list[Combatant], details: Details) -> None:
    name, die = _named(details, "mia supply torches d8")
    if not die:
        raise Refused(f"Give its usage die, as in “{who[0].tag} supply {name} d8”.")
    for c in characters_among(who, "carry supplies"):
        _put(play, c, name, die)
        play.say(c, " carries ", strong(f"{name} {die}"), ".")


def use(play: Play, who: list[Combatant], details: Details) -> None:
    c, typed = play.one(characters_among(who, "carry supplies"), "use it"), _named(details, "mia use torches")
    meant = carried_named(play, typed.name, [each.name for each in carried(c)])
    found = next((each for each in carried(c) if meant and each.name == meant), None)
    if not found:
        play.against_rules(Why("not-carried", f"{c.name} doesn't carry {typed.name}."))
    name, die = found or typed
    acting.begin(play, c, Act("item", name))
    if (die := typed.die or die) not in LADDER:
        die = play.choose(Why("usage-die", f"Which usage die has {name}?"), LADDER, "d6")
    play.intend(c, f" uses {name}, and rolls its {die}")
    why = Why("usage", f"{name} usage", asks=f"uses {name}: the {die}?", how="On a 1 or a 2 the supply dwindles.")
    rolled = play.roll(c, why, dice(f"1{die}"))
    left = (*LADDER, "")[LADDER.index(die) + (rolled.value <= _DWINDLES)]
    play.decide(left or "gone")
    verdict: Part = f"still {die}" if left == die else strong(f"down to {left}" if left else "that was the last")
    play.say(c, f" uses {name}, {die} ", rolled, ": ", verdict, ".", tag="outcome")
    play.result = {"die": left or None}
    if found:
        _put(play, c, name, left)


VERBS = (
    Verb("supply", supply, "mia supply torches d8", "Gives them a consumable, or sets its usage die", Who.SOME),
    Verb("use", use, "mia use torches", "Uses a consumable, then rolls its usage die", Who.ACTOR),
)
