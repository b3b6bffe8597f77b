"""Whatever is played, its record is enough to play it again exactly, and any number that is called is survived."""

import random

import pytest

from gmscreen.game.play import Play
from gmscreen.game.resolution import Resolution
from gmscreen.gate.fixing import replaying
from tests.durability.games import GAMES
from tests.durability.test_any_play import PLAYED, Evening


def played(new_table, game, seed, asking=False):
    evening, chance = Evening(new_table, game), random.Random(seed)
    evening.sit_down(seed=seed, asking=asking, rollers=chance.choice(["program", "players", "table"]))
    for _ in range(4):
        for activity in (evening.type_examples, evening.click, evening.fight):
            activity(chance=chance)
    return evening.table.gate


class Nothing:
    """A catalogue that has been emptied since."""

    edition = 0

    def __getattr__(self, name):
        return lambda *words, **more: None if name in ("card", "by_id") else []


@pytest.mark.parametrize("seed", range(PLAYED // 2))
@pytest.mark.parametrize("game", GAMES)
def test_each_step_comes_out_the_same_from_its_record_alone(new_table, game, seed):
    gate = played(new_table, game, seed, asking=bool(seed % 2))
    steps = gate.file.recent(500)
    before, after = gate.file.states_since(gate.campaign, steps[0].id)
    corrected = {each.id for step in steps for each in step.record.replayed}
    for step in steps:
        if step.record.line and step.id not in corrected:
            scene = gate.scene.at(before)
            scene.catalogue = Nothing()
            script = replaying.script_of(gate.file, scene, before, step.record)
            play = Play(scene, replaying.tape_for(script, strict=True), Resolution(earlier=script.resolved))
            script.command.perform(play)
            assert (play.campaign, tuple(play.log)) == (after[step.id], step.record.log), step.record.line
        before = after[step.id]


@pytest.mark.parametrize("seed", range(PLAYED // 4))
@pytest.mark.parametrize("game", GAMES)
def test_any_number_called_for_any_roll_is_taken_or_refused(new_table, game, seed):
    evening, chance = Evening(new_table, game), random.Random(seed)
    evening.sit_down(seed=seed, asking=True, rollers="players")
    evening.attempt("set gm=real")
    gate = evening.table.gate

    def play(line, chance):
        evening.attempt(line)
        for _ in range(30):
            if gate.prompt and (
                gate.prompt.question or not evening.attempt(f"={chance.choice((-40, -1, 0, 23, 300))}")
            ):
                evening.attempt("=")
        gate.cancel()
        assert all(c.damage >= 0 for c in gate.scene.everyone), line

    evening.play = play
    for _ in range(4):
        for activity in (evening.type_examples, evening.click, evening.fight):
            activity(chance=chance)
    assert len(evening.past) > 10
