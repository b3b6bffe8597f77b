"""Starting the window."""

import gc
import signal
import sys
from pathlib import Path
from threading import Thread
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from gmscreen.gate.library import Library
from gmscreen.paths import shipped
from gmscreen.refusal import Refused
from gmscreen.store.campaign_file import CampaignFile
from gmscreen.ui import start, unpacked
from gmscreen.ui.controls import widgets
from gmscreen.ui.frame import welcome
from gmscreen.ui.preferences import Preferences
from gmscreen.ui.tidying import keep_tidying
from gmscreen.ui.window import Window

_FIRST_LOOK, _LOOK_EVERY = 2_000, 60_000


def open_window(library: Library, path: Path | None) -> Window:
    """On the given campaign, else the last one, else a new sample."""
    preferences = Preferences(library.home)
    # With no catalogue there can be no window on any campaign.
    library.catalogue  # noqa: B018
    gate, trouble = library.open(path) if path else None, None
    if not gate and (recent := preferences.recent()):
        try:
            gate = library.open(library.locate(recent[0].path, recent[0].id))
        except Refused as refusal:
            trouble = refusal
    window = Window(library, gate or library.open(library.sample()), preferences)
    if trouble:
        trouble.args = (f"{trouble} A sample is open in its place.",)
        window.explain(trouble)
    elif path and library.is_backup(path):
        window.say_restored()
    elif not gate:
        window.console.welcome(welcome.to_sample(window.gate.scene))
    return window


def first_window(library: Library, path: Path | None) -> Window:
    """As `open_window`, showing each thing that stops it until the GM gives up."""
    failure: Exception | None = None
    while True:
        try:
            path = start.way_on(library, path, failure) if failure else path
            return open_window(library, path)
        except Exception as error:
            failure = error


def keep_backing_up(window: Window) -> None:
    """Soon after the start, and then whenever one is due. SQLite copies in a thread without holding the window."""
    failures: list[tuple[CampaignFile, Refused]] = []
    thread = Thread()

    def back_up(file: CampaignFile) -> None:
        try:
            window.library.back_up(file)
        except Refused as failure:
            failures.append((file, failure))

    def look() -> None:
        nonlocal thread
        while failures:
            file, failure = failures.pop()
            if file is window.gate.file:
                window.warn(str(failure))
        if not thread.is_alive():
            thread = Thread(target=back_up, args=(window.gate.file,), daemon=True)
            thread.start()
        timer.start(_LOOK_EVERY)

    timer = widgets.delayed(window, _FIRST_LOOK, look)
    timer.start()


def report_faults(window: Window) -> None:
    """Write an unexpected exception to a file and say so. No step was saved, so play can go on."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, Refused):
            window.explain(error)
            return
        file = start.log_fault(window.library, error)
        window.warn(f"GM Screen ran into a fault of its own. The campaign is safe, and the details are in {file}.")

    sys.excepthook = report


def main(path: Path | None, phones: bool = False) -> int:
    # Naming the style here spares the loading of QStyle's enums.
    app = QApplication(["gmscreen", "-style", "fusion"])
    app.setDesktopFileName("gmscreen")
    # Every step is already saved, so an interrupt has nothing to wait for.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    library = Library()
    window = first_window(library, path)
    keep_backing_up(window)
    keep_tidying(window)
    report_faults(window)
    window.show()

    def once_shown() -> None:
        window.docks.raise_floating()
        window.setWindowIcon(QIcon(str(shipped("resources") / "icons" / "gmscreen.svg")))
        gc.freeze()
        gc.enable()
        if phones:
            window.run(":phones")
        unpacked.claim()

    QTimer.singleShot(200, once_shown)
    return app.exec()
