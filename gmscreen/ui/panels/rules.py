"""What has been looked up, between the index of the pins and their cards."""

from collections.abc import Sequence

from gmscreen.game.entries import Entry
from gmscreen.game.views import Action, Block, Title
from gmscreen.gate.gate import Gate
from gmscreen.presenters import cards
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.panels.panel import BlockPanel

Shown = Entry | Sequence[Block]


class Rules(BlockPanel):
    def __init__(self, host: PanelHost) -> None:
        super().__init__(host, "rules", "Rules", self._page)
        self._opened: Shown = ()
        self._glimpsed: Sequence[Block] = ()

    def present(self, shown: Shown, from_top: bool = True) -> None:
        """Show something until it is closed or replaced."""
        self._opened, self._glimpsed = shown, ()
        self.page.show_blocks(self._page(self.host.gate), from_top)

    def glimpse(self, blocks: Sequence[Block]) -> None:
        """Show something for as long as it is being typed."""
        self._glimpsed = blocks
        self.page.show_blocks(self._page(self.host.gate), from_top=True)

    def note(self) -> Action | None:
        return Action("Close", ":close-card") if self._opened and not self._glimpsed else None

    def _page(self, gate: Gate) -> Sequence[Block]:
        opened = self._opened
        first = cards.page(gate.scene, opened, gate.table_rolled) if isinstance(opened, Entry) else opened
        pinned = cards.pinned(gate.scene, gate.table_rolled)
        # The index stays at the top, so that it doesn't move from under the click that opens one of its cards.
        index = next((place for place, block in enumerate(pinned) if isinstance(block, Title)), 0)
        return self._glimpsed or [*pinned[:index], *first, *pinned[index:]]
