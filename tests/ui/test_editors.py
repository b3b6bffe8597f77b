import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gmscreen.game.views import Tiles, Title
from gmscreen.ui.binder.page_picker import PagePicker
from gmscreen.ui.editors.editor import Editor
from gmscreen.ui.frame.new_campaign import NewCampaign

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def opened(qtbot):
    """The editor that has just been opened, once it has the keyboard."""

    def find(gm):
        (editor,) = (each for each in gm.window.findChildren(Editor) if each.isVisible())
        editor.activateWindow()
        qtbot.waitUntil(editor.isActiveWindow)
        return editor

    return find


def own(gm):
    catalogue = gm.gate.catalogue
    return [catalogue.by_number(number) for number in catalogue.listing(mine=True)]


def tiles(editor):
    return {t.label: t.value for block in editor.preview.blocks if isinstance(block, Tiles) for t in block.tiles}


def tab(gm, times=1):
    for _ in range(times):
        gm.key(Qt.Key.Key_Tab)


def test_a_creature_is_written_by_keyboard_and_previewed(gm, opened, qtbot):
    gm.enter(":new-entry creature")
    editor = opened(gm)
    assert not editor.isModal()
    gm.type("<b>Troll</b>")
    tab(gm, 5)
    for number in ("3", "2", "12"):
        gm.enter(number)
    qtbot.waitUntil(lambda: tiles(editor) == {"Attack": "3", "Defence": "2", "Speed": "?", "Health": "12/12"})
    assert editor.preview.blocks[0] == Title("<b>Troll</b>", "Creature · Golden Age · Yours")
    gm.press(editor.sections.add)
    gm.enter("Club")
    gm.type("Hits for 1d6.")
    gm.press(editor.further.add)
    gm.enter("Smell")
    gm.type("Awful")
    gm.key(Qt.Key.Key_S, CONTROL)
    assert [entry.stats for entry in own(gm)] == [{"attack": 3, "defence": 2, "health": 12, "Smell": "Awful"}]
    gm.click("rules", "Add to the fight…")
    gm.click("form", "1")
    gm.given("select b1")
    assert "Smell Awful" in gm.reads("stat-block") and "Hits for 1d6." in gm.reads("stat-block")


def test_search_words_are_added_to_a_built_in_entry(gm, opened):
    gm.window.run(":edit healing root")
    editor = opened(gm)
    assert "antidote" in editor.keywords.toPlainText()
    editor.keywords.setFocus()
    gm.type("mithridate, ")
    gm.press(editor.ok)
    assert own(gm)[0].keywords[0].startswith("mithridate, antidote")


def test_a_refusal_loses_nothing_and_points_at_the_box(gm, opened):
    gm.window.run(":copy-entry jelly")
    editor = opened(gm)
    health = editor.stats.blanks["health"].widget
    health.setText("lots")
    gm.press(editor.ok)
    assert (editor.isVisible(), health.hasFocus(), health.text(), own(gm)) == (True, True, "lots", [])
    assert "Health" in editor.message.text()
    gm.key(Qt.Key.Key_Escape)
    assert editor.isVisible() and "isn't saved" in editor.message.text()
    gm.key(Qt.Key.Key_Escape)
    assert not any(each.isVisible() for each in gm.window.findChildren(Editor))


def test_a_table_takes_a_paste_and_marks_it(gm, opened):
    gm.window.run(":new-entry table")
    editor = opened(gm)
    gm.type("Weather")
    QApplication.clipboard().setText("d6\tWeather\n1-2\tRain\n2-3\tFog\n5-6\tSun\n")
    editor.grid.setFocus()
    gm.key(Qt.Key.Key_V, CONTROL)
    assert [editor.grid.item(row, 3).text() for row in range(3)] == ["", "Overlap", "Gap before"]
    assert "no row covers 4" in editor.message.text()
    gm.press(editor.row_buttons[3])
    label = gm.gate.file.label(forward=False)
    gm.key(Qt.Key.Key_Z, CONTROL)
    assert ([row.span for row in editor.grid.cells()], gm.gate.file.label(forward=False)) == (
        ["1–2", "2–3", "5–6"],
        label,
    )
    gm.press(editor.row_buttons[3])
    gm.press(editor.ok)
    assert gm.gate.run("table weather = 4").result["rows"] == ["Fog"]


def test_a_table_is_typed_and_the_last_cell_is_saved_too(gm, opened):
    gm.window.run(":new-entry table")
    editor = opened(gm)
    gm.type("Mood")
    editor.grid.setFocus()
    gm.enter("Glad")
    gm.type("Sad")
    gm.press(editor.ok)
    (mood,) = own(gm)
    assert (mood.stats["dice"], [row.text for row in mood.rows]) == ("1d2", ["Glad", "Sad"])


