"""Getting as far as a window. Started by a double-click there is no terminal, so whatever stops that is shown."""

import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from gmscreen.gate.library import Library, Unopenable
from gmscreen.refusal import Refused
from gmscreen.store.database import FileTrouble


def log_fault(library: Library, error: BaseException) -> Path:
    file = library.home / "errors.log"
    with suppress(OSError), file.open("a", encoding="utf-8", errors="replace") as out:
        out.write(f"{time.ctime()}\n{''.join(traceback.format_exception(error))}\n")
    return file


def way_on(library: Library, path: Path | None, error: Exception) -> Path | None:
    """Show why the start failed, and return the campaign to try next, if the GM chooses a way on. Else exit."""
    if isinstance(error, FileTrouble) and error.path == library.catalogue_path:
        error = library.unopenable(error.path, str(error))
    elif not isinstance(error, Refused):
        error = Refused(f"GM Screen ran into a fault of its own. The details are in {log_fault(library, error)}.")
    if isinstance(error, Unopenable) and error.path == library.catalogue_path:
        about = "GM Screen can keep that file under another name, and go on without it."
        _ask(error, about, ["Use the backup" if error.backup else "Start a new one"])
        library.replace_catalogue(error.backup)
        return path
    ways: dict[str, Path | None] = {}
    if isinstance(error, Unopenable) and error.moved:
        ways["Open it there"] = error.moved
    elif isinstance(error, Unopenable) and error.backup:
        ways["Open that backup"] = error.backup
    if path:
        ways["Go on without it"] = None
    return ways[_ask(error, "The file is left as it is." if path else "", list(ways))]


def _ask(refusal: Exception, about: str, choices: list[str]) -> str:
    # A terminal, where there is one, hears of it at once too.
    if sys.stderr:
        print(refusal, file=sys.stderr, flush=True)
    box = QMessageBox(QMessageBox.Icon.Warning, "GM Screen", str(refusal), QMessageBox.StandardButton.Close)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(about)
    buttons = {choice: box.addButton(choice, QMessageBox.ButtonRole.AcceptRole) for choice in choices}
    if buttons:
        box.setDefaultButton(buttons[choices[0]])
    box.exec()
    for choice, button in buttons.items():
        if box.clickedButton() is button:
            return choice
    raise SystemExit(1)
