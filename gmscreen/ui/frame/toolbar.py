"""The top of the window: the command bar and the buttons that are always there."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from gmscreen.presenters import actions
from gmscreen.ui.controls import widgets
from gmscreen.ui.frame.menus import UNDO_KEY
from gmscreen.ui.now.console import Console
from gmscreen.ui.panel_host import PanelHost


class Toolbar(QWidget):
    def __init__(self, host: PanelHost, console: Console) -> None:
        super().__init__()
        self.host = host
        self.undo = widgets.Button(host.look, "↶ Undo", self._undo, tall=True)
        self.add = widgets.Button(host.look, "+ Add", self._offer_adding, tall=True)
        self.next = widgets.Button(host.look, "Next turn ▸", console.advance, primary=True, tall=True)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(5)
        row.addWidget(console.bar, 1)
        for button in (self.undo, self.add, self.next):
            row.addWidget(button)
        self.add.setToolTip(widgets.tip("Or type: add 3 jelly, or: pc Mia"))

    def refresh(self) -> None:
        gate = self.host.gate
        undoing = f"cancel “{gate.prompt.command.text}”" if gate.prompt else gate.file.label(forward=False)
        self.undo.setEnabled(bool(undoing))
        self.undo.setToolTip(widgets.tip(f"Undo: {undoing}\n{UNDO_KEY}, or: undo" if undoing else "Nothing to undo"))
        self.next.setText("Next turn ▸" if gate.campaign.round else "Start fight ▸")
        self.next.setToolTip(widgets.tip(f"Space, or: {'next' if gate.campaign.round else 'start'}"))

    def _undo(self) -> None:
        if not self.host.held_key.is_repeating:
            self.host.run("undo")

    def _offer_adding(self) -> None:
        menu = actions.adding(self.host.gate.scene)
        widgets.pop_up(self, menu, self.add.mapToGlobal(self.add.rect().bottomLeft()), self.host.act)
