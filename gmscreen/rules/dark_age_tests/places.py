"""Lost places: who is in them or in their range, and what that does to them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.dice.notation import dice
from gmscreen.dice.why import Why
from gmscreen.game import joining, statuses
from gmscreen.game.details import Details
from gmscreen.game.memory import Slot
from gmscreen.game.names import pick
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant, Consequence
from gmscreen.game.text import Part, signed, some, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_age_tests import consequences, lore, penalties, roll_test, saves
from gmscreen.rules.dark_age_tests.facts import LOST_PLACE, Place
from gmscreen.rules.dark_age_tests.roll_text import summed

_COMMERCE = 1
# For the places whose woe is a chance: the occasion, and what happens on it when the chance comes up and when not.
CHANCES = {
    2: ("Seek goods", "The goods can't be found", "The goods can be had"),
    6: ("Use a thing", "It breaks", "It holds"),
    7: ("Meet someone", "They are gone", "They are still there"),
}
_PURSES = ("silver", "coin")


class Visit(Struct, frozen=True, omit_defaults=True):
    """How someone stands towards a lost place."""

    near: bool = False
    inside: bool = False
    afflicted: bool = False
    taxed: bool = False
    """Whether it has taken its share of their treasure, which it does only once."""


VISIT = Slot("visit", Visit, Visit(), "always")
UNPLACED = Slot("party unplaced", bool, False, "always")
"""For each lost place that has just been named: the GM has yet to say whether the party is in its range."""


def visit(c: Combatant, place: Consequence) -> Visit:
    return VISIT.at(place.id).of(c)


def _note(play: Play, c: Combatant, place: Consequence, **changes: bool) -> Combatant:
    return play.store(c, VISIT.at(place.id), replace(visit(play[c], place), **changes))


def _size(lost: Place) -> str:
    return f"{lost.effect}%" if lost.place in CHANCES else signed(-lost.effect)


def _they(who: Sequence[Combatant], one: str, several: str) -> Part:
    """Their names, and a verb that agrees."""
    return [some(who, 12), f" {several if len(who) > 1 else one} "]


def _meant(play: Play, details: Details) -> Consequence:
    return consequences.meant(play, details, consequences.of_kind(play, LOST_PLACE), LOST_PLACE)


def _travellers(play: Play, who: list[Combatant]) -> list[Combatant]:
    if not (who := who or [c for c in play.everyone if c.side == "party" and c.here]):
        raise Refused("There is nobody in the party to go there.")
    return who


def describe(play: Play, who: list[Combatant], details: Details) -> None:
    name, again, far = details.value("name"), details.flag("again"), details.value("party")
    place = _meant(play, details)
    if far is not None:
        pick(far, ("far",), "where the party is")
        play.store_shared(UNPLACED.at(place.id), False)
        play.say("The party is out of the range of ", strong(lore.place_name(place, inside=True)), ".", tag="outcome")
        return
    if name and not place.read(Place).name and not any(visit(c, place).near for c in play.everyone):
        play.store_shared(UNPLACED.at(place.id), True)
    if again:
        play.intend("Rolls again for the kind of place")
        found, rolls = roll_test.roll_place(play, with_reach=False)
        _clear(play, place)
        place = consequences.revised(place, **found)
        play.say(
            "No such place is near, so it is rolled again. Kind of place: ", rolls[0], ". Its woe: ", rolls[1], "."
        )
    if name is not None:
        place = consequences.revised(place, name=joining.checked_name(name))
    if not again and name is None:
        play.shown = []
    play.say(strong(lore.place_name(place)), " is lost.", tag="outcome")
    play.say(lore.sentence(play, play.record(place)))


def approach(play: Play, who: list[Combatant], details: Details) -> None:
    given, place, who = saves.told(details), _meant(play, details), _travellers(play, who)
    name = lore.place_name(place, inside=True)
    play.intend(some(who, 8), f": into the range of {name}, with a {saves.named(play, 'spells')}")
    if inside := [c for c in who if visit(c, place).inside]:
        _step_outside(play, place, inside)
    if newcomers := [c for c in who if not visit(c, place).near]:
        saves.report(play, newcomers, _come_near(play, place, newcomers, given))
    elif not inside:
        raise Refused(f"They are already in the range of {name}, and have had their save.")


def _come_near(play: Play, place: Consequence, who: Sequence[Combatant], given: bool | None) -> list[bool]:
    play.say(_they(who, "comes", "come"), "into the range of ", strong(lore.place_name(place, inside=True)), ".")
    play.store_shared(UNPLACED.at(place.id), False)
    saved = saves.make(play, who, "spells", given)
    for c, spared in zip(who, saved, strict=True):
        _note(play, c, place, near=True)
        if not spared:
            _afflict(play, place, c)
    if not all(saved):
        play.working("The size of the woe was rolled once for the place (ruling).")
    return saved


def _step_outside(play: Play, place: Consequence, who: Sequence[Combatant]) -> None:
    name = lore.place_name(place, inside=True)
    play.say(_they(who, "is", "are"), "out of ", strong(name), ", but still in its range.", tag="outcome")
    for c in who:
        _note(play, c, place, inside=False)


def _afflict(play: Play, place: Consequence, c: Combatant) -> None:
    lost, c = place.read(Place), _note(play, c, place, afflicted=True)
    if lost.place != _COMMERCE:
        condition = lore.card(play, "condition", penalties.WOES[lost.place])
        statuses.apply(play, c, condition, detail=_size(lost), memory=penalties.SIZE.holding(lost.effect))
    elif visit(c, place).taxed:
        play.say(c, " has already lost their share to this place.")
    else:
        _note(play, c, place, taxed=True)
        purse = next((key for key in _PURSES if c.number(key) > 0), "")
        if taken := c.number(purse) * lost.effect // 100:
            play.write(c, purse, c.number(purse) - taken)
        amount = f", which takes {taken:,} {purse}" if taken else ""
        play.say(c, " loses ", strong(f"{lost.effect}%"), f" of their treasure{amount}.")


def enter(play: Play, who: list[Combatant], details: Details) -> None:
    given, place = saves.told(details), _meant(play, details)
    name = lore.place_name(place, inside=True)
    if not (who := [c for c in _travellers(play, who) if not visit(c, place).inside]):
        raise Refused(f"They are already inside {name}, and have had their save.")
    newcomers = [c for c in who if not visit(c, place).near]
    first = f"a {saves.named(play, 'spells')} for its range and " if newcomers else ""
    play.label = f"Into {name}"
    play.intend(some(who, 8), f": into {name}, with {first}a {saves.named(play, 'death')}")
    if newcomers:
        _come_near(play, place, newcomers, given)
    play.say(_they(who, "enters", "enter"), strong(name), ".")
    saved = saves.make(play, who, "death", given)
    saves.report(play, who, saved)
    for c, spared in zip(who, saved, strict=True):
        _note(play, c, place, inside=True)
        if not spared:
            by = Why(
                f"unnerved by/{c.id}",
                f"{c.name}'s penalty",
                (),
                f"rolls {c.name}'s penalty",
                "It comes off all their rolls.",
            )
            length = Why(
                f"unnerved for/{c.id}",
                f"{c.name}'s rounds unnerved",
                (),
                f"rolls how long {c.name} is unnerved",
                "In rounds.",
            )
            size, rounds = play.together([(None, by, dice("1d6")), (None, length, dice("3d6"))])
            play.say(c, " is unnerved by ", size, " for ", summed(rounds), " rounds.")
            penalties.for_rounds(play, c, penalties.UNNERVED, rounds.value, size.value)


def leave(play: Play, who: list[Combatant], details: Details) -> None:
    haunt_only = (only := details.value("only")) is not None and bool(pick(only, ("haunt",), "what to leave"))
    every = consequences.of_kind(play, LOST_PLACE)
    visited = [each for each in every if any(visit(c, each).near for c in play.everyone)]
    place = consequences.meant(play, details, visited, "lost place with anyone in its range")
    name = lore.place_name(place, inside=True)
    who = [c for c in who or play.everyone if (visit(c, place).inside if haunt_only else visit(c, place).near)]
    if not who:
        raise Refused(f"They aren't {'inside' if haunt_only else 'in the range of'} {name}.")
    if haunt_only:
        _step_outside(play, place, who)
        return
    play.say(_they(who, "leaves", "leave"), "the range of ", strong(name), ".", tag="outcome")
    for c in who:
        _free(play, place, c)


def _free(play: Play, place: Consequence, c: Combatant) -> None:
    lost, c = place.read(Place), _note(play, c, place, near=False, inside=False, afflicted=False)
    still = (each.read(Place) for each in consequences.of_kind(play, LOST_PLACE) if visit(c, each).afflicted)
    effect = c.effect(f"{_size(lost)} {penalties.WOES.get(lost.place)}")
    if effect and all((each.place, each.effect) != (lost.place, lost.effect) for each in still):
        statuses.lift(play, c, effect)


def _clear(play: Play, place: Consequence) -> None:
    for c in play.everyone:
        if visit(c, place).near:
            _free(play, place, c)
        _note(play, c, place, taxed=False)


def woe(play: Play, who: list[Combatant], details: Details) -> None:
    chancy = [each for each in consequences.of_kind(play, LOST_PLACE) if each.read(Place).place in CHANCES]
    place = consequences.meant(play, details, chancy, "lost place whose woe is a chance")
    lost = place.read(Place)
    occasion, comes_up, passes = CHANCES[lost.place]
    play.intend(f"{occasion}: 1d100 against {lost.effect}%")
    why = Why("woe", occasion.lower(), (), "rolls the chance of woe", f"{comes_up} on {lost.effect} or less.")
    rolled = play.roll(None, why, dice("1d100"))
    outcome, verdict = ("woe", comes_up) if rolled.value <= lost.effect else ("spared", passes)
    play.decide(outcome)
    play.result = {"outcome": outcome}
    chance = f"Near {lore.place_name(place, inside=True)}, the chance of woe is {lost.effect}% (ruling) "
    play.say(chance, rolled, ".")
    play.say(strong(verdict), ".", tag="outcome")


def resettle(play: Play, who: list[Combatant], details: Details) -> None:
    place = _meant(play, details)
    play.say(
        strong(lore.place_name(place)), " is restored: its curse is removed, and settlers are back.", tag="outcome"
    )
    _clear(play, place)
    play.store_shared(UNPLACED.at(place.id), False)
    play.settle(place)


VERBS = (
    Verb("place", describe, "place 4 name=The Old Abbey", "Names a lost place; “again” rolls another kind"),
    Verb("approach", approach, "party approach abbey", "Into a lost place's range, with its save", Who.OPTIONAL),
    Verb("enter", enter, "mia enter abbey", "Into a lost place itself, with its save", Who.OPTIONAL),
    Verb("leave", leave, "party leave abbey", "Out of a lost place's range; only=haunt stays in it", Who.OPTIONAL),
    Verb("woe", woe, "woe mill", "Rolls a lost place's chance of scarcity, breakage or absence"),
    Verb("resettle", resettle, "resettle abbey", "Restores a lost place"),
)
