import pytest


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("add 2 jelly", ["Jelly 1", "Jelly 2"]),
        ("ADD 2 JELLIES", ["Jelly 1", "Jelly 2"]),
        ("add jelly x2", ["Jelly 1", "Jelly 2"]),
        ("add 2d4 pirate = 1 2", ["Pirate 1", "Pirate 2", "Pirate 3"]),
        ("3je 2fe", ["Jelly 1", "Jelly 2", "Jelly 3", "Feral 1", "Feral 2"]),
        ("add 2 jellies and a feral", ["Jelly 1", "Jelly 2", "Feral"]),
        ("add leech, bull rush", ["Leech", "Bull Rush"]),
        ("add pirate", ["Pirate"]),
        ("add fillion", ["Pirate Captain Fillion"]),
        ("extra 2 Thug health=4", ["Thug 1", "Thug 2"]),
        ("extra", ["Extra"]),
    ],
)
def test_ways_to_add(table, line, names):
    table.do(line)
    assert [c["name"] for c in table.state["combatants"]] == names


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("add", "what to add"),
        ("add 0 jelly", "1 or more"),
        ("add 99999 jelly", "at most"),
        ("add 3 jely", "Jelly"),
        ("add core", "CORE Soldier"),
        ("add 2 jelly 1 xyzzy", "xyzzy"),
        ("pc", "name"),
        ("pc Mia mentl=5", "mental"),
        ("pc Mia mental=lots", "number"),
        ("pc Mia fury=11", "0 to 10"),
        ("pc " + "M" * 81, "80 characters"),
    ],
)
def test_a_bad_addition_adds_nobody(table, line, reason):
    assert reason in table.refused(line)


def test_hidden_creatures_can_be_revealed_and_hidden_again(table):
    hidden = [table.do(line) and table["l1"]["hidden"] for line in ("add leech hidden", "l1 reveal", "l1 hide")]
    assert hidden == [True, False, True]


def test_a_value_runs_to_the_next_key(table):
    table.do("pc Mia physical=4 weapon=great sword mental=5 fury=2")
    assert table["mia"]["sheet"].items() >= {"physical": 4, "weapon": "Great Sword", "mental": 5}.items()
    assert table["mia"]["meters"] == {"fury": 2}


def test_a_creature_with_no_printed_stats_is_asked_about_once(new_table):
    table = new_table(asking=True)
    table.do("add 2 ghoul")
    assert "no printed stats" in table.gate.prompt.question.why.text
    table.gate.answer("7")
    table.do("add ghoul")
    assert [c["health"] for c in table.state["combatants"]] == [7, 7, 7]


def test_a_combatant_is_a_copy_of_its_entry(table):
    table.do("add jelly", "j1 health=9", "add jelly")
    assert (table["j1"]["health"], table["j2"]["health"]) == (9, 4)
