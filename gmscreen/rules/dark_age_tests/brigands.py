"""Brigands whom a test has called up."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.dice.notation import dice
from gmscreen.game import joining, turns
from gmscreen.game.details import Details
from gmscreen.game.names import counted
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb
from gmscreen.game.state import Combatant, Consequence, Effect
from gmscreen.game.text import Span, some, strong, with_dice
from gmscreen.game.views import Action
from gmscreen.refusal import Refused
from gmscreen.rules.dark_age_tests import consequences, lore

KIND = "brigands"
PILLAGING, SILVER = "Pillaging", "silver"
# The marks of a band's member: the test's result, and the d4 for what they do.
TOTAL, BEHAVIOUR = "band's test", "band's behaviour"
_PILLAGERS, _WARBAND = (2, 3), 4
_MOST_LISTED = 12


def bring_in(band: Consequence) -> Action:
    return Action("Add them to the fight", f"brigands {band.id}")


def _link(band: Consequence) -> Span:
    return Span(bring_in(band).label, "link", bring_in(band).line)


def announce(play: Play, band: Consequence) -> None:
    band = play.record(replace(band, secret=False))
    play.say(strong(f"{band.number('count')} brigands arrive"), f", and {lore.deed(band)}. ", _link(band))


def arrive(play: Play, who: list[Combatant], details: Details) -> None:
    wanted = details.number("The band's number")
    bands = [band for band in consequences.of_kind(play, KIND) if wanted in (None, band.id)]
    if not bands:
        raise Refused("No brigands are on their way. “add 3 brigand” adds some anyway.")
    band = min(bands, key=lambda band: (bool(band.number("at large")), band.due or 0))
    count, behaviour = band.number("count"), band.number("behaviour")
    play.intend(f"Adds {counted(count, 'brigand')} to the fight, with rolled hit points and silver")
    play.settle(band)
    # A band is many, and the full name would crowd every row and every line of the log.
    entry = replace(lore.card(play, "creature", "Dark Age Brigand"), name="Brigand")
    marks = {TOTAL: band.number("total"), BEHAVIOUR: behaviour}
    members = joining.add_creatures(play, entry, count, side="party" if behaviour == _WARBAND else "foes", marks=marks)
    if all(field.key != SILVER for field in play.rules.creature_fields):
        roll_silver(play, members, entry.stats[SILVER])
    play.say(f"They {lore.deed(band)}.")
    if behaviour in _PILLAGERS:
        condition = lore.card(play, "condition", PILLAGING)
        for c in members:
            play.change(c, effects=(*play[c].effects, Effect(PILLAGING, play.keep(condition))))
        play.working(f"{PILLAGING}: {condition.stats['summary']}.")
    turns.enter(play, members)


def roll_silver(play: Play, who: Sequence[Combatant], notation: str) -> list[int]:
    """What each carries; nothing where the GM makes all rolls at the table."""
    rolls = play.together([(None, f"{c.name}'s silver", dice(notation)) for c in who], incidental=True)
    if rolls:
        total = sum(rolled.value for rolled in rolls)
        play.say("Silver, ", with_dice(notation), ": ", some(rolls, _MOST_LISTED, " "), f", {total:,} in all.")
    return [rolled.value for rolled in rolls]


def stay_at_large(play: Play) -> None:
    """A fight is over. Broken morale ends that but not the threat, so a band's survivors remain a consequence."""
    survivors: dict[tuple[int, int], int] = {}
    for c in play.everyone:
        if c.mark(BEHAVIOUR) and c.side == "foes" and c.presence != "captured" and not play.down(c):
            band = c.mark(TOTAL), c.mark(BEHAVIOUR)
            survivors[band] = survivors.get(band, 0) + 1
            play.set_mark(c, BEHAVIOUR, 0)
    for (total, behaviour), count in survivors.items():
        # A warband that ended the fight among the foes comes back as one.
        deed = 1 if behaviour == _WARBAND else behaviour
        facts: dict[str, int | str] = {"total": total, "count": count, "behaviour": deed, "at large": 1}
        play.say(lore.sentence(play, play.record(Consequence(play.new_id(KIND), KIND, (), facts, secret=True))))


VERBS = (Verb("brigands", arrive, "brigands", "The brigands from a test join the fight"),)
