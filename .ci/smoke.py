"""`python .ci/smoke.py PROGRAM` tries a build on any system: the terminal commands, the shelf, the window, a phone."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

PATIENCE = 180
LOOPBACK = "127.0.0.1"
WRITING = "BT /F 12 Tf 50 700 Td (A quagmire swallows one mule an hour.) Tj ET"
PDF_OBJECTS = (
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Count 1/Kids[3 0 R]>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 4 0 R>> >>/Contents 5 0 R>>",
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    f"<</Length {len(WRITING)}>>\nstream\n{WRITING}\nendstream",
)


class Program:
    def __init__(self, path: Path, folder: Path) -> None:
        self.path, self.folder, self.home, self.temporary = path, folder, folder / "home", folder / "temporary"
        self.temporary.mkdir()
        own = {"GMSCREEN_HOME": str(self.home), "GMSCREEN_LISTEN": LOOPBACK}
        own |= dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(self.temporary))
        self._options = {"cwd": folder, "env": os.environ | own}

    def run(self, *words: str, typed: str = "", code: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [self.path, *words], input=typed, capture_output=True, encoding="utf-8", timeout=PATIENCE, **self._options
        )
        assert done.returncode == code, done
        return done

    @contextmanager
    def window(self, *words: str) -> Iterator[subprocess.Popen[bytes]]:
        window = subprocess.Popen([self.path, *words], start_new_session=True, **self._options)
        try:
            yield window
            assert not (self.home / "errors.log").exists(), (self.home / "errors.log").read_text("utf-8")
        finally:
            # A one-file program is two processes.
            if window.poll() is None and sys.platform == "win32":
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(window.pid)], check=True, capture_output=True)
            elif window.poll() is None:
                os.killpg(window.pid, signal.SIGKILL)
            window.wait()


def waiting(window: subprocess.Popen[bytes], for_what: str) -> Iterator[None]:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        assert window.poll() is None, "The window closed by itself."
        yield
        time.sleep(0.2)
    raise AssertionError(f"Waited in vain for {for_what}.")


def try_the_terminal(program: Program) -> None:
    assert program.run("--version").stdout.startswith("GM Screen ")
    program.run("new", "evening", "--rules", "golden-age")
    replies = program.run("do", "evening", "--json", typed="pc Zoë\nadd 1 jelly\nstate\n").stdout
    state = json.loads(replies.splitlines()[-1])["result"]
    assert {c["name"] for c in state["combatants"]} == {"Zoë", "Jelly"}, state
    assert json.loads(program.run("find", "jellly", "--json").stdout)[0]["name"] == "Jelly"
    refused = program.run("do", "nowhere", "state", code=1)
    assert (refused.stdout, refused.stderr) == ("", "Can't open nowhere: there is no campaign there.\n"), refused


def try_the_shelf(program: Program) -> None:
    body, table, count = "%PDF-1.4\n", "0000000000 65535 f \n", len(PDF_OBJECTS) + 1
    for number, value in enumerate(PDF_OBJECTS, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{value}\nendobj\n"
    ending = f"xref\n0 {count}\n{table}trailer\n<</Size {count}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF"
    (program.folder / "fen.pdf").write_bytes((body + ending).encode())
    assert json.loads(program.run("shelve", "fen.pdf", "--json").stdout)["passages"] == 1
    found = json.loads(program.run("do", "evening", "--json", "? quagmire").stdout)["result"]
    assert (found["book"], found["page"]) == ("fen", 1), found


def try_the_window(program: Program) -> None:
    """Its first backup is taken by a timer, so that shows that it is open and its events are running."""
    before = set(program.home.glob("backups/*/[0-9]*"))
    with program.window() as window:
        next(_ for _ in waiting(window, "the first backup") if set(program.home.glob("backups/*/[0-9]*")) - before)


def try_a_phone(program: Program) -> None:
    left_by_the_kill = list(program.temporary.glob("_MEI*"))
    with program.window("evening", "--phones") as window:
        kept = next(file for _ in waiting(window, "the phones' code") for file in program.home.glob("phones/*.json"))
        invitation = json.loads(kept.read_bytes())

        def fetch(path: str) -> tuple[int, bytes]:
            with closing(HTTPConnection(LOOPBACK, invitation["port"], timeout=PATIENCE)) as connection:
                connection.request("GET", path)
                response = connection.getresponse()
                return response.status, response.read()

        status, page = fetch(f"/{invitation['code']}/")
        assert (status, b"<title>GM Screen</title>" in page) == (200, True), page
        assert fetch(f"/{invitation['code']}/page.js")[0] == 200
        assert fetch("/") == (404, b"")
        next(_ for _ in waiting(window, "the old files to go") if not any(map(Path.exists, left_by_the_kill)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        built = Program(Path(sys.argv[1]).resolve(strict=True), Path(scratch))
        for trial in (try_the_terminal, try_the_shelf, try_the_window, try_a_phone):
            trial(built)
            print(f"{trial.__name__}: passed", flush=True)
