"""The Epos that a character holds: what they start with, earn and burn."""

from gmscreen.dice.why import Why
from gmscreen.game import names
from gmscreen.game.details import Details
from gmscreen.game.memory import tally
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, dim, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_tidings import growth
from gmscreen.rules.dark_tidings.sheet import UNSET

AWARDED = tally("awarded", "always")
"""Since this game night began."""


def held(scene: Scene, c: Combatant) -> int:
    return scene[c].meters.get("epos", 0)


def characters(who: list[Combatant]) -> list[Combatant]:
    if not (found := [c for c in who if c.character]):
        raise Refused(f"Only characters have Epos, and {who[0].name} isn't one.")
    return found


def begin(play: Play, c: Combatant) -> None:
    if held(play, c) == UNSET:
        play.set_meter(c, "epos", growth.starting_epos(c.word("race")))
        play.working(f"{c.name} starts with {held(play, c)} Epos.")


def follow_race(play: Play, before: Combatant) -> None:
    """Starting Epos follows a race that is written in later, so long as none has been burnt or earned."""
    was, now = (growth.starting_epos(c.word("race")) for c in (before, play[before]))
    is_new = "race" not in before.sheet or not growth.BUILT.of(before)
    if before.character and is_new and was != now and held(play, before) == before.meters.get("epos") == was:
        play.set_meter(before, "epos", now)
        play.working(f"{before.name} starts with {now} Epos.")


def mind_cap(play: Play, c: Combatant, before: int) -> None:
    if held(play, c) > max(before, cap := int(play.setting("epos-cap"))):
        play.against_rules(Why("epos-cap", f"{c.name} can hold {cap} Epos at most."))


def burn(play: Play, c: Combatant, purpose: Part) -> None:
    characters([c])
    if not held(play, c):
        play.against_rules(Why("no-epos", f"{c.name} has no Epos left."))
    play.set_meter(c, "epos", max(0, held(play, c) - 1))
    play.say(c, " burns ", strong("1 Epos"), purpose, dim(f" ({held(play, c)} left)"), ".")


def award(play: Play, who: list[Combatant], details: Details) -> None:
    kind = details.flag("goal", "belief")
    number = details.number(f"The {kind}'s number", 1, 99) if kind else None
    text = details.text()[:200]
    for c in characters(who):
        written = c.words(f"{kind}s") if kind else ()
        if number and number > len(written):
            raise Refused(f"{c.name} has written down {names.counted(len(written), kind)}.")
        if AWARDED.of(c) >= (limit := int(play.setting("epos-awards"))):
            play.against_rules(Why("epos-awards", f"{c.name} has had the {limit} Epos that one game night allows."))
        before = held(play, c)
        play.store(play.set_meter(c, "epos", before + 1), AWARDED, AWARDED.of(c) + 1)
        mind_cap(play, c, before)
        why = {"goal": " for a step towards a goal", "belief": " for holding to a belief"}.get(kind, "")
        which = written[number - 1] if number else text
        play.say(c, " gains ", strong("1 Epos"), why, f": {which}" if which else "", dim(f" ({before + 1} held)"), ".")


def night(play: Play, who: list[Combatant], details: Details) -> None:
    for c in play.characters:
        play.store(c, AWARDED, 0)
    play.say(strong("A new game night."), " Epos can be awarded again; what was burnt stays burnt.")


VERBS = (
    Verb("award", award, "mia award goal 1", "Gives 1 Epos, for a goal, a belief or any reason", Who.SOME),
    Verb("night", night, "night", "Begins a game night, so that Epos can be awarded again"),
)
