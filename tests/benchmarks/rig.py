"""What the benchmarks share: a display of their own, campaigns of a given size, and the floor."""

import os
import random
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
PARTY = [
    "pc Mia physical=6 mental=5 magic=2 weapon=spatha calling=ronin race=human path=courage abilities=critical hit",
    "pc Edge physical=5 mental=4 magic=6 weapon=gladius calling=freelancer path=hope dijinn=fire bond=2 fury=3",
    "pc Umi physical=6 mental=3 social=5 weapon=screamer calling=quiver race=shin-rii path=sincerity",
    "pc Jabir physical=4 mental=4 magic=6 weapon=steel rod calling=healer path=love items=leaf tea, coffee",
]


@contextmanager
def display():
    """An Xvfb at 1366x768, and the file that holds its pixels."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-fbdir", folder]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        os.environ |= {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        try:
            yield Path(folder) / "Xvfb_screen0"
        finally:
            server.terminate()
            server.communicate()


@contextmanager
def home():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GMSCREEN_HOME"] = folder
        yield Path(folder)


def made_up_entries(count, seed=7):
    """Creatures whose names and texts are drawn from 20,000 made-up words, a few of them far more often."""
    from gmscreen.game.entries import Entry, as_own

    draw = random.Random(seed)
    syllables = [a + b for a in "bcdfghklmnprstvz" for b in ("a", "e", "i", "o", "u", "ar", "el", "on")]
    words = ["".join(draw.choices(syllables, k=draw.randint(2, 4))) for _ in range(20_000)]

    def some(number):
        return " ".join(words[int(len(words) * draw.random() ** 2)] for _ in range(number))

    stats = {"health": 7, "ac": 12}
    return [as_own(Entry("creature", some(2).title(), "generic", text=some(25), stats=stats)) for _ in range(count)]


def english(seed):
    """Draws words as often as the built-in cards have them, with one in twenty made up."""
    from gmscreen.store import built_in

    draw = random.Random(seed)
    words = " ".join(" ".join((e.text, *map(" ".join, e.pairs))) for e in built_in.entries()).split()
    words += [each.name.split()[0] for each in made_up_entries(len(words) // 20)]
    return lambda number: " ".join(draw.choices(words, k=number))


def entries_in_english(count):
    from gmscreen.game.entries import Entry, as_own

    some, stats = english(1), {"health": 7, "ac": 12}
    names = (each.name.split()[0] + " " + some(1).title() for each in made_up_entries(count))
    return [as_own(Entry("creature", name, "golden-age", text=some(60), stats=stats)) for name in names]


def passages_in_english(pages, seed):
    """Three to a page, of 200 words each."""
    from gmscreen.store.shelf import Passage

    some = english(seed)
    return [Passage(some(2).title(), "", 1, 1 + number // 3, some(200), False) for number in range(3 * pages)]


def campaign(library, combatants, steps=0, rollers="program"):
    """A running Golden Age fight, with a past."""
    path = library.create(f"{combatants} in a fight", "golden-age", None, rollers)
    gate = library.open(path, asking=False, seed=1)
    for line in (*PARTY, f"add {combatants - 6} pirate 1 feral 1 lord escudo", "start"):
        gate.run(line)
    for number in range(steps):
        gate.run(("next keep", "l1 -1", "l1 +1", "mia coin +1")[number % 4])
    gate.file.close()
    return path


def median_ms(action, times=21, before=None, clock=time.perf_counter):
    taken = []
    for _ in range(times):
        if before:
            before()
        start = clock()
        action()
        taken.append(clock() - start)
    return 1000 * statistics.median(taken)


def floor_ms(clock=time.perf_counter):
    """One full repaint of a plain 200-row table view of the window's size."""
    from PySide6.QtCore import QAbstractTableModel, Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QTableView

    text = Qt.ItemDataRole.DisplayRole

    class Plain(QAbstractTableModel):
        def rowCount(self, parent=None):
            return 200

        def columnCount(self, parent=None):
            return 6

        def data(self, index, role):
            return f"Row {index.row()}" if role == text else None

    view, model = QTableView(), Plain()
    view.setModel(model)
    view.resize(1366, 768)
    view.show()
    QTest.qWaitForWindowExposed(view)
    floor = median_ms(view.viewport().repaint, 101, clock=clock)
    view.close()
    return floor
