"""The gallery's grid. A picture is read only once its tile is in sight, and one at a time between events."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gmscreen.game.views import Action
from gmscreen.presenters.binder.gallery import Tile, only_to
from gmscreen.refusal import Refused
from gmscreen.ui.controls import painting, pictures, widgets
from gmscreen.ui.panel_host import PanelHost

Index = QModelIndex | QPersistentModelIndex
_THUMBNAIL = QSize(260, 260)
_LEAST_WIDTH, _FOOT = 11.5, 3.0
"""In ems."""
_UP, _CHANGED = "Up now", "Out of date"


class _Model(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self.up = self.renewal = ""

    @property
    def badge(self) -> str:
        return _CHANGED if self.renewal else _UP

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.tiles)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        tile, roles = self.tiles[index.row()], Qt.ItemDataRole
        if role == roles.ToolTipRole:
            return widgets.tip(f"{tile.page.title}\nClick to show it, or right-click for its page")
        if role == roles.AccessibleDescriptionRole:
            return self.badge if tile.key == self.up else tile.kind
        return tile.page.title if role == roles.DisplayRole else None


class _Painter(QStyledItemDelegate):
    def __init__(self, grid: "Thumbnails") -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, look = self._grid, self._grid.host.look
        tile, em, state = grid.listed.tiles[index.row()], look.em, option.state  # type: ignore[attr-defined,unused-ignore]
        card = QRectF(grid.visualRect(index)).adjusted(4, 4, -4, -4)
        face, is_up = card.adjusted(5, 5, -5, -_FOOT * em), tile.key == grid.listed.up
        is_pointed_at = bool(state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus))
        edge = look["accent"] if is_up else look["dim"] if is_pointed_at else look["rule"]
        painter.save()
        painting.box(painter, card, look["acting" if is_up else "header"], 0.45 * em, edge)
        painting.box(painter, face, look["well"], 0.3 * em)
        name = QRectF(card.x() + 9, face.bottom() + 0.25 * em, card.width() - 18, 1.35 * em)
        painting.words(painter, name, tile.page.title, look.font("small-strong"), look["text"])
        painting.words(painter, name.translated(0, 1.2 * em), tile.kind, look.font("hint"), look["dim"])
        self._face(painter, face, tile)
        if is_up or is_pointed_at:
            words, font = grid.listed.badge if is_up else "Show", look.font("small-strong")
            badge = QRectF(face.x() + 4, face.y() + 4, font.width(words) + em, 1.5 * em)
            painting.box(painter, badge, look["accent_fill" if is_up else "button"], 0.3 * em)
            painting.words(painter, badge, words, font, look["on_accent" if is_up else "text"], painting.CENTRE)
        painter.restore()

    def _face(self, painter: QPainter, face: QRectF, tile: Tile) -> None:
        look = self._grid.host.look
        if not tile.picture:
            font, room = look.font("hint"), face.adjusted(8, 6, -8, -4)
            room.setHeight(room.height() // font.metrics.lineSpacing() * font.metrics.lineSpacing())
            painter.setFont(font.font)
            painter.setPen(look["text"])
            painter.drawText(room, Qt.TextFlag.TextWordWrap, tile.opening)
        elif not (picture := self._grid.thumbnail(tile.picture)).isNull():
            size = picture.size().toSizeF().scaled(face.size(), Qt.AspectRatioMode.KeepAspectRatio)
            (place := QRectF(face.topLeft(), size)).moveCenter(face.center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(place, picture, QRectF(picture.rect()))


class Thumbnails(QListView):
    def __init__(self, host: PanelHost) -> None:
        super().__init__()
        self.host, self.listed = host, _Model()
        self._read: dict[str, QPixmap] = {}
        self._wanted: dict[str, None] = {}
        self._reading = widgets.delayed(self, 0, self._read_one)
        self.setAccessibleName("What can be shown")
        self.setModel(self.listed)
        self.setItemDelegate(_Painter(self))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setUniformItemSizes(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollBar(widgets.ScrollBar(host.look))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer)
        self.verticalScrollBar().valueChanged.connect(lambda: self._wanted.clear())

    def show_tiles(self, tiles: list[Tile], up: str, renewal: str) -> None:
        if tiles != self.listed.tiles:
            self.listed.beginResetModel()
            self.listed.tiles = tiles
            self.listed.endResetModel()
        self.listed.up, self.listed.renewal = up, renewal
        self._size_tiles()
        self.viewport().update()

    def reveal(self, subject: str) -> None:
        for row, tile in enumerate(self.listed.tiles):
            if tile.key == subject:
                self.scrollTo(self.listed.index(row))

    def thumbnail(self, key: str) -> QPixmap:
        """Null until it has been read."""
        if key not in self._read:
            self._wanted[key] = None
            self._reading.start()
        return self._read.get(key, QPixmap())

    def _read_one(self) -> None:
        if not (self._wanted and self.isVisible()):
            return
        del self._wanted[key := next(iter(self._wanted))]
        try:
            self._read[key] = pictures.pixmap(self.host.gate.file, key, _THUMBNAIL, self.devicePixelRatioF())
        except Refused as refusal:
            self._read[key] = QPixmap()
            self.host.explain(refusal)
        self._reading.start()
        self.viewport().update()

    def _size_tiles(self) -> None:
        em, room = self.host.look.em, self.viewport().width() - 2
        width = max(1, room // max(1, int(room / (_LEAST_WIDTH * em))))
        if (size := QSize(width, round(0.66 * width + _FOOT * em))) != self.gridSize():
            self.setGridSize(size)
            self.reset()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_tiles()
        super().resizeEvent(event)

    def _show(self, index: QModelIndex) -> None:
        if index.isValid():
            tile, renewal = self.listed.tiles[index.row()], self.listed.renewal
            self.host.run(renewal if renewal and tile.key == self.listed.up else tile.show.line)

    def _offer(self, at: QPoint) -> None:
        if (index := self.indexAt(at)).isValid():
            tile, seated = self.listed.tiles[index.row()], self.host.on_phones
            offers = (*tile.offers, *only_to([c for c in self.host.gate.scene.characters if c.id in seated], tile.what))
            widgets.pop_up(self, offers, self.viewport().mapToGlobal(at), self._take_offer)

    def _take_offer(self, action: Action) -> None:
        if action.line.startswith(":"):
            self.host.close_workspace()
        self.host.act(action)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._show(self.indexAt(event.position().toPoint()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has shown it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._show(self.currentIndex())
        else:
            super().keyPressEvent(event)
