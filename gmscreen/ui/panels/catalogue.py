"""Browsing and searching the catalogue."""

from PySide6.QtCore import QEvent, QRectF, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QHBoxLayout, QLineEdit, QSpinBox, QSplitter, QWidget

from gmscreen.game.entries import MINE, Entry
from gmscreen.game.names import quoted
from gmscreen.game.text import dim
from gmscreen.game.views import Text
from gmscreen.gate.preview import natural
from gmscreen.presenters import cards
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.controls.rows import Rows
from gmscreen.ui.controls.sketch import Sketch
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.panels.panel import Panel

_ROW = 1.8
_MOST_FOUND = 200
_STEERING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Entries(Rows):
    def __init__(self, panel: "Catalogue") -> None:
        super().__init__(panel.host.look, "Catalogue entries")
        self.panel = panel
        self.numbers: list[int] = []
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.selectionModel().selectionChanged.connect(panel.show_chosen)

    def entry(self, row: int) -> Entry:
        return self.panel.host.gate.catalogue.by_number(self.numbers[row])

    @property
    def chosen(self) -> Entry | None:
        return next((self.entry(index.row()) for index in self.selectedIndexes()), None)

    def list_these(self, numbers: list[int], row: int = 0) -> None:
        self.numbers = numbers
        self.names.setStringList([""] * len(numbers))
        self.setCurrentIndex(self.names.index(max(0, min(row, len(numbers) - 1))))

    def paintEvent(self, event: QPaintEvent) -> None:
        # Rows are held by number, and a number that was listed before a change may now be nobody's.
        if self.panel.is_up_to_date:
            super().paintEvent(event)
        else:
            QTimer.singleShot(0, self, self.panel.refresh)

    def picture(self, row: int, selected: bool) -> QPixmap:
        entry = self.entry(row)
        return self.cached(
            (entry.id, entry.name, entry.rules, entry.mine, selected), lambda: self._draw(entry, selected)
        )

    def _draw(self, entry: Entry, selected: bool) -> QPixmap:
        look, em, width = self.look, self.look.em, self.viewport().width()
        sketch, body, small = Sketch(look, width), look.font("body"), look.font("small")
        sketch.height = height = round(_ROW * em)
        name = body.fitted(entry.name, width - 6 * em)
        about = small.fitted(f"{entry.kind} · {cards.whose(entry)}", width - body.width(name) - 2.6 * em)
        sketch.text(0.9 * em, height / 2, name, body, look["text"])
        sketch.text(width - 0.6 * em - small.width(about), height / 2, about, small, look["dim"])
        if selected:
            sketch.box(QRectF(0, 0, 0.25 * em, height), look["party"])
        return sketch.picture(look["selected" if selected else "panel"], self.devicePixelRatioF())

    def mouseDoubleClickEvent(self, event: QEvent) -> None:
        self.panel.use()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.panel.use()
        else:
            super().keyPressEvent(event)

    def dragged(self) -> str:
        return self.panel.line() if self.chosen and self.chosen.kind == "creature" else ""


