"""The window commands of the binder. What they do is imported on first use."""

from gmscreen.game.binder import pages
from gmscreen.ui.window_commands.record import WindowCommand

_BINDER, _PAGES = "window_commands.binder", "window_commands.pages"
_SESSIONS, _FOLDERS = "window_commands.sessions", "window_commands.markdown_folders"
COMMANDS: tuple[WindowCommand, ...] = (
    WindowCommand(":binder", "Binder layout", f"{_BINDER}:open_binder", ("Ctrl+Shift+B",)),
    WindowCommand(":find-page", "Find a page", f"{_BINDER}:find_page", ("Ctrl+Shift+F",)),
    WindowCommand(":write-page", "Open a page for editing", f"{_BINDER}:write_page"),
    WindowCommand(":page-back", "Back a page", f"{_BINDER}:back", ("Alt+Left",)),
    WindowCommand(":page-forward", "Forward a page", f"{_BINDER}:forward", ("Alt+Right",)),
    WindowCommand(":file-page", "Choose what a page is filed under", f"{_BINDER}:file_page"),
    WindowCommand(":deleted-pages", "Deleted pages", f"{_BINDER}:deleted_pages"),
    WindowCommand(":undo", "Undo a change to the binder, or else a step", f"{_BINDER}:undo"),
    WindowCommand(":redo", "Redo a change to the binder, or else a step", f"{_BINDER}:redo"),
    WindowCommand(":new-page", "Make a page of a kind", f"{_BINDER}:new_page"),
    *(WindowCommand(f":new-page {kind}", f"New {kind}…") for kind in pages.KINDS),
    WindowCommand(":edit-note", "Edit the page, or finish editing it", f"{_PAGES}:edit"),
    WindowCommand(":rename-page", "Rename a page, and its person in play", f"{_PAGES}:rename_page"),
    WindowCommand(":make-page", "Offer to make the page that a link names", f"{_PAGES}:offer_page"),
    WindowCommand(":choose-stats", "Choose a person's stat block", f"{_PAGES}:choose_stats"),
    WindowCommand(":write-stats", "Write a person's own numbers", f"{_PAGES}:write_stats"),
    WindowCommand(":page-at", "Open a page at one of its headings", f"{_PAGES}:open_at"),
    WindowCommand(":tick", "Tick or clear a box on a page", f"{_PAGES}:tick"),
    WindowCommand("play-session start", "Start a session"),
    WindowCommand("play-session end", "End the session"),
    WindowCommand(":previously", "Previously", f"{_SESSIONS}:previously"),
    WindowCommand(":edit-recap", "Edit the recap, or give it to the players", f"{_SESSIONS}:edit"),
    WindowCommand(":note-plans", "Note what the party plans next", f"{_SESSIONS}:note_plans"),
    WindowCommand(":write-session", "Write on a session's page", f"{_SESSIONS}:write"),
    WindowCommand(":copy-recap", "Copy the players' recap", f"{_SESSIONS}:copy"),
    WindowCommand(":print-recap", "Print the players' recap…", f"{_SESSIONS}:print_it"),
    WindowCommand(":import-folder", "Import a folder of notes…", f"{_FOLDERS}:import_folder"),
    WindowCommand(":undo-import", "Take back the last import of notes", f"{_FOLDERS}:undo_import"),
    WindowCommand(":export-binder", "Export the binder as a folder…", f"{_FOLDERS}:export_binder"),
)
