import pytest


def play_rounds(table, rounds):
    table.do(*["next keep"] * 4 * rounds)


@pytest.mark.parametrize("turns_before", [0, 1, 2], ids=["before their turn", "during it", "after it"])
def test_poisoned_3_does_exactly_3_damage(fight, turns_before):
    fight.do(*["next"] * turns_before, "j1 poisoned 3")
    play_rounds(fight, 5)
    assert (fight["j1"]["damage"], fight["j1"]["statuses"]) == (3, {})


def test_a_status_acts_as_the_turn_starts_and_counts_down_as_it_ends(fight):
    fight.do("j1 poisoned 3", "next")
    assert (fight["j1"]["damage"], fight["j1"]["statuses"]) == (1, {"Poisoned": 3})
    fight.do("next")
    assert (fight["j1"]["damage"], fight["j1"]["statuses"]) == (1, {"Poisoned": 2})


def test_a_turn_under_way_does_not_count(fight):
    fight.do("mia poisoned 1", "next")
    assert (fight["mia"]["damage"], fight["mia"]["statuses"]) == (0, {"Poisoned": 1})


def test_the_end_is_announced(fight):
    assert "Blinded ends" in fight.do("j1 blinded 1", "next", "next").text


def test_a_status_given_before_the_fight_counts_from_the_first_turn(table):
    table.do("pc Mia", "mia poisoned 3", "start", *["next"] * 5)
    assert table["mia"]["damage"] == 3


def test_one_whom_poison_fells_is_passed_over(fight):
    fight.do("j1 -3", "j1 poisoned 3", "next")
    assert (fight["j1"]["down"], fight.active) == (True, "edge")


def test_the_absent_take_no_harm_while_their_statuses_run_out(fight):
    fight.do("edge poisoned 2", "edge away")
    play_rounds(fight, 2)
    assert (fight["edge"]["damage"], fight["edge"]["statuses"]) == (0, {})


def test_charges_and_endless_statuses_do_not_count_down(fight):
    fight.do("j1 barrier fire", "j1 protect 2", "j1 stone")
    play_rounds(fight, 2)
    assert fight["j1"]["statuses"] == {"Fire Barrier": 1, "Protect": 2, "Stone": None}


def test_a_repeat_refreshes_and_does_not_stack(fight):
    fight.do("j1 poisoned 1", "j1 poison 4", "next")
    assert (fight["j1"]["damage"], fight["j1"]["statuses"]) == (1, {"Poisoned": 4})


def test_a_minus_lifts_one_status(fight):
    fight.do("mia poisoned 3", "mia frog", "mia -poisoned")
    assert fight["mia"]["statuses"] == {"Frog": None}
    assert "Frog" in fight.refused("mia -poisoned")


def test_a_made_up_status_acts_and_is_known_from_then_on(fight):
    fight.do('edge status "On fire" 2 tick=-1 does=Burns until put out')
    fight.reopen()
    fight.do("j1 on fire 1")
    play_rounds(fight, 3)
    assert [(fight[tag]["damage"], fight[tag]["statuses"]) for tag in ("edge", "j1")] == [(2, {}), (1, {})]
    assert "Burns" in fight.do("? on fire").text


def test_a_charm_ends_when_its_source_falls(fight):
    fight.do("mia charmed by=j2", "j2 -4")
    assert fight["mia"]["statuses"] == {}


@pytest.mark.parametrize("line", ["mia poisoned 0", "mia poisoned -1", "mia poisoned 3 4", "mia barrier cheese"])
def test_a_senseless_status_is_refused(fight, line):
    fight.refused(line)


def test_poisoned_3_does_3_to_one_who_leaves_in_their_own_turn(table):
    table.do("add 2 feral", "f1 poisoned 3", "start = 9 1", "f1 away", "f1 back", *["next keep"] * 10)
    assert table["f1"]["damage"] == 3
