"""Where a Mac's menus and keys differ. To Qt there, Ctrl is the Command key and Alt is Option."""

import sys
from collections.abc import Iterable

from PySide6.QtGui import QAction

IS_HERE = sys.platform == "darwin"
ROLES = {
    ":about": QAction.MenuRole.AboutRole,
    ":settings": QAction.MenuRole.PreferencesRole,
    ":quit": QAction.MenuRole.QuitRole,
}
"""The lines that a Mac moves to the application menu. Other systems take no notice."""
# Option and a digit types a bracket or a # on many keyboards, and F11 shows the desktop.
_INSTEAD = {f"Alt+{digit}": f"Ctrl+Alt+{digit}" for digit in range(10)} | {"F11": "Ctrl+Shift+P"}


def suited(keys: Iterable[str]) -> list[str]:
    """A command's usual keys, as they are on this system."""
    return [_INSTEAD.get(key, key) if IS_HERE else key for key in keys]
