"""What has been looked up, above the cards that a printed screen would have."""

from collections.abc import Sequence

from gmscreen.game.views import Block
from gmscreen.pages import cards
from gmscreen.screen.gate import Screen
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import PagePanel


class Rules(PagePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "rules", "Rules", self._page)
        self._found: Sequence[Block] = ()

    def present(self, blocks: Sequence[Block]) -> None:
        self._found = blocks
        self.page.show_blocks(self._page(self.desk.gate), from_top=True)

    def _page(self, gate: Screen) -> Sequence[Block]:
        printed = [entry for entry in gate.scene.own("rule") if entry.stats.get("screen")]
        return [*self._found, *(block for entry in printed for block in cards.page(gate.scene, entry))]
