"""The manual, inside the program. The shipped pages are read for their links, and small ones for the rest."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmscreen.ui.frame.dialogs import Reading
from gmscreen.ui.manual.pages import Manual
from gmscreen.ui.manual.reader import Reader
from tests.ui.test_access import check

ROOT = Path(__file__).parents[2]
FILLER = "Nothing much.\n\n" * 80
PAGES = {
    "boats.md": f"# Boats\n\n{FILLER}See [the oars](gear.md#oars-and-sails-1), [the web](https://example.invalid/a)"
    f" and [the code](architecture.md).\n\n{FILLER}",
    "gear.md": f"# Gear\n\n[More](gear-ropes.md)\n\n## Oars, and `sails`\n\nA keel.\n\n```sh\n# no heading\n```"
    f"\n\n{FILLER}## Oars and sails\n\nSpare.\n\n{FILLER}A **rowlock** holds one.\n\n{FILLER}",
    "gear-ropes.md": "# Ropes\n\n![A map](images/wide.png)\n\n## Rowlocks\n\nTie them on.",
    "zoo.md": '# Zoo\n\n![Far](https://example.invalid/a.png) ![Near](../secret.png) <img src="../secret.png">',
    "architecture.md": "# Architecture\n\nA rowlock.",
}
README = """Words.

