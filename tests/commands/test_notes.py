import pytest

from gmscreen.game import notes
from gmscreen.game.text import plain
from gmscreen.presenters import notes as note_text
from gmscreen.refusal import Refused

PIRATE = '"golden-age/creature/pirate"'


def test_notes_are_kept_by_subject_and_undo_leaves_them(table):
    table.do("pc Mia", "prepare Deck: 2 pirate", "mia -1", "note Buy rope", "note and oil", "mia note Owes 5")
    table.do("note on=deck They surrender", "prepare Deck name=Hold", "undo", "undo")
    table.reopen()
    assert table["mia"]["damage"] == 0
    texts = [table.do(line).result["text"] for line in ("note", "mia note", "note on=deck")]
    assert texts == ["Buy rope\nand oil", "Owes 5", "They surrender"]


def test_a_later_bearer_of_a_tag_does_not_inherit_notes(table):
    table.do("add jelly", "j1 note Has the key", "remove j1", "add jelly")
    assert table.do("j1 note").result["text"] == ""


def test_an_overlong_note_is_refused(table):
    with pytest.raises(Refused):
        table.gate.write_note(notes.CAMPAIGN, "x" * (notes.LONGEST + 1))


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Take 2d6+1 damage", [("2d6+1", "roll 2d6+1")]),
        ("Then 3 Pirates come", [("3 Pirates", f"add 3 {PIRATE}")]),
        ("Then 2d4 pirates come", [("2d4 pirates", f"add 2d4 {PIRATE}")]),
        ("Then 2 [[Pirate]]", [("2 Pirate", f"add 2 {PIRATE}")]),
        ("A Pirate waits", [("Pirate", "? golden-age/creature/pirate")]),
        ("Two Jellies", [("Jellies", "? golden-age/creature/jelly")]),
        (
            "See Lost place, then Deck fight.",
            [("Lost place", "table dark-age/table/lost-place"), ("Deck fight", "begin Deck fight")],
        ),
        ("1d4 [[leaf tea]]", [("1d4", "roll 1d4"), ("leaf tea", "? golden-age/item/leaf-tea")]),
        ("a pirate lost place, 3 miles off [[nowhere]]", []),
    ],
)
def test_links(table, text, links):
    table.do("prepare Deck fight: 1 pirate")
    line = note_text.live(table.gate.scene, text)
    found = [(span.text, span.line.replace('"', "")) for span in line if span.line]
    assert found == [(said, does.replace('"', "")) for said, does in links]
    assert plain(line).replace("[[nowhere]]", "nowhere") == text.replace("[[", "").replace("]]", "")
    for span in line:
        if span.line:
            table.do(span.line)


def test_a_link_may_be_worded_otherwise(table):
    (span,) = note_text.live(table.gate.scene, "[[Pirate Captain Fillion|the stranger]]")
    assert (span.text, span.line) == ("the stranger", "? golden-age/creature/pirate-captain-fillion")


def test_markup_stays_text(table):
    text = '<b>bold</b> <img src="x.png"> [quit](:quit) `2d6`'
    (row,) = note_text.page(table.gate.scene, text)
    assert plain(row.text) == '<b>bold</b> <img src="x.png"> quit 2d6'
    assert not any(span.line for span in row.text)
