"""The part of the players' screen that holds what is shown, with the page and the zoom that the GM has chosen."""

import math

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, QSize, QSizeF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QPainter, QPixmap

from gmscreen.game.public import Exhibit
from gmscreen.ui.controls import painting
from gmscreen.ui.look import Look
from gmscreen.ui.showing.reading import Pictures, Reading

MOST_ZOOM, ZOOM_STEP = 12.0, 1.4
_GLIDE = 160
"""In milliseconds."""
_DIE = 3.6
_PICTURE_SHARES = 0.6, 0.48, 0.38


class Stage(QObject):
    moved = Signal()

    def __init__(self, look: Look, pictures: Pictures) -> None:
        super().__init__()
        self._look, self._pictures = look, pictures
        self.shown: Exhibit | None = None
        self.picture = QPixmap()
        self.page, self.zoom = 0, 1.0
        self._focus = QPointF(0.5, 0.5)
        """The point of the picture that is at the middle while it is zoomed, in shares of its width and height."""
        self._framed = QRectF()
        """The part that the GM last zoomed or moved to, in the same shares. It stays in sight as the stage changes."""
        self._halves: list[QPixmap] = []
        self._laid_out: object = None
        self._reading: Reading | None = None
        self._place = self._home = self._dice = self._from = QRectF()
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(_GLIDE)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.valueChanged.connect(lambda: self.moved.emit())

    @property
    def pages(self) -> int:
        return self._reading.pages if self._reading else 1

    @property
    def framed(self) -> tuple[float, float, float, float] | None:
        """The left, top, width and height of what is in sight of a zoomed picture, in shares of the whole."""
        part = self._framed
        return None if part.isEmpty() else (part.x(), part.y(), part.width(), part.height())

    @property
    def is_picture_alone(self) -> bool:
        shown = self.shown
        return bool(
            shown and not self.picture.isNull() and not (shown.title or shown.text or shown.html or shown.faces)
        )

    def put_up(self, shown: Exhibit | None) -> None:
        if shown != self.shown:
            self._glide.stop()
            self.shown, self.picture = shown, self._pictures(shown.picture if shown else "")
            self._halves, self._laid_out, self._reading = [self.picture], None, None
            self.page, self.zoom, self._focus, self._framed = 0, 1.0, QPointF(0.5, 0.5), QRectF()

    def lay_out(self, place: QRectF, screen: QSize) -> None:
        if not (shown := self.shown) or self._laid_out == (place, screen, self._look.em):
            return
        self._laid_out, self._place = (place, screen, self._look.em), place
        if not (self._framed.isEmpty() or place.isEmpty()):
            whole, part = self._fitted(place), self._framed
            zoom = min(place.width() / whole.width() / part.width(), place.height() / whole.height() / part.height())
            self.zoom, self._focus = min(MOST_ZOOM, zoom) if zoom > 1.01 else 1.0, part.center()
        if self.is_picture_alone:
            self._home = self._fitted(place)
            return
        margin = min(place.width(), place.height()) / 18
        room = place.adjusted(margin, margin, -margin, -margin)
        if shown.faces:
            room = self._above_dice(room, len(shown.faces), bool(shown.text))
        read, has_text = self.page / self.pages, bool(shown.text or shown.html)
        # The picture gives up room before the text is broken into pages.
        for share in (1,) if self.picture.isNull() else _PICTURE_SHARES if has_text else (0.8,):
            left = room if self.picture.isNull() else self._beside_picture(room, margin, share, has_text)
            self._reading = Reading(self._look, shown, self._pictures, left, screen)
            if self._reading.is_roomy:
                break
        self.page = int(read * self.pages + 1e-6)

    def _beside_picture(self, room: QRectF, gap: float, share: float, has_text: bool) -> QRectF:
        """Place the picture, and give the room that is left."""
        frame = QRectF(room)
        if not has_text or room.width() < 1.25 * room.height():
            frame.setHeight(share * room.height())
            self._home = self._fitted(frame)
            self._home.moveTop(room.top())
            return room.adjusted(0, self._home.height() + gap / 2, 0, 0)
        frame.setWidth(share * room.width())
        self._home = self._fitted(frame)
        self._home.moveLeft(room.left())
        return room.adjusted(self._home.width() + 1.2 * gap, 0, 0, 0)

    def _above_dice(self, room: QRectF, count: int, has_text: bool) -> QRectF:
        side = _DIE * self._look.em
        across = max(1, min(count, int(room.width() / side)))
        self._dice = QRectF(0, 0, across * side, math.ceil(count / across) * side)
        self._dice.moveCenter(room.center())
        words = min(room.height() - self._dice.height(), room.height() if has_text else 6 * self._look.em)
        words = max(words, 2 * self._look.em)
        top = room.top() + max(0, room.height() - words - self._dice.height()) / 2
        self._dice.moveTop(top + words)
        return QRectF(room.x(), top, room.width(), words)

    def _fitted(self, frame: QRectF, zoom: float = 1) -> QRectF:
        size = QSizeF(self.picture.size()).scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio)
        fitted = QRectF(QPointF(), size * zoom)
        fitted.moveCenter(frame.center())
        return fitted

    # Steering. Points and distances are the players' screen's.

    def turn(self, by: int) -> None:
        self.page = max(0, min(self.pages - 1, self.page + by))
        self.fit()

    def fit(self) -> None:
        self.zoom_by(1 / self.zoom)

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        """What is at that point stays there, as far as the picture's edges allow."""
        if not self.picture.isNull() and not self._place.isEmpty():
            at, before = self._place.center() if at is None else at, self.picture_place
            held = (at.x() - before.x()) / before.width(), (at.y() - before.y()) / before.height()
            if self.zoom == 1 and not before.contains(at):
                at, held = self._place.center(), (0.5, 0.5)
            self._from, zoom = self._drawn(), min(MOST_ZOOM, self.zoom * factor)
            self.zoom = zoom if zoom > 1.01 else 1.0
            self._look_at(QPointF(*held), at - self._place.center())
            self._glide.stop()
            self._glide.start()
        self.moved.emit()

    def pan(self, by: QPointF) -> None:
        if self.zoom > 1:
            self._look_at(self._focus, by)
            self.moved.emit()

    def _look_at(self, point: QPointF, off_centre: QPointF) -> None:
        whole = self._fitted(self._place, self.zoom)
        self._focus = self._kept_in(point - QPointF(off_centre.x() / whole.width(), off_centre.y() / whole.height()))
        self._framed = QRectF()
        if self.zoom > 1:
            across, down = self._place.width() / whole.width(), self._place.height() / whole.height()
            self._framed.setSize(QSizeF(min(1, across), min(1, down)))
            self._framed.moveCenter(self._focus)

    def _kept_in(self, focus: QPointF) -> QPointF:
        whole, place = self._fitted(self._place, self.zoom), self._place
        x, y = min(0.5, place.width() / whole.width() / 2), min(0.5, place.height() / whole.height() / 2)
        return QPointF(max(x, min(1 - x, focus.x())), max(y, min(1 - y, focus.y())))

    @property
    def picture_place(self) -> QRectF:
        """Where all of the picture lies, once it has come to rest. Zoomed, it has the whole stage."""
        if self.zoom == 1:
            return self._home
        whole, focus = self._fitted(self._place, self.zoom), self._kept_in(self._focus)
        return whole.translated((0.5 - focus.x()) * whole.width(), (0.5 - focus.y()) * whole.height())

    def _drawn(self) -> QRectF:
        start, end = self._from, self.picture_place
        if self._glide.state() != QVariantAnimation.State.Running:
            return end
        gone: float = self._glide.currentValue()
        corner = start.topLeft() * (1 - gone) + end.topLeft() * gone
        return QRectF(corner, start.size() * (1 - gone) + end.size() * gone)

    # Painting

    def paint(self, painter: QPainter) -> None:
        look, em = self._look, self._look.em
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if self.shown and self._reading and self.zoom == 1:
            painting.box(painter, self._place, look["panel"], 0.4 * em)
            self._reading.paint(painter, self.page)
            across = max(1, round(self._dice.width() / (_DIE * em)))
            for index, face in enumerate(self.shown.faces):
                corner = self._dice.topLeft() + QPointF(index % across * _DIE + 0.2, index // across * _DIE) * em
                painting.box(painter, die := QRectF(corner, QSizeF(3.2, 3.2) * em), look["button"], 0.5 * em)
                painting.words(painter, die, face, look.font("tile"), look["text"], painting.CENTRE)
        if not self.picture.isNull():
            drawn = self._drawn()
            picture = self._no_finer_than(drawn.width() * painter.deviceTransform().m11())
            painter.save()
            painter.setClipRect(self._place)
            painter.drawPixmap(drawn, picture, QRectF(picture.rect()))
            painter.restore()

    def _no_finer_than(self, width: float) -> QPixmap:
        """Qt shrinks a picture well by up to a half as it paints, so it is halved beforehand as often as need be."""
        while (last := self._halves[-1]).width() >= 2 * max(width, 8):
            self._halves.append(last.scaledToWidth(last.width() // 2, Qt.TransformationMode.SmoothTransformation))
        return next((each for each in reversed(self._halves) if each.width() >= width), self.picture)
