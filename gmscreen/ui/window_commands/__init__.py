"""What the window does for itself rather than for the game: the lines that begin with a colon.

`:reset-layout` runs the function `do_reset_layout` of one of these modules, with the window and any words after it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gmscreen.game.names import did_you_mean
from gmscreen.refusal import Refused
from gmscreen.ui.window_commands import building, campaigns, choosing, editing, files, panels, play, sheets

if TYPE_CHECKING:
    from gmscreen.ui.window import Window

COMMANDS: dict[str, Callable[["Window", str], None]] = {
    name.removeprefix("do_").replace("_", "-"): command
    for module in (campaigns, editing, files, panels, play)
    for name, command in vars(module).items()
    if name.startswith("do_")
}


def run(window: "Window", line: str) -> None:
    name, _, rest = line.strip().partition(" ")
    records = {each.line: each for module in (building, choosing, sheets) for each in module.COMMANDS}
    if record := records.get(f":{name}"):
        record.run(window, rest.strip())
    elif name in COMMANDS:
        COMMANDS[name](window, rest.strip())
    elif name in window.docks.docks:
        window.docks.bring_up(name)
    else:
        raise Refused(f"The window has no “:{name}”.{did_you_mean(name, [*COMMANDS, *window.docks.docks])}")
