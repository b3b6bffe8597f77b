"""The Dark Age test: the trigger ladder, and every roll that follows from it."""

from collections.abc import Sequence

from gmscreen.dice.notation import Dice, dice, plus
from gmscreen.dice.tape import Rolled
from gmscreen.game import clock
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Consequence
from gmscreen.game.text import Part, chip, joined, spans, strong, with_dice
from gmscreen.rules.dark_age_tests import lore

TRIGGERS = "triggers"
LAST = "last ordeal"
MOST_TRIGGERS = 200
_HIGHEST = 1000
# Each aspect of an austerity, on evens and on odds.
_ASPECTS = {
    "when": ("last", "next"),
    "extent": ("one", "alike"),
    "degree": ("half", "gone"),
    "range": ("self", "allies"),
}
Facts = dict[str, int | str]


def ladder(trigger: int) -> Dice:
    return dice(("1d6", "1d8+2", "1d10+4")[trigger - 1]) if trigger < 4 else plus("1d12", 6 + 4 * (trigger - 4))


def triggers(scene: Scene, cleric: Combatant | None) -> int:
    return scene[cleric].meters.get(TRIGGERS, 0) if cleric else scene.campaign.marks.get(TRIGGERS, 0)


def set_triggers(play: Play, cleric: Combatant | None, count: int) -> None:
    if cleric:
        play.set_meter(cleric, TRIGGERS, count)
    else:
        play.set_campaign_mark(TRIGGERS, count)


def test(play: Play, who: list[Combatant], details: Details) -> None:
    given = details.number("A test's result", 1, _HIGHEST)
    undergo(play, play.one(who, "test") if who else None, given)


def undergo(play: Play, cleric: Combatant | None, given: int | None = None) -> None:
    """A test at the next rung of the ladder, or with a result that the GM gives, which climbs no rung."""
    play.label = play.label or "Dark Age test"
    heading: Part = [strong("Dark Age test"), [" for ", cleric] if cleric else ""]
    if given is None:
        trigger = triggers(play, cleric) + 1
        play.intend(heading, f": trigger {trigger}, on {ladder(trigger).text}")
        set_triggers(play, cleric, trigger)
        rolled = play.roll(None, "Dark Age test", ladder(trigger))
        total, how = min(rolled.value, _HIGHEST), f"Trigger {trigger}: {ladder(trigger).text} gave"
        play.say(heading, f". {how} ", rolled, " ", strong(total), ".")
    else:
        total, how = given, "Result"
        play.intend(heading, f": result {total}, and the rolls that follow from it")
        play.say(heading, ". Result ", strong(total), ".")
    kind, follow = (
        ("austerity", _austerity) if total < 10 else ("lost place", _place) if total < 17 else ("brigands", _band)
    )
    play.decide(kind)
    facts, rolls = follow(play, total)
    due = play.campaign.clock + clock.TURN * int(facts["turns"]) if kind == "brigands" else None
    who = (cleric.id,) if cleric else ()
    result = play.record(
        Consequence(play.new_id(kind), kind, who, {"total": total, **facts}, due, kind != "lost place")
    )
    announce(play, lore.TEST, how, result, rolls)
    play.result = {"total": total, "band": kind, **facts}
    if "quarters" in facts:
        play.result["miles"] = result.number("quarters") / 4


def announce(play: Play, table: str, how: str, result: Consequence, rolls: Sequence[Rolled[int]]) -> None:
    """Say a result, and leave it for the panel to show."""
    said = lore.sentence(play, result)
    shown = spans(chip("Secret", "secret"), " ") if result.secret else ()
    play.say(shown, with_dice(said), [" ", joined(rolls, " ")] if rolls else "")
    faces = tuple(str(face) for rolled in rolls for face in [face.value for face in rolled.faces] or [rolled.value])
    numbers = {key: result.number(key) for key in ("total", "thing", "place", "behaviour")}
    play.remember(LAST, {"table": table, "how": how, "id": result.id, "said": said, "faces": faces[:40], **numbers})


def _austerity(play: Play, total: int) -> tuple[Facts, list[Rolled[int]]]:
    thing = play.roll(None, "austerity: the thing", dice("1d8"))
    aspects = play.together([(None, f"austerity: {aspect}", dice("1d6")) for aspect in _ASPECTS])
    read = {aspect: words[rolled.value % 2] for (aspect, words), rolled in zip(_ASPECTS.items(), aspects, strict=True)}
    return {"thing": thing.value, **read}, [thing, *aspects]


def _place(play: Play, total: int) -> tuple[Facts, list[Rolled[int]]]:
    place = play.roll(None, "the kind of place", dice("1d8"))
    quarters = play.roll(None, "quarter miles", dice("1d6"))
    effect = play.roll(None, "the size of the effect", dice(lore.PLACE_DICE[place.value - 1]))
    return {"place": place.value, "quarters": quarters.value, "effect": effect.value}, [place, quarters, effect]


def _band(play: Play, total: int) -> tuple[Facts, list[Rolled[int]]]:
    count = play.roll(None, "number of brigands", dice(f"{2 + total - 17}d4"))
    turns = play.roll(None, "turns until they come", dice("1d20"))
    behaviour = play.roll(None, "what they do", dice("1d4"))
    return {"count": count.value, "turns": turns.value, "behaviour": behaviour.value}, [count, turns, behaviour]


def ease(play: Play) -> None:
    """A day has passed, and every ladder falls by one."""
    for cleric in (None, *play.everyone):
        if count := triggers(play, cleric):
            set_triggers(play, cleric, count - 1)
            play.working(f"{cleric.name if cleric else 'The campaign'}'s triggers fall to {count - 1}.")


def ladder_place(play: Play, who: list[Combatant], details: Details) -> None:
    count = details.number("The number of triggers", 0, MOST_TRIGGERS)
    clerics: list[Combatant | None] = [*who] or [None]
    for cleric in clerics:
        if count is not None:
            set_triggers(play, cleric, count)
        now = triggers(play, cleric)
        play.say(cleric or "The campaign", ": triggers ", strong(now), f", so the next test is {ladder(now + 1).text}.")


VERBS = (
    Verb("test", test, "mia test", "A Dark Age test at the next trigger, or with a given result", Who.OPTIONAL),
    Verb("triggers", ladder_place, "mia triggers 2", "Sets the place on the trigger ladder", Who.OPTIONAL),
)
