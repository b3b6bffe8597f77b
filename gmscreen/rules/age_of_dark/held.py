"""The dice that a character has rolled for the round, which wait for their action."""

from msgspec.structs import replace

from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.rules.age_of_dark import checks, notes
from gmscreen.rules.age_of_dark.checks import Made, Purpose, Terms
from gmscreen.rules.age_of_dark.sheet import Ability

_HELD = "held"
_UNDER_WAY = "round:under-way"


def hold(play: Play, c: Combatant, made: Made) -> None:
    notes.note(play, c, _HELD, made)
    checks.remember(play, c, made)
    if made.intensity:
        play.change(c, initiative=made.intensity)


def by(scene: Scene, c: Combatant) -> Made | None:
    return notes.noted(scene, c, _HELD, Made)


def outdated(scene: Scene, c: Combatant) -> bool:
    """Whether their place comes from a check that time has since passed by."""
    return notes.outdated(scene, c, _HELD)


def begin_acting(play: Play) -> None:
    if play.campaign.round:
        play.set_campaign_mark(_UNDER_WAY, 1)


def under_way(scene: Scene) -> bool:
    """Whether anything has been done yet in this round, beyond rolling for it."""
    return _UNDER_WAY in scene.campaign.marks or any(c.acted for c in scene.everyone)


def read_again(play: Play, c: Combatant, made: Made, ability: Ability, terms: Terms) -> Made:
    """The same dice on other terms. The Hits stand where the terms do, or where nobody gave the faces."""
    same = made.ability is ability
    terms = Terms(terms.difficulty or (made.difficulty if same else 1), terms.enemies or made.enemies)
    if (same and made.score and terms == (made.difficulty, made.enemies)) or not made.first:
        return made
    new = checks.prepare(play, c, ability, terms, made.purpose)
    made = replace(made, ability=ability, score=new.score, difficulty=new.difficulty, enemies=new.enemies)
    return replace(made, hits=made.roll.hit(made.first) + made.roll.hit(made.second))


def serving(scene: Scene, c: Combatant, ability: Ability) -> Made | None:
    """Their held dice, if an action with this Ability would use them."""
    made = by(scene, c)
    return made if made and (made.with_table or made.ability is ability) else None


def act(play: Play, c: Combatant, ability: Ability, terms: Terms, purpose: Purpose, afresh: bool = False) -> Made:
    """The check for an action: the round's dice if they serve, and otherwise a new roll."""
    if not afresh and (made := serving(play, c, ability)):
        made = replace(read_again(play, c, made, ability, terms), purpose=purpose)
        release(play, c)
    else:
        (made,) = checks.roll(play, [(c, checks.prepare(play, c, ability, terms, purpose))])
    begin_acting(play)
    checks.remember(play, c, made)
    return made


def release(play: Play, c: Combatant) -> None:
    notes.note(play, c, _HELD, None)
