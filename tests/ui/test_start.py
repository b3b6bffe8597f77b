"""Starting, reopening and changing campaigns."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gmscreen.gate.library import Library
from gmscreen.refusal import Refused
from gmscreen.ui import system
from gmscreen.ui.app import open_window, report_faults
from gmscreen.ui.frame.dialogs import Reading
from gmscreen.ui.frame.new_campaign import NewCampaign


def test_the_first_start_is_a_running_fight_with_a_welcome(start):
    gm = start()
    assert gm.gate.campaign.round == 1
    assert len(gm.gate.scene.characters) >= 3
    assert "Welcome to GM Screen" in gm.reads("now")
    assert QApplication.focusWidget() is gm.window.console.bar
    assert gm.window.windowTitle() == f"{gm.gate.campaign.name} — GM Screen"


def test_the_welcome_leads_to_another_games_sample_and_to_play(start):
    gm = start()
    gm.click("now", "Other games")
    gm.choose("Dark Tidings: The Night Courier")
    assert gm.gate.campaign.rules == "dark-tidings"
    gm.click("now", "Play this fight")
    assert "Welcome" not in gm.reads("now")
    assert gm.gate.scene.active.name in gm.reads("now")


def test_five_panels_are_in_view_and_the_catalogue_is_a_tab(start):
    gm = start()
    showing = {key for key, dock in gm.window.docks.docks.items() if dock.showing}
    assert showing == {"initiative", "stat-block", "tests", "tracker", "statuses", "log"}
    gm.click_header("stat-block", "Catalogue")
    assert gm.dock("catalogue").showing
    assert not gm.dock("stat-block").showing


def test_the_next_start_is_on_the_same_turn_and_can_undo(gm, start):
    gm.given("j1 -3", "next")
    gm.window.close()
    again = start()
    assert (again.active, again["j1"].damage) == ("f1", 3)
    again.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert again.active == "mia"


def test_a_lost_last_campaign_is_named(gm, start):
    path = gm.gate.file.path
    gm.gate.file.close()
    path.unlink()
    gm.window.hide()
    said = start().reads("strip")
    assert str(path) in said and "A sample is open in its place." in said


def test_new_campaign_takes_its_four_answers(gm):
    gm.key(Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    dialog = gm.window.findChild(NewCampaign)
    assert dialog.who_rolls == "players"
    dialog.name.setText("<b>Ring</b> [*]")
    dialog.rollers["table"].click()
    dialog.house["boxes"].widget.setValue(1)
    dialog.name.setFocus()
    gm.key(Qt.Key.Key_Return)
    campaign = gm.gate.campaign
    assert (campaign.name, campaign.rules, campaign.rollers) == ("<b>Ring</b> [*]", "golden-age", "table")
    assert campaign.settings["boxes"] == 1
    gm.click("now", "New character")
    assert gm.window.workspace


def test_about_credits_the_games(gm):
    gm.window.run(":about")
    text = str(gm.window.findChild(Reading).page.blocks)
    for credit in ("unofficial", "Ben Warren", "Jacob Rex", "ORC License", "Divinities and Cults", "Dark Tidings"):
        assert credit in text


def test_a_fault_is_logged_and_play_goes_on(gm, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_faults(gm.window)
    sys.excepthook(ValueError, ValueError("planted"), None)
    assert "planted" in (gm.window.library.home / "errors.log").read_text()
    assert "errors.log" in gm.reads("strip")
    gm.enter("j1 -1")
    assert gm["j1"].damage == 1


def test_missing_x_libraries_are_named_as_packages(monkeypatch):
    def load(library):
        if "icccm" in library or "keysyms" in library:
            raise OSError

    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    with pytest.raises(Refused, match=r"apt install libxcb-icccm4 libxcb-keysyms1$"):
        system.check(load)


@pytest.mark.parametrize("as_released", [False, True])
def test_the_last_campaign_is_found_after_the_data_folder_has_moved(gm, library, qtbot, monkeypatch, as_released):
    gm.given("j1 -3")
    if as_released:
        gm.window.preferences.keep({"recent": {str(gm.gate.file.path): "Test"}, "recent-ids": {}})
    gm.window.close()
    gm.gate.file.close()
    library.close()
    monkeypatch.setenv("GMSCREEN_HOME", str(shutil.copytree(library.home, library.home.with_name("moved"))))
    shutil.rmtree(library.home)
    with closing(Library()) as moved:
        qtbot.addWidget(window := open_window(moved, None))
        window.gate.file.close()
        assert sum(c.damage for c in window.gate.scene.everyone) == 3
        assert [each.path for each in window.preferences.recent()] == [moved.campaigns / "test.gmscreen"]


def test_with_no_terminal_the_desktop_is_asked_to_name_them(monkeypatch):
    def check():
        raise Refused("Libraries are missing.")

    run = []
    monkeypatch.setenv("WAYLAND_DISPLAY", "never-opened")
    monkeypatch.setattr(system, "check", check)
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(shutil, "which", lambda name: name == "xmessage")
    monkeypatch.setattr("subprocess.run", lambda command, **_: run.append(command))
    with pytest.raises(Refused):
        system.check_aloud()
    assert run == [["xmessage", "-center", "Libraries are missing."]]


def test_a_key_at_the_first_paint_is_played_though_the_verbs_are_not_yet_loaded(library):
    path = library.sample()
    script = f"""
import sys
from pathlib import Path
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from gmscreen.ui.app import Library, open_window

app = QApplication([])
window = open_window(Library(), Path({str(path)!r}))
window.show()
window.repaint()
later = "sqlite_utils", "gmscreen.commands.every_verb", "gmscreen.ui.now.form", "gmscreen.ui.window_commands.pages"
print([each for each in later if each in sys.modules])
QTest.keyClicks(window.console.bar, "j1 -1\\r")
print(next(c.damage for c in window.gate.scene.everyone if c.tag == "j1"))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n1\n"
