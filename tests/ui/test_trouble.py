"""What the GM sees when a file or the program fails, and how play goes on."""

import subprocess
import sys
from threading import Event, current_thread, main_thread

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from gmscreen import cli
from gmscreen.game.rule_set import Verb
from gmscreen.gate.library import Library
from gmscreen.ui import app
from tests.conftest import secrets
from tests.durability.files import WYRM, cut, delete, fill_disk, protect, unprotect, wipe_table

TROUBLES = {"the disk is full": fill_disk, "read-only": protect, "moved or deleted": delete}


@pytest.fixture
def choosing(monkeypatch):
    """Sets what the GM picks in the Save dialog."""
    return lambda path: monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))


@pytest.mark.parametrize("cause", TROUBLES)
def test_a_failed_save_is_shown_and_one_click_plays_on_elsewhere(gm, choosing, tmp_path, cause):
    gm.given("j1 -1")
    before = gm.gate.campaign
    TROUBLES[cause](gm.gate.file)
    gm.enter("add 60 jelly")
    assert cause in gm.reads("strip")
    assert (gm.gate.campaign, gm.window.console.bar.text()) == (before, "add 60 jelly")
    choosing(tmp_path / "stick" / "safe")
    gm.click("strip", ":save-as")
    assert gm.gate.file.path == tmp_path / "stick" / "safe.gmscreen"
    gm.window.console.bar.setFocus()
    gm.key(Qt.Key.Key_Return)
    assert len(gm.gate.file.load().combatants) == 64
    gm.given("undo", "undo")
    assert (len(gm.order), gm["j1"].damage) == (4, 0)


def test_saving_elsewhere_replaces_only_a_file_that_the_gm_was_asked_about(gm, choosing, tmp_path):
    (other := tmp_path / "other.gmscreen").write_text("Precious")
    choosing(tmp_path / "other")
    for line in (":save-as", f":save-as {other}"):
        assert not gm.window.run(line)
        assert ("already exists" in gm.reads("strip"), other.read_text()) == (True, "Precious")
    choosing(other)
    assert gm.window.run(":save-as")
    assert gm.gate.file.path == other


def test_a_second_place_that_fails_too_leaves_the_way_open(gm, tmp_path):
    (tmp_path / "file").touch()
    delete(gm.gate.file)
    assert not gm.window.run(f":save-as {tmp_path / 'file' / 'safe.gmscreen'}")
    assert "safe.gmscreen" in gm.reads("strip")
    assert gm.window.run(f":save-as {gm.gate.file.path}")
    gm.enter("j1 -2")
    assert gm.gate.file.load().combatants[gm["j1"].id].damage == 2


@pytest.mark.parametrize("spoil", [lambda path: cut(path, 9000), lambda path: wipe_table(path, "steps")])
def test_a_damaged_last_campaign_is_named_and_its_backup_is_one_click_away(gm, start, library, spoil):
    gm.given("j1 -3")
    path = gm.gate.file.path
    library.backups(path).take()
    gm.window.close()
    gm.gate.file.close()
    spoil(path)
    spoilt = path.read_bytes()
    again = start()
    assert f"{path}: it is damaged" in again.reads("strip")
    again.click("strip", f":restore {library.backups(path).newest_good()}")
    assert (again["j1"].damage, again.active, path.read_bytes()) == (3, "mia", spoilt)


def test_opening_a_foreign_file_leaves_the_open_campaign_in_play(gm, tmp_path):
    (tmp_path / "diary.gmscreen").write_text("Dear diary. " * 99)
    assert not gm.window.run(f":open {tmp_path / 'diary.gmscreen'}")
    assert "diary.gmscreen: it isn't a GM Screen" in gm.reads("strip")
    gm.enter("j1 -1")
    assert gm["j1"].damage == 1


@pytest.fixture
def launch(qtbot):
    """Starts as the program does, clicking these buttons in turn. Gives the window, and what each box said."""
    libraries, windows, said = [], [], []

    def run(path, *clicks):
        waiting = list(clicks)

        def click():
            for box in QApplication.topLevelWidgets():
                if isinstance(box, QMessageBox) and box.isVisible():
                    buttons = {button.text().replace("&", ""): button for button in box.buttons()}
                    said.append((box.text(), sorted(buttons)))
                    buttons.get(waiting.pop(0) if waiting else "", buttons["Close"]).click()

        timer = QTimer(interval=10)
        timer.timeout.connect(click)
        timer.start()
        libraries.append(Library())
        try:
            windows.append(app.first_window(libraries[-1], path))
        except SystemExit as leaving:
            assert leaving.code == 1
            return None, said
        finally:
            timer.stop()
        qtbot.addWidget(windows[-1])
        return windows[-1], said

    yield run
    for each in (*(window.gate.file for window in windows), *libraries):
        each.close()


