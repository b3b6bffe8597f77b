"""The supplies that an Age of Dark character can use."""

from gmscreen.game.choices import Candidate, Choice
from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, spans
from gmscreen.game.views import Action, Buttons, Input, Text
from gmscreen.rules.age_of_dark import supplies


def items(scene: Scene, c: Combatant) -> Choice:
    about = Text(spans("Each use rolls its die. On a 1 or a 2 the die shrinks a size, and below a d4 it is gone."))
    candidates = [
        Candidate((name, die), blocks=(about,), actions=(Action("Use it", f"{c.tag} use {quoted(name)}", hint=die),))
        for name, die in supplies.carried(c)
    ]
    inputs = Input("Name"), Input("Usage die", "choice", options=supplies.LADDER, default="d6", quick=False)
    add = Action("Add a supply…", f"{c.tag} supply", inputs, title=f"{c.name} carries")
    empty = Text((dim(f"{c.name} carries no supplies."),)), Buttons((add,))
    return Choice("Use a supply", ("Supply", "Usage die"), candidates, empty)
