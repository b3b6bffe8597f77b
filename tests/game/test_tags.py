import pytest


def test_a_creature_is_its_initial_and_a_number(table):
    table.do("add 2 jelly", "add feral", "add jelly")
    assert table.order == ["j1", "j2", "f1", "j3"]


def test_creatures_with_one_initial_get_more_letters(table):
    table.do("add pirate", "add fillion")
    first, second = table.order
    assert (first, second[0], second[-1]) == ("p1", "p", "1")
    assert len(second) > 2


def test_a_sixth_demon_is_not_a_die(table):
    table.do("add 6 demon")
    sixth = table.order[5]
    assert sixth != "d6"
    table.do(f"{sixth} -1")
    assert table[sixth]["damage"] == 1
    assert table.do("d6 = 4").result == {"total": 4}


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("Mia Thorn", "mia"),
        ("Zoë", "zoe"),
        ("O'Brien", "obrien"),
        ("竜", "竜"),
        ("Next", "next1"),
        ("Party", "party1"),
        ("Stone", "stone1"),
        ("Mental", "mental1"),
        ("Total", "total1"),
    ],
)
def test_a_character_is_their_first_name_numbered_if_it_reads_as_a_command(table, name, tag):
    table.do(f"pc {name}")
    assert table.order == [tag]


def test_a_second_of_one_name_is_numbered(table):
    table.do("pc Mia", "pc Mia Two")
    assert table.order == ["mia", "mia2"]


def test_characters_do_not_take_over_commands_or_dice(table):
    table.do("pc Next", "pc d6", "start = 9 1", "next")
    assert table[table.active]["name"] == "d6"
    assert table.do("d6 = 4").result == {"total": 4}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("add jelly", "add jelly"),
        ("pc Mia", "pc Mia"),
        ("add jelly", "pc J1"),
        ("pc J1", "add jelly"),
        ("pc Ann", "pc Ann2"),
        ("pc Ann2", "pc Ann"),
    ],
)
def test_a_tag_never_returns_during_a_fight(table, first, second):
    table.do("pc Ann", "start", first)
    (gone,) = set(table.order) - {"ann"}
    table.do(f"remove {gone}", second)
    assert len(table.order) == 2
    assert gone not in table.order


def test_numbers_start_again_in_the_next_fight(table):
    table.do("add 3 jelly", "start", "end", "add jelly")
    assert table.order == ["j1"]
