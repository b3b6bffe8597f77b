"""One phone at the table, and what it is asked."""

import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.commands.parse import Command
from gmscreen.game import public
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action
from gmscreen.gate.gate import Gate
from gmscreen.phones import acting, rolling
from gmscreen.phones.messages import Ask, Choice
from gmscreen.phones.offers import Move, Offer
from gmscreen.phones.own_sheet import OwnSheets

_WAITING = "Waiting for the GM"


class Wish(NamedTuple):
    """Something that a player has chosen and that can't be played yet."""

    action: Action
    needs_gm: str
    """Why the GM must agree. Without a reason, it is played as soon as the table is free."""
    has_blanks: bool
    chosen_from: Offer
    number: int
    """By which the GM allows this one, and not another that has since taken its place."""


@dataclass
class Phone:
    key: str
    number: int
    """By which the GM tells it from another that asks for the same seat."""
    asks_for: int | None = None
    wish: Wish | None = None
    started: Command | None = None
    """The line that it last gave."""
    doing: str = ""
    """The same in its own words."""
    form_opened_at: Scene | None = None
    """Where the GM has begun to fill in its wish, the state then. The phone waits until that has come to something."""
    answered: Command | None = None
    note: str = ""
    """What came of its last tap."""
    throwing: rolling.Throwing = field(default_factory=rolling.Throwing)
    entered: rolling.Entered | None = None
    offer: Offer = field(default_factory=Offer)
    code: str = ""
    """What a tap must give back."""

    def renew(self, offer: Offer) -> None:
        if not (self.code and offer.is_same_question(self.offer)):
            self.code = secrets.token_hex(8)
        self.offer = offer

    @property
    def ask(self) -> Ask:
        return replace(self.offer.ask, offer=self.code if self.offer.moves else "")

    def to_sit(self, scene: Scene, taken: set[int]) -> Offer:
        offer, free = Offer("seat"), {c.id: c for c in scene.characters if not c.hidden}
        if wanted := free.get(self.asks_for or 0):
            again = Choice("Choose again", offer.add(Move("withdraw")))
            offer.ask = Ask(
                "wait", _WAITING, f"You asked to play {wanted.name}. This is phone {self.number}.", foot=(again,)
            )
            return offer
        self.asks_for = None
        pad = (
            Choice(
                c.name,
                offer.add(Move("sit", number=c.id)),
                "taken" if c.id in taken else c.player,
                dimmed=c.id in taken,
            )
            for c in free.values()
        )
        offer.ask = Ask(
            "seat", "Who do you play?", "" if free else "The GM has made no characters yet.", pad=tuple(pad)
        )
        return offer

    def to_play(self, gate: Gate, c: Combatant, sheets: OwnSheets, sight: public.Sight) -> Offer:
        scene, prompt = gate.scene, gate.prompt
        turn = None if prompt else acting.offer(scene, c, sheets.of(scene, c), sight, gate.log)
        if self.form_opened_at and (prompt or scene is not self.form_opened_at or not self.wish):
            self.wish = self.form_opened_at = None
        if self.wish and not prompt and not (turn and turn.is_same_question(self.wish.chosen_from)):
            if turn and turn.about == self.wish.chosen_from.about:
                self.note = "Things have changed, so choose again."
            self.wish = None
        if prompt:
            doing = self.doing if prompt.command is self.started and prompt.command.who == (c.id,) else ""
            is_fresh = not (prompt.rolled or any(each.begun for each in prompt.requests.values()))
            if roll := rolling.offer(scene, c, prompt, self.throwing, doing, may_cancel=bool(doing and is_fresh)):
                self.note = self.note if prompt.command is self.answered else ""
                return roll
            if given := rolling.given(prompt, self.entered):
                return given
            if prompt.command is self.started:
                return Offer(ask=Ask("wait", _WAITING if prompt.question else "Waiting for the dice"))
        self.throwing = rolling.Throwing()
        if self.wish:
            offer = Offer("wish", is_early=not turn or turn.is_early)
            again = Choice("Choose again", offer.add(Move("withdraw")))
            offer.ask = Ask("wait", _WAITING, self.wish.action.label, foot=(again,))
            return offer
        # What the GM is busy with is the GM's business, so it looks like any other pause.
        return turn or Offer(ask=Ask("wait", _WAITING if sight.acting == c.id and not c.acted else ""))
