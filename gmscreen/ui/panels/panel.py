"""What a dock needs of its panel, and the plain kind that shows one page."""

from collections.abc import Callable, Sequence
from functools import cached_property

from PySide6.QtWidgets import QVBoxLayout, QWidget

from gmscreen.game.views import Action, Block
from gmscreen.gate.gate import Gate
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.panel_host import PanelHost


class Panel(QWidget):
    def __init__(self, host: PanelHost, key: str, name: str) -> None:
        super().__init__()
        self.host = host
        self.key = key
        self.name = name
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)

    def title(self) -> str:
        return self.name

    def note(self) -> Action | None:
        """A few words at the right of the header, which can be clicked if they have a line."""
        return None

    def menu(self) -> Sequence[Action]:
        return ()

    def to_top(self) -> None:
        """A line has brought the panel up, to show what is at its head."""

    def rest(self) -> None:
        """The panel has gone out of sight."""

    def refresh(self) -> None:
        """Show the state as it now is. Called only while the panel can be seen."""


class BlockPanel(Panel):
    def __init__(self, host: PanelHost, key: str, name: str, blocks: Callable[[Gate], Sequence[Block]]) -> None:
        super().__init__(host, key, name)
        self._blocks = blocks

    @cached_property
    def page(self) -> BlockView:
        """Made when it is first seen, which keeps hidden panels out of the start."""
        page = BlockView(self.host, self.name)
        self.column.addWidget(page)
        self.setFocusProxy(page)
        page.show()
        return page

    def refresh(self) -> None:
        self.page.show_blocks(self._blocks(self.host.gate))

    def to_top(self) -> None:
        self.page.verticalScrollBar().setValue(0)
