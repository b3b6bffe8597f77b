"""The longest that each feature holds the window, in floor units, in campaigns that grow by ten times. The goal is 10.

python -m tests.benchmarks.holds [--processor] [--sizes 1,10,100] [--keep FOLDER] [SECTION ...]

A size of 1 has 50 pages, 500 steps, 100 entries and 30 shelved pages. Each thing is timed on its first use, and again.
A hold is the input with its paint, or any one turn of the event loop in the work that follows it.
"""

import argparse
import gc
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit

from gmscreen.game.actions.model import CombatAction, DamagePart
from gmscreen.game.entries import Entry, as_own
from gmscreen.gate.library import Library
from gmscreen.ui.app import open_window
from tests.benchmarks import long_campaign, rig

GOAL = 10
_PAUSE = 0.45
"""In seconds. It outlasts the window's pauses for typing."""


class Bench:
    def __init__(self, library, path, floor, clock):
        self.floor, self.clock, self.library = floor, clock, library
        self.window = open_window(library, path)
        self.window.gate.generator.seed(1)
        self.window.show()
        self.window.activateWindow()
        QTest.qWaitForWindowExposed(self.window)
        QTest.qWait(100)
        gc.freeze()

    def _timed(self, *actions):
        start = self.clock()
        for action in actions:
            action()
        return 1000 * (self.clock() - start)

    def hold(self, action, wait=_PAUSE):
        """The longest hold, and all the time taken, in milliseconds."""
        taken, end = [self._timed(action, *[QApplication.processEvents] * 3)], time.perf_counter() + wait
        while time.perf_counter() < end:
            taken.append(self._timed(QApplication.processEvents))
            if taken[-1] > 0.3:
                end = max(end, time.perf_counter() + 0.05)
            else:
                time.sleep(0.002)
        return max(taken), sum(each for each in taken if each > 0.3)

    def report(self, label, holds):
        units = [longest / self.floor for longest, _ in holds]
        figures = "".join(f"{each:7.1f}" for each in units).ljust(14)
        print(f"{label:46}{figures}{holds[0][1]:8.0f} ms in all{'  OVER' * (max(units) > GOAL)}", flush=True)

    def do(self, *lines):
        for line in lines:
            assert self.window.run(line), line
            while self.window.gate.prompt:
                self.window.gate.answer("")
        QApplication.processEvents()

    def timed(self, label, *actions, after=lambda: None, wait=0.15):
        """Each is a line or a function."""
        holds = []
        for action in actions:
            holds.append(self.hold(action if callable(action) else lambda line=action: self.do(line), wait))
            after()
            QApplication.processEvents()
        self.report(label, holds)

    def opened(self, label, line):
        self.timed(label, line, line, after=self.window.workspaces.close_all)

    def typed(self, label, box, *texts):
        """The slowest key of each text, or what follows its last, or emptying the box."""
        holds = []
        for text in texts:
            box.setFocus()
            keys = [self.hold(lambda key=key: QTest.keyClick(box, key), 0) for key in text]
            keys.append(self.hold(lambda: None))
            if isinstance(box, QLineEdit):
                keys.append(self.hold(box.clear, 0.15))
            holds.append((max(each for each, _ in keys), sum(each for _, each in keys)))
        self.report(label, holds)

    def filter_box(self):
        return next(box for box in self.window.workspace.findChildren(QLineEdit) if box.isVisible())


def looking_up(bench):
    bar = bench.window.console.bar
    bench.typed("a question", bar, "who attacks first", "what cures frog")
    bench.typed("a typo that only the binder can mend", bar, "quillfaether", "zzyzx qwrtp")
    bench.timed("a line in a note", "note The ferry leaves at dusk", "note So does the coach")
    bench.typed("the same typo, after that change", bar, "quillfaether")
    bench.typed("a page's name", bar, "the inn", "show the inn")
    bench.timed("looking up a page", "? The Inn", "? Quillfeather")
    bench.timed("a list", "? weapons", "? spells")


