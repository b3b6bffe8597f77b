"""The campaign's own settings, and its history."""

from gmscreen.game import joining, names, public, sheets
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb
from gmscreen.game.state import Combatant
from gmscreen.refusal import Refused

ROLLERS = {
    "players": "The players, with real dice",
    "program": "The program",
    "table": "Everyone at the table; the screen only tracks",
}
DICE = ("real", "program", "default")


def settings(play: Play, who: list[Combatant], details: Details) -> None:
    fields = {field.key: field for field in play.rules.settings}
    keys = ["name", "rollers", "gm", public.HEALTH_SETTING, *fields]
    if not (pairs := details.pairs()):
        raise Refused(f"Say what to set, as in “set rollers=program”. There are {names.listed(keys)}.")
    for key, text in pairs:
        if key == "name":
            play.amend(name=joining.checked_name(text))
            play.say(f"The campaign is now {play.campaign.name}.")
        elif key == "rollers":
            play.amend(rollers=names.pick(text, list(ROLLERS), "a choice of who rolls"))
            play.say(f"Who rolls: {ROLLERS[play.campaign.rollers].lower()}.")
        elif key == "gm":
            play.amend(settings={**play.campaign.settings, key: names.pick(text, DICE, "a choice of dice")})
            play.say("The GM rolls real dice." if play.roller(None).real else "The program rolls for the GM.")
        elif key == public.HEALTH_SETTING:
            choice = names.pick(text, ("shown", "hidden"), "a choice for the party's health")
            play.amend(settings={**play.campaign.settings, key: choice})
            play.say(f"The party's health is {choice} on the players' screen.")
        elif key in fields:
            value = sheets.read_value(fields[key], text)
            play.amend(settings={**play.campaign.settings, key: value})
            play.say(f"House rule: {fields[key].label}: {value}.")
        else:
            raise Refused(f"There is no setting “{key}”. There are {names.listed(keys)}.")
    # A house rule can change how much health there is.
    for c in play.characters:
        if play.set_damage(c, c.damage) != c:
            play.rules.sheet_changed(play, c)


def _through_history(play: Play, who: list[Combatant], details: Details) -> None:
    """Undo, redo and fix are about the stored steps, so the gate does them itself."""


UNDO = Verb("undo", _through_history, "undo", "Takes back the last step", aside=True)
REDO = Verb(
    "redo",
    _through_history,
    "redo",
    "Does it again, with the same dice; “redo branches” lists the undone steps that a new one has set aside",
    aside=True,
)
FIX = Verb(
    "fix",
    _through_history,
    "fix 3 = total 2",
    "Corrects the dice or the line of the entry that far back, and plays the rest again",
    aside=True,
)
VERBS = (UNDO, REDO, FIX, Verb("set", settings, "set rollers=program", "Changes the name, who rolls, or a house rule"))
