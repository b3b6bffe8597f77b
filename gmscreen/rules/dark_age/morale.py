"""Morale: it falls due at a side's first death and when half are down, and is rolled before they next act."""

from gmscreen.commands.combatants import fill
from gmscreen.dice.notation import Throw, dice
from gmscreen.dice.why import CHECK, Why
from gmscreen.game import sheets, statuses, turns
from gmscreen.game.details import Details
from gmscreen.game.memory import Slot, tally
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Effect
from gmscreen.game.text import Part, Span, dim, joined, some, strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_age_tests import penalties
from gmscreen.rules.dark_age_tests.roll_text import summed

OWED = tally("morale checks", "fight")
BROKEN = Slot("morale broken", bool, False, "fight")
"""Whether they failed a check while they could not move."""
_MOST_MODIFIER = 10


def steady(scene: Scene, side: str) -> list[Combatant]:
    """Characters never check morale."""
    return [c for c in scene.everyone if c.side == side and not c.character and scene.standing(c)]


def fallen(play: Play, c: Combatant) -> None:
    """Someone has just gone down. The roll waits, so that one blast that fells several is over before anyone runs."""
    side = [each for each in play.everyone if each.side == c.side and each.presence != "away"]
    down = sum(map(play.down, side))
    halved = 2 * (down - 1) < len(side) <= 2 * down
    if not (down == 1 or halved) or not (band := steady(play, c.side)):
        return
    for each in band:
        play.store(each, OWED, OWED.of(each) + 1)
    why = "half are down" if halved else "the first has fallen"
    check = Span("Check it now", "link", f"morale {c.side}")
    play.say(
        strong("Morale is due"), f" for the {'foes' if c.side == 'foes' else 'allies'}: {why}. ", check, tag="notice"
    )


def before_acting(play: Play, c: Combatant) -> None:
    """Make the checks that they owe. Those with no Morale on the sheet are left to the GM, who has been told."""
    if BROKEN.of(c) and play.standing(c) and not _pinned(play, c):
        play.change(play.store(c, BROKEN, False), presence="fled")
        play.say(c, " is free to move, and ", strong("flees"), ".", tag="outcome")
        return
    if not (owed := OWED.of(c)) or "morale" not in c.sheet:
        return
    band = [each for each in steady(play, c.side) if OWED.of(each) and each.number("morale") == c.number("morale")]
    if play.only_tracking:
        free = " ".join(each.tag for each in band if not _pinned(play, each))
        flight = Span("they flee", "link", f"{free} fled") if free else "they flee once they can move"
        play.say(
            some(band, 12), f": a morale check is owed. On 2d6 over {c.number('morale')}, ", flight, ".", tag="notice"
        )
        _paid(play, band)
        return
    for _ in range(owed):
        if not _holds(play, band):
            break


def _pinned(scene: Scene, c: Combatant) -> Effect | None:
    """The status that keeps them from running away."""
    helpless = (effect for effect in scene[c].effects if statuses.rule_of(scene, effect).skips)
    return next((effect for effect in helpless if effect.name != penalties.FLEEING), None)


def _paid(play: Play, band: list[Combatant]) -> None:
    for c in band:
        play.store(c, OWED, 0)


def _holds(play: Play, band: list[Combatant], modifier: int = 0) -> bool:
    """One roll for all who share a score, made by the first of them."""
    score = play[band[0]].number("morale") + modifier
    asks = f"checks morale for all {len(band):,}" if len(band) > 1 else "checks morale"
    why = Why("morale", "morale", (CHECK, "morale"), asks, f"They hold on {score} or less, and otherwise flee.")
    rolled = play.roll(band[0], why, Throw(dice("2d6"), low_is_good=True))
    holds = rolled.value <= score
    play.say(_named(band), ", morale ", summed(rolled), dim(f" against {score}"), ".")
    _paid(play, band)
    if holds:
        play.say(_named(band), " ", strong("hold" if len(band) > 1 else "holds"), ".", tag="outcome")
    else:
        _break(play, band)
    return holds


def _named(band: list[Combatant]) -> Part:
    return [band[0], f" and {len(band) - 1:,} more" if len(band) > 1 else ""]


def _break(play: Play, band: list[Combatant]) -> None:
    if free := [c for c in band if not _pinned(play, c)]:
        verdict = "break and flee" if len(free) > 1 else "breaks and flees"
        play.say(_named(free), " ", strong(verdict), ".", tag="outcome")
    for c in band:
        if effect := _pinned(play, c):
            play.store(c, BROKEN, True)
            play.say(c, f" breaks, but is {effect.name} and ", strong("can't flee"), ".", tag="outcome")
            play.say(c, " runs once free. ", Span("Take them captive", "link", f"{c.tag} captured"))
        else:
            play.change(c, presence="fled")


def check(play: Play, who: list[Combatant], details: Details) -> None:
    if who and details.words and details.words[0].bare.isdigit():
        score = details.text()
        for c in who:
            fill(play, c, [("morale", score)])
        return
    modifier, side = details.signed("The modifier", _MOST_MODIFIER), details.flag("party", "foes") or "foes"
    if not (who := [c for c in who if not c.character and play.standing(c)] if who else steady(play, side)):
        raise Refused("Nobody there has morale to check: characters never do, nor those who are down or gone.")
    bands: dict[int, list[Combatant]] = {}
    for c in who:
        bands.setdefault(sheets.known(play, c, "morale").number("morale"), []).append(c)
    play.label = "Morale check"
    play.intend("Morale for ", some(who, 6), ": 2d6, holding on ", joined([f"{s + modifier} or less" for s in bands]))
    held = [_holds(play, band, modifier) for band in bands.values()]
    outcome = "success" if all(held) else "failure"
    play.decide(outcome)
    play.result = {"outcome": outcome}
    turns.step_out(play)


VERBS = (Verb("morale", check, "morale -1", "A morale check for those named, else for the foes", Who.NAMED),)
