"""Rebinding keys, and the page that lists them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence

from gmscreen.game.text import plain
from gmscreen.game.views import Row
from gmscreen.ui.frame import help, mac
from gmscreen.ui.frame.dialogs import Reading
from gmscreen.ui.frame.keys import KeysDialog

CTRL = Qt.KeyboardModifier.ControlModifier


def rows(blocks):
    return {plain(block.label): plain(block.text) for block in blocks if isinstance(block, Row)}


def test_a_key_is_rebound_and_a_line_gets_one_for_good(gm, start):
    dialog = KeysDialog(gm.window, gm.window.menus)
    dialog.edits["undo"].setKeySequence(QKeySequence("F2"))
    dialog.own[0][0].setText("j1 -1")
    dialog.own[0][1].setKeySequence(QKeySequence("Ctrl+A"))
    dialog.accept()
    gm.window.close()
    gm = start()
    gm.key(Qt.Key.Key_A, CTRL)
    gm.key(Qt.Key.Key_Z, CTRL)
    assert gm["j1"].damage == 1
    gm.key(Qt.Key.Key_F2)
    assert gm["j1"].damage == 0
    assert rows(help.page(gm.gate.scene, gm.window.menus))["Ctrl+A"] == "j1 -1"


@pytest.mark.parametrize(
    ("key", "problem"), [("F1", "two things"), ("Q", "typing"), ("Del", "typing"), ("Alt+V", "View")]
)
def test_a_key_that_is_needed_is_refused(gm, key, problem):
    dialog = KeysDialog(gm.window, gm.window.menus)
    dialog.edits["next"].setKeySequence(QKeySequence(key))
    dialog.accept()
    assert problem in dialog.problem.text()
    assert gm.window.menus.bound == {}


def test_shift_f1_lists_every_line_and_key(gm):
    gm.key(Qt.Key.Key_F1, Qt.KeyboardModifier.ShiftModifier)
    listed = rows(gm.window.findChild(Reading).page.blocks)
    assert {verb.example for verb in gm.gate.scene.verbs.values()} | {"Space", "Ctrl+Z", "F11", "Ctrl+1"} <= set(listed)


def test_a_mac_leaves_option_to_typing_and_f11_to_the_system(start, monkeypatch):
    monkeypatch.setattr(mac, "IS_HERE", True)
    gm = start("golden-age")
    menus = gm.window.menus
    keys = {key.toString(): line for line, action in menus.items.items() for key in action.shortcuts()}
    assert (keys["Ctrl+Alt+5"], keys["Ctrl+Shift+P"]) == (":statuses", ":players-screen")
    assert len(keys) == sum(len(action.shortcuts()) for action in menus.items.values())
    assert not keys.keys() & {"F11", *(f"Alt+{digit}" for digit in range(10))}
    dialog = KeysDialog(gm.window, menus)
    dialog.accept()
    assert (dialog.problem.text(), menus.bound) == ("", {})
    dialog.edits["next"].setKeySequence(QKeySequence("Alt+5"))
    dialog.accept()
    assert "typing. Add Command" in dialog.problem.text()


def test_only_about_settings_and_quit_go_to_a_macs_application_menu(gm):
    roles = {line: action.menuRole() for line, action in gm.window.menus.items.items()}
    moved = {line: role.name for line, role in roles.items() if role != QAction.MenuRole.NoRole}
    assert moved == {":about": "AboutRole", ":settings": "PreferencesRole", ":quit": "QuitRole"}
