"""What a cleric risks by calling on their divinity: the d12 of a casting, and the chances of a trigger."""

from functools import partial

from gmscreen.dice.notation import dice
from gmscreen.dice.tape import Request, Rolled
from gmscreen.dice.why import Why
from gmscreen.game import acting
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Act, Verb, Who
from gmscreen.game.state import Combatant, Consequence
from gmscreen.game.text import Span, dim, strong
from gmscreen.rules.dark_age_tests import austerity, clerics, lore, roll_test, saves, soothsayer

_D12 = Why("cleric", "cleric's d12", (), "rolls the cleric's d12", "A 1 fails and brings a test, and 2 or 3 is weak.")
_TRIGGER_CHANCE = 33
_FAILS, _WEAK, _RELIEF = 1, (2, 3), 12
_TRIGGER = Why(
    "trigger",
    "the chance of a trigger",
    (),
    "rolls for a trigger",
    f"{_TRIGGER_CHANCE} or less brings a Dark Age test.",
)
_TURNING = "A failed turning"


def beseech(play: Play, who: list[Combatant], details: Details) -> None:
    cleric, given = play.one(who, "cast") if who else None, details.number("The result", 1, 12)
    play.label = "Cleric's d12"
    play.intend("Rolls the cleric's d12", [" for ", cleric] if cleric else "")
    as_cleric(play, cleric, Rolled(given) if given else None)


def foretell(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one(who, "cast")
    acting.begin(play, c, Act("spell"))
    play.label = "A soothsayer's casting"
    play.intend(c, f" casts as a soothsayer: both d12s, then a {saves.named(play, 'death')}")
    as_soothsayer(play, c)


def as_cleric(play: Play, cleric: Combatant | None, rolled: Rolled[int] | None = None) -> None:
    rolled = rolled or play.roll(cleric, _D12, dice("1d12"), plain=True)
    total = rolled.value
    play.decide(lore.row(play, lore.CLERICS_D12, total).label)
    given = not rolled.faces and rolled.called is None
    play.say(strong("Cleric's d12"), [" for ", cleric] if cleric else "", ": ", strong(total) if given else rolled)
    result = Consequence(play.new_id("d12"), "side-effect", facts={"total": total})
    roll_test.announce(play, lore.CLERICS_D12, "Result" if given else "1d12 gave", result, ())
    if total == _FAILS:
        roll_test.undergo(play, cleric)
    elif total in _WEAK:
        play.say(Span("Take the test", "link", f"{cleric.tag} test" if cleric else "test"), dim(" if they so choose."))
    elif total == _RELIEF:
        austerity.offer_relief(play, cleric)
    play.result |= {"cleric": total}


def as_soothsayer(play: Play, c: Combatant) -> None:
    """Both d12s, which pick rows and so are beyond luck; what follows from each; then the save, whatever they gave."""
    whose = _D12, soothsayer.D12
    first, second = play.tape.together([Request(play.roller(c), why, dice("1d12")) for why in whose])
    as_cleric(play, c, first)
    facts = soothsayer.side_effect(play, c, second)
    soothsayer.take_toll(play, c)
    play.result |= {"soothsayer": facts, "drained": soothsayer.drained(play, c)}


def risk(occasion: str, play: Play, who: list[Combatant], details: Details) -> None:
    cleric = play.one(who, "be the cleric") if who else None
    if cleric and occasion == _TURNING and cleric.word(clerics.CALLING) == clerics.SOOTHSAYER:
        play.against_rules(Why("no-turning", "Soothsayers can't turn."))
    play.label = occasion
    play.intend(occasion, [" by ", cleric] if cleric else "", f": a {_TRIGGER_CHANCE}% chance of a Dark Age test")
    rolled = play.roll(None, _TRIGGER, dice("1d100"))
    triggered = rolled.value <= _TRIGGER_CHANCE
    play.decide("trigger" if triggered else "no trigger")
    verdict = strong("a trigger") if triggered else "no trigger"
    play.say(occasion, [" by ", cleric] if cleric else "", f", {_TRIGGER_CHANCE}% ", rolled, ": ", verdict, ".")
    if triggered:
        roll_test.undergo(play, cleric)
    else:
        play.say("No test", [" for ", cleric] if cleric else "", " this time.", tag="outcome")
    play.result |= {"triggered": triggered}


VERBS = (
    Verb("beseech", beseech, "mia beseech", "The cleric's d12, rolled or with a given result", Who.OPTIONAL),
    Verb("foretell", foretell, "mia foretell", "A soothsayer's casting: both d12s and the save", Who.ACTOR),
    Verb(
        "mystery",
        partial(risk, "A use of the mystery"),
        "mia mystery",
        "A use of the mystery: a 33% chance of a test",
        Who.OPTIONAL,
    ),
    Verb("turning", partial(risk, _TURNING), "mia turning", "A failed turning: a 33% chance of a test", Who.OPTIONAL),
)