| Page | About |
|---|---|
| [Gear](docs/gear.md), [Boats](docs/boats.md) | Afloat |
| [Zoo](docs/zoo.md) | Ashore |
| [Architecture](docs/architecture.md) | For those who change it |
"""


@pytest.fixture
def reader(gm, qtbot, tmp_path, monkeypatch):
    (docs := tmp_path / "book" / "docs").joinpath("images").mkdir(parents=True)
    for name, text in {**PAGES, "../README.md": README}.items():
        (docs / name).write_text(text, "utf-8")
    image = QImage(3000, 1000, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    for name in ("images/wide.png", "../secret.png"):
        image.save(str(docs / name))
    monkeypatch.setattr("gmscreen.ui.manual.reader.shipped", lambda name: docs)
    gm.key(Qt.Key.Key_F1)
    qtbot.waitUntil((reader := gm.window.findChild(Reader)).isActiveWindow)
    return reader


def listed(reader):
    return [reader.list.item(row).text() for row in range(reader.list.count())]


def at_top(reader):
    return reader.page.cursorForPosition(QPoint(30, 5)).block().text()


def click(gm, reader, words):
    cursor = reader.page.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    reader.page.setTextCursor(cursor)
    bar = reader.page.verticalScrollBar()
    bar.setValue(bar.value() + reader.page.cursorRect().top() - 200)
    gm.press(reader.page.viewport(), reader.page.cursorRect().center())


def red_width(reader):
    picture = reader.page.viewport().grab().toImage()
    return sum(picture.pixelColor(x, 150) == Qt.GlobalColor.red for x in range(picture.width()))


def test_every_shipped_link_and_picture_leads_somewhere(gm):
    gm.window.run(":manual")
    reader, anchors, links = gm.window.findChild(Reader), {}, set()
    pages = Manual(ROOT / "docs").pages
    assert len(listed(reader)) == len(pages) > 30
    for name, page in pages.items():
        reader.follow(name)
        html = reader.page.toHtml()
        anchors[name] = set(re.findall(r'<a name="([^"]*)"', html))
        links |= {(to or name, anchor, name) for to, anchor in re.findall(r'href="([\w-]+\.md)?#([^"]*)"', html)}
        prose = re.sub(r"(`+).*?\1", "", page.markdown, flags=re.DOTALL)
        assert html.count("<img ") == prose.count("!["), name
        assert all((ROOT / "docs" / to).exists() for to in re.findall(r"\]\((?!http)([^)#]+)", prose)), name
        assert {each.address.partition("#")[2] for each in page.sections()} == anchors[name]
        assert not reader.page.horizontalScrollBar().maximum(), name
    assert links and not [link for link in links if link[1] not in anchors[link[0]]]


def test_pages_are_listed_in_the_readmes_order_without_the_developers(gm, reader):
    assert listed(reader) == ["Contents", "Gear", "Ropes", "Boats", "Zoo"]
    assert "Afloat" in reader.page.toPlainText() and "change it" not in reader.page.toPlainText()
    gm.press(reader.list.viewport(), reader.list.visualItemRect(reader.list.item(4)).center())
    assert reader.page.toPlainText().startswith("Zoo")
    check(reader)


def test_a_link_goes_to_its_heading_and_back_returns_to_the_place(gm, reader):
    assert not reader.back.isEnabled()
    click(gm, reader, "Boats")
    click(gm, reader, "the oars")
    assert (at_top(reader), reader.list.currentItem().text()) == ("Oars and sails", "Gear")
    gm.press(reader.back)
    link = reader.page.cursorRect(reader.page.document().find("the oars"))
    assert reader.page.verticalScrollBar().value() and reader.page.viewport().rect().intersects(link)
    QTest.keySequence(reader.page, QKeySequence(QKeySequence.StandardKey.Back))
    assert reader.page.toPlainText().startswith("Contents") and not reader.back.isEnabled()


def test_only_a_click_on_a_web_link_leaves_the_manual(gm, reader, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    reader.follow("boats.md")
    click(gm, reader, "the code")
    click(gm, reader, "the web")
    assert (opened, reader.name) == (["https://example.invalid/a"], "boats.md")
    reader.follow("zoo.md")
    assert reader.page.toPlainText() == 'Zoo\nFar Near <img src="../secret.png">'
    assert reader.page.loadResource(2, "../secret.png").isNull()


def test_a_picture_fits_at_any_width(reader, qtbot):
    reader.follow("gear-ropes.md")
    for width in (1200, 700, 1000):
        reader.resize(width, 600)
        qtbot.waitUntil(lambda: 30 < reader.page.viewport().width() - red_width(reader) < 45)
        assert not reader.page.horizontalScrollBar().maximum()


def test_a_search_finds_sections_and_shows_the_words(gm, reader):
    gm.type("ROWLOCK")
    assert [row.split("\n")[0] for row in listed(reader)] == ["Ropes ▸ Rowlocks", "Gear ▸ Oars and sails"]
    assert "A rowlock holds one." in listed(reader)[1]
    gm.key(Qt.Key.Key_Return)
    gm.key(Qt.Key.Key_Down)
    (lit,) = reader.page.extraSelections()
    assert lit.cursor.selectedText() == "rowlock"
    assert reader.page.viewport().rect().contains(reader.page.cursorRect(lit.cursor))
    for nothing in ("rowlock keel", "owlock", "([*\\"):
        reader.search.setText(nothing)
        gm.key(Qt.Key.Key_Return)
        assert listed(reader) == ["No page has all of those words. Try fewer."]
    reader.search.clear()
    assert reader.list.currentItem().text() == "Gear"


def test_it_follows_the_theme_and_keeps_its_place(gm, reader, qtbot):
    reader.follow("gear.md#oars-and-sails-1")
    for theme in ("light", "dark"):
        gm.window.run(f":theme {theme}")
        qtbot.waitUntil(lambda: reader.page.grab().toImage().pixelColor(3, 50) == gm.window.look["panel"])
        assert at_top(reader) == "Oars and sails"


def test_there_is_one_reader_and_the_keys_are_a_click_away(gm, reader):
    gm.key(Qt.Key.Key_F1)
    assert gm.window.findChildren(Reader) == [reader]
    gm.press(reader.keys)
    QApplication.processEvents()
    assert gm.window.findChild(Reading).windowTitle() == "Keys and lines"
    assert {"Manual", "Keys and lines"} <= {each.text() for each in gm.window.menus.menus["&Help"].actions()}


def test_a_rule_file_opens_as_a_page():
    manual = Manual(ROOT / "docs")
    assert "Yochai Gal" in manual.page("../resources/rules/cairn.toml").markdown
    assert manual.page("../pyproject.toml") is None


def test_the_window_loads_none_of_it_until_it_is_wanted():
    code = "import sys, gmscreen.ui.app, gmscreen.ui.window; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "gmscreen.ui.window" in loaded
    assert not {"gmscreen.ui.manual", "gmscreen.ui.frame.notices", "wakepy"} & set(loaded)
