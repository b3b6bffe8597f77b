"""Clicking on things by name in a program that can't be asked where they are.

A twin of the window runs on a second display and gets every click too. It says where a button is, and the click
waits until the program shows the very same pixels there. As their dice differ, the twin is given the program's
campaign after each step.
"""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.executable.desktop import Program, until

_HERE = Path(__file__).parent
_WHEEL_UP, _WHEEL_DOWN = 4, 5


class Mouse:
    def __init__(self, program, display, twin_display, folder):
        self._program, self._displays = program, (display, twin_display)
        self._twin = Program([sys.executable, _HERE / "twin.py"], folder, PYTHONPATH=_HERE.parents[1])

    def open(self):
        self._twin.open(self._displays[1], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def close(self):
        self._twin.close()

    def focus(self, title):
        for display in self._displays:
            display.focus(title)

    def find(self, place, label=None, line=None):
        """The topmost thing there with that label and that line, or None."""
        process = self._twin.process
        print(file=process.stdin, flush=True)
        wanted = {key: value for key, value in {"place": place, "label": label, "line": line}.items() if value}
        found = [target for target in json.loads(process.stdout.readline()) if wanted.items() <= target.items()]
        return min(found, key=lambda target: (abs(target["scroll"]), target["rect"][1]), default=None)

    def click(self, place, label=None, line=None):
        name = f"“{label or line}” in {place}"
        rect = until(lambda: self._point_at(place, label, line), f"the program to show {name}")
        before = self._displays[0].pixels(*rect)
        self._both("click", "--delay", 0, 1)
        if place == "menu":
            # While it is still open it would swallow the next click.
            until(lambda: self._displays[0].pixels(*rect) != before, "the menu to close")

    def _point_at(self, place, label, line):
        """Move towards something, and return its rectangle once it can be clicked."""
        if not (target := self.find(place, label, line)):
            return None
        rect, scroll = target["rect"], target["scroll"]
        x, y = rect[0] + rect[2] // 2, rect[1] + rect[3] // 2
        # A menu that opens under a pointer at rest marks no item, so the pointer moves each time.
        self._both("mousemove", x + 1, y, "mousemove", x, y)
        if scroll:
            self._both("click", "--repeat", abs(scroll), "--delay", 1, _WHEEL_DOWN if scroll > 0 else _WHEEL_UP)
            return None
        real, twin = self._displays
        # Asking again also has the twin paint, so that two stale pictures can't agree.
        return self.find(place, label, line) == target and real.pixels(*rect) == twin.pixels(*rect) and rect

    def _both(self, *words):
        for display in self._displays:
            display.xdotool(*words)

    def share_campaign(self):
        self.find("top")
        with (
            closing(sqlite3.connect(self._program.campaign)) as real,
            closing(sqlite3.connect(self._twin.campaign)) as twin,
        ):
            real.backup(twin)
