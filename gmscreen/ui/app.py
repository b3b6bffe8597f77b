"""Starting the window."""

import gc
import signal
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from threading import Thread
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from gmscreen.gate.library import Library, Unopenable
from gmscreen.paths import shipped
from gmscreen.refusal import Refused
from gmscreen.ui import widgets
from gmscreen.ui.help import HINT
from gmscreen.ui.preferences import Preferences
from gmscreen.ui.window import Window

_FIRST_LOOK, _LOOK_EVERY = 2_000, 60_000


def open_window(library: Library, path: Path | None) -> Window:
    """On the given campaign, else the last one, else a new sample."""
    preferences = Preferences(library.home)
    last = next(iter(preferences.mapping("recent")), "")
    gate, trouble = library.open(path) if path else None, None
    if not gate and last:
        try:
            gate = library.open(Path(last))
        except Refused as refusal:
            trouble = refusal
    window = Window(library, gate or library.open(library.sample()), preferences)
    if trouble:
        window.explain(trouble)
    elif not gate:
        window.console.tell(HINT, whole=True)
    return window


def keep_backing_up(window: Window) -> None:
    """Soon after the start, and then whenever one is due. SQLite copies in a thread without holding the window."""
    failures: list[Refused] = []

    def back_up(path: Path) -> None:
        try:
            window.library.back_up(path)
        except Refused as failure:
            failures.append(failure)

    def look() -> None:
        while failures:
            window.warn(str(failures.pop()))
        Thread(target=back_up, args=(window.gate.file.path,), daemon=True).start()
        timer.start(_LOOK_EVERY)

    timer = widgets.delayed(window, _FIRST_LOOK, look)
    timer.start()


def open_catalogue(library: Library) -> None:
    """With no catalogue there can be no window, so this is the one question that is asked before it."""
    try:
        library.catalogue  # noqa: B018
    except Unopenable as refusal:
        box = QMessageBox(QMessageBox.Icon.Warning, "GM Screen", f"{refusal}", QMessageBox.StandardButton.Close)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setInformativeText("GM Screen can keep that file under another name, and go on without it.")
        go_on = box.addButton(
            "Use the backup" if refusal.backup else "Start a new one", QMessageBox.ButtonRole.AcceptRole
        )
        box.exec()
        if box.clickedButton() is not go_on:
            raise
        library.replace_catalogue(refusal.backup)


def report_faults(window: Window) -> None:
    """Write an unexpected exception to a file and say so. No step was saved, so play can go on."""
    file = window.library.home / "errors.log"

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, Refused):
            window.explain(error)
            return
        with suppress(OSError), file.open("a", encoding="utf-8") as out:
            out.write(f"{time.ctime()}\n{''.join(traceback.format_exception(kind, error, trace))}\n")
        window.warn(f"GM Screen ran into a fault of its own. The campaign is safe, and the details are in {file}.")

    sys.excepthook = report


def main(path: Path | None) -> int:
    QApplication.setStyle("Fusion")
    app = QApplication(["gmscreen"])
    app.setDesktopFileName("gmscreen")
    # Every step is already saved, so an interrupt has nothing to wait for.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    library = Library()
    open_catalogue(library)
    window = open_window(library, path)
    keep_backing_up(window)
    report_faults(window)
    window.show()

    def once_shown() -> None:
        window.setWindowIcon(QIcon(str(shipped("resources") / "icons" / "gmscreen.svg")))
        gc.freeze()
        gc.enable()

    QTimer.singleShot(200, once_shown)
    return app.exec()