def test_a_damaged_catalogue_is_asked_about_before_the_window(launch, library):
    path = library.catalogue.path
    library.catalogue.change("Wyrm", [WYRM])
    library.backups(path).take()
    library.close()
    cut(path, 9000)
    window, said = launch(None, "Use the backup")
    assert str(path) in said[0][0]
    assert window.library.catalogue.by_id(WYRM.id) == WYRM


def test_a_damaged_campaign_that_is_double_clicked_offers_its_backup(launch, table):
    table.do("add jelly", "j1 -3")
    table.library.backups(table.path).take()
    table.gate.file.close()
    cut(table.path, 9000)
    window, ((text, buttons),) = launch(table.path, "Open that backup")
    assert f"{table.path}: it is damaged" in text
    assert buttons == ["Close", "Go on without it", "Open that backup"]
    assert ([c.damage for c in window.gate.scene.everyone], table.path.stat().st_size) == ([3], 9000)


@pytest.mark.parametrize("click", ["Close", "Go on without it"])
def test_a_foreign_file_that_is_double_clicked_is_named(launch, library, tmp_path, capsys, click):
    (diary := tmp_path / "diary.gmscreen").write_text("Dear diary. " * 99)
    window, ((text, buttons),) = launch(diary, click)
    assert "diary.gmscreen: it isn't a GM Screen" in text
    assert (buttons, capsys.readouterr().err) == (["Close", "Go on without it"], f"{text}\n")
    assert (window and window.gate.campaign.name) == (None if click == "Close" else "The Signet Ring")


def test_a_start_with_nowhere_to_put_the_sample_says_so(launch, library):
    library.campaigns.write_text("in the way")
    window, ((text, _),) = launch(None)
    assert (window, "Can't create" in text) == (None, True)


def test_a_fault_during_the_start_is_shown_and_logged(launch, library, monkeypatch):
    monkeypatch.setattr(Library, "sample", lambda self: 1 / 0)
    _, ((text, _),) = launch(None)
    assert "errors.log" in text
    assert "ZeroDivisionError" in (library.home / "errors.log").read_text()


def test_restore_is_in_the_menu_and_keeps_what_it_replaces(gm, library):
    path, menu = gm.gate.file.path, gm.window.menus.menus["Restore a backup"]
    library.backups(path).take()
    gm.given("j1 -3")
    before = path.read_bytes()
    menu.aboutToShow.emit()
    (item,) = menu.actions()
    item.trigger()
    assert (gm.gate.campaign.name, gm["j1"].damage, path.read_bytes()) == ("Test (restored)", 0, before)


def test_backups_come_by_themselves_and_play_does_not_wait_for_them(gm, library, qtbot, monkeypatch):
    begun, played, ended, back_up = Event(), Event(), Event(), library.back_up

    def slowly(file):
        assert current_thread() is not main_thread()
        begun.set()
        played.wait()
        back_up(file)
        ended.set()

    monkeypatch.setattr(app, "_FIRST_LOOK", 0)
    monkeypatch.setattr(library, "back_up", slowly)
    app.keep_backing_up(gm.window)
    qtbot.waitUntil(begun.is_set, timeout=60_000)
    gm.enter("j1 -3")
    played.set()
    qtbot.waitUntil(ended.is_set, timeout=60_000)
    gm.window.run(f":restore {library.backups(gm.gate.file.path).newest_good()}")
    assert gm["j1"].damage == 3


def test_the_window_takes_in_what_a_second_copy_has_played(gm):
    subprocess.run(
        [sys.executable, "-m", "gmscreen", "do", gm.gate.file.path, "j1 -2"], check=True, capture_output=True
    )
    gm.enter("j1 -1")
    assert gm["j1"].damage == 3
    assert gm.reads("log").count("Jelly 1 takes") == 2


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("log_can_be_written", [True, False])
def test_a_fault_in_a_rule_changes_nothing_and_play_goes_on(gm, monkeypatch, library, log_can_be_written):
    def faulty(play, who, details):
        play.set_damage(play.everyone[0], 1)
        raise ZeroDivisionError("planted")

    log = library.home / "errors.log"
    if not log_can_be_written:
        log.mkdir()
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setitem(gm.gate.scene.verbs, "boom", Verb("boom", faulty, "boom", "Fails"))
    app.report_faults(gm.window)
    before = gm.gate.campaign
    gm.enter("boom")
    assert "fault of its own" in gm.reads("strip")
    assert "planted" not in gm.reads("strip")
    assert not log_can_be_written or "ZeroDivisionError: planted" in log.read_text()
    assert gm.gate.campaign == before == gm.gate.file.load()
    gm.key(Qt.Key.Key_Escape)
    gm.enter("j1 -1")
    assert gm["j1"].damage == 1


