"""What Now offers in Age of Dark: on a turn, between fights, and when something wants the GM."""

from gmscreen.game import offers, statuses, targets
from gmscreen.game.moments import Notice, Turn
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, spans
from gmscreen.game.views import Action, Input
from gmscreen.rules.age_of_dark import actions, attack, checks, held, life, melee, rounds
from gmscreen.rules.age_of_dark.sheet import Ability, only_shoots

_DEFENCES = (Input("They dodge", "toggle", "dodge"), Input("They block", "toggle", "block"))


def turn(scene: Scene, c: Combatant) -> Turn:
    if statuses.losing_turn(scene, c):
        return Turn()
    return _of_character(scene, c) if c.character else _of_creature(scene, c)


def _aimed(scene: Scene, c: Combatant, ranged: bool, faced: list[Combatant]) -> tuple[Action, ...]:
    """The one whom they face is the likeliest."""
    line = f"{c.tag} shoot {{}}" if ranged else f"{c.tag} > {{}} melee"
    likeliest = line.format(faced[0].tag) if faced else None
    return tuple(
        Action(each.label, each.line, primary=True) if each.line == likeliest else each
        for each in targets.of(scene, c, line)
    )


def _of_character(scene: Scene, c: Combatant) -> Turn:
    made, headline = held.by(scene, c), f"{c.name}'s last turn" if c.effect(life.DYING) else ""
    ability = (made or rounds.planned(scene, c)).ability
    ranged, (fight, shoot) = ability is Ability.SKILL, actions.attacks(scene, [c])
    check = checks.shown(made) if made else spans(rounds.planned(scene, c).terms)
    others = (
        actions.change_check(c, "Another Ability…") if made and made.faces else actions.check([c]),
        actions.pray(c),
    )
    if not made and (done := melee.settled(c)):
        return Turn(spans(dim(f"Their {done} is settled for this round.")), others=others, headline=headline)
    if ranged and attack.reloading(scene, c):
        return Turn(spans(dim("Reloading: no shot this round.")), others=(fight, *others), headline=headline)
    if ability not in (Ability.AGILITY, Ability.SKILL):
        verdict = f": {checks.IN_WORDS[made.hits]}." if made and made.score else "."
        says = ". These dice block the next blow." if ability is Ability.ENDURANCE else verdict
        others = others[::-1] if ability is Ability.FAITH else (fight, others[0])
        return Turn(spans(check, says), others=others, headline=headline)
    second = [fight] if ranged else [shoot] if "ranged" in c.sheet else []
    return Turn(
        spans(check, ". Shoots at" if ranged else ". Fights"),
        _aimed(scene, c, ranged, melee.enemies(scene, c)),
        (actions.NAMED_DIFFICULTY, actions.SURPRISE),
        (*second, *others)[:2],
        headline,
    )


def _of_creature(scene: Scene, c: Combatant) -> Turn:
    if done := melee.settled(c):
        why = "The character's melee check stood for both sides" if done == "melee" else "It has had its shot"
        return Turn(spans(f"{why}, so it has no attack left."))
    ranged, (fight, shoot) = only_shoots(c), actions.attacks(scene, [c])
    if ranged and attack.reloading(scene, c):
        return Turn(spans(dim("Reloading: no shot this round.")), others=(fight,))
    dice = c.number("ranged" if ranged else "damage")
    lead = spans(f"{'Shoots' if ranged else 'Melee'}{f', {dice}d10 Damage,' if dice else ''} at")
    variants = (*_DEFENCES, Input("No check", "toggle", "lands"), actions.SURPRISE)
    return Turn(lead, _aimed(scene, c, ranged, melee.faced_by(scene, c)), variants, (fight if ranged else shoot,))


def notices(scene: Scene) -> list[Notice]:
    return [
        *(found for c in scene.characters if c.damage and c.here and (found := _dying(scene, c))),
        *_unrolled(scene),
        *offers.without_numbers(scene, _unarmed, optional=("ranged",), zero=("defense", "protection")),
        *offers.half_built(scene, lambda c: offers.empty(c, "agility", "endurance", *_weapon(c))),
    ]


def _unrolled(scene: Scene) -> list[Notice]:
    """Where the GM rolls everything at the table, passing the turn opens a round without asking for its dice."""
    number = scene.campaign.round
    if not number or scene.campaign.rollers != "table" or held.under_way(scene):
        return []
    if any(held.by(scene, c) for c in scene.characters) or not (roll := actions.new_round(scene)):
        return []
    how = spans(dim("Say what each does. Then all roll 2d20, and the highest die goes first."))
    return [Notice(f"declarations/{number}", f"Round {number} opens with declarations", (how,), tuple(roll))]


def _unarmed(c: Combatant) -> list[str]:
    return offers.empty(c, "health", *_weapon(c), "defense", "protection")


def _weapon(c: Combatant) -> tuple[str, ...]:
    return () if "ranged" in c.sheet else ("damage",)


def _dying(scene: Scene, c: Combatant) -> Notice | None:
    if not life.spent(scene, c):
        return None
    if life.OWES_CHECK.of(c):
        how = spans(dim("An Endurance check says how they die."))
        return Notice(
            f"death/{c.id}", f"{c.name} owes a death check", (how,), (Action("Death check", f"{c.tag} death"),)
        )
    if not c.effect(life.DYING):
        return None
    again = actions.rerolls(scene, c) if c.meters["xp"] else []
    how = spans(dim("They have one last turn, and die as it ends."))
    return Notice(f"dying/{c.id}", f"{c.name} is Dying", (how,), tuple(again[-1:]))


def between_fights(scene: Scene) -> list[Action]:
    return [*offers.by_whom(scene, "Check", actions.check), *actions.for_the_party(scene)]
