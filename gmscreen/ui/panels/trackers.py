"""The panels that are a page and little more."""

from gmscreen.presenters import log, preparing, trackers
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import PagePanel


class Tracker(PagePanel):
    """The game's own meters, under the game's own name for them."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "tracker", "Meters", lambda gate: trackers.meters(gate.scene, gate.selected))

    def title(self) -> str:
        return self.desk.gate.scene.rules.tracker


class Statuses(PagePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "statuses", "Statuses", lambda gate: trackers.borne(gate.scene, gate.selected))


class Party(PagePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "party", "Party", lambda gate: trackers.party(gate.scene, gate.selected))


class Encounters(PagePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "encounters", "Encounters", lambda gate: preparing.encounters(gate.scene))


class Tests(PagePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "tests", "Dark Age tests", lambda gate: trackers.tests(gate.scene, gate.selected))


class Consequences(PagePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            desk, "consequences", "Consequences", lambda gate: trackers.consequences(gate.scene, gate.selected)
        )

    def title(self) -> str:
        return f"{self.name} {len(self.desk.gate.campaign.consequences) or ''}".strip()


class Log(PagePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "log", "Log", log.Pages())
        self._newest = 0

    def refresh(self) -> None:
        super().refresh()
        steps = self.desk.gate.log
        if steps and steps[-1].id != self._newest:
            self._newest = steps[-1].id
            self.page.verticalScrollBar().setValue(0)
