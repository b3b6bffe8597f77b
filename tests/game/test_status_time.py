"""Time is time: a timed status plays out one turn a round, in or out of a fight."""

import random
from contextlib import suppress

import pytest

from gmscreen.refusal import Refused
from tests.durability.games import GAMES, cast


def test_ten_days_end_what_had_three_turns(table):
    table.do("pc Mia physical=2", "mia blinded 3", "mia paralysis 3", "wait 10 days")
    assert table["mia"]["statuses"] == {}


@pytest.mark.parametrize("fighting", [False, True])
def test_poison_does_its_damage_as_the_clock_moves(table, fighting):
    table.do("pc Mia", *(["start"] if fighting else []), "mia poisoned 3", "wait 2 rounds")
    assert (table["mia"]["damage"], table["mia"]["statuses"]) == (2, {"Poisoned": 1})
    table.do("wait 1 hour")
    assert (table["mia"]["damage"], table["mia"]["statuses"]) == (3, {})


def test_poison_stops_at_the_fall_and_spares_the_absent(table):
    table.do("pc Mia", "pc Edge", "party poisoned 50", "edge away", "wait 1 hour")
    assert [(table[tag]["damage"], table[tag]["statuses"]) for tag in ("mia", "edge")] == [(7, {}), (0, {})]


def test_charges_and_endless_statuses_outlast_any_wait(table):
    table.do("pc Mia", "mia protect 2", "mia stone", "wait 30 days")
    assert table["mia"]["statuses"] == {"Protect": 2, "Stone": None}


def test_the_rounds_pass_for_the_fallen(fight):
    fight.do("j1 blinded 2", "j1 -9", *["next keep"] * 3)
    assert fight["j1"]["statuses"] == {"Blinded": 1}
    fight.do(*["next keep"] * 3)
    assert fight["j1"]["statuses"] == {}


def test_a_long_wait_names_the_new_day_once(table):
    assert table.do("wait 21 days").text.count("begins") == 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_no_timed_status_survives_a_days_wait(new_table, game, seed):
    table, chance = new_table(game, seed=seed), random.Random(seed)
    table.do(*cast(game))
    scene = table.gate.scene
    statuses = [entry.id for kind in ("status", "condition") for entry in scene.own(kind)] + ["On fire"]
    others = ("start", "next", "next", "end", "{} -99", "{} away", "{} back", "{} hide", "wait 2 rounds", "test 12")
    for _ in range(50):
        status = f'{{}} status "{chance.choice(statuses)}" {chance.choice((1, 2, 5, 40, 8000))}'
        with suppress(Refused):
            table.do(chance.choice((status, chance.choice(others))).format(chance.choice(table.order)))
    end = table.gate.campaign.clock + 86400
    for _ in range(50):
        if rounds := (end - table.gate.campaign.clock) // 10:
            table.do(f"wait {rounds} rounds")
    assert table.gate.campaign.clock == end
    cards = table.gate.campaign.cards
    left = [e for c in table.gate.scene.everyone for e in c.effects if e.left is not None or e.until is not None]
    assert [e.name for e in left if cards[e.card].stats.get("counts") != "charges"] == []
