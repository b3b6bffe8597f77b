"""The rows of the turn order."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from gmscreen.ui.controls import painting


def order_of(gm):
    return gm.dock("initiative").panel.order


def spoken(gm, tag):
    return order_of(gm).names.index(gm.order.index(tag)).data(Qt.ItemDataRole.AccessibleTextRole)


def test_eight_rows_fit_in_325_pixels(gm):
    assert 8 * order_of(gm).rowHeight(0) <= 325


def test_a_screen_reader_gets_all_that_a_row_says(gm):
    gm.given("j1 -1", "j1 poisoned", "j2 -4", "add pirate hidden")
    assert spoken(gm, "mia").startswith("Mia, acting, initiative 15, party")
    assert all(words in spoken(gm, "j1") for words in ("Jelly 1", "foe", "3 of 4", "Poisoned", "tag j1"))
    assert "Down" in spoken(gm, "j2")
    assert "Hidden" in spoken(gm, "p1")


def test_what_a_colour_says_is_also_painted_in_words(gm, monkeypatch):
    drawn, words = [], painting.words

    def record(painter, rect, text, font, *rest):
        drawn.append(font.fitted(text, rect.width()))
        words(painter, rect, text, font, *rest)

    monkeypatch.setattr(painting, "words", record)
    gm.given("j1 as=ally", "j2 -4", "f1 as=bystander", "add pirate hidden", "mia -1")
    order_of(gm).grab()
    assert {"▸ Mia", "party", "j1 · ally", "j2 · foe", "Down", "Hidden", "Bystander"} <= set(drawn)


def test_a_click_on_a_half_seen_row_moves_nothing(gm, qtbot):
    gm.given("add 30 jelly")
    order = order_of(gm)
    order.verticalScrollBar().setValue(scrolled := order.rowHeight(0) * 3 + 20)
    gm.press(order.viewport(), QPoint(150, 5))
    assert gm.gate.selected == [gm.gate.scene.order[3]]
    qtbot.wait(QApplication.doubleClickInterval() + 150)
    assert order.verticalScrollBar().value() == scrolled


def test_a_double_click_edits_the_number_or_the_name(gm):
    gm.click_row("j1", x=15, twice=True)
    assert "init" in gm.window.console.form.action.filled(["7"])
    gm.key(Qt.Key.Key_Escape)
    gm.click_row("j1", x=100, twice=True)
    assert gm.window.console.form.action.inputs[0].default == "Jelly 1"
