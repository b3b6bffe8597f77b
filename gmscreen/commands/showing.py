"""The players' screen."""

import msgspec

from gmscreen.commands import looking
from gmscreen.dice.notation import dice, reads_as_dice
from gmscreen.dice.why import AMOUNT, Why
from gmscreen.game import public
from gmscreen.game.details import Details
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb
from gmscreen.game.state import Combatant, Value
from gmscreen.game.text import strong
from gmscreen.refusal import Refused

_MOST_FACES = 40
_LONGEST = 1200


def _card(entry: Entry) -> dict[str, Value]:
    """A creature's card gives its looks alone, never its numbers or its special attacks."""
    lines = [entry.text]
    if entry.kind != "creature":
        lines += [f"{section.title}: {section.text}" for section in entry.sections]
        lines += [f"{label}: {text}" for label, text in entry.pairs] + [f"{r.span}: {r.text}" for r in entry.rows]
    text = "\n".join(filter(None, lines)) or (looking.summary(entry) if entry.kind != "creature" else "")
    return {"title": entry.name, "text": text[:_LONGEST]}


def show(play: Play, who: list[Combatant], details: Details) -> None:
    shown: dict[str, Value] | None
    if details and details.words[0].key:
        given = {key: details.value(key) or "" for key in ("title", "text", "faces", "picture")}
        shown = {key: text[:_LONGEST] for key, text in given.items() if text}
        shown |= {"faces": tuple(face[:7] for face in given["faces"].split()[:_MOST_FACES])} if given["faces"] else {}
    elif reads_as_dice(details.raw):
        wanted = dice(details.everything())
        play.intend("Rolls ", strong(wanted.text), " on the players' screen")
        rolled = play.roll(None, Why("roll", "an open roll", (AMOUNT,)), wanted)
        play.say(f"{wanted.text} ", rolled, " gives ", strong(rolled.value), ".")
        faces = tuple(str(face.value) for face in rolled.faces[:_MOST_FACES])
        shown = {"title": f"{wanted.text}: {rolled.value}", "faces": faces}
    elif (text := details.text()).lower() in ("off", "nothing"):
        shown = None
    elif entry := looking.first_card(play, text):
        shown = _card(entry)
    else:
        raise Refused("Name a card or dice to show, or give words, as in “show text=The ship lurches”.")
    play.remember(public.SHOWN, shown or None)
    what = (shown.get("title") or shown.get("text") or "a picture") if shown else "only the fight"
    play.say("The players' screen shows ", strong(str(what)[:60]), ".")


def players(play: Play, who: list[Combatant], details: Details) -> None:
    view = public.view(play)
    play.result, play.shown, play.panel = msgspec.to_builtins(view), [], "players"
    play.say(strong(f"Round {view.round}." if view.round else view.campaign))
    for each in view.order:
        borne = "".join(f", {status.name}" for status in each.statuses)
        play.say(
            ("▸ " if each.acting else ""),
            each.name,
            (f": {each.condition}" if each.condition else ""),
            borne,
            (" (next)" if each.next else ""),
        )
    if view.showing:
        play.say(" ".join(filter(None, (view.showing.title, view.showing.text, *view.showing.faces))) or "A picture.")


VERBS = (
    Verb(
        "show",
        show,
        "show element wheel",
        "Shows the players a card, a roll or text=; “show off” ends it",
        completes=("rule", "creature", "item", '"off"'),
    ),
    Verb("players", players, "players", "All that the players' screen shows now", aside=True),
)
