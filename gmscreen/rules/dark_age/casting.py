"""Casting: the day's spell uses, and then whatever the caster's calling makes them roll."""

import re

from gmscreen.game import joining, sheets
from gmscreen.game.details import Details, is_number, read_number, text_of
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, dim, some, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_age_tests import austerity, invoking
from gmscreen.rules.dark_age_tests.lore import ordinal

HIGHEST_LEVEL = 9
_MOST_USES = 20
_EXAMPLE = "mia cast augury 2"


def daily(c: Combatant) -> dict[int, int]:
    """Their uses in a day, by spell level."""
    counts = re.split(r"[\s/,]+", text) if (text := c.word("slots").strip(" /,")) else []
    if len(counts) > HIGHEST_LEVEL or not all(map(is_number, counts)):
        raise Refused(f"Spell uses are a number for each of up to {HIGHEST_LEVEL} levels, as in “{c.tag} slots=2/1”.")
    return {level: read_number(count, "A level's spell uses", 0, _MOST_USES) for level, count in enumerate(counts, 1)}


def left(c: Combatant) -> dict[int, int]:
    return {level: max(0, count - c.mark(_spent(level))) for level, count in daily(c).items()}


def _spent(level: int) -> str:
    return f"day:spells of level {level}"


def cast(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one(who, "cast")
    spell, level = _spell(Roster(play), details)
    targets = Roster(play).take(details)
    if play.down(c):
        play.against_rules(f"{c.name} is down.")
    austerity.on_spell(play, c, spell)
    calling = c.word(invoking.CALLING)
    rolls = {invoking.CLERIC: ": the cleric's d12", invoking.SOOTHSAYER: ": both d12s, then the save"}.get(calling, "")
    casts: Part = [c, " casts ", strong(spell), [" on ", some(targets, 8)] if targets else ""]
    play.label = f"{c.name} casts {spell}"
    play.intend(casts, f" at level {level}{rolls}")
    play.say(casts, dim(_spend(play, c, level)), ".")
    if calling == invoking.SOOTHSAYER:
        invoking.as_soothsayer(play, c)
    elif calling == invoking.CLERIC:
        invoking.as_cleric(play, c)


def _spell(roster: Roster, details: Details) -> tuple[str, int]:
    """The text lists no spells, so any name will do. It runs up to a tag or the level, which is 1 if left out."""
    words = details.take()
    ends = (index for index, word in enumerate(words) if is_number(word.bare) or (index and roster.tagged(word)))
    end = next(ends, len(words))
    details.words[:0] = words[end:]
    level = details.number("The spell's level", 1, HIGHEST_LEVEL) or 1
    name = joining.checked_name(text_of(words[:end]) or "a spell")
    return name[0].upper() + name[1:] if words[:end] else name, level


def _spend(play: Play, c: Combatant, level: int) -> str:
    """Take the lowest use that will serve, which may be of a higher level, and say which it was."""
    if c.character and "slots" not in c.sheet and (text := play.ask(f"{c.name}'s spell uses by level, as in 2/1?")):
        play.say(c, ": ", sheets.write(play, c, [("slots", text)]), ".")
    if not daily(play[c]):
        return ", with no spell uses on the sheet to count"
    used = next((each for each, count in left(play[c]).items() if each >= level and count), None)
    if used is None:
        play.against_rules(f"{c.name} has no spell use of level {level} or higher left today.")
        return ""
    return f", with a {ordinal(used)}-level use ({left(play.add_mark(c, _spent(used)))[used]} left)"


def set_uses(play: Play, who: list[Combatant], details: Details) -> None:
    level, count = details.number("The spell level", 1, HIGHEST_LEVEL), details.number("The uses left", 0, _MOST_USES)
    if level is None or count is None:
        raise Refused("Give the spell level and then the uses left, as in “mia slot 1 2”.")
    for c in who:
        if count > (most := daily(c).get(level, 0)):
            raise Refused(f"{c.name} has {most} of that level in a day. “{c.tag} slots=2/1” changes that.")
        play.set_mark(c, _spent(level), most - count)
        play.say(c, f": {ordinal(level)}-level uses, ", strong(f"{count} of {most}"), " left.")


VERBS = (
    Verb("cast", cast, _EXAMPLE, "A spell at a level, with its use and its d12s", Who.ACTOR, ("casts",)),
    Verb("slot", set_uses, "mia slot 1 2", "Sets how many uses of a spell level are left today", Who.SOME),
)
