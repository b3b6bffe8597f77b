"""Side initiative: one d6 for each side, every round."""

from collections.abc import Sequence

from gmscreen.dice.notation import dice
from gmscreen.dice.tape import Request, Roller
from gmscreen.dice.why import INITIATIVE, Why
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line


def roll(play: Play, who: Sequence[Combatant]) -> dict[int, Line]:
    """Sides roll in the order of adding. A latecomer takes what their side already has."""
    shown: dict[int, Line] = {}
    held = {c.side: c.initiative for c in reversed(play.everyone) if c.initiative is not None}
    for c in who:
        if c.initiative is None and c.side in held:
            play.change(c, initiative=held[c.side])
            shown[c.id] = ()
    rolling = [c for c in who if c.id not in shown]
    if not rolling or play.only_tracking:
        return shown
    sides = list(dict.fromkeys(c.side for c in rolling))
    # The die is the side's and nobody's own, so it goes straight to the tape, past anyone's omens and penalties.
    rolls = play.tape.together([Request(_roller(play, side), _why(side), dice("1d6")) for side in sides])
    for side, rolled in zip(sides, rolls, strict=True):
        for index, c in enumerate(each for each in rolling if each.side == side):
            faces = play.take_initiative(c, rolled)
            shown[c.id] = () if index else faces
    if len(rolls) > 1 and rolls[0].value == rolls[1].value:
        play.working("The sides tie, and the party goes first (ruling).")
    elif play.campaign.round == 1 and play.campaign.active is None:
        play.working("Initiative is a d6 for each side, every round (ruling).")
    return shown


def _why(side: str) -> Why:
    asks = "roll initiative" if side == "foes" else "rolls initiative"
    return Why(INITIATIVE, INITIATIVE, (INITIATIVE,), asks, "One die for the whole side. The higher goes first.")


def _roller(play: Play, side: str) -> Roller:
    players = [c for c in play.characters if c.side == side and play.standing(c)]
    real = any(play.roller(c).real for c in players) if players else play.roller(None).real
    return Roller(side, f"The {side}", real)
