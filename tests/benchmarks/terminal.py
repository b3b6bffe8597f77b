"""The terminal commands as whole processes, beside a Python that only opens SQLite.

python -m tests.benchmarks.terminal [commands | growth]
"""

import os
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

from gmscreen.gate import import_export
from gmscreen.gate.library import Library
from tests.benchmarks import long_campaign, rig


def timed(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return rig.median_ms(partial(subprocess.run, command, cwd=rig.ROOT, check=True, stdout=subprocess.DEVNULL), 5)


def commands():
    floor = timed("-c", "import sqlite3; sqlite3.connect(':memory:')")
    print(f"floor: {floor:.0f} ms")
    for combatants, size in ((12, 0), (200, 10_000)):
        with rig.home() as folder:
            library = Library()
            library.catalogue.change("Import", rig.made_up_entries(max(size, 10)))
            path = rig.campaign(library, combatants, size)
            library.close()
            for command in (
                ("do", path, "mia coin +1"),
                ("find", "pirat"),
                ("list", "creature"),
                ("export", folder / "pack.json"),
            ):
                ms = timed("-m", "gmscreen", *command)
                print(
                    f"{command[0]:7} {combatants:4} fighting, {size:6,} entries {ms:6.0f} ms {ms / floor:5.1f} x floor"
                )


def _processor_ms(*arguments):
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "gmscreen", *map(str, arguments)]
    subprocess.run(command, cwd=rig.ROOT, check=True, capture_output=True)
    return 1000 * (sum(os.times()[2:4]) - before)


def _exporting_the_log(path):
    with closing(Library()) as library, closing((gate := library.open(path, asking=False)).file):
        export = partial(import_export.export_log, gate, path.with_suffix(".md"))
        return rig.median_ms(export, 3, clock=time.process_time)


def growth(made=long_campaign.made):
    """Processor time in the campaigns of `holds`, each ten times the last. The goal is at most 10 times as much."""
    taken = {}
    with rig.home() as folder:
        for size in (1, 10, 100):
            home = made(folder, size)
            os.environ["GMSCREEN_HOME"] = str(home)
            path, empty, notes = home / long_campaign.NAME, folder / f"{size}.gmscreen", folder / f"notes {size}"
            _processor_ms("new", empty, "--rules", "golden-age")
            # The first line takes a backup.
            _processor_ms("do", path, "mia coin +1")
            lines = ("mia coin +1", "? who attacks first", "? quillfaether", "recap", "npc", "page The Inn", "players")
            for label, command in {
                **{f"do {line}": ("do", path, line) for line in lines},
                "export --from": ("export", notes, "--from", path),
                "import --into": ("import", notes, "--into", empty),
            }.items():
                taken.setdefault(label, []).append(_processor_ms(*command))
            taken.setdefault("exporting the log, alone", []).append(_exporting_the_log(path))
    for label, (small, middling, large) in taken.items():
        times = f"{middling / small:5.1f} and {large / middling:4.1f} times"
        print(f"{label:26} {small:6.0f} {middling:6.0f} {large:6.0f} ms {times}")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("commands", "growth"):
        {"commands": commands, "growth": growth}[name]()