A_SESSION = """
import sys
heard = []
NETWORK = "socket.", "urllib.", "http.", "webbrowser."
sys.addaudithook(lambda event, _: event.startswith(NETWORK) and heard.append(event))

from PySide6.QtWidgets import QApplication
from gmscreen import cli
from gmscreen.gate.library import Library
from gmscreen.ui import app
from gmscreen.ui.frame import menus

qt, library = QApplication([]), Library()
window = app.open_window(library, None)
window.show()
note = "note ![A map](http://map.invalid/map.png) <img src='http://map.invalid/map.png'>"
for line in (note, "next", "test", "? poisned", "undo", *(item.line for item in menus.PANELS), ":help", ":about"):
    assert window.run(line), line
    qt.processEvents()
library.back_up(window.gate.file)
assert not cli.main(["do", str(window.gate.file.path), "odds 2d6", "forecast trials=2"])
# Qt's own sockets would pass the hook by, but they need this module.
print(heard + [name for name in sys.modules if "QtNetwork" in name], file=sys.stderr, end="\\n.")
"""


def test_a_whole_session_opens_no_connection(library):
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", A_SESSION], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr.splitlines()[-2:]) == (0, ["[]", "."]), done.stderr


@pytest.fixture
def writing(gm):
    gm.window.run(":edit-note")
    return gm


def footer(gm):
    return gm.window.footer.right.text()


def test_a_note_typed_while_the_file_is_gone_is_kept_by_saving_elsewhere(writing, tmp_path):
    delete(writing.gate.file)
    writing.type("The barman lied")
    assert "Save elsewhere" in writing.reads("strip")
    writing.window.run(f":save-as {tmp_path / 'safe.gmscreen'}")
    assert (list(secrets(writing.gate.file.pages.all()).values()), footer(writing)) == (["The barman lied"], "● Saved")


@pytest.mark.parametrize("chance", ["a step", "a key", "a moment", "quitting"])
def test_a_note_that_could_not_be_written_is_saved_at_the_next_chance(writing, qtbot, chance):
    gm = writing
    protect(gm.gate.file)
    gm.type("The barman")
    assert footer(gm).startswith("Not saved")
    gm.window.refresh()
    assert (gm.window.notes.view.editor.boxes["secret"].toPlainText(), footer(gm)[:9]) == ("The barman", "Not saved")
    unprotect(gm.gate.file)
    match chance:
        case "a step":
            gm.window.run("j1 -1")
        case "a key":
            gm.type(" ")
        case "a moment":
            qtbot.waitUntil(lambda: footer(gm) == "● Saved", timeout=60_000)
        case "quitting":
            assert gm.window.close()
    assert secrets(gm.gate.file.pages.all())["campaign"].strip() == "The barman"
    assert chance == "quitting" or footer(gm) == "● Saved"


def test_the_campaign_is_not_left_with_a_note_unsaved_unless_the_gm_says_so(writing):
    gm, path = writing, writing.gate.file.path
    protect(gm.gate.file)
    gm.type("Lost?")
    assert not gm.window.run(":sample")
    assert not gm.window.close()
    assert "the page Test isn't saved" in gm.reads("strip")
    assert (gm.gate.file.path, gm.window.isVisible()) == (path, True)
    gm.click("strip", "Quit without it")
    assert not gm.window.isVisible()


def test_a_very_long_paste_is_saved_whole_and_so_is_what_follows(writing):
    paste = "All work and no play.\n" * 10_000
    writing.window.notes.view.editor.boxes["secret"].insertPlainText(paste)
    writing.type("End")
    assert (secrets(writing.gate.file.pages.all())["campaign"], footer(writing)) == (f"{paste}End", "● Saved")
    writing.window.run(":edit-note")
    assert writing.spot("notes", "Read on").action.hint == "49,001 more words"


def test_a_line_added_from_a_terminal_is_not_typed_over(writing):
    writing.type("Rope")
    assert not cli.main(["do", str(writing.gate.file.path), "note Oil"])
    writing.type(" and pegs")
    assert (
        secrets(writing.gate.file.pages.all())["campaign"]
        == writing.window.notes.view.editor.boxes["secret"].toPlainText()
        == "Rope and pegs\nOil"
    )


def test_the_footer_follows_the_file(gm):
    gm.given("j1 -1")
    protect(gm.gate.file)
    gm.window.run("j1 -1")
    assert footer(gm).startswith("Not saved")
    unprotect(gm.gate.file)
    gm.window.run("undo")
    assert footer(gm) == "● Saved"
    delete(gm.gate.file)
    gm.window.refresh()
    assert footer(gm).startswith("Not saved")


def test_an_answer_that_cannot_be_saved_is_still_asked_for_elsewhere(start, tmp_path):
    gm = start("generic", "players")
    gm.given("pc Mia health=9")
    gm.enter("start")
    protect(gm.gate.file)
    gm.window.run("=12")
    gm.window.run(f":save-as {tmp_path / 'safe.gmscreen'}")
    gm.window.run("=12")
    assert gm.gate.file.load().round == 1
