"""A page of blocks is real text with real buttons: it is painted, copied, read aloud, and kept in step."""

import random

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAccessible, QContextMenuEvent, QHelpEvent, QTextCharFormat
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QToolTip

from gmscreen.game.text import Span, chip, spans, strong
from gmscreen.game.views import (
    Action,
    Buttons,
    Card,
    Chart,
    Heading,
    Meter,
    Portrait,
    Row,
    Text,
    Tile,
    Tiles,
    Title,
    Wheel,
)
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.frame import menus
from gmscreen.ui.look import THEMES

CONTROL = Qt.KeyboardModifier.ControlModifier
DICE = Span("9", "hit"), Span("3", "die"), Span("1", "bad")
EVERY_KIND = [
    Title("Mia", "Ronin", Portrait("Mia", party=True)),
    Heading("At the table"),
    Text(spans(strong("Mia"), " rolls ", DICE, " and is ", chip("Poisoned 2", "bad", "? poisoned"), ".")),
    Tiles((Tile("Physical", "4", Action("Check", "mia physical")), Tile("Health", "9/9"))),
    Row(spans("1–9"), spans("Austerity"), "88%", indent=4, click=Action("Austerity", "table austerity")),
    Row(spans("Rapier"), spans("4 dice"), actions=(Action("Cut & thrust", "mia > j1"),), indent=5),
    Meter(spans("Edge"), 3, 10, "edge fury"),
    Buttons((Action("Dodge", "+dodge", hint="4 dice"),), spans("Or else")),
    Card((Text(spans("In a well")),), actions=(Action("Fix", "fix 1"),)),
    Chart((("1", 0.25), ("2", 0.75))),
    Wheel(("Fire", "Ice", "Water")),
]
SAID = [
    "Mia", "Ronin", "At the table", "Mia rolls [9 3 1] and is Poisoned 2.", "Physical 4, Health 9/9",
    "1–9 Austerity 88%", "Rapier 4 dice", "Edge 3/10", "Or else", "In a well", "1: 25%, 2: 75%",
    "Each beats the next: Fire, Ice, Water, Fire",
]  # fmt: skip


@pytest.fixture
def page_of(gm):
    """A page laid over the window, which notes what is clicked in `done`."""

    def make(blocks, width=420, height=700):
        page = BlockView(gm.window, "Trial")
        page.setParent(gm.window)
        page.setGeometry(0, 0, width, height)
        page.done = []
        page.act = lambda action: page.done.append(action.line)
        page.show_blocks(blocks)
        page.show()
        return page

    return make


def centre_of(page, label):
    return next(spot.rect.center().toPoint() for spot in page.spots() if spot.action.label == label)


def heard(interface):
    """The text and the buttons that a screen reader finds in something."""
    if interface.state().invisible:
        return []
    found = [interface.text(QAccessible.Text.Name)] if interface.role() == QAccessible.Role.Button else []
    found += [interface.text(QAccessible.Text.Value)] if interface.role() == QAccessible.Role.EditableText else []
    return found + [each for index in range(interface.childCount()) for each in heard(interface.child(index))]


def each_page(gm):
    for item in menus.PANELS:
        assert gm.window.run(item.line)
        QApplication.processEvents()
        yield from (page for page in gm.window.findChildren(BlockView) if not page.visibleRegion().isEmpty())


def test_select_all_and_copy_give_the_words_with_dice_chips_and_figures(gm, page_of):
    page = page_of(EVERY_KIND)
    gm.press(page.viewport(), QPoint(300, 15))
    gm.key("a", CONTROL)
    gm.key("c", CONTROL)
    assert QApplication.clipboard().text().replace("\t", " ").splitlines() == page.text().splitlines() == SAID


def test_a_drag_selects_and_the_menu_copies(gm, page_of):
    page = page_of([Text(spans(Span("Rapier", "link", "? rapier"), " of note")), Text(spans("Second"))])
    start, end = QPoint(13, centre_of(page, "Rapier").y()), QPoint(300, centre_of(page, "Rapier").y())
    QTest.mousePress(page.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(page.viewport(), end)
    QTest.mouseRelease(page.viewport(), Qt.MouseButton.LeftButton, pos=end)
    QApplication.sendEvent(page.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, end, end))
    gm.choose("Copy")
    assert (QApplication.clipboard().text(), page.done) == ("Rapier of note", [])


def test_clicks_act_and_leave_the_focus_in_the_bar(gm, page_of):
    page = page_of(EVERY_KIND)
    for label in ("Poisoned 2", "Physical", "Austerity", "Cut & thrust", "7", "Dodge", "Fix"):
        button = page.viewport().childAt(at := centre_of(page, label))
        assert isinstance(button, QPushButton) == (label not in ("Poisoned 2", "Austerity", "7"))
        gm.press(button or page.viewport(), None if button else at)
        assert QApplication.focusWidget() is gm.window.console.bar
    assert page.done == ["? poisoned", "mia physical", "table austerity", "mia > j1", "edge fury 7", "+dodge", "fix 1"]


def test_the_arrows_reach_everything_and_typing_goes_to_the_bar(gm, page_of):
    page = page_of(EVERY_KIND, height=120)
    page.setFocus(Qt.FocusReason.TabFocusReason)
    lines = [spot.action.line for spot in page.spots()]
    for _ in lines:
        gm.key(Qt.Key.Key_Return)
        gm.key(Qt.Key.Key_Down)
    assert (page.done, len(lines)) == (lines, 16)
    gm.type("j1")
    assert gm.window.console.bar.text() == "j1"


