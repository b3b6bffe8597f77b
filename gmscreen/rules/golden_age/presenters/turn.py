"""What a turn opens on."""

from msgspec.structs import replace

from gmscreen.game import statuses, targets
from gmscreen.game.moments import Turn
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import spans, strong
from gmscreen.game.views import Action, Input
from gmscreen.rules.golden_age import conduct, modifiers, wounds
from gmscreen.rules.golden_age.combat import attack, declaring
from gmscreen.rules.golden_age.magic import spells, whirlpool
from gmscreen.rules.golden_age.presenters import fighting
from gmscreen.rules.golden_age.presenters.form_fields import DICE, UNDEFENDED

_THROWN = Input("Thrown", "toggle", "thrown", about="The weapon is thrown, from out of the target's reach.")
_MELEE = Input("Hand to hand", "toggle", "melee", about="The bow is put by for the second weapon.")


def opening(scene: Scene, c: Combatant) -> Turn:
    if statuses.losing_turn(scene, c):
        return Turn()
    others = _others(scene, c)
    if hindrance := conduct.hindrance(scene, c, attack.AN_ATTACK):
        return Turn(spans(hindrance.text), others=others)
    weapon, variants = _weapon(scene, c), _variants(scene, c)
    if enemy := conduct.enemy(scene, c):
        return Turn(spans(strong("Berserk"), f": {weapon}"), (_attack(c, enemy),), variants, others)
    if whirlpool.held_by(scene, c):
        keep_up = Action("Keep it up", f"{c.tag} sustain", primary=True)
        return Turn(
            spans("The Whirlpool ends with this turn"),
            (keep_up,),
            (DICE,),
            (*_instead(scene, c), *others),
            doing=keep_up.label,
        )
    if action := declaring.as_action(scene, c):
        return Turn(spans("Declared:"), (action,), (), (*_instead(scene, c), *others), doing="As declared")
    if not (foes := targets.of(scene, c, f"{c.tag} > {{}}")):
        return Turn(spans("There is nobody to attack."), others=others)
    said = f"Declared “{words}”. " if (words := declaring.DECLARED.of(c)) else ""
    return Turn(spans(f"{said}{weapon}"), foes, variants, others)


def _attack(c: Combatant, target: Combatant) -> Action:
    return Action(target.name, f"{c.tag} > {target.tag}")


def _instead(scene: Scene, c: Combatant) -> list[Action]:
    foes = tuple(action for action in targets.of(scene, c, f"{c.tag} > {{}}") if action.line)
    return [Action("Attack instead", menu=foes)] if foes else []


def _weapon(scene: Scene, c: Combatant) -> str:
    weapons = modifiers.weapons(scene, c)
    name = " and ".join(weapon.name for weapon in weapons) or ("bare hands" if c.character else "")
    lead = ", ".join(filter(None, (name, fighting.attack_dice(scene, c))))
    return f"Attack with {lead}:" if lead else "Attack:"


def _variants(scene: Scene, c: Combatant) -> tuple[Input, ...]:
    if modifiers.bows(scene, c):
        return (DICE, UNDEFENDED, _MELEE) if modifiers.close_weapons(scene, c) else (DICE, UNDEFENDED)
    thrown = any("thrown" in weapon.read(modifiers.Mechanics).flags for weapon in modifiers.weapons(scene, c))
    return (DICE, UNDEFENDED, _THROWN) if thrown else (DICE, UNDEFENDED)


def _others(scene: Scene, c: Combatant) -> tuple[Action, ...]:
    if not c.character:
        return ()
    fallen = (each for each in scene.characters if each.side == c.side and each.here and scene.down(each))
    remedies = (fighting.remedy(scene, c, each) for each in fallen if not wounds.LOST.of(each))
    usual = (
        *([fighting.cast(scene, c)] if spells.has_any(scene, c) else []),
        *(replace(skill, hint="") for skill in fighting.skills(scene, c, ready_only=True)[:1]),
        *(replace(item, label="Item…") for item in fighting.item(c)),
    )
    # Help for a friend is wide, and takes the room of two.
    return (remedy, *usual[:1]) if (remedy := next(filter(None, remedies), None)) else usual
