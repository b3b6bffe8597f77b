"""The shop: who is buying, the shelves, and a basket that is bought as one step."""

from collections.abc import Sequence
from typing import Protocol

from msgspec.structs import replace
from PySide6.QtWidgets import QSizePolicy

from gmscreen.game.choices import Candidate, Choice, Order
from gmscreen.game.entries import Entry
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, dim, spans, strong
from gmscreen.game.views import Action, Block, Heading, Row, Text
from gmscreen.ui.controls import widgets
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.workspaces.chooser_workspace import ChoosingWorkspace, People, Switch

_MOST_OF_ONE = 99


class Trader(Protocol):
    """A game's `shop` module."""

    CURRENCY: str
    SHELVES: tuple[str, ...]

    def money(self, c: Combatant) -> int: ...

    def shelf(self, scene: Scene, c: Combatant, name: str, to_spend: int) -> Choice:
        """Candidates that come with no actions are for sale."""

    def orders(self, scene: Scene, c: Combatant, entry: Entry) -> list[Order]: ...

    def other_actions(self, c: Combatant, entry: Entry) -> tuple[Action, ...]: ...

    def checkout(self, lines: Sequence[str]) -> str: ...


class Shop(ChoosingWorkspace):
    def __init__(self, host: PanelHost, trader: Trader, buyer: Combatant) -> None:
        super().__init__(host, "Who is buying", foot_rows=2, back="Leave")
        self._trader = trader
        self.basket: dict[Order, int] = {}
        self._offered: dict[str, Order] = {}
        """The chosen thing's orders, by the lines of their buttons."""
        self._sent_after: int | None = None
        """While the basket's line waits on a question, the number of the last step before it."""
        self.people = People(host.look, "Who is buying", self.refresh)
        self.people.ids = [buyer.id]
        self.controls.column.addWidget(self.people)
        self.shelves = Switch(host.look, "Shelves", trader.SHELVES, self.refresh, across=len(trader.SHELVES))
        self.chooser.add_row_above(self.shelves)
        self.buy = widgets.Button(host.look, "Buy", self._check_out, primary=True)
        self.buy.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.foot.addWidget(self.buy, 100)
        self.notes.act, self.notes.tip = self._recount, lambda spot: ""

    def refresh(self) -> None:
        scene, trader = self.host.gate.scene, self._trader
        if not scene.characters:
            self.host.close_workspace()
            return
        self._settle()
        if not any(map(scene.find, self.people.ids)):
            self.people.ids = [scene.characters[0].id]
        self.people.show_people(scene.characters, lambda c: f"{trader.money(c):,} {trader.CURRENCY}", most_rows=6)
        c = scene[self.people.ids[0]]
        shelf = trader.shelf(scene, c, self.shelves.value, self._left(c))
        self.chooser.show_choice(replace(shelf, detail=lambda chosen: self._with_orders(c, chosen)))
        self.notes.show_blocks([*self._basket_blocks(), *self.done_here("Done here")])
        total = sum(order.price * count for order, count in self.basket.items())
        self.buy.setEnabled(bool(self.basket))
        self.buy.setText(f"Buy for {total:,}" if self.basket else "Buy")

    def _settle(self) -> None:
        """The basket is emptied once its step is done, and kept if that is called off."""
        gate = self.host.gate
        if self._sent_after is not None and not gate.prompt:
            if any(step.id > self._sent_after for step in gate.log[-1:]):
                self.basket = {}
            self._sent_after = None
        self.basket = {order: count for order, count in self.basket.items() if gate.scene.find(order.buyer)}

    def _left(self, c: Combatant) -> int:
        return self._trader.money(c) - sum(o.price * count for o, count in self.basket.items() if o.buyer == c.id)

    def _with_orders(self, c: Combatant, chosen: Candidate) -> Candidate:
        self._offered = {}
        if chosen.actions or not chosen.entry:
            return chosen
        orders = self._trader.orders(self.host.gate.scene, c, chosen.entry)
        self._offered = {order.line.replace("{}", "1"): order for order in orders}
        adding = (Action(order.label, line) for line, order in self._offered.items())
        others = self._trader.other_actions(c, chosen.entry)
        return replace(chosen, actions=(*adding, *others), shown=False)

    def act(self, action: Action) -> None:
        if order := self._offered.get(action.line):
            self._change(order, 1)
        else:
            super().act(action)

    def _change(self, order: Order, more: int) -> None:
        count = min(self.basket.get(order, 0) + more, _MOST_OF_ONE if "{}" in order.line else 1)
        self.basket = {each: n for each, n in {**self.basket, order: count}.items() if n > 0}
        self.refresh()

    def _basket_blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for c in self.host.gate.scene.characters:
            rows = [
                Row(
                    (),
                    spans(f"{count} × " if count > 1 else "", order.name, dim(f"  {order.price * count:,}")),
                    actions=(Action("−", f"-{at}"), Action("+", f"+{at}")),
                )
                for at, (order, count) in enumerate(self.basket.items())
                if order.buyer == c.id
            ]
            if rows:
                left, money = self._left(c), self._trader.CURRENCY
                rest = (
                    spans("Leaves ", strong(f"{left:,} {money}"))
                    if left >= 0
                    else (Span(f"{-left:,} {money} short", "warn"),)
                )
                blocks += [Heading(f"{c.name}'s basket"), *rows, Text(rest)]
        return blocks or [Heading("Basket"), Text((dim("Empty. A double click on a thing puts it in."),), small=True)]

    def _recount(self, action: Action) -> None:
        """The basket's own buttons carry a sign and a place in it, and no line."""
        if action.line[:1] in ("+", "-"):
            self._change(list(self.basket)[int(action.line[1:])], 1 if action.line[0] == "+" else -1)

    def _check_out(self) -> None:
        gate = self.host.gate
        line = self._trader.checkout([order.line.replace("{}", str(count)) for order, count in self.basket.items()])
        waiting, last = gate.prompt, max((step.id for step in gate.log), default=0)
        if self.host.run(line) and not waiting:
            self._sent_after = last
            self.refresh()