def binder(bench):
    window = bench.window
    bench.timed("opening the binder", ":binder")
    spread, titles = window.binder.spread, [page.title for page in window.gate.scene.binder]
    bench.timed("turning to a page", f":binder {titles[25]}", f":binder {titles[33]}")
    bench.timed("a page that many mention", ":binder The Inn")
    bench.timed("a page of 10,000 words", ":binder The Long History")
    bench.typed("finding a page", spread.contents.filter, "the inn", "sword")
    bench.timed("editing a page", f":write-page {titles[25]}", f":write-page {titles[33]}")
    bench.typed("writing on it", QApplication.focusWidget(), "Ask at [[The I", " and Quill")
    bench.timed("a new page", ":new-page person Old Tam", ":new-page place Far Tor")
    bench.timed("renaming a page", ':rename-page "Old Tam" Young Tam', ':rename-page "Far Tor" Near Tor')
    bench.timed("renaming one that many mention", ':rename-page "The Inn" The Pub', ':rename-page "The Pub" The Inn')
    bench.timed("undoing and redoing that", ":undo", ":redo")
    bench.timed("a step with the binder open", "l1 -1", "l1 +1")
    bench.timed("switching theme in the binder", ":theme", ":theme")
    bench.timed("to the fight and back", ":layout fight", ":binder")
    bench.do(":layout fight")
    bench.timed("the Binder panel", ":notes")
    bench.timed("keeping a person", "p2 keep", "p3 keep")


def sessions(bench):
    bench.timed("Previously", ":previously", ":previously 1")
    bench.do(":layout fight")
    bench.timed("a recap", "recap", "recap 2")
    bench.opened("the recap's editor", ":edit-recap")
    bench.timed("ending and starting a session", "session end", "session start")
    bench.timed("undoing those", "undo", "undo")
    bench.do(":layout fight")


def log(bench):
    bench.do(":log")
    panel = bench.window.docks.docks["log"].panel
    bench.typed("searching the log", panel.search, "escudo", "pirate 1")
    panel.search.setText("escudo")
    QTest.qWait(300)
    bench.hold(lambda: None)
    bench.timed("a step and its undo, while searching", "l1 -1", "undo")
    panel.search.clear()
    bench.hold(lambda: None)
    bench.timed("copying the log", panel.copy.click, panel.copy.click)
    bench.timed("showing earlier steps", ":earlier", ":earlier")


def showing(bench):
    bench.opened("the gallery", ":gallery")
    bench.do(":gallery")
    bench.typed("finding in the gallery", bench.filter_box(), "the inn")
    bench.window.workspaces.close_all()
    bench.timed("the players' screen", ":players-screen")
    bench.timed("showing a picture", "show The Inn", "show Quillfeather")
    bench.timed("zooming it", ":zoom in", ":zoom fit")
    bench.timed("showing 10,000 words", "show The Long History")
    bench.timed("turning their page", ":turn-page", ":turn-page")
    bench.do(":players-screen")


def choosing(bench):
    for kind in ("creature", "person", "status mia", "gain mia", "table"):
        bench.opened(f"the chooser: {kind}", f":choose {kind}")
    bench.do(":choose creature")
    bench.typed("finding a creature", bench.filter_box(), "pirate", "dragn")
    bench.window.workspaces.close_all()
    bench.opened("casting", ":cast edge")
    bench.opened("the shop", ":shop mia")
    bench.do(":shop mia")
    bench.typed("finding in the shop", bench.filter_box(), "sword", "tea")
    bench.window.workspaces.close_all()
    bench.opened("loot", ":loot")
    bench.timed("the catalogue", ":catalogue")
    bench.do(":layout fight")


def characters(bench):
    bench.opened("a sheet", ":sheet mia")
    bench.do(":sheet mia")
    bench.timed("a change to it", "mia coin +1", "mia mental 6")
    bench.timed("another's sheet", ":sheet edge", ":sheet umi")
    bench.window.workspaces.close_all()
    bench.opened("someone's actions", ":actions f1")
    bench.opened("the builder", ":new-character")


def improvising(bench):
    bench.timed("making someone up", ":improvise", ":improvise")
    bench.timed("a tavern", ":improvise tavern", ":improvise tavern")
    bench.do(":layout fight")


