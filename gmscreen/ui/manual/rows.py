"""A row of the manual's list. What a search has found has its excerpt beneath it."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from gmscreen.ui.look import Look

SET_IN = Qt.ItemDataRole.UserRole + 1
_WRAPPED = Qt.TextFlag.TextWordWrap.value
Index = QModelIndex | QPersistentModelIndex


class Rows(QStyledItemDelegate):
    def __init__(self, look: Look, rows: QListWidget) -> None:
        super().__init__(rows)
        self._look, self._rows = look, rows

    def _parts(self, index: Index) -> list[tuple[str, str, str, QRect]]:
        """The words of each, with their font, their colour and their place in the row."""
        title, is_found, excerpt = index.data().partition("\n")
        wanted = [(title, "strong", "text"), (excerpt, "small", "dim")] if is_found else [(title, "body", "text")]
        parts, top = [], (pad := self._look.em // 3)
        left = 2 * pad + (self._look.em if index.data(SET_IN) else 0)
        for words, font, ink in wanted:
            room = QRect(left, top, self._rows.viewport().width() - left - pad, 0)
            room.setHeight(QFontMetrics(self._look.font(font).font).boundingRect(room, _WRAPPED, words).height())
            parts.append((words, font, ink, room))
            top += room.height()
        return parts

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._parts(index)[-1][-1].bottom() + 1 + self._look.em // 3)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._rows.visualRect(index)
        if index.row() == self._rows.currentRow():
            painter.fillRect(row, self._look["selected"])
            painter.fillRect(QRect(row.topLeft(), QSize(3, row.height())), self._look["accent"])
        for words, font, ink, room in self._parts(index):
            painter.setFont(self._look.font(font).font)
            painter.setPen(self._look[ink])
            painter.drawText(room.translated(row.topLeft()), _WRAPPED, words)
