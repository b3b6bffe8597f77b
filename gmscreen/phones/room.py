"""The phones around one campaign: who sits where, what each page is sent, and what a tap does."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple, Protocol

import msgspec
from msgspec.structs import replace

from gmscreen.dice.rolls import next_die
from gmscreen.dice.tape import UNSAID, Answer
from gmscreen.game import public, public_text
from gmscreen.game.names import listed
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action
from gmscreen.gate.gate import Gate
from gmscreen.gate.prompt import BACK, ROLL
from gmscreen.phones import acting, rolling
from gmscreen.phones.messages import Framing, Table, Tap
from gmscreen.phones.offers import Move, Offer
from gmscreen.phones.own_sheet import OwnSheets
from gmscreen.phones.phone import Phone, Wish
from gmscreen.phones.seats import Seats
from gmscreen.phones.server import Update
from gmscreen.refusal import Refused

FACE = "-face"
"""After a picture's key, the name of its small copy."""
_NOTHING = b"null"
_MOST_AWAY = 32
_REFUSED = "That didn't go through. The GM can see why."


class Screen(NamedTuple):
    """What the window does to the players' screen that is no part of the campaign."""

    theme: str = "dark"
    is_blanked: bool = False
    framing: Framing = Framing()
    invitation: public.Exhibit | None = None
    """The code, in place of whatever is shown, for pages that have no seat."""


class Host(Protocol):
    @property
    def screen(self) -> Screen: ...

    @property
    def is_busy(self) -> bool:
        """Whether the GM is in the middle of a line or a form, which a step from a phone would upset."""

    def with_ticks(self, action: Action) -> Action:
        """With whatever the GM has ticked for this turn."""

    def play(self, c: Combatant, line: str) -> None:
        """Send a line through the gate for someone's phone. If it is refused, tell the GM, and raise."""


