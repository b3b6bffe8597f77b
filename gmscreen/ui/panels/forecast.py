"""The forecast, which starts afresh whenever what it is about changes."""

from gmscreen.game.findings import Finding
from gmscreen.game.names import quoted
from gmscreen.game.text import Span, dim
from gmscreen.game.views import Action, Block, Buttons, Text
from gmscreen.refusal import Refused
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.panels.panel import BlockPanel
from gmscreen.ui.working import Working

# Long enough for the step to be painted first, and for several clicks on a count to start it only once.
_AFTER = 120


class Forecast(BlockPanel):
    def __init__(self, host: PanelHost) -> None:
        super().__init__(host, "forecast", "Forecast", lambda gate: self._page())
        self.working: Working[Finding] = Working(self, self._found, self._refused)
        self._line = ""
        self._for: object = None
        self._shown: list[Block] = []

    def follow(self, line: str) -> None:
        self._line, self._for, self._shown = line, None, []
        self.working.cancel()
        if line:
            self.host.refresh()

    def stop(self) -> None:
        """Keep what has been found, and work no more until asked."""
        self._line = ""
        self.working.cancel()
        self.host.refresh()

    def refresh(self) -> None:
        if self._line and self._for is not self.host.gate.campaign:
            self._for = self.host.gate.campaign
            try:
                self.working.start(self.host.gate.job_of(self._line), _AFTER)
            except Refused as refusal:
                self.working.cancel()
                self._refused(str(refusal))
        super().refresh()

    def note(self) -> Action | None:
        return Action("Stop", ":stop-forecast") if self._line else None

    def rest(self) -> None:
        if self.working.busy:
            self.working.cancel()
            self._for = None

    def _found(self, finding: Finding) -> None:
        self._shown = list(finding.blocks)
        super().refresh()

    def _refused(self, reason: str) -> None:
        self._shown = [Text((Span(reason, "warn"),))]
        super().refresh()

    def _page(self) -> list[Block]:
        about = Text((dim("Plays a fight out many times, to show how likely the party is to win."),))
        stale = self._shown and not self._line and self._for is not self.host.gate.campaign
        warning = [Text((Span("Stopped, and the game has changed since.", "warn"),))] if stale else []
        scene, prepared = self.host.gate.scene, self.host.preparing
        offers = [Action(f"Forecast {prepared}", f"forecast {quoted(prepared)}")] if prepared else []
        if not prepared or any(c.side != "party" and scene.standing(c) for c in scene.everyone):
            offers.append(Action("Forecast this fight", "forecast"))
        return [*warning, *(self._shown or [about]), Buttons(tuple(offers))]
