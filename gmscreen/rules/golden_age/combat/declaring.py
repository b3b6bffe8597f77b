"""Actions declared at the top of a round."""

import re

from gmscreen.commands.parse import parse
from gmscreen.game import turns
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Span, dim, spans
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age.combat import specials

DECLARED = "declared"
_LONGEST = 200


def declare(play: Play, who: list[Combatant], details: Details) -> None:
    text = details.words[0].text if len(details.words) == 1 else details.raw
    details.everything()
    if not play.campaign.round:
        raise Refused("Actions are declared in a fight, and none is running.")
    if not 0 < len(text) <= _LONGEST:
        raise Refused(f"Say what they will do, in {_LONGEST} characters at most, as in “mia declare > j1”.")
    for c in who:
        if DECLARED in c.sheet:
            play.against_rules(f"{c.name} has already declared “{c.word(DECLARED)}”.")
        c = play.write(c, DECLARED, text)
        play.say(c, " declares: ", declared(play, c), ".")
        burst = text.lower().startswith("special") and specials.known(play, c)[:1] == ["flame-burst"]
        if burst or re.search(r"\b(skill aim|flame.burst)\b", text, re.IGNORECASE):
            turns.delay(play, c)


def declared(scene: Scene, c: Combatant) -> Line:
    """What they declared: a link that does it, where it is a line that can be run."""
    text = c.word(DECLARED)
    try:
        command = parse(scene, f"{c.tag} {text}")
        aimed_at = [target for word in command.words for target in Roster(scene).tagged(word) or ()]
    except Refused:
        return spans(text)
    wasted = command.verb.name == ">" and aimed_at and not any(map(scene.standing, aimed_at))
    return spans(Span(text, "link", command.text), dim(" (the target is down, so it is wasted)") if wasted else "")


def forget(play: Play) -> None:
    for c in play.everyone:
        if DECLARED in c.sheet:
            play.write(c, DECLARED, None)


VERBS = (
    Verb("declare", declare, "mia declare > j1", "Notes this round's action, to be offered on their turn", Who.ACTOR),
)