class Room:
    def __init__(self, gate: Gate, seats: Seats, host: Host, send: Callable[[Sequence[Update]], None]) -> None:
        self.gate, self.seats, self._host, self._send = gate, seats, host, send
        self.phones: dict[str, Phone] = {}
        self._pages: dict[int, Phone] = {}
        self._sent: dict[int, dict[str, bytes]] = {}
        self._sheets = OwnSheets()
        self._noted: tuple[Scene, object] = gate.scene, None
        self._numbers, self._wishes = count(1), count(1)

    # Who is here

    def arrive(self, page: int, key: str) -> None:
        away = [each for each in self.phones.values() if not self.is_connected(each)]
        for each in away[:-_MOST_AWAY]:
            del self.phones[each.key]
        if key not in self.phones:
            self.phones[key] = Phone(key, next(self._numbers))
        self._pages[page], self._sent[page] = self.phones[key], {}

    def leave(self, page: int) -> None:
        del self._pages[page], self._sent[page]

    def is_connected(self, phone: Phone) -> bool:
        return any(each is phone for each in self._pages.values())

    @property
    def connected(self) -> list[Phone]:
        return list({each.key: each for each in self._pages.values()}.values())

    def character(self, phone: Phone) -> Combatant | None:
        c = self.gate.scene.find(self.seats.taken.get(phone.key))
        return c if c and c.character else None

    @property
    def asking(self) -> list[tuple[Phone, Combatant]]:
        """Those that wait for a seat."""
        return [(each, c) for each in self.phones.values() if (c := self.gate.scene.find(each.asks_for))]

    def seat(self, phone: Phone, c: Combatant) -> None:
        """In place of any other phone."""
        self.free(c)
        self.seats.taken[phone.key], phone.asks_for, phone.note = c.id, None, ""

    def free(self, c: Combatant) -> None:
        self.seats.taken = {key: who for key, who in self.seats.taken.items() if who != c.id}

    def turn_down(self, phone: Phone) -> None:
        phone.asks_for, phone.wish, phone.note = None, None, "The GM said no."

    # Sending

    def publish(self) -> None:
        """Bring every page up to date. One that would see no difference is sent nothing."""
        self._drop_old_notes()
        self._play_wishes()
        scene, screen, encode = self.gate.scene, self._host.screen, msgspec.json.encode
        self._renew(list(self.phones.values()))
        view = public.view(scene, on_one_screen=True)
        tables = {True: Table(view, screen.framing), False: Table(view, screen.framing)}
        if screen.invitation:
            tables[False] = Table(replace(view, showing=screen.invitation), Framing())
        encoded = {seated: encode(table) for seated, table in tables.items()}
        updates = []
        for page, phone in self._pages.items():
            parts, pictures = dict.fromkeys(("table", "sheet", "alone", "ask", "note"), _NOTHING), set[str]()
            if not screen.is_blanked:
                c = self.character(phone)
                parts |= {"table": encoded[bool(c)], "ask": encode(phone.ask), "note": encode(phone.note)}
                shown = [tables[bool(c)].view.showing]
                faces = [each.portrait for each in view.order]
                if c:
                    sheet = self._sheets.of(scene, c).sheet
                    alone = [public.exhibit(each) for each in public.shown_alone(scene.campaign, c).values()]
                    parts |= {"sheet": encode(sheet), "alone": encode(alone)}
                    shown, faces = [*shown, *alone], [*faces, sheet.portrait]
                pictures = {*(key + FACE for key in faces if key), *(key for each in shown for key in _pictures(each))}
            parts["theme"] = encode(screen.theme)
            if news := {name: json for name, json in parts.items() if self._sent[page].get(name) != json}:
                self._sent[page] = parts
                updates.append(Update(page, news, frozenset(pictures)))
        if updates:
            self._send(updates)

    def _drop_old_notes(self) -> None:
        """They last until the turn passes, or an undo or a fix may have made them untrue."""
        gate, (was_at, was_in) = self.gate, self._noted
        self._noted = gate.scene, (gate.campaign.round, public.sight(gate.scene).acting)
        if gate.scene is not was_at and (self._noted[1] != was_in or not (gate.latest and gate.latest.step)):
            for phone in self.phones.values():
                phone.note = ""

    def _renew(self, phones: Sequence[Phone]) -> None:
        scene, taken = self.gate.scene, set(self.seats.taken.values())
        sight = public.sight(scene) if phones else None
        for phone in phones:
            if self._host.screen.is_blanked or not sight:
                phone.renew(Offer())
            elif c := self.character(phone):
                phone.renew(phone.to_play(self.gate, c, self._sheets, sight))
            else:
                phone.wish = None
                phone.renew(phone.to_sit(scene, taken))

    # Hearing

    def hear(self, page: int, tap: Tap) -> None:
        """A tap that is late, repeated or made up does nothing."""
        phone = self._pages[page]
        self._renew([phone])
        if tap.offer != phone.code or not (move := phone.offer.move_for(tap)):
            return
        phone.code, phone.note = "", ""
        if move.kind == "sit":
            phone.asks_for = move.number
        elif move.kind == "withdraw":
            phone.asks_for = phone.wish = phone.form_opened_at = None
        elif move.kind == "cancel":
            self.gate.cancel()
        elif (c := self.character(phone)) and move.kind == "act":
            move = acting.aimed(move, c, [self.gate.scene[phone.offer.targets[place]] for place in tap.targets])
            phone.wish = Wish(move.action, move.needs_gm, move.has_blanks, phone.offer, next(self._wishes))
            self._play_wishes()
        elif c:
            self._roll(phone, c, move, tap)

    def _play_wishes(self) -> None:
        for phone in [each for each in self.phones.values() if each.wish]:
            if self._is_ripe(phone) and phone.wish and not (phone.wish.needs_gm or self._host.is_busy):
                self.play_wish(phone)

    def _is_ripe(self, phone: Phone) -> bool:
        """Whether it is really their turn, with nothing waiting, and what they chose is still on offer."""
        self._renew([phone])
        return bool(phone.wish) and not (self.gate.prompt or self._host.screen.is_blanked or phone.offer.is_early)

    def play_wish(self, phone: Phone) -> None:
        if not (self._is_ripe(phone) and (wish := phone.wish) and (c := self.character(phone))):
            raise Refused("What that phone chose can't be played now.")
        phone.wish, phone.doing = None, wish.action.label
        line, before = acting.line_of(self._host.with_ticks(wish.action)), self.gate.scene
        if not acting.acts_for(self.gate.scene, line, c):
            phone.note = "That isn't possible now."
        elif self._play(phone, c, [line]):
            phone.started = phone.answered = self.gate.prompt.command if self.gate.prompt else None
            faces = "" if wish.action == acting.END_TURN else self._thrown(c.id, {})
            phone.note = f"{faces and f'The dice show {faces}.'} {self._landed(before)}".strip()

    def _roll(self, phone: Phone, c: Combatant, move: Move, tap: Tap) -> None:
        prompt, throwing, line = self.gate.prompt, phone.throwing, move.action.line
        assert prompt is not None
        key, request = rolling.waiting_for(self.gate.scene, c, prompt) or ("", None)
        if move.kind == "pad":
            throwing.faces = throwing.faces[:-1] if line == BACK else throwing.faces
            throwing.pointing = throwing.pointing.after(line)
            return
        said = move.action.label if tap.number is None else str(tap.number)
        if move.kind == "face" and request:
            face = move.number if tap.number is None else tap.number
            if face not in next_die(request.roll, request.begun + throwing.faces):
                phone.note = f"That die can't show {face}."
                return
            throwing.faces, throwing.pointing = (*throwing.faces, face), throwing.pointing._replace(tens=None)
            if next_die(request.roll, request.begun + throwing.faces):
                return
            line, said = rolling.faces_line(request.roller, throwing.faces), ", ".join(map(str, throwing.faces))
        elif tap.number is not None:
            line = f"{line} {tap.number}"
        phone.throwing, phone.entered, phone.answered = rolling.Throwing(), None, prompt.command
        was_theirs, before = prompt.command is phone.started, self.gate.scene
        if self._play(phone, c, line.split("\n")) and request:
            phone.started = self.gate.prompt.command if was_theirs and self.gate.prompt else phone.started
            if self.gate.prompt and not line.endswith(f" {ROLL}"):
                phone.entered = rolling.Entered(prompt.command, key, self.gate.prompt.answers.get(key))
            if not line.startswith("+"):
                faces = "" if said else self._thrown(request.roller.id, prompt.answers)
                said = said or (f"the dice show {faces}" if faces else "rolled")
                landed = self._landed(before) if was_theirs else ""
                phone.note = f"{rolling.title(self.gate.scene, c, request)}: {said}. {landed}".strip()

    def _play(self, phone: Phone, c: Combatant, lines: Sequence[str]) -> bool:
        """A second line answers what the first leaves open about its dice, and never any other question."""
        try:
            self._host.play(c, lines[0])
            if len(lines) > 1 and self.gate.prompt and all(key.endswith(UNSAID) for key in self.gate.prompt.asks):
                self._host.play(c, lines[1])
        except Refused:
            phone.note = _REFUSED
            return False
        self._drop_old_notes()
        return True

    def _landed(self, before: Scene) -> str:
        """Whom an attack has hurt, among the foes in sight, and never by how much."""
        gate = self.gate
        if gate.prompt or not (gate.latest and gate.latest.step and gate.latest.step.record.acts):
            return ""
        foes = ((c, before.find(c.id)) for c in public.sight(gate.scene).seen if c.side == "foes")
        hurt = [c.name for c, was in foes if was and c.damage > was.damage]
        if hurt:
            return f"{listed(hurt, most=3)} {'are' if len(hurt) > 1 else 'is'} hit."
        return (
            "Your attack does no damage."
            if gate.latest.step.record.verb == ">" and not gate.latest.step.record.harms
            else ""
        )

    def _thrown(self, by: int, before: dict[str, Answer]) -> str:
        """The faces that the program has just rolled for someone."""
        gate = self.gate
        done = gate.latest.step.record.answers if gate.latest and gate.latest.step else {}
        new = (each for key, each in (gate.prompt.answers if gate.prompt else done).items() if before.get(key) != each)
        faces = (", ".join(map(str, each.faces[:40])) for each in new if each.by == by and each.faces)
        # The party's die has no owner, and nor have the GM's.
        return "; then ".join(faces) if by else ""


def _pictures(shown: public.Exhibit | None) -> Iterator[str]:
    if shown:
        yield from filter(None, (shown.picture, *public_text.Formatted("", shown.html).pictures))
