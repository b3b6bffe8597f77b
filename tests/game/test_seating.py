"""A new place in the order keeps the health that was worked out, but never one that is out of date."""

from random import Random

from gmscreen.dice.tape import Tape
from gmscreen.game.play import Play


def test_health_follows_a_wound_taken_before_or_after_seating(library):
    gate = library.open(library.create("Test", "golden-age", None), asking=False)
    gate.run("extra Ox health=10")
    play, (ox,) = Play(gate.scene, Tape(Random(1))), gate.scene.everyone
    lefts = [play.health(ox).left]
    play.change(ox, damage=3)
    play.seat(ox, initiative=5)
    lefts.append(play.health(ox).left)
    play.seat(ox, rank=2.0)
    play.change(ox, damage=4)
    lefts.append(play.health(ox).left)
    gate.file.close()
    assert (lefts, play[ox].initiative, play[ox].rank) == ([10, 7, 6], 5, 2.0)
