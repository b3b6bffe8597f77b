import pytest

from gmscreen.commands.complete import complete


@pytest.fixture
def table(table):
    table.do("pc Mia", "add 2 jelly", "prepare Deck fight: 2 pirate", "count torches 3")
    return table


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("rei", "reinforce "),
        ("mi", "mia "),
        ("j1 > m", "j1 > mia "),
        ("j1>m", "j1>mia "),
        ("j1 > mia do", "j1 > mia dodge "),
        ("add 3 fer", "add 3 feral "),
        ("add 3 jelly 2 pirate c", "add 3 jelly 2 pirate captain fillion "),
        ("mia poi", "mia poisoned "),
        ("mia -poi", "mia -poisoned "),
        ("MIA POI", "MIA poisoned "),
        ("table lo", "table lost place "),
        ("table lost p", "table lost place "),
        ("odds table auster", "odds table austerity "),
        ("mia weapon=great sw", "mia weapon=great sword "),
        ("j1 -2 fi", "j1 -2 fire "),
        ("begin d", "begin deck fight "),
        ("count t", "count torches "),
        ("paraly", "paralysis "),
        ("tanke", "tanker "),
        ("lost p", "lost place "),
    ],
)
def test_the_first_completion(table, typed, line):
    assert complete(table.gate.scene, typed)[0].line == line


@pytest.mark.parametrize("typed", ["", " ", "mia ", "j1 -3", "j1 > mia = 7", '"mi', "zzz", "?", ">", "x=", "a" * 400])
def test_nothing_is_offered(table, typed):
    assert complete(table.gate.scene, typed) == []


def test_a_name_that_needs_quotes_gets_them_and_runs(table):
    table.do('prepare "Ambush: night" 1 feral')
    table.do(complete(table.gate.scene, "begin amb")[0].line)
    assert "f1" in table.order