class Catalogue(Panel):
    """Its widgets are made when it is first seen, which keeps them out of the start."""

    def __init__(self, host: PanelHost) -> None:
        super().__init__(host, "catalogue", "Catalogue")
        self._listed: object = None
        self._edition = 0
        self._chosen = ""

    @property
    def is_up_to_date(self) -> bool:
        return self._edition == self.host.gate.catalogue.edition

    def _build(self) -> None:
        host = self.host
        self.search = QLineEdit()
        self.search.setPlaceholderText("Search the catalogue")
        self.search.setAccessibleName("Search the catalogue")
        self.search.setClearButtonEnabled(True)
        self.game, self.kind = widgets.combo("Game"), widgets.combo("Kind")
        self.count = QSpinBox()
        self.count.setRange(1, 200)
        self.count.setPrefix("× ")
        self.count.setAccessibleName("How many to add")
        self.add = widgets.Button(host.look, "Add", self.use, primary=True)
        self.entries, self.card = Entries(self), BlockView(host, "The chosen entry")
        self.new = widgets.Button(host.look, "New…", lambda: host.run(f":new-entry {self.kind.currentData()}"))
        self.new.setToolTip(widgets.tip("Write an entry of your own. Or type: :new-entry"))
        for box in (self.game, self.kind):
            box.currentIndexChanged.connect(self.refresh)
        self.search.textChanged.connect(self.refresh)
        self.search.returnPressed.connect(self.use)
        for row in ((self.search, self.count, self.add), (self.game, self.kind, self.new)):
            self._add_row(row)
        halves = QSplitter(Qt.Orientation.Vertical)
        halves.setChildrenCollapsible(False)
        halves.addWidget(self.entries)
        halves.addWidget(self.card)
        halves.setSizes([1000, 1000])
        self.column.addWidget(halves, 1)
        self.setFocusProxy(self.search)

    def _list_filters(self) -> None:
        playing = self.host.gate.scene.rules
        games = {"": "All games", MINE: "Yours", **self.host.library.games, playing.id: playing.name}
        kinds = {"": "All kinds", **{kind: kind.capitalize() for kind in self.host.gate.catalogue.kinds()}}
        for box, options in ((self.game, games), (self.kind, kinds)):
            with QSignalBlocker(box):
                was = box.currentData()
                box.clear()
                for value, label in options.items():
                    box.addItem(label, value)
                box.setCurrentIndex(max(0, box.findData(was)))

    def _add_row(self, row: tuple[QWidget, ...]) -> None:
        across = QHBoxLayout()
        across.setContentsMargins(8, 3, 8, 3)
        across.setSpacing(5)
        for widget in row:
            across.addWidget(widget)
        self.column.addLayout(across)

    def refresh(self) -> None:
        if self._listed is None:
            self._build()
        gate = self.host.gate
        changed, self._edition = not self.is_up_to_date, gate.catalogue.edition
        if changed or self.game.findData(gate.scene.rules.id) < 0:
            self._list_filters()
        wanted = self.search.text().strip(), self.game.currentData(), self.kind.currentData(), gate.scene.rules.id
        self.entries.set_row_height(_ROW)
        if wanted != self._listed:
            self._listed = wanted
            self.entries.list_these(self._found(*wanted))
        elif changed:
            # The chosen entry stays chosen; where it has gone, the one that took its place is.
            numbers, chosen = self._found(*wanted), gate.catalogue.by_id(self._chosen)
            alike = set(gate.catalogue.find(chosen.name, limit=_MOST_FOUND, kind=chosen.kind) if chosen else ())
            rows = (row for row, n in enumerate(numbers) if n in alike and gate.catalogue.by_number(n) == chosen)
            self.entries.list_these(numbers, next(rows, self.entries.currentIndex().row()))
        self.show_chosen()

    def _found(self, text: str, game: str, kind: str, first: str) -> list[int]:
        catalogue, mine, game = self.host.gate.catalogue, game == MINE, "" if game == MINE else game
        if not text:
            return catalogue.listing(kind, game, mine, first)
        found = catalogue.find(text, first, _MOST_FOUND, kind, game)
        return [number for number in found if not mine or catalogue.by_number(number).mine]

    def show_chosen(self) -> None:
        entry = self.entries.chosen
        self._chosen = entry.id if entry else ""
        blocks = (
            cards.page(self.host.gate.scene, entry, self.host.gate.table_rolled)
            if entry
            else [Text((dim("Nothing matches."),))]
        )
        self.card.show_blocks(blocks, from_top=blocks[:1] != list(self.card.blocks[:1]))
        self.add.setEnabled(entry is not None and entry.kind == "creature")
        self.add.setToolTip(widgets.tip(f"Enter, or: add {self.count.value()} {entry.name.lower()}" if entry else ""))

    def line(self) -> str:
        if not (entry := self.entries.chosen):
            return ""
        return f"add {self.count.value()} {quoted(entry.id)}" if entry.kind == "creature" else natural(entry)[1]

    def use(self) -> None:
        if (line := self.line()) and self.host.run(line):
            self.count.setValue(1)
            self.search.selectAll()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), self.host.look["panel"])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEERING:
            self.entries.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
