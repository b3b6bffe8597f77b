"""Taking a folder of Markdown into the binder, and writing the binder out as one."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from gmscreen.game.text import spans
from gmscreen.game.views import Action
from gmscreen.refusal import Refused
from gmscreen.ui.window_commands.paths import typed_path

if TYPE_CHECKING:
    from gmscreen.ui.window import Window


def as_pages(paths: Sequence[Path]) -> Action | None:
    """The offer to make pages of whichever of some files are Markdown."""
    from gmscreen.exchange.vault.folder import NOTE_SUFFIXES

    if not (notes := [path for path in paths if path.suffix.lower() in NOTE_SUFFIXES and path.is_file()]):
        return None
    return Action(f"Put {'it' if len(notes) == 1 else 'them'} in the binder", importing(notes))


def importing(paths: Sequence[Path]) -> str:
    return ":import-folder " + "\n".join(map(str, paths))


def importing_entries(paths: Sequence[Path]) -> str:
    return ":import-entries " + "\n".join(map(str, paths))


def import_folder(window: "Window", paths: str) -> None:
    from gmscreen.ui.frame import dialogs
    from gmscreen.ui.imports.folder_import import FolderImport

    if chosen := paths or ask_for_folder(window, "Choose a folder of Markdown notes"):
        dialogs.show(dialog := FolderImport(window, [typed_path(each) for each in chosen.split("\n") if each.strip()]))
        dialog.activateWindow()


def undo_import(window: "Window", _: str) -> None:
    from gmscreen.gate import markdown_folders

    if not (taken := markdown_folders.latest.get(window.gate)):
        raise Refused("There is no import of notes to take back since this campaign was opened.")
    window.console.tell([spans(markdown_folders.take_back(window.gate, taken))], whole=True)


def export_binder(window: "Window", path: str) -> None:
    from gmscreen.gate import markdown_folders
    from gmscreen.ui.window_commands.files import Writing

    gate = window.gate
    if chosen := path or ask_for_folder(window, "Choose where to put the binder's folder"):
        Writing(window, lambda: markdown_folders.export(gate, typed_path(chosen)))


def ask_for_folder(window: "Window", title: str) -> str:
    if chosen := QFileDialog.getExistingDirectory(window, title, str(window.preferences.folder)):
        window.preferences.chose(chosen)
    return chosen
