"""One record for each thing that the window does for itself. It feeds the menus, the keys, the help and the bar."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gmscreen.ui.window import Window


class WindowCommand(NamedTuple):
    line: str
    """As it is typed, with its colon. A line of the game's own has a record too, if a menu or a key gives it."""
    label: str
    target: str = ""
    """The function that does it, as `module:function` under `gmscreen.ui`. It is imported on first use.

    Without one, the line is a panel's key, the game's own, or another record's line with words after it.
    """
    keys: tuple[str, ...] = ()
    needs: str = ""
    """A verb, without which a game doesn't show it in a menu."""

    def run(self, window: "Window", words: str) -> None:
        module, _, function = self.target.partition(":")
        does: Callable[[Window, str], None] = getattr(import_module(f"gmscreen.ui.{module}"), function)
        does(window, words)
