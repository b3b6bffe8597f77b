"""Building a character."""

from gmscreen.ui.window_commands.record import WindowCommand

COMMANDS: tuple[WindowCommand, ...] = (
    WindowCommand(":new-character", "New character…", "workspaces.builder:new_character"),
    WindowCommand(":build", "Go on building a character…", "workspaces.builder:build"),
)
