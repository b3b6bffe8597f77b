"""The QR code that players scan, beside the seats."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.panels.players import Players
from gmscreen.ui.phones import images, words
from gmscreen.ui.workspaces.chooser_pane import GAP, Pane
from gmscreen.ui.workspaces.workspace import MAIN_BUTTONS, Workspace


class Code(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.address = ""
        self.setAccessibleName("QR code of the table's address")

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        image = images.code_of(self.address, round((min(self.width(), self.height()) - 4 * GAP) * ratio))
        image.setDevicePixelRatio(ratio)
        left, top = (self.width() - image.width() / ratio) / 2, (self.height() - image.height() / ratio) / 2
        with QPainter(self) as painter:
            painter.drawImage(round(left), round(top), image)


class Invitation(Workspace):
    def __init__(self, players: Players) -> None:
        super().__init__(host := players.host, words.TITLE)
        self._players, look = players, host.look
        self.code, self.address = Code(), widgets.label("", wrap=True)
        self.address.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.seats = BlockView(host, "Seats")
        done = widgets.Button(look, "‹ Done", host.close_workspace, primary=True)
        done.setToolTip(widgets.tip("The phones stay connected\nOr press Escape"))
        done.setObjectName(MAIN_BUTTONS)
        copy = widgets.Button(look, "Copy the address", partial(host.run, ":phones copy"))
        self.on_screen = widgets.Button(look, "Put the code on the players' screen", partial(host.run, ":phones code"))
        self.on_screen.setCheckable(True)
        left, right = Pane(look, "Phones: scan to join"), Pane(look, "Seats")
        left.column.addWidget(self.code, 1)
        left.add_row(self.address)
        left.add_row(done, copy, self.on_screen).insertStretch(1)
        right.column.addWidget(self.seats, 1)
        right.add_row(widgets.Button(look, words.STOP.label, partial(host.run, words.STOP.line))).insertStretch(0)
        across = QHBoxLayout(self)
        across.setContentsMargins(0, 0, 0, 0)
        across.setSpacing(GAP)
        across.addWidget(left, 5)
        across.addWidget(right, 6)

    def refresh(self) -> None:
        if not (sharing := self._players.phones):
            self.host.close_workspace()
            return
        if self.code.address != sharing.address:
            self.code.address = sharing.address
            self.code.update()
        self.address.setText(sharing.address)
        self.address.setFont(self.host.look.font("name").font)
        self.on_screen.setChecked(sharing.is_inviting)
        self.on_screen.setText(
            f"{'Take the code off' if sharing.is_inviting else 'Put the code on'} the players' screen"
        )
        self.seats.show_blocks(words.seats(sharing))
