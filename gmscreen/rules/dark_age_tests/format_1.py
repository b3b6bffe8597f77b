"""What format 1 stored of the Dark Age tests."""

import msgspec
from msgspec.structs import replace

from gmscreen.game.entries import card_key
from gmscreen.game.memory import Memory
from gmscreen.game.state import Combatant, Value
from gmscreen.rules.dark_age_tests import brigands, clerics, penalties, places, roll_test, saves

_SIZED = {card_key("condition", name) for name in (penalties.UNNERVED, *penalties.WOES.values())}
_VISITED = ("near", "inside", "afflicted", "taxed")


def combatant(c: Combatant, marks: dict[str, int], powers: dict[str, int]) -> Combatant:
    if behaviour := marks.get("band's behaviour"):
        c = brigands.MEMBERSHIP.into(c, brigands.Membership(marks["band's test"], behaviour))
    for how, _, place in (mark.partition(" ") for mark in marks):
        if how in _VISITED and place.isdecimal():
            c = places.VISIT.at(place).into(c, places.Visit(*(f"{each} {place}" in marks for each in _VISITED)))
    sized = (penalties.SIZE.into(e, powers.get(e.name, 0)) if e.card in _SIZED else e for e in c.effects)
    return replace(c, effects=tuple(sized))


def shared(marks: dict[str, int], facts: dict[str, dict[str, Value]]) -> tuple[Memory, dict[str, dict[str, Value]]]:
    memory, left = clerics.OWN_TRIGGERS.holding(marks.get("triggers", 0)), {}
    for subject, told in facts.items():
        if subject == "last ordeal":
            memory |= roll_test.LATEST.holding(msgspec.convert(told, roll_test.Latest))
        elif subject.startswith("saves/") and (whose := subject.removeprefix("saves/")).isdecimal():
            memory |= saves.OWN_WILL.at(whose).holding(int(str(told[saves.WILL])))
        else:
            left[subject] = told
    return memory, left
