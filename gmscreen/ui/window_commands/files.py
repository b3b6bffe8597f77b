"""Exporting. What does the work is imported on first use, so that the start doesn't wait for it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from gmscreen.ui.frame import dialogs
from gmscreen.ui.window_commands.paths import typed_path
from gmscreen.ui.working import Working

if TYPE_CHECKING:
    from gmscreen.ui.window import Window

_EXPORTS = "A pack, to import elsewhere (*.json);;A spreadsheet (*.csv);;Markdown (*.md);;PDF (*.pdf)"


def export(window: "Window", name: str) -> None:
    from gmscreen.gate import import_export

    path = typed_path(name) if name else _ask(window, "Export your entries", "my-entries.json", _EXPORTS)
    if path and path.suffix.lower() == ".pdf":
        pdf(window, str(path))
    elif path:
        Writing(window, lambda: import_export.export(window.library.catalogue, path))


def export_log(window: "Window", name: str) -> None:
    from gmscreen.gate import import_export

    suggested = f"{window.gate.file.path.stem}-log.md"
    if path := typed_path(name) if name else _ask(window, "Export the log", suggested, "Markdown (*.md)"):
        Writing(window, partial(import_export.export_log, window.gate, _ending(path, ".md")))


def pdf(window: "Window", name: str) -> None:
    from gmscreen.ui.paper.printing import Printing

    path = _ending(typed_path(name), ".pdf") if name else None
    dialog = Printing(window, window, path or window.preferences.folder / f"{window.gate.file.path.stem}.pdf")
    dialogs.show(dialog, modal=not path)
    if path and dialog.go.isEnabled():
        dialog.make(path)


def _ending(path: Path, suffix: str) -> Path:
    """With its proper ending, a slip of a name can't overwrite a campaign."""
    return path if path.suffix.lower() == suffix else Path(f"{path}{suffix}")


def _ask(window: "Window", title: str, suggested: str, kinds: str) -> Path | None:
    name, kind = QFileDialog.getSaveFileName(window, title, str(window.preferences.folder / suggested), kinds)
    if not name:
        return None
    window.preferences.chose(name)
    return Path(name if Path(name).suffix else name + "".join(re.findall(r"\*(\.\w+)", kind)[:1]))


class Writing(QObject):
    """Writes a file between the window's events, and then says what it wrote, or hands those words to `then`."""

    def __init__(
        self,
        window: "Window",
        write: Callable[[], str],
        doing: str = "Exporting…",
        then: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(window)
        tell = then or (lambda text: window.warn(text, plainly=True))
        self.working: Working[str] = Working(self, tell, window.warn, self.deleteLater)

        window.warn(doing, plainly=True)
        self.working.call(write)