def test_the_catalogue_panel_edits_and_follows(gm, opened):
    gm.window.run(":catalogue")
    panel = gm.dock("catalogue").panel.browser
    gm.type("jelly")
    gm.click("catalogue", "Edit")
    gm.choose("Edit…")
    editor = opened(gm)
    editor.stats.blanks["health"].widget.setText("9")
    gm.press(editor.ok)
    assert "Health 9" in gm.reads("catalogue") and "Edited" in gm.reads("catalogue")
    assert gm["j1"].sheet["health"] == 4
    gm.click("catalogue", "Edit")
    gm.choose("Go back to the original")
    assert "Health 4" in gm.reads("catalogue")
    gm.click("strip", ":undo-catalogue")
    panel.filter.clear()
    panel.game.setCurrentText("Yours")
    assert len(panel.list.listed) == 1 and "Health 9" in gm.reads("catalogue")
    panel.kind.setCurrentText("Weapon")
    gm.press(panel.new)
    assert opened(gm).windowTitle() == "New weapon"


def test_a_combatant_is_saved_deleted_and_restored(gm, opened, qtbot):
    gm.given("j2 rename King Jelly", "j2 health=20", "select j2")
    gm.click("stat-block", "More")
    gm.choose("Save to the catalogue…")
    gm.press(opened(gm).ok)
    assert [(entry.name, entry.stats["health"]) for entry in own(gm)] == [("King Jelly", 20)]
    gm.window.run(":restore-catalogue")
    assert "no backup yet" in gm.reads("strip")
    gm.window.library.backups(gm.gate.catalogue.path).take()
    gm.window.run(":catalogue")
    gm.type("king jelly")
    qtbot.waitUntil(lambda: not gm.window.console._card.isActive())
    gm.click("rules", "Edit")
    gm.choose("Delete")
    assert own(gm) == [] and "King Jelly" not in gm.reads("rules") + gm.reads("catalogue")
    gm.window.run(":restore-catalogue")
    gm.click("rules", "Restore")
    assert len(own(gm)) == 1 and "1 entry brought back" in gm.reads("strip")
    qtbot.waitUntil(lambda: not gm.window.console._card.isActive())


def test_an_untouched_edit_changes_nothing_and_opens_once(gm, opened):
    gm.window.run(":edit jelly")
    gm.window.run(":edit golden-age/creature/jelly")
    gm.press(opened(gm).ok)
    assert own(gm) == []


def test_every_kind_has_named_controls_in_reading_order(gm, opened):
    gm.window.run(":new-entry")
    editor = opened(gm)
    for index in range(editor.kind.count()):
        editor.kind.setCurrentIndex(index)
        QApplication.processEvents()
        editor.name.setFocus()
        for widget in (each for each in editor.chain() if each.isVisible()):
            assert widget.hasFocus() and widget.accessibleName(), (editor.draft.kind, widget.accessibleName())
            tab(gm)
        assert editor.name.hasFocus()


def test_new_campaign_lists_rule_files_and_their_mistakes(gm):
    folder = gm.window.library.rule_files
    folder.mkdir()
    (folder / "tiny.toml").write_text('name = "Tiny"')
    (folder / "broken.toml").write_text('name = "Broken"\nhelth = 3')
    gm.window.run(":new")
    dialog = gm.window.findChild(NewCampaign)
    games = {button.text(): button for button in dialog.games.values()}
    assert "broken.toml, helth" in dialog.about_rule_files.text() and "Broken" not in games
    games["Tiny"].click()
    dialog.accept()
    assert gm.gate.scene.rules.name == "Tiny"


def test_a_generic_attack_by_mouse(start):
    gm = start("generic")
    gm.given("pc Mia health=9 ac=10 attack=30 damage=4", "extra Rat health=6 ac=10", "select mia")
    gm.click("stat-block", "Attack")
    gm.click("form", "Rat")
    assert gm["r1"].damage == 4


def test_quitting_with_unsaved_work_takes_a_second_asking(gm, opened):
    gm.enter(":new-entry creature")
    editor = opened(gm)
    gm.type("Troll")
    assert not gm.window.close()
    assert editor.isVisible() and "isn't saved" in editor.message.text()
    assert gm.window.close()


def test_what_the_players_may_see_has_a_box_of_its_own(gm, opened):
    gm.window.run(":copy-entry jelly")
    editor = opened(gm)
    assert "secret" in editor.text_caption.text() and editor.looks.isVisible()
    editor.text.setPlainText("It holds the key.")
    editor.looks.setPlainText("A blob.")
    gm.press(editor.ok)
    gm.click("rules", "Show players")
    assert gm.gate.run("players").result["showing"]["text"] == "A blob."


def test_a_link_to_a_table_is_put_in_a_row_by_mouse(gm, opened, qtbot):
    gm.enter(":new-entry table")
    editor = opened(gm)
    qtbot.mouseClick(editor.row_buttons[-1], Qt.MouseButton.LeftButton)
    picker = editor.findChild(PagePicker)
    first = picker.list.item(0)
    name, middle = first.text(), picker.list.visualItemRect(first).center()
    qtbot.mouseClick(picker.list.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    ((_, result, _),) = editor.grid.cells()
    assert result.startswith("[[") and result.endswith(f"{name}]]")