@pytest.mark.parametrize("label", ["Poisoned 2", "Dodge"])
def test_links_and_buttons_have_tooltips(page_of, label):
    page = page_of(EVERY_KIND)
    page.tip = lambda spot: f"About {spot.action.label}"
    under = page.viewport().childAt(at := centre_of(page, label)) or page.viewport()
    place = page.viewport().mapToGlobal(at)
    QApplication.sendEvent(under, QHelpEvent(QEvent.Type.ToolTip, under.mapFromGlobal(place), place))
    assert QToolTip.text() == f"About {label}"
    QToolTip.hideText()


def test_a_screen_reader_finds_every_panels_text_and_buttons(start):
    gm = start()
    for page in each_page(gm):
        text, *buttons = heard(QAccessible.queryAccessibleInterface(page))
        assert "".join(text.split()) == "".join(page.text().split())
        for block in page.blocks[:10]:
            for action in block.actions if isinstance(block, Buttons | Row | Meter) else ():
                assert action.label in [name.removesuffix(" ▾") for name in buttons]


@pytest.mark.parametrize("theme", THEMES)
def test_every_panel_paints_its_text(start, theme):
    gm, looked_at = start(), set()
    gm.window.run(f":theme {theme}")
    for page in each_page(gm):
        if page.text():
            image = page.viewport().grab().toImage()
            # With the ink taken out, all that is left is what is painted by hand.
            cursor, unseen = page.textCursor(), QTextCharFormat()
            unseen.setForeground(Qt.GlobalColor.transparent)
            cursor.select(cursor.SelectionType.Document)
            cursor.mergeCharFormat(unseen)
            assert image != page.viewport().grab().toImage(), page.accessibleName()
            looked_at.add(page.accessibleName())
            page.most_rows += 1
            page.show_blocks(page.blocks)
    assert len(looked_at) >= 10


@pytest.mark.parametrize("text", ["竜の洞窟" * 30, "ดาบวิเศษ" * 20, "سيف قديم " * 20, "x" * 200, "🐉 " * 80])
def test_any_script_wraps_inside_the_page(page_of, text):
    page = page_of([Text(spans(text, Span("end", "link", "? end")))], width=240)
    (spot, *_) = page.spots()
    assert spot.rect.top() > 30
    assert 0 < spot.rect.left() < spot.rect.right() < page.viewport().width()
    assert page.text() == f"{text}end"


def test_markup_is_only_text(page_of):
    typed = '<img src="file:///none.png"><b>&amp;'
    page = page_of([Title(typed), Text(spans(typed)), Row(spans(typed), spans("a\u2029b"))])
    assert page.text().splitlines() == [typed, typed, f"{typed} a", "b"]


def test_only_so_many_rows_are_shown(page_of):
    page = page_of([], width=200)
    page.most_rows = 2
    page.show_blocks([Text(spans("many words " * 40))])
    assert page.document().findBlockByNumber(1).layout().lineCount() == 2
    assert page.text().endswith("…")


def test_after_any_changes_it_looks_as_a_fresh_page_would(page_of):
    draw, page = random.Random(3), page_of([])
    stock, blocks = [*EVERY_KIND[:-1], *(Text(spans(f"Line {n} " * n)) for n in range(12))], []
    for _ in range(60):
        for _ in range(draw.randint(1, 3)):
            at = draw.randint(0, len(blocks))
            blocks = [*blocks[:at], *draw.choices(stock, k=draw.randint(0, 3)), *blocks[at + draw.randint(0, 2) :]]
        page.show_blocks(blocks)
        fresh = page_of(blocks)
        assert (page.text(), list(page.spots())) == (fresh.text(), list(fresh.spots()))
        assert page.grab().toImage() == fresh.grab().toImage()
        fresh.close()


def test_a_long_page_keeps_its_place_and_has_buttons_where_it_is_scrolled_to(gm, page_of):
    cards = [Card((Text(spans(f"Step {n}")),), False, (Action("Fix", f"fix {n}"),)) for n in range(400)]
    page = page_of(cards[:-1], height=300)
    page.reveal(list(page.spots())[350].rect)
    scrolled = page.verticalScrollBar().value()
    page.show_blocks(cards)
    assert page.verticalScrollBar().value() == scrolled > 0
    gm.press(page.viewport().childAt(list(page.spots())[350].rect.center().toPoint()))
    assert page.done == ["fix 350"]
    assert len(page.findChildren(QPushButton)) < 20


def test_a_menu_has_hints_and_keeps_lines_for_its_tooltips(gm):
    menu = QMenu(gm.window)
    widgets.fill_menu(menu, [Action("Ember", "mia cast ember", hint="2 Magic"), Action("Nothing to use")], print)
    spell, nothing = menu.actions()
    assert (spell.text(), spell.isEnabled(), nothing.isEnabled()) == ("Ember\t2 Magic", True, False)
    assert "mia cast ember" in spell.toolTip()


def test_checking_a_button_changes_its_look_but_not_its_size(gm):
    button = widgets.Button(gm.window.look, "R&D", lambda: None)
    button.setCheckable(True)
    size, image = button.sizeHint(), button.grab().toImage()
    button.click()
    assert (button.sizeHint(), button.text(), button.shortcut().isEmpty()) == (size, "R&D", True)
    assert button.grab().toImage() != image
