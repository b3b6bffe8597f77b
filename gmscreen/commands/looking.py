"""Commands that only look."""

from gmscreen.game import names
from gmscreen.game.details import Details, Word
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, strong, with_dice
from gmscreen.refusal import Refused


def find(scene: Scene, text: str) -> list[Entry | Combatant]:
    """What a search finds, best first: a combatant named outright, then the catalogue."""
    if text.startswith("#") and (copy := scene.campaign.cards.get(text[1:])):
        return [copy]
    tagged = Roster(scene).tagged(Word(text)) if text.lower() not in ("party", "foes", "all") else None
    named = tagged or names.best(text, ((c, (c.name,)) for c in scene.everyone if not c.card), names.WHOLE)
    exact = scene.matches(text, worst=names.WHOLE)
    return [*named, *exact, *(entry for entry in scene.catalogue.search(text, scene.rules.id) if entry not in exact)]


def summary(entry: Entry) -> str:
    numbers = (f"{key} {value}" for key, value in entry.stats.items() if type(value) is int and key != "step")
    return entry.text or entry.stats.get("summary") or ", ".join(numbers).capitalize()


def look_up(play: Play, who: list[Combatant], details: Details) -> None:
    text = details.text()
    if not text:
        raise Refused("Say what to look up, as in “? poisoned”.")
    if not (found := find(play, text)):
        raise Refused("They have left the campaign." if text[0] == "#" else f"Nothing is found for “{text}”.")
    play.shown = first = found[0]
    if isinstance(first, Combatant):
        play.say(first, f" ({first.tag}): ", play.rules.condition(play, first), ".")
    else:
        play.say(strong(first.name), dim(f" ({first.kind}) "), with_dice(summary(first)))
        play.result = {"name": first.name, "kind": first.kind, "text": first.text}


def state(play: Play, who: list[Combatant], details: Details) -> None:
    campaign = play.campaign
    play.result = {
        "round": campaign.round,
        "active": play.active.tag if play.active else None,
        "combatants": [
            {
                "tag": c.tag,
                "name": c.name,
                "damage": c.damage,
                "down": play.down(c),
                "statuses": {effect.name: effect.left for effect in c.effects},
                "meters": c.meters,
                "health": play.health(c).most,
                "initiative": c.initiative,
                "side": c.side,
                "hidden": c.hidden,
                "presence": c.presence,
                "sheet": c.sheet,
            }
            for c in play.order
        ],
        "consequences": [{**each.facts, "id": each.id, "kind": each.kind} for each in campaign.consequences.values()],
        "clock": campaign.clock,
    }
    play.shown = []
    play.say(strong(f"Round {campaign.round}.") if campaign.round else "No fight is running.")
    for c in play.order:
        borne = "".join(f", {effect.name} {effect.left or ''}".rstrip() for effect in c.effects)
        mark = "▸ " if c.id == campaign.active else ""
        play.say(mark, c, f" ({c.tag}): ", play.rules.condition(play, c), borne, "" if c.here else f", {c.presence}")


VERBS = (
    Verb("?", look_up, "? poisoned", "Looks up a rule, an entry or a combatant"),
    Verb("state", state, "state", "The round, the order and everyone's condition"),
)
