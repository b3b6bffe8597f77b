"""`python .ci/smoke.py PROGRAM` tries a build on any system: the terminal commands, and then the window."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PATIENCE = 90


def main(program: Path, folder: Path) -> None:
    home = folder / "home"
    options = {"cwd": folder, "env": {**os.environ, "GMSCREEN_HOME": str(home)}}

    def run(*words: str, typed: str = "") -> str:
        return subprocess.check_output([program, *words], input=typed, encoding="utf-8", timeout=PATIENCE, **options)

    assert run("--version").startswith("GM Screen ")
    run("new", "evening", "--rules", "golden-age")
    state = json.loads(run("do", "evening", "--json", typed="pc Zoë\nadd 1 jelly\nstate\n").splitlines()[-1])["result"]
    assert {c["name"] for c in state["combatants"]} == {"Zoë", "Jelly"}, state
    assert json.loads(run("find", "jellly", "--json"))[0]["name"] == "Jelly"

    window = subprocess.Popen([program], start_new_session=True, **options)
    try:
        # The first backup is taken by a timer, so it shows that the window is open and its events are running.
        deadline = time.monotonic() + PATIENCE
        while not any(home.glob("backups/*/[0-9]*")):
            assert window.poll() is None, "The window closed by itself."
            assert time.monotonic() < deadline, "The window never took its first backup."
            time.sleep(0.2)
        assert not (home / "errors.log").exists(), (home / "errors.log").read_text("utf-8")
    finally:
        # A one-file program is two processes.
        if window.poll() is None and sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(window.pid)], check=True)
        elif window.poll() is None:
            os.killpg(window.pid, signal.SIGTERM)
        window.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(sys.argv[1]).resolve(strict=True), Path(scratch))
