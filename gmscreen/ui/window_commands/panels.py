"""Panels, layouts, the look, and help."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.game import names
from gmscreen.game.views import Action, Input
from gmscreen.refusal import Refused
from gmscreen.ui.controls.widgets import Button
from gmscreen.ui.frame import dialogs, help
from gmscreen.ui.frame.docks import Dock
from gmscreen.ui.frame.keys import KeysDialog
from gmscreen.ui.frame.layouts import BINDER
from gmscreen.ui.look import NORMAL_SIZE, THEMES
from gmscreen.ui.panels.catalogue import Catalogue
from gmscreen.ui.panels.stat_block import StatBlock

if TYPE_CHECKING:
    from gmscreen.ui.window import Window
    from gmscreen.ui.workspaces.chooser_browser import Browser


def _dock(window: "Window", key: str) -> Dock:
    if key not in window.docks.docks:
        raise Refused(f"There is no panel “{key}”. There are {', '.join(window.docks.docks)}.")
    return window.docks.docks[key]


def catalogue(window: "Window", _: str) -> None:
    window.workspaces.set_aside()
    dock = _dock(window, "catalogue")
    dock.bring_up()
    dock.activateWindow()
    dock.panel.setFocus(Qt.FocusReason.TabFocusReason)


def catalogue_browser(window: "Window") -> "Browser | None":
    """Brought to the front."""
    catalogue(window, "")
    if not isinstance(panel := _dock(window, "catalogue").panel, Catalogue):
        return None
    panel.refresh()
    return panel.browser


def my_entries(window: "Window", kind: str) -> None:
    if browser := catalogue_browser(window):
        browser.show_own(kind)


def pin(window: "Window", key: str) -> None:
    dock = _dock(window, key or "stat-block")
    if isinstance(dock.panel, StatBlock):
        dock.panel.toggle_pin()
        dock.refresh()


def beside(window: "Window", _: str) -> None:
    """Pin whoever the first stat block shows in a second one."""
    second = window.stat_blocks[1]
    second.pinned = None
    second.toggle_pin()
    window.docks.beside(_dock(window, "stat-block"), _dock(window, second.key))
    window.docks.refresh()


def close_card(window: "Window", _: str) -> None:
    window.present(())


def float_panel(window: "Window", key: str) -> None:
    _dock(window, key).setFloating(True)


def redock(window: "Window", key: str) -> None:
    window.docks.redock(_dock(window, key).panel.key)


def close(window: "Window", key: str) -> None:
    _dock(window, key).close()


def layout(window: "Window", name: str) -> None:
    """A layout of the GM's own comes first, even one that is called Binder."""
    is_own = names.best(name, ((each, (each,)) for each in window.layouts.names))
    if not is_own and names.best(name, [(BINDER, (BINDER,))]):
        window.binder.open()
    else:
        window.switch_layout(name)


def back(window: "Window", _: str) -> None:
    window.workspaces.bring_back()


def reset_layout(window: "Window", _: str) -> None:
    if window.binder.is_open:
        window.binder.spread.share_out()
    else:
        window.layouts.reset()


def save_layout(window: "Window", name: str) -> None:
    if window.binder.is_open:
        raise Refused("The Binder has no panels to save. It keeps its panes as you leave them.")
    if name:
        window.layouts.save_as(name.removeprefix('"').removesuffix('"').replace('""', '"'))
        window.mark_layout()
    else:
        window.act(Action("Save this layout as", ":save-layout", (Input("Name", default="My layout"),)))


def delete_layout(window: "Window", _: str) -> None:
    if window.binder.is_open:
        raise Refused(f"{BINDER} is built in, and can only be reset.")
    window.layouts.delete()
    window.mark_layout()


def theme(window: "Window", name: str) -> None:
    _restyle(window, name or THEMES[1 - THEMES.index(window.look.theme)], window.look.em)


def text_size(window: "Window", step: str) -> None:
    look = window.look
    _restyle(window, look.theme, {"1": look.em + 1, "-1": look.em - 1}.get(step, NORMAL_SIZE))


def _restyle(window: "Window", theme: str, size: int) -> None:
    look = window.look
    look.change(theme, size)
    look.apply()
    window.preferences.keep({"theme": look.theme, "text-size": look.em})
    window.restyle()
    buttons: Iterable[Button] = window.findChildren(Button)
    for button in buttons:
        button.updateGeometry()
    for each in QApplication.topLevelWidgets():
        # A list that drops down is a window too, and its own `update` wants a row.
        QWidget.update(each)


def keys(window: "Window", _: str) -> None:
    dialog = KeysDialog(window, window.menus)
    dialog.finished.connect(lambda: window.toolbar.name_keys(window.menus.key_for))
    dialogs.show(dialog, modal=True)


def show_help(window: "Window", _: str) -> None:
    dialogs.show(
        dialogs.Reading(window, window, "Keys and lines", help.page(window.gate.scene, window.menus), (72, 52))
    )


def about(window: "Window", _: str) -> None:
    dialogs.show(dialogs.Reading(window, window, "About GM Screen", dialogs.ABOUT, (50, 42)))
