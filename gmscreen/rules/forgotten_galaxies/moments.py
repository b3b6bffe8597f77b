"""What Now offers in Forgotten Galaxies: on a turn, between fights, and when something wants the GM."""

from collections.abc import Iterator
from functools import partial

from gmscreen.game import offers, sheets, statuses, targets
from gmscreen.game.moments import Notice, Turn
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, signed, spans
from gmscreen.game.views import Action, Input
from gmscreen.rules.forgotten_galaxies import actions, attack, health, sheet


def turn(scene: Scene, c: Combatant) -> Turn:
    if statuses.losing_turn(scene, c):
        return Turn()
    skill = attack.usual_skill(c)
    other = "fight" if skill == "shoot" else "shoot"
    rank = f" {signed(c.number(skill))}" if skill in c.sheet else ""
    words = c.word("weapon"), f"{sheets.label_of(skill)}{rank}", c.word("damage") and f"{c.word('damage')} damage", "at"
    variants = actions.BONUS, Input(f"{other.capitalize()} instead", "toggle", other), actions.FOCUSED
    aimed = targets.of(scene, c, f"{c.tag} > {{}}")
    return Turn(spans(", ".join(filter(None, words))), aimed, variants, (actions.tests(scene, [c]),))


def notices(scene: Scene) -> list[Notice]:
    return [
        *_fates(scene),
        *offers.without_numbers(scene, _unready, optional=("armor",)),
        *offers.half_built(scene, lambda c: offers.empty(c, "health", "dexterity", "damage")),
    ]


def _unready(c: Combatant) -> list[str]:
    defence = ("dexterity",) if sheet.defense(c) is None else ()
    skills = () if "fight" in c.sheet or "shoot" in c.sheet else ("fight", "shoot")
    return offers.empty(c, "health", *defence, *skills, "damage")


def _fates(scene: Scene) -> Iterator[Notice]:
    for c in scene.characters:
        if c.damage and c.here and scene.down(c) and not health.FATE.of(c):
            ways = tuple(Action(f"{c.name} is {fate}", f"{c.tag} fallen {fate}") for fate in health.FATES)
            how = spans(dim("At 0 Health, the GM says whether they are unconscious or dead."))
            yield Notice(f"fate/{c.id}", f"What becomes of {c.name}?", (how,), ways)


def between_fights(scene: Scene) -> list[Action]:
    tests = offers.by_whom(scene, "Test", partial(actions.tests, scene))
    return [*tests, health.REST.action(scene), Action("Party milestone", "milestone")]
