"""The QR code, and pictures as a phone gets them."""

import segno
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter

from gmscreen.ui.controls import pictures

FACE_SIDE, WHOLE_SIDE = 160, 2560
_QUIET = 4
"""The white border that a reader needs, in the code's squares."""


def code_of(address: str, side: int) -> QImage:
    """Black on white in either theme, and no larger than `side` unless its squares would be under a pixel."""
    rows = [bytes(0 if dark else 255 for dark in row) for row in segno.make_qr(address).matrix_iter(border=_QUIET)]
    squares, data = len(rows), b"".join(rows)
    image = QImage(data, squares, squares, squares, QImage.Format.Format_Grayscale8)
    return image.scaled(QSize(squares, squares) * max(1, side // squares)).convertToFormat(QImage.Format.Format_RGB32)


def for_a_phone(stored: bytes, side: int) -> bytes:
    """Its pixels alone. The file that it came from may hold a caption, a comment or the place where it was taken."""
    if (image := pictures.decoded(stored, QSize(side, side))).isNull():
        return b""
    bare = QImage(image.size(), QImage.Format.Format_ARGB32_Premultiplied)
    bare.fill(Qt.GlobalColor.transparent)
    with QPainter(bare) as painter:
        painter.drawImage(bare.rect(), image)
    return pictures.packed(bare, side)
