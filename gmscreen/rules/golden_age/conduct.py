"""What stops someone from acting, and whom they won't harm. Every way of acting comes through here."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from gmscreen.dice.why import Why
from gmscreen.game import acting, statuses
from gmscreen.game.memory import Slot
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Act
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.rules.golden_age import modifiers

BRACE = Act("special", "Shell")
_PARRY = Act("skill", "Parry")
# For each kind of act: the flag that forbids it, and the words for that.
_FORBIDDEN = {
    "spell": ("no-spells", "cast no spells"),
    "skill": ("no-skills", "use no skills"),
    "special": ("no-skills", "use no special attacks"),
}


class Reaction(Act):
    """What follows by itself from another act, as a counter does. It costs no action."""


class Deeds(Struct, frozen=True):
    round: int = 0
    """When they were done, so that what was done before a fight lapses in it."""
    acts: tuple[Act, ...] = ()


DONE: Slot[Deeds] = Slot("done", Deeds, Deeds(), "round")
ENEMY: Slot[int | None] = Slot("enemy", int | None, None, "always")
"""On Berserk: whom its bearer has set upon."""


def _done(scene: Scene, c: Combatant) -> tuple[Act, ...]:
    deeds = DONE.of(scene[c])
    return deeds.acts if deeds.round == scene.campaign.round else ()


def used_magic(scene: Scene, c: Combatant) -> bool:
    """Whether they have used a spell or a skill this round. A creature's special attacks are its skills."""
    return any(act.kind in _FORBIDDEN and act != BRACE for act in _done(scene, c))


def hindrance(scene: Scene, c: Combatant, act: Act) -> Why | None:
    """The first of Golden Age's rules that forbids them this."""
    flags = modifiers.flags(scene, c)
    if act.kind == "attack":
        if "held" in flags:
            return _held(scene, c)
        if "needs-weapon" in flags and not modifiers.weapons(scene, c):
            return Why("unarmed", f"A {flags['needs-weapon']} can't fight unarmed.")
    elif "only-attacks" in flags:
        return Why("only-attacks", f"{c.name} can only make plain attacks: {flags['only-attacks']}.")
    elif act.kind in _FORBIDDEN and act != BRACE:
        flag, words = _FORBIDDEN[act.kind]
        if flag in flags:
            return Why(flag, f"{c.name} can {words}: {flags[flag]}.")
    return None if isinstance(act, Reaction) else _committed(scene, c, act, flags)


def _held(scene: Scene, c: Combatant) -> Why | None:
    held = statuses.flagged(scene, c, "held")
    return Why("held", f"{c.name} can't attack from inside a {held.name}.") if held else None


def _committed(scene: Scene, c: Combatant, act: Act, flags: Mapping[str, str]) -> Why | None:
    """Shell takes the whole action and a Ronin's Parry all but an attack, whichever comes first in the round."""
    if "braced" in flags and act != BRACE:
        return Why("braced", f"{c.name} has given up this round's action: {flags['braced']}.")
    if "guarding" in flags and act.kind != "attack" and act != _PARRY:
        return Why("guarding", f"{c.name} may do nothing but attack this round: {flags['guarding']}.")
    if act in (BRACE, _PARRY) and scene.campaign.round:
        others = [each for each in _done(scene, c) if each != act and (act == BRACE or each.kind != "attack")]
        if others:
            return Why("acted", f"{c.name} has already spent this round's action, which {act.name} needs.")
    return None


def acts(play: Play, c: Combatant, act: Act) -> None:
    if why := hindrance(play, c, act):
        play.against_rules(why)
    if act.kind == "attack":
        _unknown_charmer(play, c)
    # Only Shell asks whether someone has attacked, and a forecast is the quicker for not noting it of the others.
    if not isinstance(act, Reaction) and (act.kind != "attack" or modifiers.granting(play, c, "shell")):
        play.store(c, DONE, Deeds(play.campaign.round, tuple(dict.fromkeys((*_done(play, c), act)))))


def reacts(play: Play, c: Combatant, act: Reaction, foe: Combatant) -> bool:
    """Begin a reaction against a foe, if nothing stands in its way. Nobody asked for it, so nothing objects."""
    if not play.standing(c) or statuses.losing_turn(play, c) or hindrance(play, c, act) or charm(play, c, foe):
        return False
    acting.begin(play, c, act)
    return True


def charm(scene: Scene, c: Combatant, target: Combatant) -> str:
    effect = statuses.flagged(scene, c, "charmed")
    return f"{c.name} is {effect.name}, and won't harm {target.name}." if effect and effect.source == target.id else ""


def enemy(scene: Scene, c: Combatant) -> Combatant | None:
    """Whom they must go on attacking, if they are Berserk."""
    rage = statuses.flagged(scene, c, "berserk")
    foe = scene.find(ENEMY.of(rage)) if rage else None
    return foe if foe and scene.standing(foe) else None


def spares(scene: Scene, c: Combatant, target: Combatant) -> str:
    if not c.effects:
        return ""
    if (foe := enemy(scene, c)) and foe.id != target.id:
        return f"{c.name} is Berserk, and must go on attacking {foe.name}."
    return charm(scene, c, target)


def may_wrong(play: Play, c: Combatant, targets: Sequence[Combatant]) -> None:
    """Object to any ill turn done to their charmer."""
    for target in targets:
        if reason := charm(play, c, target):
            play.against_rules(Why("spared", reason))
    if targets:
        _unknown_charmer(play, c)


def _unknown_charmer(play: Play, c: Combatant) -> None:
    if c.effects and (effect := statuses.flagged(play, c, "charmed")) and effect.source is None:
        play.working(f"{c.name} is {effect.name}, and won't harm whoever did it.")


def may_harm(play: Play, c: Combatant, targets: Sequence[Combatant]) -> None:
    """A hostile spell, skill, item or special is forbidden by whatever would forbid an attack on these."""
    if held := _held(play, c):
        play.against_rules(held)
    may_wrong(play, c, targets)


def only_one(play: Play, named: Sequence[Combatant], candidates: Sequence[Combatant], doing: str) -> Combatant:
    """The one named, else the only candidate, to whom a fix then keeps."""
    if named:
        return play.one(named, doing)
    return play.resolve_one("the only target", play.campaign.combatants, lambda: play.one(candidates, doing).id)
