"""What has been looked up, or else the pinned cards."""

from collections.abc import Sequence
from functools import partial

from gmscreen.commands import asking
from gmscreen.commands.parse import parse
from gmscreen.game.answers import Answer
from gmscreen.game.binder import search
from gmscreen.game.entries import Entry
from gmscreen.game.scene import Scene
from gmscreen.game.views import Action, Block
from gmscreen.gate.gate import Gate
from gmscreen.presenters import answers, cards
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.panels.panel import BlockPanel
from gmscreen.ui.working import Working

Shown = Entry | Sequence[Block]


def _rehearse(scene: Scene) -> object:
    parse(scene, "next")
    search.get_ready(scene.binder)
    return asking.find(scene, "initaitive")


class Rules(BlockPanel):
    def __init__(self, host: PanelHost) -> None:
        super().__init__(host, "rules", "Rules", self._page)
        self._opened: Answer | Sequence[Block] = ()
        self._glimpsed: Answer | None = None
        self._found: Sequence[Answer] = ()
        """By the last search. Whichever of them is opened has its words marked, and the others beneath it."""
        self._place = 0
        self._is_new = False
        self._readying: Working[object] = Working(self, lambda _: None, lambda reason: None)

    def get_ready(self) -> None:
        """Make the page, and try a line and a question with a slip in it, so that the first key is as quick as any."""
        self.page.ensurePolished()
        self._readying.call(partial(_rehearse, self.host.gate.scene))

    def remember(self, found: Sequence[Answer]) -> None:
        """One that was asked for by its id is no new search."""
        if any(each.words for each in found) or len(found) > 1:
            self._found = found

    @property
    def opened(self) -> Entry | None:
        return self._opened.entry if isinstance(self._opened, Answer) else None

    def words_for(self, entry: Entry) -> frozenset[str]:
        return self._answer_for(entry).words

    def _answer_for(self, entry: Entry) -> Answer:
        return next((each for each in self._found if each.entry == entry), Answer(entry))

    def present(self, shown: Shown, from_top: bool = True) -> None:
        """Show something until it is closed or replaced."""
        self._opened, self._glimpsed = self._answer_for(shown) if isinstance(shown, Entry) else shown, None
        self._is_new = from_top
        self.refresh()

    def glimpse(self, found: Sequence[Answer], chosen: Answer | None) -> None:
        """Show an answer for as long as it is being typed."""
        self._found, self._glimpsed, self._is_new = found or self._found, chosen, True
        self.refresh()

    def note(self) -> Action | None:
        return Action("Close", ":close-card") if self._opened and not self._glimpsed else None

    def refresh(self) -> None:
        shown = self._glimpsed or self._opened
        self.page.show_marked(self._page(self.host.gate), shown.marks if isinstance(shown, Answer) else None)
        if self._is_new and self.page.isVisible():
            self._is_new = False
            self.page.turn_to(self._place)

    def _page(self, gate: Gate) -> Sequence[Block]:
        shown, self._place = self._glimpsed or self._opened, 0
        if isinstance(shown, Answer):
            among = self._found if shown in self._found else ()
            blocks, self._place = answers.page(gate.scene, shown, among, gate.table_rolled)
            return blocks
        return shown or cards.pinned(gate.scene, gate.table_rolled)
