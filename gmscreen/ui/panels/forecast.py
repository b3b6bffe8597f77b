"""The forecast, which starts afresh whenever what it is about changes."""

import re

from gmscreen.game import sheets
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
_LACKING = re.compile(r"(?P<name>.+) has no (?P<label>.+) yet\. Give it with “(?P<tag>\S+) (?P<key>\S+)=…”\.")


class Forecast(BlockPanel):
    def __init__(self, host: PanelHost) -> None:
        super().__init__(host, "forecast", "Forecast", lambda gate: self._page())
        self.working: Working[Finding] = Working(self, self._found, self._gave_up)
        self._line = ""
        self._for: object = None
        self._shown: list[Block] = []
        self._failed = False
        self._edition: object = None

    def follow(self, line: str) -> None:
        self._line, self._for, self._shown = line, None, []
        self._failed = False
        self.working.cancel()
        if line:
            self.host.refresh()

    def stop(self) -> None:
        """Keep what has been found, and work no more until asked."""
        self._line = ""
        self.working.cancel()
        self.host.refresh()

    def refresh(self) -> None:
        gate = self.host.gate
        if self._line and (self._for is not gate.campaign or self._edition != gate.catalogue.edition):
            self._for, self._edition = gate.campaign, gate.catalogue.edition
            if self._failed:
                self._failed, self._shown = False, []
            try:
                self.working.start(self.host.gate.job_of(self._line), _AFTER)
            except Refused as refusal:
                self.working.cancel()
                self._refused(str(refusal))
        super().refresh()

    def note(self) -> Action | None:
        return Action("Stop", ":stop-forecast") if self._line and not self._failed else None

    def rest(self) -> None:
        if self.working.busy:
            self.working.cancel()
            self._for = None

    def _found(self, finding: Finding) -> None:
        self._shown = list(finding.blocks)
        super().refresh()

    def _refused(self, reason: str) -> None:
        self._failed, lacking = True, _LACKING.fullmatch(reason)
        self._shown = self._asking(**lacking.groupdict()) if lacking else [Text((Span(reason, "warn"),))]

    def _gave_up(self, reason: str) -> None:
        """The header is the dock's, and has Stop in it."""
        self._refused(reason)
        self.host.refresh()

    def _asking(self, name: str, label: str, tag: str, key: str) -> list[Block]:
        """For a number that someone lacks: on their sheet if they are here, and else in their kind's entry."""
        scene, ways = self.host.gate.scene, []
        cards = scene.campaign.cards
        prepared = (cards[group.card] for each in scene.campaign.encounters.values() for group in each.groups)
        kind = next((each for each in prepared if each.id and each.name in (name, name.rstrip("0123456789 "))), None)
        if c := next((c for c in scene.everyone if (c.tag, c.name) == (tag, name)), None):
            blank = sheets.as_input(scene, sheets.field_for(scene, c, key))
            ways = [Action(f"Give the {label}…", tag, (blank,), title=f"{name}'s {label}", primary=True)]
        elif kind:
            name, ways = kind.name, [Action("Give it numbers…", f":give-numbers {kind.id}", primary=True)]
        said = f"{name} has no {label} yet, so the fight can't be played out."
        return [Text((Span(said, "warn"),)), Buttons(tuple(ways))]

    def _page(self) -> list[Block]:
        about = Text((dim("Plays a fight out many times, to show how likely the party is to win."),))
        stale = self._shown and not self._line and self._for is not self.host.gate.campaign
        warning = [Text((Span("Stopped, and the game has changed since.", "warn"),))] if stale else []
        scene, prepared = self.host.gate.scene, self.host.preparing
        offers = [Action(f"Forecast {prepared}", f"forecast {quoted(prepared)}")] if prepared else []
        if not prepared or any(c.side != "party" and scene.standing(c) for c in scene.everyone):
            offers.append(Action("Forecast this fight", "forecast"))
        return [*warning, *(self._shown or [about]), Buttons(tuple(offers))]
