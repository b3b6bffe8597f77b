"""What `:phones` does, alone and with a word after it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from gmscreen import paths
from gmscreen.game import names
from gmscreen.game.state import Combatant
from gmscreen.game.text import spans
from gmscreen.phones import seats
from gmscreen.refusal import Refused
from gmscreen.ui.phones.invitation import Invitation
from gmscreen.ui.phones.sharing import Sharing

if TYPE_CHECKING:
    from gmscreen.ui.window import Window


def phones(window: "Window", words: str) -> None:
    word, *rest = words.split() or [""]
    does = _WORDS[names.pick(word, list(_WORDS), "something to do with the phones")] if word else _invite
    try:
        does(window, rest)
    finally:
        window.refresh()


def _start(window: "Window", rest: list[str]) -> None:
    if not window.players.phones:
        window.players.phones = Sharing(window, "".join(rest[:1]))
        window.players.has_paused_phones = False
        try:
            window.players.phones.keep_seats()
        except Refused as refusal:
            window.explain(refusal)
        if window.players.phones.has_moved:
            window.warn(
                "This computer's address has changed, so the players must scan the code and pick their seats again."
            )


def _invite(window: "Window", _: list[str]) -> None:
    _start(window, [])
    if not isinstance(window.workspace, Invitation):
        window.open_workspace(Invitation(window.players))


def _running(window: "Window") -> Sharing:
    if not window.players.phones:
        raise Refused("The phones are off. Players ▸ Phones starts them.")
    return window.players.phones


def _off(window: "Window", _: list[str]) -> None:
    window.players.stop_phones(for_good=True)
    seats.void(paths.phones_file(window.library.home, window.gate.file.id))
    window.players.has_paused_phones = False
    window.refresh()
    window.console.tell([spans("The phones are off. Their code and their seats are void.")])


def _copy(window: "Window", _: list[str]) -> None:
    QGuiApplication.clipboard().setText(_running(window).address)
    window.footer.tell(spans("The address is copied."))


def _code(window: "Window", _: list[str]) -> None:
    sharing = _running(window)
    sharing.is_inviting = not sharing.is_inviting
    if sharing.is_inviting and not window.players.is_on:
        window.players.toggle()


def _at(window: "Window", rest: list[str]) -> None:
    if rest not in ([each.address] for each in _running(window).other_networks):
        raise Refused(f"This computer has no other home network with the address “{' '.join(rest)}”.")
    window.players.stop_phones(for_good=False)
    _start(window, rest)


def _character(window: "Window", rest: list[str]) -> Combatant:
    characters = {c.tag: c for c in window.gate.scene.characters}
    return characters[names.pick(" ".join(rest), list(characters), "a character")]


def _allow(window: "Window", rest: list[str]) -> None:
    """A seat is named, so that a phone which has since asked for another doesn't get that one."""
    sharing = _running(window)
    phone = sharing.phone("".join(rest[:1]))
    if (which := "".join(rest[1:]))[:1] in ("", "#"):
        sharing.grant(phone, which[1:])
        return
    if (c := _character(window, rest[1:])).id != phone.asks_for:
        raise Refused(f"Phone {phone.number} isn't asking to play {c.name}.")
    sharing.room.seat(phone, c)
    sharing.keep_seats()


def _refuse(window: "Window", rest: list[str]) -> None:
    sharing = _running(window)
    sharing.room.turn_down(sharing.phone("".join(rest[:1])))


def _free(window: "Window", rest: list[str]) -> None:
    sharing = _running(window)
    sharing.room.free(_character(window, rest))
    sharing.keep_seats()


_WORDS: dict[str, Callable[["Window", list[str]], None]] = {
    "on": lambda window, _: _start(window, []),
    "off": _off,
    "copy": _copy,
    "code": _code,
    "at": _at,
    "allow": _allow,
    "refuse": _refuse,
    "free": _free,
}
