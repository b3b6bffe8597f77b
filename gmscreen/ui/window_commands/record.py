"""One record for each thing that the window does for itself. It feeds the menus, the keys and the help."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gmscreen.ui.window import Window


class WindowCommand(NamedTuple):
    line: str
    """As it is typed, with its colon."""
    label: str
    target: str
    """The function that does it, as `module:function` under `gmscreen.ui`. It is imported on first use."""
    keys: tuple[str, ...] = ()

    def run(self, window: "Window", words: str) -> None:
        module, _, function = self.target.partition(":")
        does: Callable[[Window, str], None] = getattr(import_module(f"gmscreen.ui.{module}"), function)
        does(window, words)
