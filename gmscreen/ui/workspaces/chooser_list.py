"""The chooser's list: candidates in columns, under the headings of their groups."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QMimeData, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableView

from gmscreen.game.choices import Candidate, Numbered
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.rows import MIME
from gmscreen.ui.look import Look

MOST_READ = 3000
"""A longer list is never read through, and so has no headings and is sorted only once a filter has shortened it."""
_MEASURED = 120
_Index = QModelIndex | QPersistentModelIndex
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?")
_Role = Qt.ItemDataRole
# Qt asks about every cell in many roles at each paint, and to name one of its constants is slow.
_TEXT, _FONT, _INK, _TIP = _Role.DisplayRole, _Role.FontRole, _Role.ForegroundRole, _Role.ToolTipRole
_ANSWERED = frozenset((_TEXT, _FONT, _INK, _TIP, _Role.AccessibleDescriptionRole))
_INERT = Qt.ItemFlag.NoItemFlags
_LIVE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


def _sort_key(cell: str) -> tuple[int, float, str]:
    """Numbers by their size, then words, then blanks."""
    number = _NUMBER.match(cell.replace(",", "").replace("−", "-"))
    return (0, float(number[0]), cell) if number else (1 if cell else 2, 0, cell.casefold())


class _Rows(QAbstractTableModel):
    """A row is a candidate, or the heading of a group."""

    def __init__(self, view: "CandidateList") -> None:
        super().__init__(view)
        self._view = view
        self.columns: tuple[str, ...] = ()
        self.rows: Sequence[Candidate | str] = ()
        self.at = lru_cache(maxsize=256)(self._read)

    def _read(self, row: int) -> Candidate | str:
        return self.rows[row]

    def fill(self, columns: tuple[str, ...], rows: Sequence[Candidate | str]) -> None:
        self.beginResetModel()
        self.columns, self.rows = columns, rows
        self.at.cache_clear()
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role == _TEXT and orientation == Qt.Orientation.Horizontal and section < len(self.columns):
            column, falling = self._view.order
            return self.columns[section] + ((" ▾" if falling else " ▴") if section == column else "")
        return None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        return _INERT if not index.isValid() or isinstance(self.at(index.row()), str) else _LIVE

    def data(self, index: _Index, role: int = _TEXT) -> Any:
        if role not in _ANSWERED:
            return None
        row, look = self.at(index.row()), self._view.look
        if role == _TEXT:
            return self.text(row, index.column())
        if role == _FONT:
            plain = index.column() or (isinstance(row, Candidate) and row.unfit)
            return look.font("heading" if isinstance(row, str) else "body" if plain else "strong").font
        if role == _INK:
            return look["accent" if isinstance(row, str) else "dim" if row.unfit else "text"]
        if isinstance(row, str):
            return None
        if role == _TIP:
            return widgets.tip("\n".join(dict.fromkeys(filter(None, (self.text(row, index.column()), row.unfit)))))
        return row.unfit

    def text(self, row: Candidate | str, column: int) -> str:
        """The reason why one doesn't fit stands in its last column, or across all but the first."""
        if isinstance(row, str):
            return "" if column else row.upper()
        if not column:
            return f"✓ {row.name}" if row.taken else row.name
        if row.unfit and self._view.reasons_across:
            return row.unfit if column == 1 else ""
        if row.unfit and column == len(self.columns) - 1:
            return row.unfit
        return row.cells[column] if column < len(row.cells) else ""

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        if line := self._view.dragged():
            data.setData(MIME, line.encode())
        return data


