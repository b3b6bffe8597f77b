"""What the window says of the phones: in the footer, in Now, in the Players menu, and on their own page."""

from typing import TYPE_CHECKING

from gmscreen.game.moments import Notice
from gmscreen.game.names import counted
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Part, Span, chip, dim, joined, spans, strong
from gmscreen.game.views import Action, Block, Buttons, Heading, Row, Text
from gmscreen.phones import addresses
from gmscreen.phones.phone import Phone
from gmscreen.phones.room import Room
from gmscreen.presenters.binder import gallery

if TYPE_CHECKING:
    from gmscreen.ui.phones.sharing import Sharing

TITLE, CODE = "Phones", "phones-code"
"""The page's name, and the key under which the QR code passes for a picture."""
STOP = Action("Stop, and void the code", ":phones off")
_HELP = (
    ("Same Wi-Fi", "Each phone must be on the same Wi-Fi as this computer, with any VPN switched off."),
    (
        "Firewall",
        "If this computer asks whether GM Screen may accept connections, allow it. Otherwise open port {port}.",
    ),
    (
        "Guest network",
        "Guest, hotel and café networks keep devices apart. Join everyone to one phone's hotspot instead.",
    ),
)


def _allowing(phone: Phone, c: Combatant) -> tuple[Action, Action]:
    return Action("Allow", f":phones allow {phone.number} {c.tag}", primary=True), _refusing(phone)


def _refusing(phone: Phone) -> Action:
    return Action("Refuse", f":phones refuse {phone.number}")


def _links(actions: tuple[Action, ...]) -> Line:
    return joined([Span(each.label, "link", each.line) for each in actions], " · ")


def footer(sharing: "Sharing") -> Line:
    """Stop comes first, so that nothing else is ever in its place."""
    room = sharing.room
    news: Part = Span(f"{len(room.connected)} connected", "dim", ":phones")
    if asking := room.asking:
        phone, c = asking[0]
        news = [
            chip(f"Phone {phone.number} asks to play {c.name[:24]}", "party", ":phones"),
            " ",
            _links(_allowing(phone, c)),
        ]
    elif (waits := next((each for each in room.phones.values() if each.wish), None)) and (wish := waits.wish):
        name = who.name[:24] if (who := room.character(waits)) else "A player"
        ways = _links(_granting(waits)) if wish.needs_gm and not waits.offer.is_early else ()
        news = [chip(f"{name} is waiting. {wish.action.label[:40]}", "party", ":phones"), " ", ways]
    elif sharing.seems_blocked:
        news = Span("None has connected. See why", "warn", ":phones")
    return spans(Span("● Phones on", "accent", ":phones"), " · ", Span("Stop", "link", STOP.line), " · ", news)


def _granting(phone: Phone) -> tuple[Action, Action]:
    label = "Fill it in…" if phone.wish and phone.wish.has_blanks else "Allow it"
    return Action(
        label, f":phones allow {phone.number} #{phone.wish.number if phone.wish else 0}", primary=True
    ), _refusing(phone)


def notice(room: Room) -> Notice | None:
    """For what a player has chosen that needs the GM's word."""
    for phone in room.phones.values():
        if (wish := phone.wish) and wish.needs_gm and not phone.offer.is_early and (c := room.character(phone)):
            lines = (spans(strong(wish.action.label)), spans(dim(wish.needs_gm)))
            return Notice(f"phone/{phone.number}", f"{c.name}'s player asks", lines, _granting(phone))
    return None


def menu(sharing: "Sharing") -> list[Action]:
    asking = (Action(f"Let phone {p.number} play {c.name}", _allowing(p, c)[0].line) for p, c in sharing.room.asking)
    gate, taken = sharing.room.gate, set(sharing.room.seats.taken.values())
    showable = gallery.tiles(gate.scene.binder)
    seated = (
        Action(c.name, menu=gallery.for_one(gate.campaign, c, showable)) for c in gate.scene.characters if c.id in taken
    )
    code = [Action("Take the code off their screen", ":phones code")] if sharing.is_inviting else []
    return [
        *asking,
        *code,
        Action("Show only to", menu=tuple(seated)),
        Action("Stop the phones, and void the code", STOP.line),
    ]


def _seat(room: Room, c: Combatant, showable: list[gallery.Tile]) -> Row:
    seated = next((key for key, who in room.seats.taken.items() if who == c.id), "")
    own = room.phones.get(seated)
    name = spans(strong(c.name), dim(f" {c.player}") if c.player else "")
    if phone := next((each for each, wanted in room.asking if wanted.id == c.id), None):
        words = f"Phone {phone.number} asks for this seat" + (", which another has" if seated else "")
        return Row(name, spans(Span(words, "accent")), actions=_allowing(phone, c), indent=9)
    if not seated:
        return Row(name, spans(dim("No phone yet")), actions=(Action("Show only to them"), Action("More")), indent=9)
    if own and own.wish and own.wish.needs_gm:
        return Row(name, spans(Span(own.wish.action.label, "accent")), actions=_granting(own), indent=9)
    state = Span("● Connected", "good") if own and room.is_connected(own) else dim("○ Away. The seat is kept")
    alone = Action("Show only to them", menu=gallery.for_one(room.gate.campaign, c, showable))
    more = Action("More", menu=(Action("Free the seat", f":phones free {c.tag}"),))
    return Row(name, spans(state), actions=(alone, more), indent=9)


def seats(sharing: "Sharing") -> list[Block]:
    room, scene = sharing.room, sharing.room.gate.scene
    showable = gallery.tiles(scene.binder)
    rows: list[Block] = [_seat(room, c, showable) for c in scene.characters]
    watching = sum(not (room.character(each) or each.asks_for) for each in room.connected)
    rows = rows or [
        Text(spans(dim("There is nobody to play yet."))),
        Buttons((Action("Add a character…", ":new-character"),)),
    ]
    only = f"{counted(watching, 'more is', 'more are')} only watching." if watching else ""
    how = "Each player scans the code and picks their character. You allow it here. A TV or a tablet needs no seat."
    return [*rows, Text(spans(dim(f"{only} {how}".strip())), small=True), *_connecting(sharing)]


def _connecting(sharing: "Sharing") -> list[Block]:
    kept, blocks = sharing.room.seats, list[Block]((Heading("If a phone can't connect"),))
    if sharing.is_local:
        why = f"No phone can connect: {addresses.CHOSEN} lets in only this computer."
        blocks.append(Text(spans(Span(why, "warn"))))
    elif sharing.seems_blocked:
        blocks.append(Text(spans(Span("No phone has connected yet. If one has tried, one of these is why.", "warn"))))
    blocks += [
        Row(spans(label), spans(dim(text.format(port=kept.port))), indent=9, small=True) for label, text in _HELP
    ]
    others = (Action(f"{each.name}, {each.address}", f":phones at {each.address}") for each in sharing.other_networks)
    blocks += [Buttons(offered, spans("Or try this computer's other network:"))] if (offered := tuple(others)) else []
    risk = "What passes is not encrypted, so use it on a home network only. Anyone with the code can watch."
    return [*blocks, Heading("Who can see it"), Text(spans(dim(risk)), small=True)]
