"""What a player has of their own character. It is read from a scene that holds nobody else."""

from typing import NamedTuple

from gmscreen.game import public, reading_cards, statuses
from gmscreen.game.binder.people import portrait_of
from gmscreen.game.scene import Scene
from gmscreen.game.sheet_layout import Deeds
from gmscreen.game.state import Combatant, Effect
from gmscreen.game.views import Action
from gmscreen.phones.messages import Item, Section, Sheet
from gmscreen.presenters import combat_actions, sheet_on_paper
from gmscreen.presenters.sheet import layout
from gmscreen.rules.dark_age_tests import penalties


class Own(NamedTuple):
    sheet: Sheet
    lists: list[Deeds]
    """What they can do and what they carry, their usual attack first."""
    actions: list[Action]


class OwnSheets:
    """Each is worked out again only when something that it rests on has changed."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[tuple[object, ...], Own]] = {}

    def of(self, scene: Scene, c: Combatant) -> Own:
        campaign, portrait, tallies = scene.campaign, portrait_of(scene, c), scene.rules.tallies(scene, c)
        theirs = c.name, c.sheet, c.meters, c.memory, c.damage, c.effects, c.actions, portrait, tallies
        rests_on = *theirs, campaign.cards, campaign.settings, campaign.memory, scene.rules, scene.catalogue.edition
        if (known := self._known.get(c.id)) is None or known[0] != rests_on:
            tracked = [Item(label, f"{value}" if most is None else f"{value}/{most}") for label, value, most in tallies]
            known = self._known[c.id] = rests_on, _read(sheet_on_paper.alone(scene, c), c.id, portrait, tracked)
        return known[1]


def _read(scene: Scene, who: int, portrait: str, tracked: list[Item]) -> Own:
    c = scene[who]
    handout, health = sheet_on_paper.as_they_are(scene, c), scene.health(c)
    borne = zip(public.borne(scene, c), c.effects, strict=False)
    shown = {each.name for each in tracked}
    sections = (
        Section("Statuses", tuple(_status(scene, *pair) for pair in borne if c.side == "party")),
        Section("", tuple(tracked), tiled=True),
        *(_section(group, tiled=True) for group in handout.scores),
        *(_section(group, tiled=False) for group in handout.lists),
        Section("Details", tuple(Item(label, words) for label, words in handout.facts if words and label not in shown)),
    )
    sheet = Sheet(
        c.name, portrait, "Down" if health.down else "", None, None, tuple(each for each in sections if each.items)
    )
    if public.shows_health(scene.campaign) and (health.most or health.down or c.damage):
        sheet = Sheet(c.name, portrait, health.words, health.left, health.most, sheet.sections)
    return Own(sheet, [*handout.lists, *layout(scene).for_a_phone(scene, c)], combat_actions.buttons(scene, [c]))


def _status(scene: Scene, seen: public.Status, effect: Effect) -> Item:
    if penalties.is_ours(scene, effect):
        rule = f"{scene.characters[0].name} {penalties.what_it_does(scene, effect)}."
    else:
        rule = statuses.rule_of(scene, effect).summary or reading_cards.opening(scene.campaign.cards[effect.card])
    return Item(seen.name, f"{seen.left} left" if seen.left else "", text=rule, tone="good" if seen.good else "bad")


def _section(group: Deeds, tiled: bool) -> Section:
    return Section(
        group.title, tuple(Item(d.name, d.score, d.dice, "" if tiled else d.does) for d in group.deeds), tiled
    )
