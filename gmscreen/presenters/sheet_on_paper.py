"""What goes on the sheet that a player is handed. It is made from a list of what they may know."""

from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.game import sheets
from gmscreen.game.actions import wording
from gmscreen.game.scene import Scene
from gmscreen.game.sheet_layout import Deed, Deeds, Track
from gmscreen.game.state import Combatant
from gmscreen.presenters import sheet


class Handout(NamedTuple):
    c: Combatant
    campaign: str
    facts: list[tuple[str, str]]
    """Short boxes, each with its label."""
    tracks: list[Track]
    scores: list[Deeds]
    """What is only a name, a number and dice."""
    lists: list[Deeds]


def handout(scene: Scene, c: Combatant) -> Handout:
    """The dice are those of a good day: wounds and statuses pass, and consequences may be secret."""
    rested = replace(c, damage=0, effects=(), memory={})
    return as_they_are(alone(scene, rested), rested)._replace(c=c, tracks=sheet.layout(scene).tracks(scene, c))


def alone(scene: Scene, c: Combatant) -> Scene:
    """The game with nobody else in it and nothing hanging over them, so that what is read from it can hold neither."""
    c = replace(c, effects=tuple(replace(each, source=None, ends_for=None) for each in c.effects))
    return scene.at(replace(scene.campaign, combatants={c.id: c}, consequences={}, round=0, active=None))


def as_they_are(scene: Scene, c: Combatant) -> Handout:
    """In a scene that `alone` has made."""
    listed = sheet.with_attack(scene, c)
    shown = {key for group in listed for key in group.boxes}
    facts = sheet.layout(scene).figures(scene, c)
    lists = [group for group in listed if not group.compact]
    rules = scene.rules.action_rules
    if known := rules.of(scene, c):
        lists.append(Deeds("Actions", [Deed(each.name, does=wording.summary(rules, each)) for each in known]))
    for field in (field for fields in sheet.groups(scene, c).values() for field in fields):
        if field.meter or field.key in shown or field.key not in c.sheet or field.label in dict(facts):
            continue
        if field.many and field.kind == "text":
            lists.append(Deeds(field.label, [Deed("", does=word) for word in c.words(field.key)]))
        else:
            facts.append((field.label, ", ".join(sheets.worded(c, field))))
    campaign = f"{scene.campaign.name} · {scene.rules.name}"
    return Handout(c, campaign, facts, [], [group for group in listed if group.compact and not group.tracked], lists)
