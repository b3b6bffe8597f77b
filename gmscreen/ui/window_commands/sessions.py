"""Sessions and their recaps."""

from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.commands.sessions import meant
from gmscreen.game.details import read_number
from gmscreen.game.names import counted
from gmscreen.game.sessions.chronicle import Session

if TYPE_CHECKING:
    from gmscreen.ui.window import Window


def _session(window: "Window", number: str) -> Session:
    return meant(window.gate.scene, read_number(number, "The session", 1) if number else None)


def previously(window: "Window", number: str) -> None:
    session = _session(window, number) if number else None
    window.console.welcome(None)
    window.binder.open()
    window.binder.spread.show_beside(None)
    if session:
        window.binder.spread.previously.turn_to(session)


def note_plans(window: "Window", number: str) -> None:
    previously(window, str(_session(window, number).number))
    window.binder.spread.previously.plans.setFocus()


def edit(window: "Window", number: str) -> None:
    from gmscreen.ui.binder.recap_editor import RecapEditor

    session = _session(window, number)
    window.console.welcome(None)
    window.open_workspace(RecapEditor(window, session.number))


def write(window: "Window", number: str) -> None:
    window.turn_to(_session(window, number).subject, editing=True)


def copy(window: "Window", number: str) -> None:
    from PySide6.QtWidgets import QApplication

    from gmscreen.game.sessions import recap

    theirs = recap.for_players(window.gate.scene, _session(window, number))
    QApplication.clipboard().setText("\n".join(recap.players_lines(theirs)))
    window.warn("The players' recap is copied.", plainly=True)


def print_it(window: "Window", number: str) -> None:
    from PySide6.QtWidgets import QFileDialog

    from gmscreen.exchange import writing
    from gmscreen.presenters.binder import sessions
    from gmscreen.ui.paper.pdf import Sheets

    session = _session(window, number)
    suggested = window.preferences.folder / f"session-{session.number}.pdf"
    if name := QFileDialog.getSaveFileName(window, "Save a PDF to print", str(suggested), "PDF (*.pdf)")[0]:
        path = Path(name if name.lower().endswith(".pdf") else f"{name}.pdf")
        window.preferences.chose(path)
        sheets = Sheets(f"{window.gate.campaign.name} · {session.name}")
        list(sheets.add([sessions.for_players(window.gate.scene, session)]))
        writing.save(sheets.finish(), path)
        window.warn(f"Saved {counted(sheets.pages, 'page')} as {path}, ready to print.", plainly=True)
