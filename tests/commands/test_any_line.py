"""Whatever is typed either runs or is refused, and memory never parts from the file."""

import random
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmscreen.gate.preview import preview
from gmscreen.refusal import Refused

WHO = ["", "", "j1", "mia", "all", "j2 mia", "jelly 2"]
WORDS = """
    j1 j2 mia party foes jelly demon brigand 0 2 8 17 999999 -1 +2 -99 - + > = total , and a "" " “x” ? # #1 #−1 d6 2d4
    1d6! -1d4 dF 0d6 x2 3je ² ٣ İ 竜 ' * % / poisoned barrier fire stone -poisoned -all hidden ally before first keep
    health=3 health=none by=j1 by= tick=-1 does=x weapon=rapier items=, fury=9 name=x rollers=table boxes=1 coin
    speed=none trait=3 lost place golden-age/creature/jelly #status/poisoned
""".split()  # noqa: SIM905


def survive(gate, line):
    before = gate.campaign
    preview(gate, line)
    assert gate.campaign is before
    try:
        gate.run(line)
    except Refused as refusal:
        assert str(refusal)
        assert gate.campaign is before
    assert gate.campaign == gate.file.load()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(start=st.sampled_from(["", "pc ", "add ", "? ", "roll ", "all "]), text=st.text())
def test_arbitrary_text(table, start, text):
    survive(table.gate, start + text)


@pytest.mark.parametrize(("game", "asking"), [("golden-age", False), ("golden-age", True), ("dark-age", True)])
def test_lines_that_are_nearly_right(new_table, game, asking):
    table, pick = new_table(game), random.Random(3)
    table.do("add 2 jelly", "pc Mia", "start")
    gate = table.gate
    gate.asking = asking
    # Forecasts and odds can rightly take seconds.
    verbs = sorted(gate.scene.verbs.keys() - {"forecast", "odds"})
    for _ in range(300):
        words = [pick.choice(WHO), pick.choice([*verbs, *[""] * 10]), *pick.choices(WORDS, k=pick.randint(0, 3))]
        survive(gate, " ".join(words))
        if gate.prompt:
            with suppress(Refused):
                gate.answer(" ".join(pick.choices(WORDS, k=pick.randint(0, 2))))
