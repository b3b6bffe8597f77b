"""One part of an import: what each of its columns is taken for, beside the first entry that this gives."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from gmscreen.exchange import converting
from gmscreen.exchange.batches import CREATURE, PACK, TABLE, Batch
from gmscreen.exchange.limits import MOST_NAME
from gmscreen.game.entries import Entry
from gmscreen.game.text import dim
from gmscreen.game.views import Block, Text, Title
from gmscreen.presenters import cards
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.panel_host import PanelHost

_MOST_COLUMNS = 120
_MOST_BLOCKS = 40
Change = Callable[[], object]


class _Role(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling through the columns must not change them."""
        event.ignore()


class Columns(QWidget):
    def __init__(self, host: PanelHost, correct: Callable[[Change], None]) -> None:
        """`correct` is given each change to make, since work on the batch must stop first."""
        super().__init__()
        self._host, self._correct = host, correct
        self._batch: Batch | None = None
        self.roles: dict[str, QComboBox] = {}
        self.kind, self.name = widgets.combo("Read as"), QLineEdit()
        self.kind.addItem("Creatures, one to a row", CREATURE)
        self.kind.addItem("A table to roll on", TABLE)
        self.name.setAccessibleName("Table's name")
        self.name.setMaxLength(MOST_NAME)
        self.grid = QTableWidget(0, 3)
        self.grid.setAccessibleName("Columns")
        self.grid.setHorizontalHeaderLabels(["Column", "For example", "Is read as"])
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.verticalHeader().hide()
        self.grid.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.grid.setTabKeyNavigation(False)
        self.grid.setWordWrap(False)
        self.preview = BlockView(host, "The first entry, as it will be")
        self.preview.act, self.preview.tip = lambda _: None, lambda _: ""
        self._form = QFormLayout()
        self._form.addRow("&Read as", self.kind)
        self._form.addRow("&Name", self.name)
        left, row = QVBoxLayout(), QHBoxLayout(self)
        left.addLayout(self._form)
        left.addWidget(self.grid)
        row.setContentsMargins(0, 0, 0, 0)
        row.addLayout(left, 5)
        row.addWidget(self.preview, 4)
        self.tab_order = [self.kind, self.name, self.grid, self.preview]
        self.kind.activated.connect(self._read_as)
        self.name.textEdited.connect(self._rename)
        self.show_batch(None)

    def show_batch(self, batch: Batch | None) -> None:
        self._batch, self.roles = batch, {}
        self._form.setRowVisible(self.kind, bool(batch and batch.tabular))
        self._form.setRowVisible(self.name, bool(batch and batch.kind == TABLE))
        self.grid.setRowCount(0)
        self.grid.setVisible(not batch or batch.kind != PACK)
        if not batch or batch.kind == PACK:
            return
        self.kind.setCurrentIndex(self.kind.findData(batch.kind))
        self.name.setText(batch.name)
        columns = list(batch.mapping)[:_MOST_COLUMNS]
        self.grid.setRowCount(len(columns))
        for row, column in enumerate(columns):
            self.grid.setItem(row, 0, QTableWidgetItem(column[:80]))
            self.grid.setItem(row, 1, QTableWidgetItem(converting.example(batch, column)))
            box = self.roles[column] = _Role()
            box.setAccessibleName(f"{column[:80]} is read as")
            for role, words in converting.ROLES[batch.kind].items():
                box.addItem(words, role)
            box.setCurrentIndex(box.findData(batch.mapping[column]))
            box.currentIndexChanged.connect(partial(self._map, batch, column))
            self.grid.setCellWidget(row, 2, box)

    def show_entry(self, entry: Entry | None) -> None:
        blocks: list[Block] = [Text((dim("Nothing comes of this part as it stands."),))]
        if entry:
            about = (entry.kind.capitalize(), cards.game_of(entry), entry.stats["dice"] if entry.rows else "")
            body = cards.body(self._host.gate.scene, entry)[:_MOST_BLOCKS]
            blocks = [Title(entry.name, " · ".join(filter(None, about))), *body]
        self.name.setPlaceholderText(entry.name if entry else "")
        self.preview.show_blocks(blocks, from_top=True)

    def _map(self, batch: Batch, column: str, index: int) -> None:
        self._correct(partial(converting.read_column_as, batch, column, self.roles[column].itemData(index)))

    def _read_as(self) -> None:
        if (batch := self._batch) and batch.kind != self.kind.currentData():
            self._correct(partial(converting.read_as, batch, self.kind.currentData()))
            self.show_batch(batch)

    def _rename(self, name: str) -> None:
        self._correct(partial(setattr, self._batch, "name", name))
