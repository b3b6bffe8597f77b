"""The display stays awake for as long as the players' screen is shown."""

import threading
from contextlib import contextmanager

import pytest
import wakepy


def holders():
    return [thread for thread in threading.enumerate() if thread.name == "awake"]


def modes():
    return [mode.name for mode in wakepy.global_modes() if mode.active]


@pytest.mark.parametrize("ending", [lambda window: window.run(":players-screen"), lambda window: window.close()])
def test_it_is_held_only_while_the_screen_is_shown(gm, qtbot, ending):
    gm.window.run(":players")
    qtbot.waitUntil(lambda: not holders())
    gm.window.run(":players-screen")
    qtbot.waitUntil(lambda: modes() == ["keep.presenting"])
    ending(gm.window)
    qtbot.waitUntil(lambda: not holders())
    assert not modes()


def test_nothing_is_said_where_the_system_has_no_way(gm, qtbot, monkeypatch, capfd):
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    gm.window.run(":players-screen")
    qtbot.waitUntil(lambda: [mode.active for mode in wakepy.global_modes()] == [False])
    gm.window.run(":players-screen")
    qtbot.waitUntil(lambda: not holders())
    assert capfd.readouterr() == ("", "")


def test_a_desktop_that_doesnt_answer_holds_nothing_up(gm, qtbot, monkeypatch):
    asked, answer = threading.Event(), threading.Event()

    @contextmanager
    def presenting(on_fail):
        asked.set()
        answer.wait()
        yield

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    gm.window.run(":players-screen")
    qtbot.waitUntil(asked.is_set)
    assert gm.window.run("next") and gm.window.run(":players-screen") and not gm.window.players.is_on
    answer.set()
    qtbot.waitUntil(lambda: not holders())
