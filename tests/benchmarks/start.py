"""Time from the command to painted pixels, and memory, beside a bare PySide6 window.

python -m tests.benchmarks.start [EXECUTABLE]
"""

import mmap
import os
import signal
import statistics
import subprocess
import sys
import time
from pathlib import Path

from gmscreen.gate.library import Library
from tests.benchmarks import rig

RUNS = 11
# The colour of the Next turn button, as the display stores it. The bare window is painted in it.
ACCENT = bytes.fromhex("55b4e3")
BARE = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([]); window = QMainWindow(); window.resize(1366, 768)
palette = window.palette(); palette.setColor(window.backgroundRole(), "#e3b455"); window.setPalette(palette)
window.show(); app.exec()
"""


def pss_mib(group, only=None):
    total = 0
    for process in Path("/proc").glob(str(only or "[0-9]*")):
        try:
            if os.getpgid(int(process.name)) == group:
                total += int((process / "smaps_rollup").read_text().split("Pss:")[1].split()[0])
        except (OSError, IndexError):
            continue
    return total / 1024


def once(command, pixels, weigh):
    while pixels.find(ACCENT) >= 0:
        time.sleep(0.01)
    start = time.perf_counter()
    program = subprocess.Popen(command, cwd=rig.ROOT, start_new_session=True)
    while pixels.find(ACCENT, 0, len(pixels) // 8) < 0:
        assert program.poll() is None
        time.sleep(0.002)
    taken = time.perf_counter() - start
    time.sleep(1 if weigh else 0.1)
    memory = pss_mib(program.pid)
    os.killpg(program.pid, signal.SIGTERM)
    program.wait()
    return 1000 * taken, memory


def main():
    programs = {"installed": [sys.executable, "-m", "gmscreen"]} | ({"one file": sys.argv[1:2]} if sys.argv[1:] else {})
    with rig.display() as frame, frame.open("rb") as file, rig.home() as small, rig.home() as large:
        pixels = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        cases = {"bare PySide6 window": (small, [sys.executable, "-c", BARE])}
        for label, folder, combatants, size in (
            ("12 combatants", small, 12, 0),
            ("200, 10,000 entries and steps", large, 200, 10_000),
        ):
            os.environ["GMSCREEN_HOME"] = str(folder)
            library = Library()
            library.catalogue.change("Import", rig.made_up_entries(size))
            path = rig.campaign(library, combatants, size)
            library.close()
            cases |= {f"{name}, {label}": (folder, [*command, path]) for name, command in programs.items()}
        results = {label: [] for label in cases}
        # The cases take turns, so that a slow moment of the machine's falls on all alike.
        for run in range(RUNS + 1):
            for label, (folder, command) in cases.items():
                os.environ["GMSCREEN_HOME"] = str(folder)
                results[label].append(once(command, pixels, weigh=run == RUNS))
        times = {label: statistics.median(ms for ms, _ in runs[1:]) for label, runs in results.items()}
        floor, least = times["bare PySide6 window"], results["bare PySide6 window"][-1][1]
        for label, ms in times.items():
            memory = results[label][-1][1]
            print(f"{label:45} {ms:6.0f} ms {ms / floor:5.2f} x floor {memory:6.0f} MiB {memory / least:5.2f} x floor")


if __name__ == "__main__":
    main()
