"""Joins the phones' room and its server to the window."""

import re
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from ipaddress import ip_address
from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QPixmap

from gmscreen import paths
from gmscreen.game import public
from gmscreen.game.moments import Notice
from gmscreen.game.state import Combatant
from gmscreen.game.text import spans
from gmscreen.game.views import Action
from gmscreen.phones import acting, addresses, seats
from gmscreen.phones.messages import Framing, Tap
from gmscreen.phones.phone import Phone
from gmscreen.phones.room import FACE, Room, Screen
from gmscreen.phones.server import Server
from gmscreen.presenters.now import carrying
from gmscreen.refusal import Refused
from gmscreen.ui.controls import pictures, widgets
from gmscreen.ui.now import following
from gmscreen.ui.phones import images, words

if TYPE_CHECKING:
    from gmscreen.ui.window import Window

_AFTER_THE_PAINT = 6
"""Milliseconds for which the pages wait, so that the GM's own window is drawn first."""
_NOBODY_CAME = 45_000
_CROSSING = 0.4
"""Seconds after a tap in which the GM's click was meant for what stood there before."""
_A_NUMBER = re.compile(r"[\d\s=+-]+")


class Sharing(QObject):
    """For as long as the program listens. The four methods that the server calls only pass a signal to this thread."""

    _heard = Signal(object)

    def __init__(self, window: "Window", network: str = "") -> None:
        gate = window.gate
        self._file = paths.phones_file(window.library.home, gate.file.id)
        kept = seats.read(self._file)
        was_at = kept.address, kept.port
        listening, kept.address = addresses.listen(network or kept.address, kept.port)
        super().__init__(window)
        kept.port = listening.getsockname()[1]
        self.has_moved = bool(kept.taken) and was_at != (kept.address, kept.port)
        if self.has_moved:
            # A browser keeps its key for one address, so none of these could be claimed.
            kept.taken = {}
        self._window, self._is_stopped = window, False
        self.address = f"http://{addresses.host(kept.address, kept.port)}/{kept.code}/"
        self.is_inviting = False
        """Whether the code is on the players' screen."""
        self.is_local = ip_address(kept.address).is_loopback
        self.other_networks = addresses.others_than(kept.address)
        self.seems_blocked = self.is_local
        """Whether no phone has come in all this time, or none ever could."""
        self._publishing = widgets.delayed(self, _AFTER_THE_PAINT, self._publish)
        self._painting = widgets.delayed(self, 0, self._publishing.start)
        """The wait begins only once the step's own work is done."""
        self._nobody_came = widgets.delayed(self, _NOBODY_CAME, self._suspect_a_block)
        self._nobody_came.start()
        self._heard.connect(self._do, Qt.ConnectionType.QueuedConnection)
        self._shrinking = ThreadPoolExecutor(1)
        self._state: object = None
        self._shown = gate.campaign.facts.get(public.SHOWN)
        self._notice: Notice | None = None
        self._crossing: tuple[float, str, str] = 0, "", ""
        self._is_typing_in_vain = False
        """Whether the number in the bar was begun for a roll that a phone has since answered."""
        self._server = Server(listening, kept.code, self)
        self.room = Room(gate, kept, self, self._server.send)
        window.console.changed.connect(self._go_on)

    def keep_seats(self) -> None:
        seats.write(self._file, self.room.seats)

    def stop(self, for_good: bool) -> None:
        self._is_stopped = True
        self._painting.stop()
        self._publishing.stop()
        self._window.console.changed.disconnect(self._go_on)
        self._server.stop(for_good)
        self._shrinking.shutdown(wait=False, cancel_futures=True)
        self._window.console.withdraw(self._notice)
        self.deleteLater()

    # From the server's thread

    def arrived(self, page: int, phone: str) -> None:
        self._heard.emit(lambda: self._arrive(page, phone))

    def tapped(self, page: int, tap: Tap) -> None:
        self._heard.emit(lambda: self.room.hear(page, tap))

    def left(self, page: int) -> None:
        self._heard.emit(lambda: self.room.leave(page))

    def picture(self, name: str) -> "Future[bytes]":
        made: Future[bytes] = Future()
        self._heard.emit(lambda: self._read_picture(name, made))
        return made

    def _do(self, work: object) -> None:
        if callable(work) and not self._is_stopped:
            self.changed()
            work()

    def _arrive(self, page: int, phone: str) -> None:
        self.seems_blocked = False
        self._nobody_came.stop()
        self.room.arrive(page, phone)

    def _suspect_a_block(self) -> None:
        self.seems_blocked = True
        self._window.refresh()

    def _read_picture(self, name: str, made: "Future[bytes]") -> None:
        stored, side = b"", images.FACE_SIDE if name.endswith(FACE) else images.WHOLE_SIDE
        with suppress(Refused):
            code = pictures.packed(images.code_of(self.address, 800)) if name == words.CODE else b""
            stored = code or self.room.gate.file.pictures.read(name.removesuffix(FACE))

        def shrink() -> None:
            if made.set_running_or_notify_cancel():
                made.set_result(images.for_a_phone(stored, side))

        self._shrinking.submit(shrink)

    # Keeping everyone up to date

    def changed(self) -> None:
        """Whatever the GM shows next takes the code's place."""
        was, self._shown = self._shown, self.room.gate.campaign.facts.get(public.SHOWN)
        self.is_inviting &= was == self._shown
        if not self._publishing.isActive():
            self._painting.start()

    def _go_on(self) -> None:
        """The GM may have finished what a player was waiting for."""
        self._is_typing_in_vain &= bool(self._window.console.bar.text())
        if any(each.wish for each in self.room.phones.values()):
            self.changed()

    def _publish(self) -> None:
        room, window = self.room, self._window
        room.publish()
        if (notice := words.notice(room)) != self._notice:
            window.console.withdraw(self._notice)
            self._notice = notice
            if notice:
                window.console.welcome(notice)
        state = [
            (each.key, each.asks_for, each.wish and each.wish.number, room.is_connected(each))
            for each in room.phones.values()
        ]
        if state != self._state:
            self._state = state
            window.refresh_footer()
            if window.workspace and window.workspace.title == words.TITLE:
                window.workspace.refresh()

    @property
    def seated(self) -> set[int]:
        """The characters whose phones are connected."""
        return {c.id for each in self.room.connected if (c := self.room.character(each))}

    @property
    def invitation(self) -> public.Exhibit | None:
        return public.Exhibit("Scan to join", self.address, picture=words.CODE) if self.is_inviting else None

    @property
    def code_picture(self) -> QPixmap:
        return QPixmap.fromImage(images.code_of(self.address, 1200))

    # What the room asks of the window

    @property
    def screen(self) -> Screen:
        players, framing = self._window.players, Framing()
        up = self.room.gate.campaign.facts.get(public.SHOWN)
        if up and players.outside and (stage := players.outside.stage).shown == public.exhibit(up):
            framing = Framing(stage.framed, stage.page / max(1, stage.pages - 1))
        return Screen(self._window.look.theme, players.blanked, framing, self.invitation)

    @property
    def is_busy(self) -> bool:
        console = self._window.console
        return bool(console.form or console.bar.text())

    def with_ticks(self, action: Action) -> Action:
        now = self._window.console.now
        if any(each.line.startswith(action.line) for each in now.moment.pad) and not action.inputs:
            return following.varied(action, now.variants.words) if now.moment.variants else action
        return carrying.carried(self.room.gate.scene, action, now.variants.ticks if now.moment.variants else [])

    def play(self, c: Combatant, line: str) -> None:
        """Unlike the GM's own lines, it leaves the focus, the panels and any open page as they are."""
        window, gate, console = self._window, self.room.gate, self._window.console
        was = console.pointing.roll_in(gate.prompt)
        try:
            outcome = gate.answer(line[1:]) if line[0] == "=" else gate.run(line)
        except Refused as refusal:
            refusal.args = (f"From {c.name}'s phone: {refusal}",)
            window.explain(refusal)
            raise
        if was and was != console.pointing.roll_in(gate.prompt):
            self._crossing = monotonic(), "=", f"{c.name}'s phone had just answered."
            self._is_typing_in_vain |= bool(_A_NUMBER.fullmatch(console.bar.text()))
        elif line == acting.END_TURN.line:
            self._crossing = monotonic(), line, f"{c.name} had just ended the turn."
        if outcome.step:
            window.footer.tell(spans(f"From {c.name}'s phone: {outcome.step.label}"))
            window.refresh_footer()

    def check_not_crossed(self, line: str) -> None:
        """The GM and a player may do the same thing at once, and the second mustn't fall on whoever is next."""
        when, start, why = self._crossing
        bar = self._window.console.bar
        if is_in_vain := self._is_typing_in_vain and _A_NUMBER.fullmatch(bar.text()):
            bar.accept_line(remember=False)
        if is_in_vain or (start and line.startswith(start) and monotonic() - when < _CROSSING):
            raise Refused(f"{why} Your own click or key was left out.")

    # The GM's word

    def phone(self, number: str) -> Phone:
        if not (found := next((each for each in self.room.phones.values() if str(each.number) == number), None)):
            raise Refused(f"There is no phone {number} at the table.")
        return found

    def grant(self, phone: Phone, number: str) -> None:
        """Play what they chose, or open its form if it has blanks for the GM."""
        if not (wish := phone.wish) or number not in ("", str(wish.number)):
            raise Refused("That phone is no longer asking for that.")
        self.room.gate.check_nothing_waits()
        self._window.console.withdraw(self._notice)
        if wish.has_blanks:
            phone.form_opened_at = self.room.gate.scene
            self._window.act(wish.action)
        else:
            self.room.play_wish(phone)
