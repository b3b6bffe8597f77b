"""The Dark Age tables, and how each result reads aloud."""

from gmscreen.game.entries import Entry
from gmscreen.game.names import counted, listed
from gmscreen.game.scene import Scene
from gmscreen.game.state import Consequence
from gmscreen.game.tables import row_for
from gmscreen.game.text import signed

GAME = "dark-age"
TEST, AUSTERITY, LOST_PLACE, BRIGANDS = "Dark Age test", "Austerity", "Lost place", "Brigands"
SIDE_EFFECTS = "Soothsayer side-effects"

# The die of each kind of place's effect, in the order of the table.
PLACE_DICE = ("1d10", "1d10", "1d2", "1d3", "1d3", "1d10", "1d10", "1d3")

_THINGS = (
    "spell that {} {}cast", "thing that {} {}hold", "thing that {} {}wear", "thing that {} {}consume",
    "thing that {} {}read", "thing that {} {}sit on", "transport that {} {}use", "furnishing that {} {}use",
)  # fmt: skip
_PAST = {"hold": "held", "wear": "wore", "consume": "consumed", "sit on": "sat on", "use": "used"}
_PLACES = (
    "place of trade", "storehouse", "holy place", "place of learning",
    "seat of authority", "workshop", "dwelling", "meeting place",
)  # fmt: skip
_WOES = (
    "loses {}% of their treasure",
    "has a {}% chance of not finding goods that they seek",
    "takes −{} on all rolls, unless gloomy by nature",
    "takes −{} on Intelligence checks",
    "takes −{} on checks to follow rules",
    "has a {}% chance of breaking what they use",
    "has a {}% chance of finding that someone they would meet is gone",
    "takes −{} on rolls to keep loyalty",
)
_DEEDS = (
    "attack the party",
    "pillage the nearest {:,} square feet of settlement, ignoring the party unless attacked",
    "pillage the nearest {:,} square feet of settlement and attack the party",
    "join the party as its warband, bent on pillaging all whom they meet and any who refuse",
)


def table(scene: Scene, name: str) -> Entry:
    entry = scene.catalogue.card(GAME, "table", name)
    assert entry is not None
    return entry


def bearers(scene: Scene, result: Consequence, nobody: str = "the cleric") -> str:
    return listed([c.name for i in result.who if (c := scene.find(i))]) or nobody


def place_name(result: Consequence) -> str:
    return result.word("name") or f"The nearest {_PLACES[result.number('place') - 1]}"


def woe(result: Consequence) -> str:
    return _WOES[result.number("place") - 1].format(result.number("effect"))


def sentence(scene: Scene, result: Consequence) -> str:
    """A result as the GM can read it out."""
    if result.kind == "austerity":
        return _austerity(scene, result)
    if result.kind == "lost place":
        miles = result.number("quarters") / 4
        return (
            f"{place_name(result)} is lost, with all who were in it, and anyone within {miles:g} "
            f"{'miles' if miles > 1 else 'mile'} who fails a save against spells (Will DC 15) {woe(result)}."
        )
    if result.kind == "brigands":
        deed = _DEEDS[result.number("behaviour") - 1].format(100 * result.number("total"))
        turns = counted(result.number("turns"), "turn")
        return f"{result.number('count')} brigands find {bearers(scene, result)} in {turns}, and {deed}."
    return _side_effect(scene, result)


def _austerity(scene: Scene, result: Consequence) -> str:
    thing, _, verb = _THINGS[result.number("thing") - 1].partition("{} {}")
    verb = _PAST.get(verb, verb) if result.word("when") == "last" else verb.replace("sit", "sits", 1)
    verb += "s" * (result.word("when") == "next" and " " not in verb)
    extent = "and everything like it" if result.word("extent") == "alike" else "and any copy of it"
    degree = "is broken or gone" if result.word("degree") == "gone" else "works at half strength"
    reach = "for their allies too" if result.word("range") == "allies" else "for them alone"
    return f"The {result.word('when')} {thing}{bearers(scene, result)} {verb}, {extent}, {degree}, {reach}."


def _side_effect(scene: Scene, result: Consequence) -> str:
    total, feet = result.number("total"), result.number("feet")
    save = f"all others within {feet} feet must save against death (Will DC 10) or"
    if total == 1:
        return f"Nobody can recall the doom that was spoken, but {save} flee for 1d6 rounds."
    if total == 12:
        return f"The prophecy stays in every mind, and {save} take −2 on all rolls for 1d6 rounds."
    if "modifier" in result.facts:
        return (
            f"The next person whom the soothsayer speaks to has {signed(result.number('modifier'))} "
            f"on their {ordinal(result.number('roll'))} roll from then."
        )
    return row_for(table(scene, SIDE_EFFECTS), total).text


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"
