"""What a point of Epos buys. Maximum damage and the impossible dodge are usually part of an attack."""

from gmscreen.game.details import Details, is_number, read_number
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_tidings import attack, challenges, checks, epos, last_roll
from gmscreen.rules.dark_tidings.last_roll import Attempt, Blow

_PURPOSES = {"fate": " to nudge fate", "dodge": " to dodge or block", "max": " for maximum damage"}


def use(play: Play, who: list[Combatant], details: Details) -> None:
    feat = details.flag("reroll", "re-roll", "survive", *_PURPOSES)
    most = attack.maximised(details)
    number, text = details.keyed("number", 1), details.text()[:200]
    for c in epos.characters(who):
        if feat in ("reroll", "re-roll"):
            _reroll(play, c, number, most)
        elif feat == "survive":
            _survive(play, c)
        elif not feat and is_number(text):
            _set(play, c, text)
        elif feat or text:
            epos.burn(play, c, [_PURPOSES.get(feat, ""), f": {text}" if text else ""])
            if feat in ("max", "dodge"):
                play.working("This only pays the point, for an attack that is settled at the table.")
        else:
            play.say(c, " holds ", strong(f"{epos.held(play, c)} Epos"), ".")


def _set(play: Play, c: Combatant, text: str) -> None:
    before, number = epos.held(play, c), read_number(text, "Epos", -99, 99)
    play.set_meter(c, "epos", number if text[0].isdigit() else max(0, min(99, before + number)))
    epos.mind_cap(play, c, before)
    play.say(c, ": ", strong(f"{epos.held(play, c)} Epos"), ".")


def _survive(play: Play, c: Combatant) -> None:
    if not play.down(c):
        raise Refused(f"{c.name} isn't down, so there is no death to cheat.")
    epos.burn(play, c, " to cheat death")
    c = play.set_damage(c, c.number("health") - 1)
    play.say(c, " is up: ", play.rules.condition(play, c), ".", tag="outcome")


def _reroll(play: Play, c: Combatant, number: int | None, most: frozenset[str]) -> None:
    if not (last := last_roll.of(play, c)):
        raise Refused(f"{c.name} has made no roll to make again.")
    if number not in (None, last.number):
        raise Refused(f"{c.name} has rolled since then, and only the latest roll can be made again.")
    epos.burn(play, c, " to roll again")
    if isinstance(last.purpose, Blow):
        attack.again(play, last.entrant(c), last.purpose, last.successes, most)
    elif isinstance(last.purpose, Attempt):
        challenges.again(play, last.purpose.challenge, last.entrant(c), last.successes)
    else:
        checks.resolve(play, [last.entrant(c)], last.purpose.need)


VERBS = (
    Verb(
        "epos",
        use,
        "mia epos reroll",
        "Burns 1 Epos: reroll, survive, fate, dodge, max, or any words; a number sets it",
        Who.ACTOR,
        completes=('"reroll"', '"survive"', '"fate"', '"dodge"', '"max"'),
    ),
)
