"""Handouts and pictures for the players."""

from gmscreen.ui.window_commands.record import WindowCommand

_THERE = "showing.commands"
COMMANDS: tuple[WindowCommand, ...] = (
    WindowCommand(":gallery", "Gallery of things to show", f"{_THERE}:gallery", ("Ctrl+G",)),
    WindowCommand(":picture", "Show the players a picture…", f"{_THERE}:picture"),
    WindowCommand(":add-pictures", "Add pictures to the gallery…", f"{_THERE}:add_pictures"),
    WindowCommand(":players-forward", "Bring the players' screen to the front", f"{_THERE}:bring_forward"),
    WindowCommand(":phones", "The players' phones…", "phones.commands:phones"),
    WindowCommand(":phones copy", "Copy the address for the phones"),
    WindowCommand(":phones off", "Stop the phones, and void the code"),
    WindowCommand(":zoom", "Zoom the players' picture: in, out or fit", f"{_THERE}:zoom"),
    WindowCommand(":turn-page", "Turn the players' page, or turn it back", f"{_THERE}:turn_page"),
)
