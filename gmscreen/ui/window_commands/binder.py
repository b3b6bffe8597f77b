"""Moving about the binder."""

from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtGui import QCursor

from gmscreen.commands.pages import existing, opening_line
from gmscreen.game import joining, names
from gmscreen.game.binder import pages
from gmscreen.game.details import split, text_of
from gmscreen.game.text import dim, spans
from gmscreen.refusal import Refused

if TYPE_CHECKING:
    from gmscreen.ui.window import Window


def open_binder(window: "Window", name: str) -> None:
    page = existing(window.gate.scene, text_of(split(name))) if name else None
    window.binder.open()
    window.mark_layout()
    if page:
        window.turn_to(page.subject)


def find_page(window: "Window", words: str) -> None:
    window.binder.open()
    box = window.binder.spread.contents.filter
    box.setText(words or box.text())
    box.selectAll()
    box.setFocus()


def write_page(window: "Window", name: str) -> None:
    window.turn_to(existing(window.gate.scene, text_of(split(name))).subject, editing=True)


def back(window: "Window", _: str) -> None:
    if window.binder.is_in_front:
        window.binder.spread.step(-1)


def forward(window: "Window", _: str) -> None:
    if window.binder.is_in_front:
        window.binder.spread.step(1)


def new_page(window: "Window", text: str) -> None:
    """A kind, then any page to file it under as `#` and its subject, then its name, which is asked for if left out."""
    from gmscreen.presenters.binder import filing

    words = split(text)
    kind = names.pick(words.pop(0).text, pages.KINDS, "a kind of page") if words else pages.NOTE
    is_filed = words and not words[0].quoted and words[0].text.startswith("#")
    parent = existing(window.gate.scene, words.pop(0).text) if is_filed else None
    if not words:
        window.act(filing.naming(kind, parent))
        return
    title = joining.checked_name(text_of(words))
    if any(each.stands_alone for each in window.gate.scene.binder.called(title)):
        raise Refused(f"Another page is already called {title}.")
    page = replace(pages.new_page(title, kind), parent=parent.subject if parent else "")
    window.gate.change_pages([page])
    # The form that asked for the name would hand the focus to the bar as it closed.
    window.console.close_form()
    if not window.gate.campaign.round:
        window.binder.open()
    window.turn_to(page.subject, editing=True)


def file_page(window: "Window", name: str) -> None:
    from gmscreen.presenters.binder import filing
    from gmscreen.ui.binder.page_picker import PagePicker

    page = existing(window.gate.scene, text_of(split(name)))
    if not (labels := filing.parents_for(window.gate.scene.binder, page)):
        raise Refused(f"There is no other page to file {page.title} under yet.")
    line = opening_line(page)
    picker = PagePicker(window, window.look, "File it under…", labels, lambda to: window.run(f"{line} in={to}"))
    picker.open_at(QCursor.pos())


def deleted_pages(window: "Window", _: str) -> None:
    if not window.gate.scene.binder.deleted:
        raise Refused("No page has been deleted.")
    window.binder.open()
    window.binder.spread.contents.show_deleted()


def undo(window: "Window", _: str) -> None:
    _travel(window, forward=False)


def redo(window: "Window", _: str) -> None:
    _travel(window, forward=True)


def _travel(window: "Window", forward: bool) -> None:
    gate = window.gate
    gate.catch_up()
    if gate.prompt or not (change := gate.changes.next(gate.scene, forward)):
        window.run("redo" if forward else "undo")
    elif change.lines:
        window.run(change.lines[forward])
    else:
        gate.changes.cross(change, gate.scene, forward)
        window.refresh()
        if window.binder.is_in_front and len(change.pairs) == 1 and gate.scene.binder.get(change.pairs[0][1].subject):
            window.turn_to(change.pairs[0][1].subject)
        window.console.tell([spans(dim("Redone: " if forward else "Undone: "), change.label)], bool(window.workspace))
