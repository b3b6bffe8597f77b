"""Writing on a page."""

from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtGui import QCursor

from gmscreen.commands.pages import existing, opening_line
from gmscreen.game import names
from gmscreen.game.binder import pages, people
from gmscreen.game.details import split, text_of
from gmscreen.game.entries import Entry
from gmscreen.game.sessions import to_dos
from gmscreen.game.views import Action
from gmscreen.presenters.binder import page_text
from gmscreen.refusal import Refused
from gmscreen.ui.controls import widgets

if TYPE_CHECKING:
    from gmscreen.ui.window import Window


def edit(window: "Window", _: str) -> None:
    if window.binder.is_in_front:
        window.binder.spread.view.toggle_editing()
    else:
        window.docks.bring_up("notes")
        window.notes.view.toggle_editing()


def rename_page(window: "Window", text: str) -> None:
    """The page as one word or in quotes, and then its new title."""
    from gmscreen.ui.binder.page_editor import rename

    words = split(text)
    rename(window, existing(window.gate.scene, text_of(words[:1])), text_of(words[1:]))


def offer_page(window: "Window", text: str) -> None:
    if not (title := text_of(split(text))):
        raise Refused("Name the page, as in “:make-page Old Finn”.")
    kinds = [Action(f"Make it a {kind}", f":new-page {kind} {names.quoted(title)}") for kind in pages.KINDS]
    widgets.pop_up(window, [Action(f"{title[:40]} has no page yet"), *kinds], QCursor.pos(), window.act)


def choose_stats(window: "Window", name: str) -> None:
    from gmscreen.ui.workspaces.choosing_stats import StatBlocks

    window.open_workspace(StatBlocks(window, existing(window.gate.scene, text_of(split(name)))))


def write_stats(window: "Window", name: str) -> None:
    """They are kept as a creature of that name, which begins from any stat block that the person has."""
    from gmscreen.ui.window_commands.editing import open_editor
    from gmscreen.ui.workspaces.choosing_stats import StatBlocks

    scene = window.gate.scene
    page = existing(scene, text_of(split(name)))
    entry = people.stat_block_of(scene, page) or Entry("creature", "", scene.rules.id)

    def give(saved: Entry) -> None:
        if isinstance(window.workspace, StatBlocks):
            window.close_workspace()
        window.run(f"{opening_line(page)} stats={names.quoted(saved.id)}")

    if entry.name != page.title or not scene.catalogue.by_id(entry.id):
        entry = replace(entry, name=page.title, aliases=(), keywords=(), id="", mine=True)
    open_editor(window, entry, then=give)


def open_at(window: "Window", text: str) -> None:
    """The page as one word or in quotes, and then the heading."""
    words = split(text)
    window.turn_to(existing(window.gate.scene, text_of(words[:1])).subject)
    (window.binder.spread if window.binder.is_open else window.notes).view.go_to_heading(text_of(words[1:]))


def tick(window: "Window", text: str) -> None:
    """The page, its part, and the number of the line."""
    words = split(text)
    if len(words) < 3 or words[-2].text not in ("public", "secret") or not words[-1].text[:9].isdecimal():
        raise Refused("Say which page, part and line, as in “:tick Old Finn secret 3”.")
    page, part, number = existing(window.gate.scene, text_of(words[:-2])), words[-2].text, int(words[-1].text[:9])
    if (changed := page_text.ticked(getattr(page, part), number)) is None:
        raise Refused(f"Line {number} of that part of {page.title} has no tick box.")
    is_ticked = changed.count("[ ]") < getattr(page, part).count("[ ]")
    label = f"{'Tick' if is_ticked else 'Clear'} a box on {page.title}"
    window.gate.change_pages([replace(page, **{part: changed})], label)
    if noted := to_dos.with_use(window.gate.scene.binder, page.subject):
        window.keep_page(noted)
