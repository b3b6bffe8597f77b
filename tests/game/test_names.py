import pytest

from gmscreen.game.names import quoted


def hurt(table):
    return [c["tag"] for c in table.state["combatants"] if c["damage"]]


@pytest.mark.parametrize(
    ("who", "tags"),
    [
        ("J2", ["j2"]),
        ("j1 j3", ["j1", "j3"]),
        ("j1, j2 and mia", ["j1", "j2", "mia"]),
        ("j1 j1", ["j1"]),
        ("jelly 2", ["j2"]),
        ("jelly 2 jelly 3", ["j2", "j3"]),
        ('"Jelly 2"', ["j2"]),
        ("fer", ["f1"]),
        ("feral 1", ["f1"]),
        ("stonew", ["edge"]),
        ("party", ["mia", "edge"]),
        ("foes", ["j1", "j2", "j3", "f1"]),
        ("all", ["j1", "j2", "j3", "f1", "mia", "edge"]),
    ],
)
def test_who_is_tags_names_or_groups(table, who, tags):
    table.do("add 3 jelly", "add feral", "pc Mia", "pc Edge Stonewall")
    table.do(f"{who} -1")
    assert hurt(table) == tags
    assert {table[tag]["damage"] for tag in tags} == {1}


def test_a_whole_name_beats_a_beginning_which_beats_a_later_word(table):
    table.do("add 3 jelly", "j1 rename Old Red", "j2 rename Redcap", "j3 rename Red")
    for tag in ("j3", "j2", "j1"):
        table.do("red -1")
        assert hurt(table) == [tag]
        table.do(f"remove {tag}")


def test_an_ambiguous_name_is_refused_with_the_candidates(table):
    table.do("add 2 jelly")
    reason = table.refused("jelly -1")
    assert "j1" in reason
    assert "j2" in reason


def test_a_number_in_a_name_is_never_short_for_a_longer_one(table):
    table.do("add 20 jelly", "remove j2")
    table.refused("jelly 2 -1")


@pytest.mark.parametrize("line", ["#2 -1", "2 -1", "remove #2", "#−2 -1", "#-2 -1"])
def test_a_number_or_a_stale_id_does_not_name_a_numbered_creature(table, line):
    table.do("add jelly", "pc Mia", "add jelly", "remove mia")
    table.refused(line)


@pytest.mark.parametrize(
    "name", ["Next", "d6", "Zoë", "竜", "O'Brien", "<b>x</b>", '"a" OR b*', "7", "???", "Hi !", "a=b", "Sam and Max"]
)
def test_any_name_is_kept_as_typed_and_answers_to_quotes_and_to_its_tag(table, name):
    table.do(f"pc {quoted(name)}", f"{quoted(name)} -1")
    (tag,) = table.order
    table.do(f"{tag} -1")
    table.reopen()
    assert (table[tag]["name"], table[tag]["damage"]) == (name, 2)
    assert name in table.do(f"? {quoted(name)}").text


@pytest.mark.parametrize(("name", "typed"), [("Zoë", "zoe"), ("Zoë", "ZOË"), ("O'Brien", "o’brien"), ("竜", "竜")])
def test_case_accents_and_apostrophes_do_not_matter(table, name, typed):
    table.do(f"pc {name}", f"{typed} -1")
    assert hurt(table)


def test_punctuation_after_a_name_is_not_swallowed(table):
    table.do("pc Mia")
    assert table.do("mia ?").shown.tag == "mia"
    table.refused("mia * -1")


def test_a_new_name_leaves_the_tag(table):
    table.do("add 2 jelly", "j2 rename red ring", "red ring -1")
    assert (table["j2"]["name"], hurt(table)) == ("red ring", ["j2"])
