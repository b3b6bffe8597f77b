"""The odds stop a rule at the first outcome that it names, so that must be the right one on every path."""

import random

import pytest

from gmscreen.commands.parse import parse
from gmscreen.dice.tape import Tape
from gmscreen.game.play import Play


class Decided(Exception):
    pass


class Stopping(Tape):
    def decide(self, outcome):
        raise Decided(outcome)


@pytest.mark.parametrize(
    ("given", "line", "outcome"),
    [
        ("o1 defence=0", "mia > o1 = 7 7", 2),
        ("o1 defence=0", "mia > o1 = 1 2", 0),
        ("o1 defence=1", "mia > o1 = 7 2 8", 0),
        ("o1 protect", "mia > o1 = 7 7", 0),
        ("mia blinded", "mia > o1", 0),
        ("mia calling=ronin", "mia skill parry o1 = 7 2 7", 1),
        ("mia calling=healer", "mia skill cure = 1 2", "botch"),
        ("mia blinded", "mia skill cure", "failure"),
        ("o1 element=light", "mia cast ember 1 o1 = 7 2", 4),
        ("o1 element=water", "mia cast ember 1 o1 = 7 2", 0),
        ("o1 defence=0", "mia cast ember 1 o1 = 2 2", 0),
        ("o1 defence=1", "mia cast burnout 1 = 7 2 7", 0),
        ("o1 shell", "mia cast burnout 1 = 7 2", 0),
        ("o1 mirror", "mia cast ember 1 o1 = 7 2", 0),
        ("o1 defence=0", "mia cast severance 3 o1 = 7 2 1", 15),
        ("o1 defence=0", "mia cast severance 3 o1 = 7 2 3", 0),
        ("o1 defence=0", "mia cast squall 2 = 7 2", "success"),
        ("o1 defence=1", "mia cast squall 2 = 7 2 7", "stopped"),
        ("o1 defence=0", "mia cast nulflame 1 = 2 2", "failure"),
        ("add bull rush", "b1 special mia = 3", 3),
        ("add bull rush", "b1 special mia = 4", 0),
        ("add feral", "f1 special mia", 1),
        ("o1 shell", "o1 -3 fire", 0),
        ("mia fury 1", "mia fury = 5", "failure"),
        ("mia fury 1", "mia mental = 7 2", "success"),
    ],
)
def test_the_first_outcome_named(game, given, line, outcome):
    game.do("extra Troll defence=0 health=9", given)
    scene = game.table.gate.scene
    command = parse(scene, line)
    with pytest.raises(Decided) as decided:
        command.perform(Play(scene, Stopping(random.Random(0), command.typed)))
    assert decided.value.args == (outcome,)
