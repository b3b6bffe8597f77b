"""What a panel may ask of the window."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from gmscreen.game.answers import Answer
from gmscreen.game.binder.pages import Page
from gmscreen.game.entries import Entry
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line
from gmscreen.game.views import Action, Block
from gmscreen.gate.gate import Gate
from gmscreen.gate.library import Library
from gmscreen.refusal import Refused
from gmscreen.ui.controls.held_key import HeldKey
from gmscreen.ui.controls.spot import Spot
from gmscreen.ui.look import Look

if TYPE_CHECKING:
    from gmscreen.ui.workspaces.workspace import Workspace


class PanelHost(Protocol):
    look: Look
    library: Library
    gate: Gate
    held_key: HeldKey

    @property
    def preparing(self) -> str:
        """The name of the encounter that creatures are added to, or nothing while they go to the fight."""

    @property
    def on_phones(self) -> set[int]:
        """The ids of the characters whose players are connected by phone."""

    def refresh(self) -> None:
        """Show everything afresh."""

    def act(self, action: Action) -> None:
        """Open an action's form, or run its line."""

    def run(self, line: str) -> bool:
        """Run a line, and say whether it was accepted."""

    def present(self, shown: Entry | Sequence[Block]) -> None:
        """Open something in the Rules panel."""

    def glimpse(self, found: Sequence[Answer], chosen: Answer | None) -> None:
        """Show the answer to what is being typed; with nothing, put back what was there."""

    def turn_to(self, subject: str, editing: bool = False) -> None:
        """Show a page: in the Binder layout if that is open, else in the panel."""

    def warn(self, text: str, plainly: bool = False) -> None:
        """Say in Now what went wrong, or `plainly` what was done."""

    def explain(self, refusal: Refused) -> None:
        """Say why something was refused, with any way out."""

    def keep_page(self, page: Page) -> None:
        """Save a page as it is typed. If that fails, say so, and keep trying."""

    def tip(self, spot: Spot) -> str:
        """The tooltip for something that can be clicked."""

    def open_workspace(self, workspace: "Workspace") -> None:
        """Show it in place of the panels, and of any other, which is come back to when it closes."""

    def close_workspace(self) -> None: ...

    def players_menu(self) -> Sequence[Action]:
        """What can be done with the players' screen as it now is."""

    def players_caution(self) -> Line:
        """What keeps the players from seeing all that is up, with the way out."""

    def point_at(self, c: Combatant) -> bool:
        """Offer a clicked combatant to the open form, and say whether it took them."""
