"""The Binder's left pane: a filter, the tree, and the ways to add to it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit

from gmscreen.game.binder.pages import SESSION
from gmscreen.game.text import dim
from gmscreen.game.views import Block, Text
from gmscreen.presenters.binder import filing, outline
from gmscreen.ui.binder.headed_pane import HeadedPane
from gmscreen.ui.binder.tree import Tree
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.workspaces.chooser_pane import GAP

_NOTHING = Text((dim("No page has those words."),), small=True)


class Contents(HeadedPane):
    def __init__(self, host: PanelHost) -> None:
        super().__init__(host.look, "Binder")
        self._host = host
        self._subject = ""
        self._listed: object = None
        self._items: tuple[outline.Item, ...] = ()
        self.new = self.add_button("+ New", "A person, a place, a quest, a handout or a note", self._offer_new)
        self.new.setAccessibleName("New page")
        self.filter = QLineEdit()
        self.filter.setPlaceholderText("Find a page")
        self.filter.setAccessibleName("Find a page by its name or its text")
        self.filter.setClearButtonEnabled(True)
        self.filter.textChanged.connect(lambda: self.refresh(self._subject))
        self.tree, self.advice = Tree(host), BlockView(host, "First steps", snug=True)
        self.buttons = [
            widgets.Button(host.look, each.label, partial(host.act, each)) for each in (filing.MAKE_UP, filing.GALLERY)
        ]
        self.buttons[0].setToolTip(widgets.tip("Or a tavern, a rumour, the weather or a find"))
        self.buttons[1].setToolTip(widgets.tip("Handouts, maps and read-aloud text, to show the players"))
        self.add_row(self.filter)
        self.nothing = BlockView(host, "Nothing found", snug=True)
        self.column.addWidget(self.nothing)
        self.column.addWidget(self.tree, 1)
        self.column.addWidget(self.advice)
        self._foot = self.add_row(*self.buttons)

    def refresh(self, subject: str) -> None:
        """`subject` is that of the page that is open."""
        gate, wanted = self._host.gate, self.filter.text().strip()
        campaign, binder = gate.campaign, gate.scene.binder
        books = [(book.id, book.title) for book in gate.catalogue.shelf.books()]
        self._subject = subject
        edition = binder.edition if wanted else binder.listing
        made_from = binder, edition, campaign.name, [*campaign.combatants, *campaign.encounters], books, wanted
        if made_from != self._listed:
            self._listed, self._items = made_from, outline.outline(gate.scene, books, wanted)
        self.tree.show_items(self._items, all_open=bool(wanted))
        self.tree.mark(subject)
        self.nothing.show_blocks([] if self._items else [_NOTHING])
        self.nothing.setVisible(not self._items)
        advice: list[Block] = []
        if not wanted and not any(page.stands_alone and page.kind != SESSION for page in binder):
            advice = filing.first_steps()
        self.advice.show_blocks(advice)
        self.advice.setVisible(bool(advice))
        self.set_title("Binder")
        self._fit_foot()

    def show_deleted(self) -> None:
        self.filter.clear()
        heading = self.tree.rows[outline.DELETED]
        heading.setExpanded(True)
        self.tree.scrollToItem(heading, self.tree.ScrollHint.PositionAtTop)

    def _offer_new(self) -> None:
        menu = filing.new_menu(self._host.gate.scene.binder.get(self._subject))
        widgets.pop_up(self, menu, self.new.mapToGlobal(self.new.rect().bottomLeft()), self._host.act)

    def _fit_foot(self) -> None:
        fits = sum(button.sizeHint().width() for button in self.buttons) + GAP + 24 <= self.width()
        self._foot.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_foot()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """In the filter, Enter opens the first that is found, Down goes to the list, and Escape clears it."""
        key, text = event.key(), self.filter.text()
        if not self.filter.hasFocus():
            event.ignore()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if text and (item := outline.first_in(self._items, text)):
                self.tree.open(item)
        elif key == Qt.Key.Key_Down:
            self.tree.setFocus(Qt.FocusReason.TabFocusReason)
        elif key == Qt.Key.Key_Escape and text:
            self.filter.clear()
        else:
            event.ignore()
