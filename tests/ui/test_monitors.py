"""The players' window among monitors, under a real X server and window manager."""

import os
import shutil
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest
from PySide6.QtCore import QRect

from gmscreen.ui.showing.monitors import place_for_a_window
from tests.executable.desktop import Display, Program, until

LAPTOP, TV = (0, 0, 800, 768), (800, 0, 560, 420)
THEIRS, GMS = "^The players' screen", "GM Screen$"


class Table:
    def __init__(self, display, program):
        self.display, self.program = display, program
        self.environment = {**os.environ, "DISPLAY": display.name}

    def xrandr(self, *words):
        subprocess.run(["xrandr", *words], env=self.environment, check=True, capture_output=True)

    def plug(self, name, place, output="none"):
        x, y, width, height = place
        self.xrandr("--setmonitor", name, f"{width}/{width // 4}x{height}/{height // 4}+{x}+{y}", output)

    def window(self, title):
        return self.display.xdotool("search", "--onlyvisible", "--name", title, check=False)

    def place(self, title):
        said = self.display.xdotool(
            "search", "--onlyvisible", "--name", title, "getwindowgeometry", "--shell", check=False
        )
        values = dict(line.split("=") for line in said.splitlines())
        return tuple(int(values[key]) for key in ("X", "Y", "WIDTH", "HEIGHT")) if values else None

    def theirs_comes_to(self, place):
        with suppress(AssertionError):
            until(lambda: self.place(THEIRS) == place, "the players' window")
        assert self.place(THEIRS) == place, f"The GM's window is at {self.place(GMS)}."

    def has_keyboard(self, title):
        until(lambda: self.display.xdotool("getactivewindow", check=False) == self.window(title), f"focus in {title}")

    def click_the_tv(self, x):
        self.display.xdotool("mousemove", x, 200, "click", 1)
        self.has_keyboard(THEIRS)


@pytest.fixture
def table(tmp_path):
    if missing := [tool for tool in ("Xvfb", "openbox", "xdotool", "xrandr") if not shutil.which(tool)]:
        pytest.skip(f"Monitors are plugged in under X11, with {', '.join(missing)}")
    environment = {"PYTHONPATH": str(Path(__file__).parents[2]), "WAKEPY_FAKE_SUCCESS": "1"}
    program = Program([sys.executable, "-m", "gmscreen"], tmp_path / "program", **environment)
    with closing(Display(tmp_path)) as display, closing(program):
        table = Table(display, program)
        table.plug("Laptop", LAPTOP, "screen")
        with subprocess.Popen(["openbox"], env=table.environment | {"HOME": str(tmp_path)}) as manager:
            try:
                until(lambda: display.xdotool("get_num_desktops", check=False), "the window manager")
                program.open(display)
                table.has_keyboard(GMS)
                yield table
            finally:
                manager.kill()
    assert not (program.home / "errors.log").exists()


def test_it_follows_the_tv_in_and_out(table):
    table.display.xdotool("key", "F11")
    assert until(lambda: table.place(THEIRS), "a window")[3] < LAPTOP[3] * 0.6
    for _ in range(2):
        table.plug("TV", TV)
        table.theirs_comes_to(TV)
        table.has_keyboard(GMS)
        table.xrandr("--delmonitor", "TV")
        table.theirs_comes_to(None)
    table.has_keyboard(GMS)
    table.display.xdotool("key", "F11")
    assert until(lambda: table.place(THEIRS), "a window")[3] < LAPTOP[3] * 0.6


def test_it_gives_way_to_the_gms_window_and_to_mirroring(table):
    table.plug("TV", TV)
    table.display.xdotool("key", "F11")
    table.theirs_comes_to(TV)
    table.display.xdotool("windowmove", table.window(GMS), 810, 10)
    table.theirs_comes_to(LAPTOP)
    table.display.xdotool("windowmove", table.window(GMS), 10, 10)
    table.theirs_comes_to(TV)
    table.xrandr("--delmonitor", "TV")
    table.plug("TV", (0, 0, *TV[2:]))
    table.theirs_comes_to(None)
    table.xrandr("--delmonitor", "TV")
    table.plug("TV", TV)
    table.theirs_comes_to(TV)


def test_keys_pressed_after_a_click_on_the_tv_reach_the_game(table):
    table.plug("TV", TV)
    table.display.xdotool("key", "F11")
    table.theirs_comes_to(TV)
    table.click_the_tv(1000)
    table.display.xdotool("key", "Escape")
    table.has_keyboard(GMS)
    table.click_the_tv(1200)
    table.display.enter("extra Quokka health=4")
    until(lambda: "Quokka" in [c["name"] for c in table.program.state()["combatants"]], "the line", pause=0.3)
    assert table.place(THEIRS) == TV


@pytest.mark.parametrize("gms", [(0, 0, 1366, 768), (1100, 600, 1366, 768), (0, 0, 2560, 800), (0, 640, 2560, 800)])
def test_on_one_monitor_with_room_it_opens_beside_the_gms_window(gms):
    monitor = QRect(0, 0, 2560, 1440)
    place = place_for_a_window(QRect(*gms), monitor)
    assert monitor.contains(place) and not place.intersects(QRect(*gms))
    assert place.width() >= 480 and place.height() >= 270
