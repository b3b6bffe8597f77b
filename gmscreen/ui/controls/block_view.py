"""A scrolling widget that shows shapes, and lets the mouse and the keyboard reach whatever in them can be clicked."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from gmscreen.game.views import Action, Block
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.shapes import sketched
from gmscreen.ui.controls.sketch import Sketch, Spot
from gmscreen.ui.panel_host import PanelHost

_FORWARD = (Qt.Key.Key_Right, Qt.Key.Key_Down)
_BACKWARD = (Qt.Key.Key_Left, Qt.Key.Key_Up)
_PRESS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class BlockView(QAbstractScrollArea):
    """Each block is laid out and painted once, and again only when it or the width changes."""

    def __init__(self, host: PanelHost, name: str, ground: str = "panel", snug: bool = False) -> None:
        """A `snug` page is as tall as what it shows, in place of scrolling."""
        super().__init__()
        self.host = host
        self.act: Callable[[Action], object] = host.act
        self.tip: Callable[[Spot], str] = host.tip
        self.blocks: Sequence[Block] = ()
        self.most_rows = 400
        self._ground = ground
        self._snug = snug
        self._sketches: dict[Block, Sketch] = {}
        self._laid: list[Sketch] = []
        self._tops = [0]
        self._laid_for = (0, 0, 0)
        self._hover: Spot | None = None
        self._pressed: Spot | None = None
        self._focus = 0
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollBar(widgets.ScrollBar(host.look, ground))
        # A bar that came and went would change the width, and so lay everything out twice.
        always = Qt.ScrollBarPolicy.ScrollBarAlwaysOff if snug else Qt.ScrollBarPolicy.ScrollBarAlwaysOn
        self.setVerticalScrollBarPolicy(always)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if snug:
            self.setFixedHeight(0)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_blocks(self, blocks: Sequence[Block], from_top: bool = False) -> None:
        if blocks != self.blocks or self._laid_for != self._conditions():
            self.blocks = blocks
            self._lay_out()
        if from_top:
            self.verticalScrollBar().setValue(0)

    def _conditions(self) -> tuple[int, int, int]:
        return self.viewport().width(), self.host.look.edition, self.most_rows

    def _lay_out(self) -> None:
        if not self.isVisible():
            self._laid_for = (0, 0, 0)
            return
        look, width = self.host.look, self.viewport().width()
        known = self._sketches if self._laid_for == self._conditions() else {}
        before = list(zip(self._tops, self._laid, strict=False))
        self._laid = [known.get(block) or sketched(look, block, width, self.most_rows) for block in self.blocks]
        self._sketches = dict(zip(self.blocks, self._laid, strict=True))
        self._laid_for, self._hover = self._conditions(), None
        margin = 0 if self._snug else round(0.25 * look.em)
        self._tops = list(accumulate((sketch.height for sketch in self._laid), initial=margin))
        if self._snug:
            self.setFixedHeight(min(self._tops[-1], round(self.window().height() * 0.6)))
        self._fit_bar()
        # Only what lies below the first difference needs painting.
        same = zip(before, zip(self._tops, self._laid, strict=False), strict=False)
        first = next((i for i, (was, now) in enumerate(same) if was != now), min(len(before), len(self._laid)))
        self.viewport().update(0, (self._tops[first] if first else 0) - self._scrolled, width, 1 << 20)

    def _fit_bar(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, self._tops[-1] + self._tops[0] - height))
        bar.setPageStep(height)
        bar.setSingleStep(round(1.5 * self.host.look.em))

    @property
    def _scrolled(self) -> int:
        return self.verticalScrollBar().value()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_blocks(self.blocks)
        self._fit_bar()

    def showEvent(self, event: QEvent) -> None:
        self.show_blocks(self.blocks)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, scrolled, ratio = self.host.look, self._scrolled, self.devicePixelRatioF()
        ground, height = look[self._ground], self.viewport().height()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), ground)
            for top, sketch in zip(self._tops, self._laid, strict=False):
                if scrolled - sketch.height < top < scrolled + height:
                    painter.drawPixmap(0, top - scrolled, sketch.picture(ground, ratio))
                else:
                    sketch.forget_picture()
            marks = Sketch(look, 0)
            if self._hover:
                glow = QColor(look["text"])
                glow.setAlpha(28)
                marks.box(self._hover.rect, glow, 0.3 * look.em)
            if self.hasFocus() and (spot := self._focused()):
                marks.box(spot.rect.adjusted(-1, -1, 1, 1), None, 0.3 * look.em, look["text"])
            marks.paint(painter)

    def spots(self) -> Iterator[Spot]:
        """All that can be clicked, placed in the viewport."""
        for top, sketch in zip(self._tops, self._laid, strict=False):
            for spot in sketch.spots:
                yield spot._replace(rect=spot.rect.translated(0, top - self._scrolled))

    def _index_at(self, y: float) -> int | None:
        index = bisect_right(self._tops, y + self._scrolled) - 1
        return index if 0 <= index < len(self._laid) else None

    def _spot_at(self, point: QPointF) -> Spot | None:
        if (index := self._index_at(point.y())) is None:
            return None
        shift = QPointF(0, self._tops[index] - self._scrolled)
        spot = self._laid[index].spot_at(point - shift)
        return spot and spot._replace(rect=spot.rect.translated(shift))

    def reveal(self, rect: QRectF) -> None:
        overshoot = min(rect.top() - 4, max(0, rect.bottom() + 4 - self.viewport().height()))
        self.verticalScrollBar().setValue(self._scrolled + round(overshoot))

    def _press(self, spot: Spot) -> None:
        if spot.action.menu:
            below = self.viewport().mapToGlobal(spot.rect.bottomLeft().toPoint())
            widgets.pop_up(self, spot.action.menu, below, self.act)
        else:
            self.act(spot.action)

    def _set_hover(self, spot: Spot | None) -> None:
        if spot != self._hover:
            self._hover = spot
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if spot else Qt.CursorShape.ArrowCursor)
            self.viewport().update()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._hover = None
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._set_hover(self._spot_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._spot_at(event.position()) if event.button() == Qt.MouseButton.LeftButton else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        spot, self._pressed = self._pressed, None
        if spot and spot == self._spot_at(event.position()):
            self._set_hover(None)
            self._press(spot)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            spot = self._spot_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos() if spot else QPoint(), self.tip(spot) if spot else "", self)
            return True
        if event.type() == QEvent.Type.Leave:
            self._set_hover(None)
        return super().viewportEvent(event)

    def _focused(self) -> Spot | None:
        spots = list(self.spots())
        return spots[self._focus % len(spots)] if spots else None

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._focus = 0
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = (event.key() in _FORWARD) - (event.key() in _BACKWARD)
        self._focus += step
        spot = self._focused()
        if spot and step:
            self.reveal(spot.rect)
            self.setAccessibleDescription(spot.action.label)
            self.viewport().update()
        elif spot and event.key() in _PRESS:
            self._press(spot)
        else:
            super().keyPressEvent(event)
