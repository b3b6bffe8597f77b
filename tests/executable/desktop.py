"""An X display of the tests' own, and a program that runs on it with nothing else to lean on."""

import json
import os
import shutil
import signal
import struct
import subprocess
import time
from contextlib import closing, suppress

from gmscreen.store.campaign_file import SUFFIX, CampaignFile

WIDTH, HEIGHT = 1366, 768
PATIENCE = 60
"""Seconds to wait for anything. Only a failing test waits that long."""


def until(condition, what, pause=0.02):
    """Poll, and return the first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(pause)
    return value


class Display:
    def __init__(self, folder):
        self._picture = folder / "Xvfb_screen0"
        options = f"-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -noreset -nocursor".split()
        self._server = subprocess.Popen(["Xvfb", *options, "-fbdir", folder], stdout=subprocess.PIPE, text=True)
        with self._server.stdout as said:
            self.name = f":{int(said.readline())}"

    def close(self):
        """Leaves the last picture in pytest's folder, for ImageMagick to show when a test has failed."""
        shutil.copy(self._picture, self._picture.with_name("last.xwd"))
        self._server.terminate()
        self._server.wait()

    def xdotool(self, *words, check=True):
        command, environment = ["xdotool", *map(str, words)], {**os.environ, "DISPLAY": self.name, "LC_ALL": "C.UTF-8"}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=check, timeout=PATIENCE)
        return done.stdout.strip()

    def enter(self, *lines):
        for line in lines:
            self.xdotool("type", "--delay", 1, line)
            self.xdotool("key", "Return")

    def focus(self, title):
        """Wait for a window and give it the keyboard, as a window manager would. Returns its whole title."""
        found = until(lambda: self.xdotool("search", "--onlyvisible", "--name", title, check=False), f"“{title}”")
        return self.xdotool("windowfocus", "--sync", found.split()[0], "getwindowname", found.split()[0])

    def pixels(self, x, y, width, height):
        """Part of the screen, from the XWD file that Xvfb draws in: a header, a palette, then four bytes a pixel."""
        with self._picture.open("rb") as file:
            header = struct.unpack(">25I", file.read(100))
            start, stride = header[0] + 12 * header[19], header[12]
            rows = (os.pread(file.fileno(), 4 * width, start + row * stride + 4 * x) for row in range(y, y + height))
            pixels = bytearray().join(rows)
        del pixels[3::4]
        return pixels


class Program:
    """Runs in a folder of its own, with an empty PATH and a new GMSCREEN_HOME."""

    def __init__(self, command, folder, **environment):
        self.folder, self.home, self.process = folder, folder / "home", None
        self._command = command
        # A killed program leaves what it unpacked behind, so that goes where pytest tidies up.
        (folder / "tmp").mkdir(parents=True)
        places = {"HOME": folder, "GMSCREEN_HOME": self.home, "TMPDIR": folder / "tmp"}
        self._environment = {"PATH": "", "LANG": "C.UTF-8", "GMSCREEN_LISTEN": "127.0.0.1", **places, **environment}

    def run(self, *words, typed=""):
        return subprocess.run(
            [*self._command, *words],
            cwd=self.folder,
            env=self._environment,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )

    def open(self, display, *words, **options):
        """Start the window, in a process group of its own, and return its title."""
        environment = self._environment | {"DISPLAY": display.name}
        self.process = subprocess.Popen(
            [*self._command, *words], cwd=self.folder, env=environment, start_new_session=True, **options
        )
        return display.focus("GM Screen")

    def close(self):
        """`kill -9` of the group, since a one-file program is two processes."""
        if process := self.process:
            self.process = None
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()

    @property
    def campaign(self):
        """The file of the campaign that was made last."""
        return max(self.home.glob(f"campaigns/*{SUFFIX}"), key=lambda path: path.stat().st_mtime_ns)

    def steps(self):
        """The labels of the steps on disk that aren't undone."""
        with closing(CampaignFile(self.campaign)) as file:
            return [step.label for step in file.recent(1000)]

    def state(self):
        done = self.run("do", self.campaign, "--json", "state")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["result"]
