"""A character's bond with a Dijinn, and how it deepens."""

from gmscreen.dice.why import Why
from gmscreen.game.details import Details
from gmscreen.game.entries import Entry
from gmscreen.game.names import listed, quoted
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import modifiers
from gmscreen.rules.golden_age.magic.spells import Spell

_BATTLES_TO_EVOLVE = 20


def objection(scene: Scene, c: Combatant, dijinn: Entry) -> Why | None:
    flags = modifiers.flags(scene, c)
    if "no-bond" in flags:
        return Why("no-bond", f"A {flags['no-bond']} can't bond with a Dijinn.")
    if "plain-dijinn" in flags and "element" in dijinn.stats:
        return Why("plain-dijinn", f"A {flags['plain-dijinn']} can bond only with a Non-Elemental Dijinn.")
    return None


def faults(scene: Scene, c: Combatant) -> list[str]:
    return [why.text for dijinn in modifiers.worn(scene, c, "dijinn") if (why := objection(scene, c, dijinn))]


def line(c: Combatant, dijinn: Entry) -> str:
    return f"{c.tag} bond {quoted(dijinn.name)}"


def bond(play: Play, who: list[Combatant], details: Details) -> None:
    c, fallen = play.one(who, "bond"), details.flag("fallen")
    level, text = details.number("The bond's level", 1, 3), details.text()
    if not c.character or not (text or "dijinn" in c.sheet):
        raise Refused("Name a character and a Dijinn, as in “mia bond fire”.")
    entry = play.look_up(text or c.word("dijinn"), "dijinn")
    if entry.name != c.word("dijinn"):
        if why := objection(play, c, entry):
            play.against_rules(why)
        play.keep(entry)
        kept = {key: value for key, value in c.sheet.items() if key != "fallen"}
        c = play.change(c, sheet={**kept, "dijinn": entry.name, "bond": 1, "battles": 0})
    if level == 3 and c.number("battles") < _BATTLES_TO_EVOLVE:
        rule = f"Level 3 takes {_BATTLES_TO_EVOLVE} battles won together, and they have {c.number('battles')}."
        play.against_rules(Why("too-few-battles", rule))
    c = play.write(c, "bond", level or c.number("bond", 1))
    c = play.write(c, "fallen", "yes") if fallen else c
    _announce(play, c, entry)


def _announce(play: Play, c: Combatant, entry: Entry) -> None:
    ways = (way for way in ("strong", "weak") if entry.stats.get(way) == c.word("path"))
    suits = "".join(f", a {way} match for their path" for way in ways)
    name = ("Fallen " if "fallen" in c.sheet else "") + entry.name
    play.say(c, " is bonded to their ", strong(name), f" at level {c.number('bond')}{suits}.", tag="outcome")
    granted = (s.name for s in modifiers.granted_by(play, entry) if s.read(Spell).levels[0] <= c.number("bond"))
    play.say(f"Spells at this bond: {listed(list(granted))}.")


def begin(play: Play, c: Combatant) -> Combatant:
    """A Dijinn that is written on the sheet is at the first bond, unless another is written too."""
    return play.write(c, "bond", 1) if "dijinn" in play[c].sheet and "bond" not in play[c].sheet else play[c]


def sheet_changed(play: Play, before: Combatant) -> None:
    c = begin(play, before)
    if c.word("dijinn") == before.word("dijinn"):
        return
    for entry in modifiers.worn(play, c, "dijinn"):
        _announce(play, c, entry)
    if "dijinn" not in c.sheet:
        play.say(c, " parts with their ", strong(before.word("dijinn")), ", and its spells.", tag="outcome")


def won_battle(play: Play, c: Combatant) -> None:
    if "dijinn" in c.sheet:
        c = play.write(c, "battles", c.number("battles") + 1)
        if c.number("battles") >= _BATTLES_TO_EVOLVE and c.number("bond", 1) == 2:
            play.write(c, "bond", 3)
            play.say(c, f"'s {c.word('dijinn')} evolves, and grants ", strong("level 3"), " spells.", tag="notice")


VERBS = (
    Verb(
        "bond",
        bond,
        "mia bond fire 2",
        "Bonds a Dijinn, “fallen” if so, or deepens the bond",
        Who.ACTOR,
        completes=("dijinn",),
    ),
)
