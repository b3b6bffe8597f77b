"""Time from the GM's key until eight pages in Chromium have drawn the step, and what they cost the GM's own turn.

python -m tests.benchmarks.phones
"""

import os
import statistics
import time
from contextlib import ExitStack, closing

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from gmscreen.gate.library import Library
from tests.benchmarks import rig
from tests.benchmarks.play import Bench
from tests.phones.browser import Browser
from tests.phones.handset import pumping

PAGES, TURNS = 8, 41
NOTE_THE_FRAME = """new MutationObserver(() => requestAnimationFrame(() => { window.drawn = Date.now(); }))
    .observe(document.getElementById("order"), { childList: true })"""


def idle(milliseconds):
    """As the program idles. `qWait` would keep the server's thread from running."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def turns(bench, pages=()):
    """The medians of the key to the GM's paint, and of the key to the last page's frame."""
    own, reached = [], []
    for _ in range(TURNS):
        idle(100)
        start = time.time()
        bench.key(Qt.Key.Key_Space)
        own.append(1000 * (time.time() - start))
        idle(400)
        drawn = [page.run("return window.drawn") - 1000 * start for page in pages] or [0]
        assert min(drawn) >= 0
        reached.append(max(drawn))
    for _ in range(TURNS):
        bench.gate.run("undo")
    return statistics.median(own), statistics.median(reached)


def measure(library, floor, size):
    bench = Bench(library, floor, size)
    turns(bench)
    before, _ = turns(bench)
    bench.do(":phones on")
    sharing, publishing = bench.window.players.phones, []
    with ExitStack() as stack:
        pages = [stack.enter_context(closing(Browser(library.home / f"{size}-{n}", pumping))) for n in range(PAGES)]
        names = [c.name for c in bench.gate.scene.characters]
        for number, page in enumerate(pages, 1):
            page.open(sharing.address)
            page.tap(name := names.pop() if names else "Just watch")
            if name != "Just watch":
                page.shows("This is phone")
                bench.do(f":phones allow {number} {name}")
            page.run(NOTE_THE_FRAME)
        idle(5000)
        publish = sharing.room.publish

        def timed():
            start = time.thread_time()
            publish()
            publishing.append(1000 * (time.thread_time() - start))

        sharing.room.publish = timed
        shared, reached = turns(bench, pages)
    bench.do(":phones off")
    alone = (before + turns(bench)[0]) / 2
    bench.report(f"next turn with no phones, {size}", alone)
    bench.report(f"next turn with {PAGES} pages, {size} ({shared / alone - 1:+.0%})", shared)
    bench.report(f"making the pages' messages, after the paint, {size}", statistics.median(publishing))
    bench.report(f"until the last page has drawn it, {size}", reached)
    bench.close()


def main():
    os.environ["GMSCREEN_LISTEN"] = "127.0.0.1"
    with rig.display(), rig.home():
        QApplication.setStyle("Fusion")
        app = QApplication([])
        floor, library = rig.floor_ms(), Library()
        print(f"floor: {floor:.1f} ms")
        for size in (12, 200):
            measure(library, floor, size)
        library.close()
        app.shutdown()


if __name__ == "__main__":
    main()
