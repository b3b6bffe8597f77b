"""Lost places: who is in them or in their range, and what that does to them."""

from collections.abc import Sequence

from gmscreen.dice.notation import dice
from gmscreen.game import joining, statuses
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Consequence
from gmscreen.game.text import joined, signed, some, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_age_tests import consequences, lore, penalties, saves
from gmscreen.rules.dark_age_tests.roll_text import summed

KIND = "lost place"
# What each person's marks say of them and a place.
NEAR, INSIDE, AFFLICTED, _TAXED = "near", "inside", "afflicted", "taxed"
_COMMERCE = 1
_CONDITIONS = {
    2: "Scarcity", 3: "Darker mood", 4: "Backwardness", 5: "Lawlessness",
    6: "Disrepair", 7: "Depopulation", 8: "Factionalism",
}  # fmt: skip
# For the places whose woe is a chance: the occasion, and what happens on it when the chance comes up and when not.
CHANCES = {
    2: ("Seek goods", "The goods can't be found", "The goods can be had"),
    6: ("Use a thing", "It breaks", "It holds"),
    7: ("Meet someone", "They are gone", "They are still there"),
}
_PURSES = ("silver", "coin")


def marked(scene: Scene, place: Consequence, how: str) -> list[Combatant]:
    return [c for c in scene.everyone if c.mark(_mark(place, how))]


def _mark(place: Consequence, how: str) -> str:
    return f"{how} {place.id}"


def _size(place: Consequence) -> str:
    return f"{place.number('effect')}%" if place.number("place") in CHANCES else signed(-place.number("effect"))


def _meant(play: Play, details: Details) -> Consequence:
    return consequences.meant(play, details, consequences.of_kind(play, KIND), KIND)


def _travellers(play: Play, who: list[Combatant]) -> list[Combatant]:
    if not (who := who or [c for c in play.everyone if c.side == "party" and c.here]):
        raise Refused("There is nobody in the party to go there.")
    return who


def describe(play: Play, who: list[Combatant], details: Details) -> None:
    name, again = details.value("name"), details.flag("again")
    place = _meant(play, details)
    if again:
        play.intend("Rolls again for the kind of place")
        kind = play.roll(None, "the kind of place", dice("1d8"))
        effect = play.roll(None, "the size of the effect", dice(lore.PLACE_DICE[kind.value - 1]))
        _clear(play, place)
        place = consequences.revised(place, place=kind.value, effect=effect.value)
        play.say("No such place is near, so it is rolled again: ", kind, " ", effect)
    if name is not None:
        place = consequences.revised(place, name=joining.checked_name(name))
    if not again and name is None:
        play.shown = []
    play.say(lore.sentence(play, play.record(place)))


def approach(play: Play, who: list[Combatant], details: Details) -> None:
    given, place, who = saves.told(details), _meant(play, details), _travellers(play, who)
    name = lore.place_name(place, inside=True)
    play.intend(some(who, 8), f": into the range of {name}, with a {saves.named(play, 'spells')}")
    if inside := [c for c in who if c.mark(_mark(place, INSIDE))]:
        play.say(joined(inside), f": out of {name}, but still in its range.")
    for c in inside:
        play.set_mark(c, _mark(place, INSIDE), 0)
    if newcomers := [c for c in who if not c.mark(_mark(place, NEAR))]:
        saves.report(play, newcomers, _come_near(play, place, newcomers, given))
    elif not inside:
        raise Refused(f"They are already in the range of {name}, and have had their save.")


def _come_near(play: Play, place: Consequence, who: Sequence[Combatant], given: bool | None) -> list[bool]:
    play.say(some(who, 12), ": into the range of ", strong(lore.place_name(place, inside=True)), ".")
    saved = saves.make(play, who, "spells", given)
    for c, spared in zip(who, saved, strict=True):
        play.set_mark(c, _mark(place, NEAR), 1)
        if not spared:
            _afflict(play, place, c)
    if not all(saved):
        play.working("The size of the woe was rolled once for the place (ruling).")
    return saved


def _afflict(play: Play, place: Consequence, c: Combatant) -> None:
    size = place.number("effect")
    c = play.set_mark(c, _mark(place, AFFLICTED), 1)
    if place.number("place") != _COMMERCE:
        condition = lore.card(play, "condition", _CONDITIONS[place.number("place")])
        statuses.apply(play, c, condition, detail=_size(place), power=size)
    elif c.mark(_mark(place, _TAXED)):
        play.say(c, " has already lost their share to this place.")
    else:
        play.set_mark(c, _mark(place, _TAXED), 1)
        purse = next((key for key in _PURSES if c.number(key) > 0), "")
        if lost := c.number(purse) * size // 100:
            play.write(c, purse, c.number(purse) - lost)
        play.say(
            c, " loses ", strong(f"{size}%"), " of their treasure", (f", {lost:,} {purse} of it" if lost else ""), "."
        )


