"""A list whose rows are painted, which can be selected and dragged."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QMimeData, QModelIndex, QPersistentModelIndex, QStringListModel, Qt
from PySide6.QtGui import QDrag, QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QStyledItemDelegate,
    QTableView,
)

from gmscreen.ui.controls import widgets
from gmscreen.ui.look import Look

MIME = "application/x-gmscreen-line"
_MOST_PICTURES = 60


class _Painter(QStyledItemDelegate):
    def __init__(self, rows: "Rows") -> None:
        super().__init__(rows)
        self._rows = rows

    def paint(self, painter: QPainter, option: object, index: QModelIndex | QPersistentModelIndex) -> None:
        rows, row = self._rows, index.row()
        painter.drawPixmap(0, rows.rowViewportPosition(row), rows.picture(row, rows.selectionModel().isSelected(index)))


class Rows(QTableView):
    """The model holds only each row's name, for screen readers; subclasses say how a row looks."""

    def __init__(self, look: Look, name: str) -> None:
        super().__init__()
        self.look = look
        self.names = QStringListModel(self)
        self._pictures: dict[Hashable, QPixmap] = {}
        self.setModel(self.names)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBar(widgets.ScrollBar(look))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragEnabled(True)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()

    def set_row_height(self, ems: float) -> None:
        height = round(ems * self.look.em)
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setMinimumSectionSize(height)
            self.verticalHeader().setDefaultSectionSize(height)

    def picture(self, row: int, selected: bool) -> QPixmap:
        raise NotImplementedError

    def dragged(self) -> str:
        """The start of the line that dropping the selected rows will run."""
        raise NotImplementedError

    def cached(self, content: Hashable, draw: Callable[[], QPixmap]) -> QPixmap:
        key = (content, self.viewport().width(), self.look.edition, self.devicePixelRatioF())
        self._pictures[key] = picture = self._pictures.pop(key, None) or draw()
        if len(self._pictures) > _MOST_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        return picture

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.look["panel"])
        super().paintEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        if line := self.dragged():
            data, drag = QMimeData(), QDrag(self)
            data.setData(MIME, line.encode())
            drag.setMimeData(data)
            drag.setPixmap(self.picture(self.currentIndex().row(), True))
            drag.exec(Qt.DropAction.CopyAction)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isprintable() and event.text():
            # Typing belongs to the command bar.
            event.ignore()
        else:
            super().keyPressEvent(event)
