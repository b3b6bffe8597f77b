"""A stat block that follows the selection or the turn, unless it is pinned."""

from collections.abc import Sequence

from gmscreen.game.state import Combatant
from gmscreen.game.views import Action
from gmscreen.presenters import stat_block
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.panels.panel import BlockPanel


class StatBlock(BlockPanel):
    def __init__(self, host: PanelHost, key: str, name: str) -> None:
        super().__init__(host, key, name, lambda gate: stat_block.page(gate.scene, self.subjects()))
        self.pinned: int | None = None
        self._showing: list[int] = []

    def subjects(self) -> list[Combatant]:
        gate = self.host.gate
        pinned, following = gate.scene.find(self.pinned), gate.scene.active or next(iter(gate.scene.order), None)
        return [pinned] if pinned else gate.selected or ([following] if following else [])

    def toggle_pin(self) -> None:
        subjects = self.subjects()
        self.pinned = subjects[0].id if subjects and not self.host.gate.scene.find(self.pinned) else None

    def note(self) -> Action:
        return Action("Unpin" if self.host.gate.scene.find(self.pinned) else "Pin", f":pin {self.key}")

    def menu(self) -> Sequence[Action]:
        return self.note(), Action("Open a second stat block", ":beside")

    def refresh(self) -> None:
        super().refresh()
        if (showing := [c.id for c in self.subjects()]) != self._showing:
            self._showing = showing
            self.page.verticalScrollBar().setValue(0)
