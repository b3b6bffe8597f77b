"""Filling a box of a sheet from the catalogue."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from gmscreen.game.rule_set import Field
from gmscreen.presenters import sheet
from gmscreen.ui.controls import widgets
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.workspaces.chooser import Chooser
from gmscreen.ui.workspaces.chooser_pane import GAP
from gmscreen.ui.workspaces.workspace import Workspace


class EntryPicker(Workspace):
    """A box that holds one entry closes it once that is chosen. For a list it stays until the GM is done."""

    def __init__(self, host: PanelHost, who: int, field: Field) -> None:
        super().__init__(host, field.label)
        self._who, self._field = who, field
        self._held = host.gate.scene[who].words(field.key)
        self.chooser = Chooser(host)
        self.chooser.act = lambda action: host.close_workspace() if action.line == sheet.KEEP.line else host.act(action)
        self.back = widgets.Button(host.look, "← Back to the sheet", host.close_workspace, primary=field.many)
        self.summary = widgets.label("")
        self.summary.setMinimumWidth(1)
        column, top = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP)
        top.addWidget(self.back)
        top.addSpacing(GAP)
        top.addWidget(self.summary, 1)
        column.addLayout(top)
        column.addWidget(self.chooser, 1)
        self.setFocusProxy(self.chooser)

    def refresh(self) -> None:
        scene, field = self.host.gate.scene, self._field
        c = scene.find(self._who)
        if not c or (not field.many and c.words(field.key) != self._held):
            self.host.close_workspace()
            return
        self.summary.setText(f"{field.label}: {c.word(field.key) or 'nothing yet'}")
        self.chooser.show_choice(sheet.entries_for(scene, c, field))
