"""Nothing secret reaches the players: by marker strings, and beside a twin in which the hidden never were."""

import json
import random
from contextlib import suppress

import pytest

from gmscreen.refusal import Refused

SECRETS = ("xyzzy", "7919", "leech", "omen", "austerity", "brigand")


def seen(table):
    return table.do("players").result


def names(table):
    return [each["name"] for each in seen(table)["order"]]


def test_what_is_shown(table):
    table.do("pc Mia", "add 2 pirate", "start = 1 9 5", "mia -1", "mia poisoned 3", "p1 -4", "p2 -6", "p1 blinded")
    view = seen(table)
    first, second, mia = view["order"]
    assert (view["round"], first["acting"], mia["next"]) == (1, True, True)
    assert [(c["condition"], c["left"], c["most"]) for c in (first, second)] == [
        ("Badly hurt", None, None),
        ("Down", None, None),
    ]
    assert (mia["most"] - mia["left"], list(mia["statuses"])) == (1, [{"name": "Poisoned", "left": 3, "good": False}])


@pytest.mark.parametrize("seed", range(4))
def test_no_marker_reaches_them_through_random_play(new_table, seed):
    table, pick = new_table(seed=seed), random.Random(seed).choice
    table.do("pc Mia physical=4", "pc Edge", "prepare Xyzzy: 1 leech hidden, 1 jelly", "add jelly", "start")
    lines = (
        *("next", "next", "next", "undo", "undo", "redo", "end", "start", "begin xyzzy", "reinforce xyzzy", "resume"),
        *("extra Xyzzy hidden health=5 attack=2 defence=1", "extra Troll health=7919 attack=1 defence=1"),
        *("add leech hidden", "add leech hidden ally", "{} -1", "> {}", "remove {}", "{} fled", "{} back"),
        *("mia doomed by={}", "mia poisoned 2 by={}", "{} note xyzzy", "note xyzzy", "count xyzzy 7919", "roll 7919"),
        *("mia test 5", "test 18", "mia sooth", "edge omen", "mia check dice=3 target=9", "show jelly", "show off"),
    )
    for _ in range(120):
        with suppress(Refused):
            table.do(pick(lines).format(pick(table.order or ["mia"])))
        outcome = table.do("players")
        everything = f"{json.dumps(outcome.result)} {outcome.text}".lower()
        assert [secret for secret in SECRETS if secret in everything] == []


@pytest.mark.parametrize("seed", range(4))
def test_they_see_what_they_would_if_the_hidden_had_never_been(new_table, seed):
    real, twin, pick = new_table(rollers="table"), new_table(rollers="table"), random.Random(seed).choice

    def visible(table):
        return [c for c in table.gate.scene.everyone if not c.hidden]

    for table in (real, twin):
        table.do("pc Mia", "pc Edge", "start")
    for _ in range(70):
        line = pick(("next", "next", "add jelly", "add 2 pirate", "{} -1", "{} init 7", "{} init 3", "", "", "undone"))
        place = pick(range(len(visible(twin))))
        if not line:
            real.do(pick(("add jelly hidden", "add 2 pirate hidden", "add pirate captain fillion hidden")))
        elif line == "undone":
            real.do("add pirate hidden", "add pirate", "undo", "undo")
        else:
            for table in (real, twin):
                who = visible(table)[place]
                table.do(line.format(who.tag) if not who.character or line != "{} -1" else "mia +1")
                while table.gate.scene.active.hidden:
                    assert sum(each["acting"] for each in seen(table)["order"]) == 1
                    table.do("next")
        assert seen(real) == seen(twin)


def test_the_marker_stays_put_while_someone_hidden_ends_the_round(table):
    table.do("add 2 jelly", "add leech hidden", "l1 speed=0", "start = 10 9 1", "next", "j2 -99")
    before = seen(table)
    table.do("next")
    assert (table.active, seen(table)) == ("l1", before)


def test_what_the_gm_chooses_to_show(table):
    table.do("show 2d6 = 3 4")
    assert (seen(table)["showing"]["title"], list(seen(table)["showing"]["faces"])) == ("2d6: 7", ["3", "4"])
    table.do("show feral")
    assert not any(map(str.isdigit, json.dumps(seen(table)["showing"])))
    table.do("note xyzzy")
    table.refused("show xyzzy")
    table.do("show off")
    assert seen(table)["showing"] is None
