"""The game's quick tables, and any other, with its last roll shown in place."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QHBoxLayout

from gmscreen.game.entries import MINE
from gmscreen.game.names import quoted
from gmscreen.game.status_words import EVERY_GAME
from gmscreen.game.views import Action, Buttons
from gmscreen.gate.gate import Outcome
from gmscreen.presenters import cards
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.frame.screens import screen_of
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.panels.panel import Panel


class Tables(Panel):
    """Its widgets are made when it is first seen, which keeps them out of the start."""

    def __init__(self, host: PanelHost) -> None:
        super().__init__(host, "tables", "Tables")
        self._listed: object = None
        self._quick: list[Buttons] = []
        self._ids: list[str] = []
        self._rolled: Outcome | None = None

    def _build(self) -> None:
        self.choice, self.page = widgets.combo("Table"), BlockView(self.host, "The chosen table")
        self.choice.setEditable(True)
        self.choice.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.choice.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if completer := self.choice.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        self.choice.activated.connect(self._chosen)
        row = QHBoxLayout()
        row.setContentsMargins(8, 4, 8, 0)
        row.addWidget(self.choice)
        self.column.addLayout(row)
        self.column.addWidget(self.page, 1)
        self.setFocusProxy(self.choice)

    def _chosen(self) -> None:
        self.refresh()
        self.page.verticalScrollBar().setValue(0)
        self.host.run(":bar")

    def refresh(self) -> None:
        gate = self.host.gate
        if self._listed is None:
            self._build()
        if self._listed != (wanted := (gate.catalogue.edition, gate.scene.rules.id)):
            self._listed, tables = wanted, gate.catalogue.names_of("table", first=gate.scene.rules.id)
            chosen = self._ids[self.choice.currentIndex()] if self._ids else ""
            ours = (f"{gate.scene.rules.id}/", f"{MINE}/", f"{EVERY_GAME}/")
            quick = screen_of(gate.scene.rules.id).tables
            tables = sorted(tables, key=lambda table: (table[0] not in quick, not table[0].startswith(ours)))
            rolls = tuple(Action(name, f"table {quoted(key)}") for key, name in tables if key in quick)
            self._quick = [Buttons(rolls)] if rolls else []
            self._ids = [entry_id for entry_id, _ in tables]
            self.choice.clear()
            self.choice.addItems([name for _, name in tables])
            self.choice.setCurrentIndex(self._ids.index(chosen) if chosen in self._ids else 0)
        if gate.table_rolled is not self._rolled and (roll := gate.table_rolled.table_roll) and roll[0] in self._ids:
            self.choice.setCurrentIndex(self._ids.index(roll[0]))
        self._rolled = gate.table_rolled
        entry = gate.catalogue.by_id(self._ids[self.choice.currentIndex()])
        # The drop-down already gives the table's name.
        self.page.show_blocks([*self._quick, *(cards.page(gate.scene, entry, gate.table_rolled)[1:] if entry else [])])
