"""The quick tests that spare most pages and most words a closer look miss nothing."""

import pytest

from gmscreen.game.binder import search
from gmscreen.game.binder.pages import PERSON, Binder, Page
from gmscreen.game.entries import Entry, as_own
from gmscreen.presenters.binder.page_links import live


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Zoë O'Hara", "Ask Zoë O’Hara."),
        ("Zoë O'Hara", "Ask [[zoe ohara]]."),
        ("Łucja", "Ask [[Lucja]]."),
        ("St. Anne-Marie", "Ask [[st  anne marie|her]]."),
        ("???", "Ask [[???]]."),
    ],
)
def test_a_mention_is_found_however_it_is_spelt(title, text):
    binder, named = Binder(), Page("page/a", title, PERSON)
    for page in (named, Page("page/b", "Inn", secret=text), Page("page/c", "Mill", secret="Ask nobody.")):
        binder.put(page)
    assert [page.title for page in binder.mentioning(named)] == ["Inn"]
    assert "Tam" in binder.renamed(named, "Tam")[1].secret


@pytest.mark.parametrize("said", ["3 Grey Marsh Wolves", "2 Bog Harpies", "4 Ox", "2 Fen Men"])
def test_the_longest_name_is_live_in_the_plural(library, said):
    names = ("Grey", "Grey Marsh Wolf", "Bog Harpy", "Ox", "Fen Man")
    library.catalogue.change("Add", [as_own(Entry("creature", name, "generic")) for name in names])
    gate = library.open(library.create("Test", "generic", None))
    line = live(gate.scene, f"Here {said} wait in the reeds.")
    gate.file.close()
    assert [span.text for span in line if span.line] == [said]


def test_a_typo_is_mended_only_to_words_that_the_binder_still_has():
    binder = Binder()
    for subject in ("page/a", "page/b"):
        binder.put(Page(subject, "Inn", secret="A lantern hangs here."))
    assert search.mended(binder, ["lantrn", "candel"]) == ["lantern", "candel"]
    binder.put(Page("page/a", "Inn", secret="A candle burns."))
    assert search.mended(binder, ["lantrn", "candel"]) == ["lantern", "candle"]
    binder.drop("page/b")
    assert search.mended(binder, ["lantrn", "candel"]) == ["lantrn", "candle"]


def test_writing_on_a_page_changes_the_listing_only_where_it_shows():
    binder, listings = Binder(), []
    for title, text in (("Inn", ""), ("Inn", "Warm"), ("Inn", "Warm and dry"), ("Pub", "Warm and dry")):
        binder.put(Page("page/a", title, secret=text))
        listings.append(binder.listing)
    assert listings == [1, 2, 2, 3]
