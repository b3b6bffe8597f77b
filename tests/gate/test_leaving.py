"""What must outlast a removal or a correction: the players' numbering, and notes."""


def names(table):
    return [each["name"] for each in table.do("players").result["order"]]


def test_removing_someone_hidden_leaves_no_gap(table):
    table.do("add 3 jelly", "start", "j2 hide", "remove j2")
    assert sorted(names(table)) == ["Jelly 1", "Jelly 2"]


def test_ending_a_fight_with_someone_hidden_leaves_no_gap_in_the_parked_one(table):
    table.do("pc Mia", "add jelly", "start", "prepare Den: 1 jelly hidden", "begin den", "end", "add jelly")
    assert sorted(names(table)) == ["Jelly 1", "Jelly 2", "Mia"]


def test_notes_follow_a_combatant_whose_id_a_fix_has_shifted(table):
    table.do("add 2 jelly", "pc Mia", "mia note Owes 5", "fix 2 add 3 jelly")
    assert table.do("mia note").result["text"] == "Owes 5"


def test_a_note_may_hold_an_equals_sign(table):
    assert table.do("note key = brass").result["text"] == "key = brass"