def books(bench):
    bench.timed("the shelf", ":shelf")
    bench.timed("opening a book", ":read book0")
    bench.window.workspaces.close_all()
    bench.do(":layout fight")


def files(bench):
    home = bench.library.home
    bench.timed("exporting the log", *[f":export-log {home / 'log.md'}"] * 2)
    bench.timed("exporting entries", f":export {home / 'pack.json'}", f":export {home / 'pack.csv'}")
    bench.timed("exporting the binder", f":export-binder {home / 'notes'}")
    (table := home / "beasts.csv").write_text("name,hp,ac\nMarsh hound,7,12\nReed cat,4,13\n")
    bench.timed("reading a small import", *[f":import {table}"] * 2, after=lambda: _put_away(bench.window))


def _put_away(window):
    window.workspaces.close_all()
    for dialog in window.findChildren(QDialog):
        dialog.close()


def phones(bench):
    bench.opened("the phones' page", ":phones")
    bench.do(":phones off")


def games(bench):
    """In each game that is a rule file, against a creature that has an action."""
    bench.timed("a new campaign's page", ":new", ":new", after=lambda: _put_away(bench.window))
    bite = CombatAction("Bite", attack=4, damage=(DamagePart("1d4"),))
    for game in ("5e", "cairn", "forged-in-the-dark", "generic"):
        hound = Entry("creature", f"Hound of {game}", game, stats={"health": 7, "ac": 12}, actions=(bite,))
        bench.library.catalogue.change("Import", [as_own(hound)])
        bench.timed(f"{game}: opening it", f":open {bench.library.create(game, game, None, 'program')}")
        bench.do("pc Ann", "pc Bo")
        bench.opened(f"{game}: a sheet", ":sheet ann")
        bench.opened(f"{game}: the builder", ":new-character")
        if game == "forged-in-the-dark":
            continue
        bench.do("ann health=500", "bo health=500")
        bench.do(*(f"{tag} {'dexterity' if game == 'cairn' else 'ac'}=10" for tag in ("ann", "bo")))
        for count in (10, 190):
            bench.do(f"add {count} hound of {game}")
            bench.timed(f"{game}: starting, with {count} more", "start")
            bench.timed(f"{game}: next turn", "next", "next")
            bench.timed(f"{game}: an action", "h1 > ann bite", "h2 > ann bite")
            bench.do("end")


SECTIONS = {
    each.__name__: each
    for each in (
        looking_up,
        binder,
        sessions,
        log,
        showing,
        choosing,
        characters,
        improvising,
        books,
        files,
        phones,
        games,
    )
}


def run(source, names, clock):
    """On a copy, in a process in which nothing has been used yet."""
    with rig.display(), rig.home() as home:
        os.environ["GMSCREEN_LISTEN"] = "127.0.0.1"
        shutil.copytree(source, home, dirs_exist_ok=True)
        QApplication.setStyle("Fusion")
        app, library = QApplication([]), Library()
        floor = rig.floor_ms(clock)
        bench = Bench(library, home / long_campaign.NAME, floor, clock)
        print(f"{f'Size {source.name}, floor {floor:.1f} ms':46}  first  again")
        bench.report("getting ready after the start", [bench.hold(lambda: None, 0.7)])
        for name in names:
            SECTIONS[name](bench)
        bench.window.close()
        app.shutdown()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", default=list(SECTIONS))
    parser.add_argument("--processor", action="store_true", help="count processor time, on a busy machine")
    parser.add_argument("--sizes", default="1,10,100")
    parser.add_argument("--keep", type=Path, help="where to keep the campaigns for the next run")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, sizes = given.keep or Path(scratch), given.sizes.split(",")
        if len(sizes) == 1 and (folder / sizes[0]).exists():
            run(folder / sizes[0], given.sections, time.process_time if given.processor else time.perf_counter)
            return
        for size in sizes:
            long_campaign.made(folder, int(size))
            flags = ["--sizes", size, "--keep", folder, *["--processor"] * given.processor]
            subprocess.run([sys.executable, "-m", __spec__.name, *flags, *given.sections], check=True, cwd=rig.ROOT)


if __name__ == "__main__":
    main()
