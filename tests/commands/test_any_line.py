"""Whatever is typed either runs or is refused, and memory never parts from the file."""

import random
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmscreen.refusal import Refused
from gmscreen.screen.preview import preview

WHO = ["", "", "j1", "mia", "all", "j2 mia", "jelly 2"]
WORDS = """
    j1 j2 mia party foes jelly demon brigand 0 2 8 17 999999 -1 +2 -99 - + > = total , and a "" " “x” ? # #1 #−1 d6 2d4
    1d6! -1d4 dF 0d6 x2 3je ² ٣ İ 竜 ' * % / poisoned barrier fire stone -poisoned -all hidden ally before first keep
    health=3 health=none by=j1 by= tick=-1 does=x weapon=rapier items=, fury=9 name=x rollers=table boxes=1 coin
    speed=none trait=3 lost place golden-age/creature/jelly #status/poisoned
""".split()  # noqa: SIM905


def survive(screen, line):
    before = screen.campaign
    preview(screen, line)
    assert screen.campaign is before
    try:
        screen.run(line)
    except Refused as refusal:
        assert str(refusal)
        assert screen.campaign is before
    assert screen.campaign == screen.file.load()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(start=st.sampled_from(["", "pc ", "add ", "? ", "roll ", "all "]), text=st.text())
def test_arbitrary_text(table, start, text):
    survive(table.screen, start + text)


@pytest.mark.parametrize(("game", "asking"), [("golden-age", False), ("golden-age", True), ("dark-age", True)])
def test_lines_that_are_nearly_right(new_table, game, asking):
    table, pick = new_table(game), random.Random(3)
    table.do("add 2 jelly", "pc Mia", "start")
    screen = table.screen
    screen.asking = asking
    # Forecasts and odds can rightly take seconds.
    verbs = sorted(screen.scene.verbs.keys() - {"forecast", "odds"})
    for _ in range(300):
        words = [pick.choice(WHO), pick.choice([*verbs, *[""] * 10]), *pick.choices(WORDS, k=pick.randint(0, 3))]
        survive(screen, " ".join(words))
        if screen.prompt:
            with suppress(Refused):
                screen.answer(" ".join(pick.choices(WORDS, k=pick.randint(0, 2))))
