import pytest
from msgspec.structs import replace


@pytest.fixture
def table(table):
    table.do("pc Mia mental=5", "pc Edge", "prepare Deck fight: 2 pirate, 1 engineer hidden")
    return table


def groups(table):
    campaign = table.gate.campaign
    (encounter,) = campaign.encounters.values()
    return [(g.count, campaign.cards[g.card].name, g.hidden, g.side) for g in encounter.groups]


def test_counts_are_set_and_groups_taken_out(table):
    table.do("prepare deck fight:2d4 pirates,1 barman ally", "prepare Deck fight: 0 engineer hidden name=Deck")
    assert groups(table) == [("2d4", "Pirate", False, "foes"), ("1", "Barman", False, "party")]
    table.do("reinforce deck = 1 2")
    assert table.order == ["mia", "edge", "p1", "p2", "p3", "b1"]


def test_beginning_is_one_step(table):
    before = table.gate.campaign
    table.do("begin deck")
    assert (table.state["round"], table["e1"]["hidden"], table["p1"]["hidden"]) == (1, True, False)
    table.do("undo")
    assert table.gate.campaign == before


def test_reinforcements_do_not_move_the_turn(table):
    table.do("add jelly", "start = 9 9 1", "next", "reinforce deck")
    assert (table.state["round"], table.active, len(table.order)) == (1, "edge", 6)


@pytest.mark.parametrize("back", ["end", "resume"])
def test_a_parked_fight_comes_back_exactly_as_it_was(table, back):
    table.do("add 2 jelly 1 pirate", "add leech hidden", "start", "next", "next", "j1 -1", "j2 fled", "mia -1")
    table.do("p1 poisoned 3", f"{table.active} blinded 2", "mia poisoned 4", "edge move first", "edge init 3")
    table.do("begin deck = 1 1 10 10 10", "end")
    before = table.gate.campaign
    table.do("begin deck = 1 1 10 10 10")
    assert sorted(table.order) == ["e1", "edge", "mia", "p4", "p5"]
    table.reopen()
    table.do(back)
    after = table.gate.campaign
    assert replace(after, next_id=0, tags={}, cards={}, parked={}) == replace(before, next_id=0, tags={}, cards={})


def test_the_party_comes_back_with_what_has_happened_to_it(table):
    table.do("add jelly", "start = 9 9 1", "next", "mia -1", "begin deck", "mia -2", "remove edge", "pc Umi", "end")
    assert sorted(table.order) == ["j1", "mia", "umi"]
    assert table["mia"]["damage"] == 3
    assert table.active in ("j1", "umi")


def test_fights_are_parked_within_fights(table):
    table.do("add jelly", "start", "begin deck", "p1 -2", "begin deck")
    assert sorted(table.order) == ["e2", "edge", "mia", "p3", "p4"]
    table.do("end")
    assert table["p1"]["damage"] == 2
    table.do("end")
    assert sorted(table.order) == ["edge", "j1", "mia"]
    table.do("end")
    assert (table.order, table.state["round"]) == (["mia", "edge"], 0)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("begin", "Deck fight"),
        ("begin dekc fight", "Did you mean"),
        ("begin empty", "nobody in it"),
        ("reinforce empty", "nobody in it"),
        ("resume", "No fight is parked"),
        ("prepare", "Name the encounter"),
        ("prepare Empty: 2 zzzz", "no creature"),
        ("prepare Empty: 9999 pirate", "count"),
        ("prepare Empty name=deck fight", "already"),
    ],
)
def test_refusals(table, line, reason):
    table.do("prepare Empty")
    assert reason in table.refused(line)
