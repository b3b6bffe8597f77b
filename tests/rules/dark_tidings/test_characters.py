import pytest

BROKEN = "Against the rules"


def epos(table, tag="mia"):
    return table[tag]["meters"]["epos"]


@pytest.mark.parametrize(("boxes", "held"), [("", 2), ("race=elf", 2), ("race=Human", 3), ("race=human epos=0", 0)])
def test_starting_epos(table, boxes, held):
    table.do(f"pc Edge {boxes}")
    assert epos(table, "edge") == held


def test_one_award_a_game_night(table):
    first = table.do("mia goals=Find her brother, Get rich", "mia award goal 2").text
    assert "Get rich" in first
    assert BROKEN not in first
    assert BROKEN in table.do("wait 1 day", "mia award belief").text
    assert BROKEN not in table.do("night", "mia award").text
    assert epos(table) == 5
    table.refused("mia award goal 3")


def test_the_cap_and_the_limit_are_settings(table):
    assert BROKEN in table.do("mia epos 5", "mia award").text
    assert BROKEN not in table.do("set epos-cap=8 epos-awards=2", "mia award").text
    assert BROKEN in table.do("mia epos=9").text


def test_burnt_epos_does_not_return(table):
    table.do("mia epos fate the door is unlocked", "mia epos leap the gap", "night", "wait 1 day")
    assert epos(table) == 0
    assert "no Epos left" in table.do("mia epos dodge").text


def test_cheating_death_leaves_one_hit_point(table):
    table.refused("mia epos survive")
    assert "cheat death" in table.do("mia -25").text
    table.do("mia epos survive")
    assert (table["mia"]["damage"], table["mia"]["down"], epos(table)) == (9, False, 1)


def test_a_re_roll_has_the_same_dice_and_the_same_need(table):
    table.refused("mia epos reroll")
    table.do("mia hacking -2 need=2 = 9 9 9")
    assert table.do("mia epos reroll = 3 4 9").result["outcome"] == "failure"
    assert table.do("mia epos reroll = 3 3 9").result["outcome"] == "success"


def test_a_link_to_re_roll_is_good_until_their_next_roll(table):
    links = [table.do(line).log for line in ("mia logic = 9 9 9", "mia > t1 = 9 9 9 9 9  9 9")]
    old, new = (next(span.line for line in log for span in line if "reroll" in span.line) for log in links)
    assert "rolled since" in table.refused(old)
    assert table.do(f"{new} = 1 9 9 9 9  2").result["damage"] == 3


def test_a_re_roll_replaces_a_challenges_progress(table):
    table.do("challenge Vault need=9 progress=2 cooldown=1 hour", "mia hacking challenge=vault = 1 9 9 9 9")
    outcome = table.do("mia epos reroll = 1 1 1 9 9")
    assert outcome.result["progress"] == 5
    assert BROKEN not in outcome.text


def test_build_points(table):
    # Attributes 1 + 2, six ranks 2, race 1, qualities 2, Connection 1, and 30,000 credits 2.
    table.do("mia swords=4 race_cost=1 quality_cost=2 connection=1 credits=30000")
    assert table.do("mia build").result["spent"] == 11
    assert BROKEN not in table.do("mia build done").text
    assert "11 of 10" in table.do("set tier=sprout", "mia build done").text


@pytest.mark.parametrize(
    ("tier", "points", "most"),
    [("sprout", 10, 5), ("adventurer", 20, 10), ("professional", 25, 12), ("veteran", 30, 15)],
)
def test_at_most_half_goes_on_attributes(table, tier, points, most):
    spread = [min(6, max(0, most - 6 * index)) + 2 for index in range(3)]
    table.do(f"set tier={tier}", "attribute wits", "mia logic={} body={} wits={}".format(*spread))
    result = table.do("mia build").result
    assert (result["points"], result["attributes"], result["legal"]) == (points, most, True)
    assert not table.do(f"mia wits={spread[2] + 1}", "mia build").result["legal"]


@pytest.mark.parametrize(
    ("before", "line", "cost"),
    [
        ("mia logic 3", "mia raise logic", 15),
        ("mia hacking 2", "mia raise hacking", 6),
        ("mia swords 3", "mia raise swords grade=easy", 6),
        ("mia swords 3", "mia raise swords grade=difficult", 12),
        ("mia hacking 0", "mia raise hacking", 3),
        ("mia hacking 0", "mia raise quality=Lucky cost=4", 4),
    ],
)
def test_advancement(table, before, line, cost):
    assert table.do(before, "mia awesome +20", line).result == {"cost": cost, "left": 20 - cost}


def test_the_limits_of_advancement(table):
    assert "costs 6 Awesome Points, and Mia has 0" in table.do("mia raise hacking").text
    assert table["mia"]["sheet"]["hacking"] == 3
    assert "stop at 8" in table.do("mia logic=8 awesome=40", "mia raise logic").text
    assert "grade=" in table.refused("mia raise swords")
