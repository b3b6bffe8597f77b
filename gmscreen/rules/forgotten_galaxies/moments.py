"""What Now offers in Forgotten Galaxies: on a turn, between fights, and when something wants the GM."""

from collections.abc import Iterator
from functools import partial

from gmscreen.game import offers, sheets, statuses, targets
from gmscreen.game.moments import Notice, Turn
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, signed, spans
from gmscreen.game.views import Action, Input
from gmscreen.rules.forgotten_galaxies import actions, attack, entrants, focuses, health, sheet


def turn(scene: Scene, c: Combatant) -> Turn:
    if statuses.losing_turn(scene, c):
        return Turn()
    arms = ", ".join(filter(None, (c.word("weapon"), c.word("damage") and f"{c.word('damage')} damage")))
    lead, aimed = spans(f"{arms}. Attack:" if arms else "Attack:"), targets.of(scene, c, f"{c.tag} > {{}}")
    others = actions.tests(scene, [c]), actions.opposed_test(scene, [c])
    return Turn(lead, aimed, (_attacking_with(scene, c), actions.BONUS), others)


def _attacking_with(scene: Scene, c: Combatant) -> Input:
    """Each way to attack, by all that it adds to the dice. A focus is offered only where none counts already."""
    usual, held, ways = attack.usual_skill(c), entrants.focuses_of(scene, c), {}
    for skill in dict.fromkeys((usual, "shoot", "fight")):

        def adding(bonus: int, skill: str = skill) -> str:
            return sheets.label_of(skill) + (f" {signed(c.number(skill) + bonus)}" if skill in c.sheet else "")

        if (armed := focuses.named(held, c.word("weapon"), skill)) and armed.counts_with(skill):
            ways[skill] = f"{adding(entrants.FOCUS)} with {armed.name} focus"
        else:
            ways |= {skill: adding(0), skill + attack.WITH_FOCUS: f"{adding(entrants.FOCUS)} with a focus"}
    return Input("With", "choice", "skill={}", tuple(ways), usual, changed_only=True, labels=tuple(ways.values()))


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
    contests = offers.by_whom(scene, "Opposed test", partial(actions.opposed_test, scene))
    return [*tests, *contests, health.REST.action(scene), Action("Party milestone", "milestone")]
