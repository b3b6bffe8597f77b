"""What a character has declared, and the dice that they have rolled for the round, which wait for their action."""

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.game.memory import Slot, flag
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.rules.age_of_dark import checks
from gmscreen.rules.age_of_dark.checks import Made, Purpose, Terms
from gmscreen.rules.age_of_dark.sheet import Ability


class Declaration(Struct, frozen=True, array_like=True):
    ability: Ability = Ability.NONE
    difficulty: int = 1
    dodges: bool = False
    """Whether their Agility is for getting out of the way, and not for fighting."""


class EarlyRoll(Struct, frozen=True, array_like=True):
    """A check made before the fight began."""

    clock: int
    intensity: int


DECLARED = Slot("declared", Declaration, Declaration(), "fight")
"""It stands until the next, since an archer mostly goes on shooting."""
HELD: Slot[Made | None] = Slot("held", Made | None, None, "round")
EARLY: Slot[EarlyRoll | None] = Slot("early-roll", EarlyRoll | None, None, "always")
"""It must outlast the wait that makes it out of date. The next fight clears it."""
UNDER_WAY = flag("under-way", "round")


def declared(c: Combatant) -> Ability:
    return DECLARED.of(c).ability


def dodging(c: Combatant) -> bool:
    return DECLARED.of(c).dodges


def hold(play: Play, c: Combatant, made: Made) -> None:
    play.store(c, HELD, made)
    checks.LATEST.keep(play, c, made)
    if made.intensity:
        play.change(c, initiative=made.intensity)
    early = EarlyRoll(play.campaign.clock, play[c].initiative or 0)
    play.store(c, EARLY, None if play.campaign.round else early)


def by(scene: Scene, c: Combatant) -> Made | None:
    return None if _outdated(scene, c) else HELD.of(scene[c])


def release(play: Play, c: Combatant) -> None:
    play.store(c, HELD, None)


def _outdated(scene: Scene, c: Combatant) -> EarlyRoll | None:
    early = EARLY.of(scene[c])
    return early if early and early.clock != scene.campaign.clock else None


def bring_into_fight(play: Play, c: Combatant) -> None:
    """A check that time has since passed by gives no dice and no place. A place that the GM gave stands."""
    if early := _outdated(play, c):
        release(play, c)
        if play[c].initiative == early.intensity:
            play.change(c, initiative=None)
    play.store(c, EARLY, None)


def begin_acting(play: Play) -> None:
    if play.campaign.round and not UNDER_WAY.of(play.campaign):
        play.store_shared(UNDER_WAY, True)


def under_way(scene: Scene) -> bool:
    """Whether anything has been done yet in this round, beyond rolling for it."""
    return UNDER_WAY.of(scene.campaign) or any(c.acted for c in scene.everyone)


def read_again(play: Play, c: Combatant, made: Made, ability: Ability, terms: Terms) -> Made:
    """The same dice on other terms. The Hits stand where the terms do, or where nobody gave the faces."""
    same = made.ability is ability
    terms = Terms(terms.difficulty or (made.difficulty if same else 1), terms.enemies or made.enemies)
    if (same and made.score and terms == (made.difficulty, made.enemies)) or not made.faces:
        return made
    new = checks.prepare(play, c, ability, terms, made.purpose)
    luck = made.luck + (0 if same else checks.penalty(play, c, new) - checks.penalty(play, c, made))
    made = replace(made, ability=ability, score=new.score, difficulty=new.difficulty, enemies=new.enemies, luck=luck)
    return replace(made, hits=sum(map(made.is_hit, made.faces)))


def serving(scene: Scene, c: Combatant, ability: Ability) -> Made | None:
    """Their held dice, if an action with this Ability would use them."""
    made = by(scene, c)
    return made if made and (made.with_table or made.ability is ability) else None


def as_declared(c: Combatant, ability: Ability, terms: Terms) -> Terms:
    """With the Difficulty that was declared for this Ability, where the line gives none."""
    declaration = DECLARED.of(c)
    applies = terms.difficulty is None and declaration.ability is ability
    return terms._replace(difficulty=declaration.difficulty) if applies else terms


def act(
    play: Play, c: Combatant, ability: Ability, terms: Terms, purpose: Purpose, doing: str = "", afresh: bool = False
) -> Made:
    """The check for an action: the round's dice if they serve, and otherwise a new roll, asked for by `doing`."""
    if not afresh and (made := serving(play, c, ability)):
        made = replace(read_again(play, c, made, ability, terms), purpose=purpose)
        release(play, c)
    else:
        made = checks.prepare(play, c, ability, as_declared(c, ability, terms), purpose)
        (made,) = checks.roll(play, [(c, made)], made.why._replace(asks=f"{doing}: how many Hits?") if doing else None)
    checks.LATEST.keep(play, c, made)
    return made
