"""Every window command."""

from typing import TYPE_CHECKING

from gmscreen.game.names import did_you_mean
from gmscreen.refusal import Refused
from gmscreen.ui.frame import layouts
from gmscreen.ui.frame.binder_layout import BESIDE
from gmscreen.ui.frame.panel_table import PANEL_KINDS
from gmscreen.ui.window_commands import (
    binder_table,
    building,
    choosing,
    improvising,
    sheets,
    showing,
)
from gmscreen.ui.window_commands.record import WindowCommand as Command

if TYPE_CHECKING:
    from gmscreen.ui.window import Window

_CAMPAIGNS, _EDITING, _FILES = "window_commands.campaigns", "window_commands.editing", "window_commands.files"
_PANELS, _PLAY, _BOOKS = "window_commands.panels", "window_commands.play", "window_commands.books"

_OWN = (
    Command(":new", "New campaign…", f"{_CAMPAIGNS}:new_campaign", ("Ctrl+N",)),
    Command(":open", "Open…", f"{_CAMPAIGNS}:open_campaign", ("Ctrl+O",)),
    Command(":sample", "A fresh copy of a game's sample", f"{_CAMPAIGNS}:sample"),
    Command(":dismiss", "Put the welcome away", f"{_CAMPAIGNS}:dismiss"),
    Command(":settings", "Settings and house rules…", f"{_CAMPAIGNS}:settings", ("Ctrl+,",)),
    Command(":rename", "Rename…", f"{_CAMPAIGNS}:rename"),
    Command(":duplicate", "Duplicate", f"{_CAMPAIGNS}:duplicate"),
    Command(":restore", "Restore a backup", f"{_CAMPAIGNS}:restore"),
    Command(":save-as", "Save elsewhere and play on…", f"{_CAMPAIGNS}:save_as"),
    Command(":discard-unsaved", "Give up what can't be saved of a note", f"{_CAMPAIGNS}:discard_unsaved"),
    Command(":quit", "Quit", f"{_CAMPAIGNS}:quit_program", ("Ctrl+Q",)),
    Command("undo", "Undo", keys=("Ctrl+Z",)),
    Command("redo", "Redo", keys=("Ctrl+Y", "Ctrl+Shift+Z")),
    Command(":fix", "Fix the last roll…", f"{_PLAY}:fix"),
    Command(":select-step", "Move the selection", f"{_PLAY}:select_step"),
    Command(":select-step -1", "Select the one above", keys=("Alt+Up",)),
    Command(":select-step 1", "Select the one below", keys=("Alt+Down",)),
    Command(":bar", "Go to the command bar", f"{_PLAY}:go_to_bar", ("Ctrl+L",)),
    Command(":cancel", "Cancel what Now is asking", f"{_PLAY}:cancel"),
    Command("start", "Start the fight"),
    Command("next", "Next turn"),
    Command("end", "End the fight", keys=("Ctrl+E",)),
    Command(":creature", "Add a creature…", f"{_PLAY}:creature"),
    Command(":character", "New character…", f"{_PLAY}:character", ("Ctrl+Shift+N",)),
    Command(":extra", "Add someone who isn't in the catalogue…", f"{_PLAY}:extra"),
    Command(":preparing", "Choose the encounter that creatures are added to", f"{_PLAY}:preparing"),
    Command(":dice", "Roll dice…", f"{_PLAY}:dice", ("Ctrl+R",)),
    Command("test", "Dark Age test", keys=("Ctrl+T",)),
    Command(":wait", "Let time pass…", f"{_PLAY}:wait"),
    Command("forecast", "Forecast this fight", keys=("F7",)),
    Command(":stop-forecast", "Stop the forecast", f"{_PLAY}:stop_forecast"),
    Command(":earlier", "Show more of the log", f"{_PLAY}:earlier"),
    Command(":players-screen", "Players' screen", f"{_PLAY}:players_screen", ("F11",)),
    Command(":blank", "Blank the players' screen", f"{_PLAY}:blank", ("F12",)),
    Command(":catalogue", "Search the catalogue", f"{_PANELS}:catalogue", ("Ctrl+F",)),
    Command(":new-entry", "New entry of another kind…", f"{_EDITING}:new_entry"),
    Command(":new-entry creature", "New creature…"),
    Command(":new-entry table", "New table…"),
    Command(":edit", "Edit an entry", f"{_EDITING}:edit"),
    Command(":copy-entry", "Copy an entry", f"{_EDITING}:copy_entry"),
    Command(":delete-entry", "Delete an entry", f"{_EDITING}:delete_entry"),
    Command(":revert-entry", "Make an entry as it came", f"{_EDITING}:revert_entry"),
    Command(":save-combatant", "Save someone in the catalogue", f"{_EDITING}:save_combatant"),
    Command(":undo-catalogue", "Undo the last change to the catalogue", f"{_EDITING}:undo_catalogue"),
    Command(":redo-catalogue", "Redo the change to the catalogue", f"{_EDITING}:redo_catalogue"),
    Command(":restore-catalogue", "Restore a backup of your entries…", f"{_EDITING}:restore_catalogue"),
    Command(":import", "Import…", "window_commands.imports:import_files", ("Ctrl+I",)),
    Command(":import-entries", "Import a folder of stat blocks or tables…", "window_commands.imports:import_entries"),
    Command(":paste", "Paste a stat block or a table…", "window_commands.imports:paste", ("Ctrl+Shift+V",)),
    Command(":import-report", "Show the last import's report", "window_commands.imports:report"),
    Command(":imported", "Show what was last imported", "window_commands.imports:show_imported"),
    Command(":my-entries", "Show your own entries", f"{_PANELS}:my_entries"),
    Command(":export", "Export your entries…", f"{_FILES}:export"),
    Command(":export-log", "Export the log…", f"{_FILES}:export_log"),
    Command(":pdf", "Make a PDF to print…", f"{_FILES}:pdf", ("Ctrl+P",)),
    Command(":shelf", "Your books", f"{_BOOKS}:show_shelf"),
    Command(":shelve", "Put a book on the shelf…", f"{_BOOKS}:shelve"),
    Command(":read", "Open a book, or a passage of one", f"{_BOOKS}:read"),
    Command(":read-full-size", "Read at full size", f"{_BOOKS}:full_size"),
    Command(":selection", "Use the text that is selected in a book", f"{_BOOKS}:use_selection"),
    Command(":link-passage", "Link a passage in a note", f"{_BOOKS}:link"),
    Command(":rename-book", "Rename a book", f"{_BOOKS}:rename"),
    Command(":book-for", "Choose a book's game", f"{_BOOKS}:change_game"),
    Command(":find-book", "Say where a book's file is", f"{_BOOKS}:find_file"),
    Command(":take-off-book", "Take a book off the shelf", f"{_BOOKS}:take_off"),
    Command(":put-back-book", "Put back the book that was last taken off", f"{_BOOKS}:put_back"),
    Command(":pin", "Pin the stat block", f"{_PANELS}:pin"),
    Command(":beside", "Second stat block", f"{_PANELS}:beside"),
    Command(":close-card", "Close the card in Rules", f"{_PANELS}:close_card"),
    Command(":float", "Float a panel", f"{_PANELS}:float_panel"),
    Command(":redock", "Re-dock a panel", f"{_PANELS}:redock"),
    Command(":close", "Close a panel", f"{_PANELS}:close"),
    Command(":layout", "Switch to a layout", f"{_PANELS}:layout"),
    Command(":back", "Back to the page that was set aside", f"{_PANELS}:back"),
    Command(":reset-layout", "Reset this layout", f"{_PANELS}:reset_layout"),
    Command(":save-layout", "Save this layout as…", f"{_PANELS}:save_layout"),
    Command(":delete-layout", "Delete this layout", f"{_PANELS}:delete_layout"),
    Command(":theme", "Switch between dark and light", f"{_PANELS}:theme", ("Ctrl+Shift+T",)),
    Command(":text-size", "Change the size of the text", f"{_PANELS}:text_size"),
    Command(":text-size 1", "Larger text", keys=("Ctrl++", "Ctrl+=")),
    Command(":text-size -1", "Smaller text", keys=("Ctrl+-",)),
    Command(":text-size 0", "Normal text", keys=("Ctrl+0",)),
    Command(":keys", "Change the keys…", f"{_PANELS}:keys"),
    Command(":manual", "Manual", "manual.reader:show", ("F1",)),
    Command(":help", "Keys and lines", f"{_PANELS}:show_help", ("Shift+F1",)),
    Command(":about", "About GM Screen", f"{_PANELS}:about"),
)
LAYOUTS = tuple(Command(f":layout {n}", f"Layout {n}", keys=(f"Ctrl+{n}",)) for n in range(1, layouts.MOST + 1))
_OF_PANELS = tuple(Command(f":{kind.key}", kind.label, keys=kind.keys) for kind in PANEL_KINDS)
_OF_FEATURES = tuple(
    command
    for feature in (building, choosing, sheets, binder_table, improvising, showing)
    for command in feature.COMMANDS
)
COMMANDS = {each.line: each for each in (*_OF_PANELS, *_OWN, *_OF_FEATURES, *LAYOUTS)}


def run(window: "Window", line: str) -> None:
    name, _, rest = line[1:].strip().partition(" ")
    if (command := COMMANDS.get(f":{name}")) and command.target:
        command.run(window, rest.strip())
    elif name in BESIDE and window.binder.is_open:
        window.binder.bring_up(name)
    elif name in window.docks.docks:
        window.workspaces.close_all()
        window.docks.bring_up(name)
    else:
        known = [each[1:] for each in COMMANDS if each[0] == ":" and " " not in each]
        raise Refused(f"The window has no “:{name}”.{did_you_mean(name, known)}")
