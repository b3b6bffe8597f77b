"""The Dark Age tables, and how each result reads aloud."""

from gmscreen.game import clock
from gmscreen.game.entries import Entry, TableRow
from gmscreen.game.names import counted, listed
from gmscreen.game.scene import Scene
from gmscreen.game.state import Consequence
from gmscreen.game.tables import row_for
from gmscreen.game.text import signed

GAME = "dark-age"
TEST, AUSTERITY, LOST_PLACE, BRIGANDS = "Dark Age test", "Austerity", "Lost place", "Brigands"
CLERICS_D12, SIDE_EFFECTS = "Cleric's d12", "Soothsayer side-effects"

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


def card(scene: Scene, kind: str, name: str) -> Entry:
    entry = scene.printed(kind, name, GAME)
    assert entry is not None
    return entry


def table(scene: Scene, name: str) -> Entry:
    return card(scene, "table", name)


def row(scene: Scene, name: str, total: int) -> TableRow:
    return row_for(table(scene, name), total)


def bearers(scene: Scene, result: Consequence) -> str:
    gone = "someone who has left" if result.who else "the cleric"
    return listed([c.name for i in result.who if (c := scene.find(i))]) or gone


def place_name(result: Consequence, inside: bool = False) -> str:
    """What a lost place is called, at the start of a sentence or `inside` one."""
    return result.word("name") or f"{'the' if inside else 'The'} nearest {_PLACES[result.number('place') - 1]}"


def woe(result: Consequence) -> str:
    return _WOES[result.number("place") - 1].format(result.number("effect"))


def deed(band: Consequence) -> str:
    return deed_of(band.number("behaviour"), band.number("total"))


def deed_of(behaviour: int, total: int) -> str:
    return _DEEDS[behaviour - 1].format(100 * total)


def turns_left(scene: Scene, band: Consequence) -> int:
    """Until a band arrives, counting a turn that has begun as a whole one."""
    return 0 if band.due is None else -((scene.campaign.clock - band.due) // clock.TURN)


def rolls_left(omen: Consequence) -> int:
    """How many rolls are still to be counted, the one that it touches among them."""
    return omen.number("roll") - omen.number("counted")


def title(scene: Scene, result: Consequence) -> str:
    """A few words that tell a result from the others."""
    match result.kind:
        case "austerity":
            return result.word("name") or row(scene, AUSTERITY, result.number("thing")).text.capitalize()
        case "lost place":
            return place_name(result)
        case "brigands":
            return counted(result.number("count"), "brigand")
        case "drain":
            return "Lost Constitution"
    return row(scene, SIDE_EFFECTS, result.number("total")).label


def sentence(scene: Scene, result: Consequence) -> str:
    """A result as it now stands, as the GM can read it out."""
    match result.kind:
        case "austerity":
            return _austerity(scene, result)
        case "lost place":
            miles = result.number("quarters") / 4
            return (
                f"{place_name(result)} is lost, with all who were in it, and anyone within {miles:g} "
                f"{'miles' if miles > 1 else 'mile'} who fails a save against spells (Will DC 15) {woe(result)}."
            )
        case "brigands":
            return _band(scene, result)
        case "omen":
            return _omen(scene, result)
        case "drain":
            return f"{bearers(scene, result)} is down {result.number('lost')} Constitution until the next day."
        case "dread":
            return _dread(scene, result)
    return row(scene, CLERICS_D12, result.number("total")).text


def _austerity(scene: Scene, result: Consequence) -> str:
    thing, _, verb = _THINGS[result.number("thing") - 1].partition("{} {}")
    verb = _PAST.get(verb, verb) if result.word("when") == "last" else verb.replace("sit", "sits", 1)
    verb += "s" if result.word("when") == "next" and " " not in verb else ""
    extent = "and everything like it" if result.word("extent") == "alike" else "and any copy of it"
    degree = "is broken or gone" if result.word("degree") == "gone" else "works at half strength"
    who, allies = bearers(scene, result), result.word("range") == "allies"
    if result.secret or not result.word("name"):
        reach = "for their allies too" if allies else "for them alone"
        return f"The {result.word('when')} {thing}{who} {verb}, {extent}, {degree}, {reach}."
    return f"{result.word('name')}, {extent}, {degree} for {who}{' and their allies' * allies}."


def _band(scene: Scene, band: Consequence) -> str:
    count = band.number("count")
    if band.number("at large"):
        return f"{counted(count, 'brigand is', 'brigands are')} still at large, and a threat until slain."
    if band.due is None:
        return f"{count} brigands are here, and {deed(band)}."
    turns = counted(turns_left(scene, band), "turn")
    return f"{count} brigands find {bearers(scene, band)} in {turns}, and {deed(band)}."


def _omen(scene: Scene, omen: Consequence) -> str:
    modifier, left = signed(omen.number("modifier")), rolls_left(omen)
    if omen.who:
        which = "very next roll" if left == 1 else f"{ordinal(left)} roll from now"
        return f"There is {modifier} on the {which} that {bearers(scene, omen)} makes."
    speaker = scene.find(omen.number("soothsayer"))
    return (
        f"The next person whom {speaker.name if speaker else 'the soothsayer'} speaks to has {modifier} "
        f"on their {ordinal(left)} roll from then."
    )


def _dread(scene: Scene, result: Consequence) -> str:
    total, feet = result.number("total"), result.number("feet")
    save = f"all others within {feet} feet must save against death (Will DC 10) or"
    if total == 1:
        return f"Nobody can recall the doom that was spoken, but {save} flee for 1d6 rounds."
    if total == 12:
        return f"The prophecy stays in every mind, and {save} take −2 on all rolls for 1d6 rounds."
    return row(scene, SIDE_EFFECTS, total).text


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"
