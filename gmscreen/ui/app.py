"""Starting the window."""

import gc
import signal
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from gmscreen.paths import shipped
from gmscreen.refusal import Refused
from gmscreen.screen.library import Library
from gmscreen.ui.help import HINT
from gmscreen.ui.preferences import Preferences
from gmscreen.ui.window import Window


def open_window(library: Library, path: Path | None) -> Window:
    """On the given campaign, else the last one, else a new sample."""
    preferences = Preferences(library.home)
    last, trouble = preferences.text("campaign"), ""
    gate = library.open(path) if path else None
    if not gate and last:
        try:
            gate = library.open(Path(last))
        except Refused as refusal:
            trouble = f"{refusal} This is the sample in its place."
    window = Window(library, gate or library.open(library.sample()), preferences)
    if trouble:
        window.console.warn(trouble)
    elif not gate:
        window.console.tell(HINT, whole=True)
    return window


def report_faults(window: Window) -> None:
    """Write an unexpected exception to a file and say so. No step was saved, so play can go on."""
    file = window.library.home / "errors.log"

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, Refused):
            window.console.warn(str(error))
            return
        with suppress(OSError), file.open("a", encoding="utf-8") as out:
            out.write(f"{time.ctime()}\n{''.join(traceback.format_exception(kind, error, trace))}\n")
        window.console.warn(
            f"GM Screen ran into a fault of its own. The campaign is safe, and the details are in {file}."
        )

    sys.excepthook = report


def main(path: Path | None) -> int:
    QApplication.setStyle("Fusion")
    app = QApplication(["gmscreen"])
    app.setDesktopFileName("gmscreen")
    # Every step is already saved, so an interrupt has nothing to wait for.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = open_window(Library(), path)
    report_faults(window)
    window.show()

    def once_shown() -> None:
        window.setWindowIcon(QIcon(str(shipped("resources") / "icons" / "gmscreen.svg")))
        gc.freeze()
        gc.enable()

    QTimer.singleShot(200, once_shown)
    return app.exec()
