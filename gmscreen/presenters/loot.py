"""The loot that waits, with a button for each who might get it."""

from collections.abc import Sequence

from gmscreen.commands.loot import MOST_THINGS
from gmscreen.game.choices import Candidate, Choice
from gmscreen.game.loot import Hoard, Lot, shares
from gmscreen.game.names import listed, quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, spans, strong
from gmscreen.game.views import Action, Block, Heading, Input, Row, Text
from gmscreen.presenters.actions import tags_of

_HANDFULS = (1, 10, 100)


def waiting(scene: Scene, hoard: Hoard, sharers: Sequence[Combatant]) -> Choice:
    party = [c for c in scene.characters if c.here] or scene.characters
    candidates = [
        _money(scene, hoard, lot, party, sharers) if lot.money else _thing(scene, hoard, lot, party)
        for lot in hoard.waiting(scene)
    ]
    if dice := hoard.unrolled(scene):
        about = Text(spans("The fallen carry this much. Roll it, and then share it out."))
        candidates.insert(
            0, Candidate((dice, "", "Not rolled yet"), blocks=(about,), actions=(Action("Roll it", "loot roll"),))
        )
    empty = (Text(spans("Nothing is waiting. Name whatever they find in the box above the list.")),)
    return Choice("Waiting to be shared", ("Loot", "How many", "About"), candidates, empty)


def _leaving(lot: Lot) -> Action:
    return Action(
        "Leave it behind", f"loot leave {lot.amount if lot.money else min(lot.amount, MOST_THINGS)} {quoted(lot.name)}"
    )


def _thing(scene: Scene, hoard: Hoard, lot: Lot, party: Sequence[Combatant]) -> Candidate:
    entry = hoard.entry(scene, lot.name)
    gifts = (Action(c.name, f"{c.tag} loot 1 {quoted(lot.name)}") for c in party)
    owners = listed([f"{c.name} has {has}" for c in party if (has := hoard.has(scene, c, lot.name))])
    notes = (
        f"There are {lot.amount}, and each click gives one." if lot.amount > 1 else "",
        f"{owners or 'Nobody has one yet'}.",
    )
    blocks: tuple[Block, ...] = (Heading("In the party"), *(Text(spans(note)) for note in notes if note))
    cells = (lot.name, str(lot.amount), entry.text if entry else "")
    return Candidate(cells, entry, blocks=blocks, actions=(*gifts, _leaving(lot)), no_default=True, lead="Give to")


def _money(scene: Scene, hoard: Hoard, lot: Lot, party: Sequence[Combatant], sharers: Sequence[Combatant]) -> Candidate:
    name = quoted(lot.name)
    blocks: list[Block] = [Text(spans(strong(lot), " to share"), large=True), Heading("By hand")]
    for c in party:
        line = f"{c.tag} loot"
        amount = Input(lot.name, "number", f"{{}} {name}", least=1, most=lot.amount)
        some = (
            *(Action(f"+{n}", f"{line} {min(n, lot.amount)} {name}") for n in _HANDFULS),
            Action("All", f"{line} {lot.amount} {name}"),
            Action("…", line, (amount,), title=f"How much {lot.name} does {c.name} get?"),
        )
        blocks.append(
            Row(spans(strong(c.name)), (dim(f"has {hoard.has(scene, c, lot.name):,}"),), actions=some, indent=5)
        )
    blocks.append(Heading("Evenly"))
    if sharers:
        each = listed([f"{c.name} {n:,}" for c, n in zip(sharers, shares(lot.amount, len(sharers)), strict=True)])
        split = [Action("Split evenly", f"{tags_of(sharers)} loot {lot.amount} {name}")]
    else:
        each, split = "Tick those who share it, at the left", []
    blocks.append(Text(spans(f"{each}.")))
    cells = (lot.name, f"{lot.amount:,}", "Split evenly, or by hand")
    return Candidate(cells, blocks=tuple(blocks), actions=(*split, _leaving(lot)), no_default=not split)
