"""The players' window."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from gmscreen.ui.controls import painting


def opened(gm, qtbot):
    gm.key(Qt.Key.Key_F11)
    gm.window.activateWindow()
    qtbot.waitUntil(gm.window.isActiveWindow)
    return gm.window.players.outside


def test_it_is_handed_no_secret_through_random_play(gm, qtbot):
    outside, pick = opened(gm, qtbot), random.Random(1).choice
    lines = ("next", "undo", "redo", "extra Xyzzy hidden health=4", "extra Troll health=7919", "note xyzzy", "test 18")
    for _ in range(40):
        gm.window.run(pick(lines))
        assert outside.view.round == gm.gate.campaign.round
        assert not any(secret in repr(outside.view).lower() for secret in ("xyzzy", "7919", "brigand"))


def test_nothing_hidden_changes_a_pixel(gm, qtbot):
    outside = opened(gm, qtbot)
    before = outside.grab().toImage()
    gm.given("add 2 jelly hidden", "add feral hidden", "test 18", "count xyzzy 3", "f1 note xyzzy", "select j1")
    assert outside.grab().toImage() == before


def test_one_key_blanks_it(gm, qtbot):
    outside = opened(gm, qtbot)
    gm.key(Qt.Key.Key_F12)
    gm.given("next")
    assert outside.view is None
    gm.key(Qt.Key.Key_F12)
    assert outside.view.order[1].acting


def test_closing_it_is_noticed(gm, qtbot):
    outside = opened(gm, qtbot)
    gm.window.run(":players")
    QTest.keyClick(outside, Qt.Key.Key_Escape)
    assert gm.window.players.buttons.blocks[0].actions[0].label == "Open it"


def test_keys_are_passed_on(gm, qtbot):
    outside = opened(gm, qtbot)
    outside.activateWindow()
    qtbot.waitUntil(outside.isActiveWindow)
    QTest.keyClicks(outside, "j2 -3")
    QTest.keyClick(outside, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: gm["j2"].damage == 3)
    assert gm.window.isActiveWindow()


def test_filling_the_gms_own_monitor_it_stays_in_front_as_the_turn_is_passed(gm, qtbot):
    outside = opened(gm, qtbot)
    QTest.mouseDClick(outside, Qt.MouseButton.LeftButton)
    outside.activateWindow()
    qtbot.waitUntil(outside.isActiveWindow)
    QTest.keyClick(outside, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: not gm.window.players.monitors.settling.isActive())
    assert gm.active == "f1" and outside.isActiveWindow() and outside.isFullScreen()


def test_a_picture_is_kept_in_the_campaign(gm, qtbot, tmp_path):
    image = QImage(40, 30, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    image.save(str(path := tmp_path / "map.png"))
    gm.window.run(f":picture {path}")
    path.unlink()
    assert opened(gm, qtbot).stage.picture.width() == 40
    assert not gm.window.run(f":picture {path}")


@pytest.mark.parametrize("size", [(960, 540), (1024, 768), (1920, 1080)])
def test_names_are_whole_beside_a_card(gm, qtbot, monkeypatch, size):
    outside, drawn, text = opened(gm, qtbot), [], painting.words
    gm.given("add 2 core soldier", "add 2 core local commander", "add 2 escudo guard captain ally", "show jelly")
    outside.resize(*size)
    monkeypatch.setattr(
        painting, "words", lambda *given: drawn.append(given[3].fitted(given[2], given[1].width())) or text(*given)
    )
    outside.grab()
    assert [each.name for each in outside.view.order if each.name not in " ".join(drawn)] == []


def test_it_shows_what_the_players_track(gm, qtbot):
    gm.given("mia magic=3", "mia fury 2")
    assert "Mia, acting, Unhurt, Fury 2, Magic 3/3" in opened(gm, qtbot).accessibleDescription()


def test_a_button_keeps_the_partys_health_from_it(gm, qtbot):
    outside = opened(gm, qtbot)
    gm.window.run(":players")
    qtbot.waitUntil(lambda: gm.window.players.buttons.isVisible())
    gm.click("players", "Hide the party's health")
    before = outside.grab().toImage()
    gm.given("mia -3")
    assert outside.grab().toImage() == before
    mia = gm.gate.run("players").result["order"][0]
    assert (mia["name"], mia["left"], mia["most"], mia["condition"]) == ("Mia", None, None, "")
    gm.click("players", "Show the party's health")
    assert (outside.view.order[0].left, outside.view.order[0].most) == (6, 9)


def test_a_foes_portrait_is_painted_only_once_it_is_seen(gm, qtbot, tmp_path):
    def magenta():
        shown = outside.grab().toImage()
        colours = (shown.pixelColor(x, y) for x in range(20, 90, 5) for y in range(0, shown.height(), 5))
        return any(each.red() > 240 and each.green() < 20 and each.blue() > 240 for each in colours)

    image = QImage(40, 40, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.magenta)
    image.save(str(path := tmp_path / "face.png"))
    outside = opened(gm, qtbot)
    gm.window.run(f":picture {path}")
    gm.given("add pirate hidden", f"p1 about portrait={outside.view.showing.picture}", "show off")
    assert not magenta()
    gm.given("p1 reveal")
    assert magenta()
