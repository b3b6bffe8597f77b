"""The page itself."""

import pytest
from PySide6.QtGui import QColor, QImage

from gmscreen.game import public
from gmscreen.ui.controls import pictures
from tests.phones import evening
from tests.phones.handset import pumping


def test_a_fight_with_two_seats_and_a_spectator_through_a_restart(start, guests_of):
    gm = start("golden-age", "players")
    gm.given(*evening.LINES)
    guests = guests_of(gm)
    mia, edge, television = guests.browser("Mia"), guests.browser("Edge"), guests.browser(size=(1280, 720))

    def restart():
        guests.gm.window.close()
        mia.shows("Reconnecting")
        guests.gm = guests_of(start()).gm

    evening.play(mia, edge, television, lambda line: guests.gm.window.run(line), restart)
    # The Orc took 1 and then 3. Mia parried one of two hits.
    assert (guests.gm["o1"].damage, guests.gm["mia"].damage) == (4, 1)


def test_text_stays_text_and_fits_a_small_phone_in_both_themes(guests, monkeypatch):
    gm, markup = guests.gm, "<img src=x onerror=alert(1)>"
    gm.given(f'p1 rename "{markup}"', f"p2 rename {'W' * 60}", f'mia status "{markup}" does="{markup}"')
    gm.given("mia sheet magic=4 dijinn=fire bond=3", "mia gain leaf tea")
    mia = guests.browser("Mia")
    mia.shows(markup, "#now")
    # A campaign's file may have come from anyone.
    html = '<p onclick="alert(1)">Dear <em>Mia</em></p><script>alert(1)</script><a href="x">x</a><img src="x">'
    monkeypatch.setitem(gm.gate.campaign.facts, public.SHOWN, {"html": html})
    gm.window.refresh()
    mia.shows("Dear Mia")
    assert mia.run("return document.querySelector('.exhibit').innerHTML") == "<p>Dear <em>Mia</em></p>"
    for tab in ("My sheet", "Table"):
        ground = gm.window.look["window"]
        colour = f"rgb({ground.red()}, {ground.green()}, {ground.blue()})"
        pumping(
            lambda colour=colour: mia.run("return getComputedStyle(document.body).backgroundColor") == colour, colour
        )
        mia.tap(tab)
        assert not mia.is_wider_than_the_screen
        assert mia.run("return Math.min(...[...document.querySelectorAll('button')].map(b => b.offsetHeight))") >= 44
        gm.window.run(":theme")
    assert mia.run("return document.images.length") == 0


def test_several_targets_and_any_other_number(guests):
    gm = guests.gm
    gm.given("mia sheet magic=6 dijinn=fire bond=1")
    mia = guests.browser("Mia")
    for label in ("Burnout", "Pirate 1", "Pirate 2", "Go ahead"):
        mia.tap(label)
    mia.shows("Burnout: Pirate 1 and Pirate 2")
    for label in ("Other", "1", "3", "⌫", "2", "Send"):
        mia.tap(label)
    mia.shows("Waiting for the GM")
    assert "can't give 12" in gm.gate.prompt.question.why.text


def test_a_television_follows_the_gms_zoom(guests):
    gm, television = guests.gm, guests.browser(size=(1280, 720))
    (image := QImage(1600, 900, QImage.Format.Format_RGB32)).fill(QColor("magenta"))
    gm.given("end", f"show picture={pictures.keep(gm.gate.file, image)}")

    def width():
        return television.run("return document.querySelector('.frame img')?.getBoundingClientRect().width ?? 0")

    whole = pumping(width, "the picture")
    assert 1000 < whole <= 1280
    for _ in range(3):
        gm.window.run(":zoom in")
    pumping(lambda: width() > 2 * whole, "the zoom")
    # Three steps of 1.4.
    frame = television.run("return document.querySelector('.frame').getBoundingClientRect().width")
    assert width() / frame == pytest.approx(1.4**3, rel=0.1)