def enter(play: Play, who: list[Combatant], details: Details) -> None:
    given, place = saves.told(details), _meant(play, details)
    name = lore.place_name(place, inside=True)
    if not (who := [c for c in _travellers(play, who) if not c.mark(_mark(place, INSIDE))]):
        raise Refused(f"They are already inside {name}, and have had their save.")
    newcomers = [c for c in who if not c.mark(_mark(place, NEAR))]
    first = f"a {saves.named(play, 'spells')} for its range and " if newcomers else ""
    play.label = f"Into {name}"
    play.intend(some(who, 8), f": into {name}, with {first}a {saves.named(play, 'death')}")
    if newcomers:
        _come_near(play, place, newcomers, given)
    play.say(some(who, 12), ": into ", strong(name), ".")
    saved = saves.make(play, who, "death", given)
    saves.report(play, who, saved)
    for c, spared in zip(who, saved, strict=True):
        play.set_mark(c, _mark(place, INSIDE), 1)
        if not spared:
            asked = (f"{c.name}'s penalty", "1d6"), (f"{c.name}'s rounds unnerved", "3d6")
            size, rounds = play.together([(None, why, dice(text)) for why, text in asked])
            play.say(c, " is unnerved by ", size, " for ", summed(rounds), " rounds.")
            penalties.for_rounds(play, c, penalties.UNNERVED, rounds.value, size.value)


def leave(play: Play, who: list[Combatant], details: Details) -> None:
    visited = [each for each in consequences.of_kind(play, KIND) if marked(play, each, NEAR)]
    place = consequences.meant(play, details, visited, "lost place with anyone in its range")
    name = lore.place_name(place, inside=True)
    if not (who := [c for c in marked(play, place, NEAR) if not who or c in who]):
        raise Refused(f"They aren't in the range of {name}.")
    play.say(some(who, 12), ": out of the range of ", strong(name), ".")
    for c in who:
        _free(play, place, c)


def _free(play: Play, place: Consequence, c: Combatant) -> None:
    for how in (NEAR, INSIDE, AFFLICTED):
        c = play.set_mark(c, _mark(place, how), 0)
    woe = place.number("place"), place.number("effect")
    still = (each for each in consequences.of_kind(play, KIND) if c.mark(_mark(each, AFFLICTED)))
    effect = c.effect(f"{_size(place)} {_CONDITIONS.get(woe[0])}")
    if effect and all((each.number("place"), each.number("effect")) != woe for each in still):
        statuses.lift(play, c, effect)


def _clear(play: Play, place: Consequence) -> None:
    for c in marked(play, place, NEAR):
        _free(play, place, c)
    for c in marked(play, place, _TAXED):
        play.set_mark(c, _mark(place, _TAXED), 0)


def woe(play: Play, who: list[Combatant], details: Details) -> None:
    chancy = [each for each in consequences.of_kind(play, KIND) if each.number("place") in CHANCES]
    place = consequences.meant(play, details, chancy, "lost place whose woe is a chance")
    occasion, comes_up, passes = CHANCES[place.number("place")]
    chance = place.number("effect")
    play.intend(f"{occasion}: 1d100 against {chance}%")
    rolled = play.roll(None, occasion.lower(), dice("1d100"))
    play.result = {"outcome": "woe" if rolled.value <= chance else "spared"}
    play.decide(play.result["outcome"])
    verdict = strong(comes_up if rolled.value <= chance else passes)
    play.say(f"{lore.place_name(place)}, {chance}% (ruling) ", rolled, " ", verdict, ".")


def resettle(play: Play, who: list[Combatant], details: Details) -> None:
    place = _meant(play, details)
    play.say(strong(lore.place_name(place)), " is restored: its curse is removed, and settlers are back.")
    _clear(play, place)
    play.settle(place)


VERBS = (
    Verb("place", describe, "place 4 name=The Old Abbey", "Names a lost place; “again” rolls another kind"),
    Verb("approach", approach, "party approach abbey", "Into a lost place's range, with its save", Who.OPTIONAL),
    Verb("enter", enter, "mia enter abbey", "Into a lost place itself, with its save", Who.OPTIONAL),
    Verb("leave", leave, "party leave abbey", "Out of a lost place's range, which ends its woe", Who.OPTIONAL),
    Verb("woe", woe, "woe mill", "Rolls a lost place's chance of scarcity, breakage or absence"),
    Verb("resettle", resettle, "resettle abbey", "Restores a lost place"),
)
