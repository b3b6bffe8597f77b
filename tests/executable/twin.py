"""The same window, run from source, which can say where its buttons are.

For each line on standard input it prints a JSON list of all that can be clicked.
"""

import json
import sys

from PySide6.QtCore import QRect, QSocketNotifier
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QMenuBar, QTabBar

from gmscreen.gate.library import Library
from gmscreen.ui.app import open_window
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.frame.docks import Dock
from gmscreen.ui.panels.initiative import Order
from gmscreen.ui.workspaces.chooser_list import CandidateList
from gmscreen.ui.workspaces.workspace import Workspace


def clickable(widget):
    """Each as a label, a line and a rectangle."""
    if isinstance(widget, QAbstractButton):
        action = getattr(widget, "action", None)
        label = action.label if action else widget.text() or widget.accessibleName()
        yield label, action.line if action else "", widget.rect()
    elif isinstance(widget, QTabBar):
        for index in range(widget.count()):
            yield widget.tabText(index), "", widget.tabRect(index)
    elif isinstance(widget, QMenu | QMenuBar):
        for action in widget.actions():
            yield action.text().replace("&", "").partition("\t")[0], "", widget.actionGeometry(action)
    elif isinstance(widget, BlockView):
        for spot in widget.spots():
            yield spot.action.label, spot.action.line, spot.rect.toRect()
    elif isinstance(widget, Order):
        for row, c in enumerate(widget.order):
            yield c.name, c.tag, widget.visualRect(widget.names.index(row))
    elif isinstance(widget, CandidateList):
        for row, each in enumerate(widget.listed):
            yield getattr(each, "name", ""), "", widget.visualRect(widget.model().index(row, 0))


def place(window, widget):
    """A panel's key, or else "menu", "dialog", "now", "workspace" or "top"."""
    if isinstance(widget, QMenu):
        return "menu"
    while widget is not window:
        if isinstance(widget, Dock):
            return widget.panel.key
        if widget is window.console.now:
            return "now"
        if isinstance(widget, Workspace):
            return "workspace"
        if widget.isWindow():
            return "dialog"
        widget = widget.parentWidget()
    return "top"


def targets(window):
    for widget in QApplication.allWidgets():
        surface = widget.viewport() if isinstance(widget, BlockView | Order | CandidateList) else widget
        if not surface.isVisible() or surface.visibleRegion().isEmpty():
            continue
        for label, line, rect in clickable(widget):
            middle, room = rect.center().y(), surface.rect()
            notches = (middle - room.center().y()) // 60
            scroll = 0 if room.top() <= middle <= room.bottom() else notches or 1
            seen = room if scroll else rect.intersected(room)
            yield {
                "place": place(window, widget),
                "label": label,
                "line": line,
                "rect": QRect(surface.mapToGlobal(seen.topLeft()), seen.size()).getRect(),
                "scroll": scroll,
            }


def main():
    QApplication.setStyle("Fusion")
    app = QApplication(["gmscreen"])
    window = open_window(Library(), None)
    window.show()
    asked = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read)

    def answer():
        if not sys.stdin.readline():
            app.exit()
            return
        asked.setEnabled(False)
        app.sync()
        window.gate.catch_up()
        app.sync()
        print(json.dumps(list(targets(window))), flush=True)
        asked.setEnabled(True)

    # A fault here must end the test, rather than leave it waiting for an answer.
    sys.excepthook = lambda *fault: (sys.__excepthook__(*fault), app.exit(1))
    asked.activated.connect(answer)
    return app.exec()


if __name__ == "__main__":
    sys.exit(main())
