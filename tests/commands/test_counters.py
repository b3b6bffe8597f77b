import pytest

from gmscreen.presenters import preparing


def counts(table):
    return {each.name: each.value for each in table.gate.campaign.counters.values()}


def test_setting_changing_and_removing(table):
    table.do("count torches 6", "count tor -2", "count alarm +1", "count arrows 1", "count arrows -5")
    assert counts(table) == {"Torches": 4, "Alarm": 1, "Arrows": 0}
    table.do("count alarm remove", "undo", "count arrows remove")
    assert counts(table) == {"Torches": 4, "Alarm": 1}


def test_a_countdown_follows_the_clock_and_stops_a_wait(table):
    table.do("wait 20 minutes", "count torches 3 every=hour", "wait 50 minutes")
    assert counts(table) == {"Torches": 3}
    table.do("wait 1 turn")
    assert counts(table) == {"Torches": 2}
    assert "none left" in table.do("wait 1 day").text
    assert table.state["clock"] == (11 * 60 + 20) * 60
    table.do("wait 5 hours", "count torches +1", "wait 59 minutes")
    assert counts(table) == {"Torches": 1}


def test_a_counter_rises_each_round(table):
    table.do("add jelly", "start", "count alarm 0 up every=round", "next", "next")
    assert counts(table) == {"Alarm": 2}


@pytest.mark.parametrize(
    ("pace", "said"),
    [("every=minute", "one fewer every minute"), ("up every=90 minutes", "one more every 9 turns"), ("", "")],
)
def test_the_form_that_sets_a_count_keeps_its_pace(table, pace, said):
    table.do(f"count fuse 5 {pace}")
    before = table.gate.campaign.counters
    form = preparing.counters(table.gate.scene)[0].actions[-1].menu[0]
    assert said in table.do(form.filled([blank.default for blank in form.inputs])).text
    assert table.gate.campaign.counters == before


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("count", "Name"),
        ("count torchs -1", "Did you mean"),
        ("count torches up", "how often"),
        ("count a 1 every=x", "unit"),
    ],
)
def test_refusals(table, line, reason):
    table.do("count torches 6")
    assert reason in table.refused(line)