class CandidateList(QTableView):
    moved = Signal()
    """Another candidate is the chosen one."""
    name_share = 0.4
    """How much of the width the first column may keep when there isn't enough for all."""
    taken = Signal()
    row_height = 2.3
    """In ems."""
    reasons_across = False
    """Whether the reason why one doesn't fit takes the place of all its cells, and so has room."""

    longest_note = ""
    """What the last column keeps room for, where its words change while the list is in view."""

    def __init__(self, look: Look, name: str) -> None:
        super().__init__()
        self.look = look
        self.order = (-1, False)
        """The column that it is sorted by, if any, and whether downwards."""
        self.chosen: Candidate | None = None
        self.dragged: Callable[[], str] = str
        """The line that dropping the chosen one on the order runs, where it can be dragged."""
        self._candidates: Sequence[Candidate] = ()
        self._rows = _Rows(self)
        self._wanted: list[float] = []
        self._headings: list[float] = []
        self._edition = 0
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollBar(widgets.ScrollBar(look))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(1)
        header.sectionPressed.disconnect()
        header.sectionClicked.connect(self.sort_by)
        self.selectionModel().currentRowChanged.connect(self._arrive)
        self.doubleClicked.connect(self.taken)

    @property
    def listed(self) -> Sequence[Candidate | str]:
        return self._rows.rows

    def _arrive(self, index: QModelIndex) -> None:
        row = self._rows.at(index.row()) if index.isValid() else None
        self.chosen = row if isinstance(row, Candidate) else None
        self.moved.emit()

    def show_candidates(self, columns: tuple[str, ...], candidates: Sequence[Candidate], keep_place: bool) -> None:
        was, row, scrolled = self.chosen, self.currentIndex().row(), self.verticalScrollBar().value()
        reshaped = columns != self._rows.columns
        self.order = (-1, False) if reshaped else self.order
        self._candidates, self.chosen = candidates, None
        self._rows.fill(columns, rows := self._arranged())
        self.clearSpans()
        for at in range(len(rows) if isinstance(rows, list) and len(columns) > 1 else 0):
            if isinstance(each := rows[at], str):
                self.setSpan(at, 0, 1, len(columns))
            elif each.unfit and self.reasons_across and len(columns) > 2:
                self.setSpan(at, 1, 1, len(columns) - 1)
        if reshaped or not (keep_place and was) or self._edition != self.look.edition:
            self._dress()
            self._measure()
        if not keep_place:
            self._go_to(0)
            self.scrollToTop()
            return
        # Where the chosen one has gone, the one that took its place is chosen.
        near = range(max(0, row - MOST_READ // 2), min(len(rows), row + MOST_READ // 2))
        same = (at for at in sorted(near, key=lambda at: abs(at - row)) if was and _key(rows[at]) == was.key)
        self._go_to(next(same, row))
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def choose(self, wanted: Callable[[Candidate], bool]) -> bool:
        """Go to the first that is wanted, and say whether there was one."""
        for at, row in enumerate(() if isinstance(self.listed, Numbered) else self.listed):
            if isinstance(row, Candidate) and wanted(row):
                self._go_to(at)
                return True
        return False

    def sort_by(self, column: int) -> None:
        """Upwards, then downwards, then as they came."""
        if len(self._candidates) <= MOST_READ:
            self.order = {(column, False): (column, True), (column, True): (-1, False)}.get(self.order, (column, False))
            self.show_candidates(self._rows.columns, self._candidates, keep_place=False)

    def _arranged(self) -> Sequence[Candidate | str]:
        column, falling = self.order
        if len(self._candidates) > MOST_READ or (column < 0 and isinstance(self._candidates, Numbered)):
            return self._candidates
        if column >= 0:
            cells = [(each.cells[column] if column < len(each.cells) else "", each) for each in self._candidates]
            cells.sort(key=lambda pair: _sort_key(pair[0]), reverse=falling)
            return [each for _, each in sorted(cells, key=lambda pair: not pair[0])]
        groups = groupby(self._candidates, lambda each: each.group)
        return [row for group, members in groups for row in (*([group] if group else []), *members)]

    def _go_to(self, row: int) -> None:
        row = max(0, min(row, len(self._rows.rows) - 1))
        if self._rows.rows:
            self.setCurrentIndex(self._rows.index(row + isinstance(self._rows.at(row), str), 0))

    def _dress(self) -> None:
        look, em = self.look, self.look.em
        if self._edition == look.edition:
            return
        self._edition = look.edition
        panel, rule, selected, dim, text = (look[each].name() for each in ("panel", "rule", "selected", "dim", "text"))
        self.setStyleSheet(
            f"QTableView {{ background: {panel}; outline: 0; }}"
            f"QTableView::item {{ border: 0; border-bottom: 1px solid {rule}; padding-left: {em // 2}px; }}"
            f"QTableView::item:selected {{ background: {selected}; color: {text}; }}"
            f"QHeaderView {{ background: {panel}; font-size: {round(0.88 * em)}px; }}"
            f"QHeaderView::section {{ background: {panel}; color: {dim}; border: 0; border-bottom: 1px solid {rule};"
            f" padding: {em // 3}px 0 {em // 3}px {em // 2 + 3}px; }}"
        )
        self.verticalHeader().setDefaultSectionSize(round(self.row_height * em))

    def _measure(self) -> None:
        rows, look = self._rows, self.look
        some = [row for row in rows.rows[:_MEASURED] if isinstance(row, Candidate)]
        self._wanted = []
        self._headings = [look.font("small").width(label) + 1.3 * look.em for label in rows.columns]
        for column, label in enumerate(rows.columns):
            font = look.font("body" if column else "strong")
            # A long reason is whole on the card, and mustn't crowd out the other columns.
            reason = column == len(rows.columns) - 1
            own = [row for row in some if not (column and row.unfit and self.reasons_across)]
            texts = (rows.text(row, column)[: 17 if reason and row.unfit else 80] for row in own)
            widest = max(map(font.width, (*texts, self.longest_note if reason else "")))
            room_for_tick = 0 if column else look.em
            self._wanted.append(max(widest + room_for_tick, look.font("small").width(f"{label} ▾")) + 1.3 * look.em)
        self._share_width()

    def _share_width(self) -> None:
        """Headings are the last to be cut, and then the name. Narrow columns get what they want before wide ones."""
        room, widths = float(self.viewport().width()), list(self._wanted)
        if not widths:
            return
        spare = room - sum(widths)
        if spare >= 0:
            widths = [width + min(spare / len(widths), 3 * self.look.em) for width in widths]
        else:
            widths[0] = min(widths[0], max(self.name_share * room, room - sum(widths[1:])))
            widths[0] = min(widths[0], max(0.2 * room, room - sum(self._headings[1:])))
            left = room - sum(self._headings[1:]) - widths[0]
            beyond = [width - heading for width, heading in zip(widths, self._headings, strict=True)]
            for done, column in enumerate(sorted(range(1, len(widths)), key=beyond.__getitem__), 1):
                more = min(beyond[column], left / (len(widths) - done))
                widths[column], left = self._headings[column] + more, left - more
        whole = [int(width) for width in widths[:-1]]
        for column, width in enumerate((*whole, int(room) - sum(whole))):
            self.setColumnWidth(column, width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.taken.emit()


def _key(row: Candidate | str) -> object:
    return row if isinstance(row, str) else row.key
