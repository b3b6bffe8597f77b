"""A rule file's statuses and reference cards as entries, laid over the catalogue of whichever machine this is."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from gmscreen.game import names
from gmscreen.game.answers import Found
from gmscreen.game.card_names import CardNames
from gmscreen.game.entries import Catalogue, Entry, entry_id, is_to_read
from gmscreen.game.scene import Scene
from gmscreen.game.state import Effect
from gmscreen.rules.custom.layout import Game, Status
from gmscreen.rules.custom.layout.fighting import RollChange

HARMS, HEALS = "harms", "mends"
"""Dice that a status rolls as its bearer's turn starts. Plain numbers are its `tick`, as in every game."""


def entries_of(game_id: str, game: Game) -> Iterator[Entry]:
    for key, status in game.statuses.items():
        name, own = key[0].upper() + key[1:], entry_id(game_id, "status", key)
        yield Entry("status", name, game_id, status.aliases, stats=_stats(status), id=own)
    for name, card in game.cards.items():
        pairs, own = tuple(card.rows.items()), entry_id(game_id, "rule", name)
        yield Entry("rule", name, game_id, text=card.text, pairs=pairs, stats={"screen": True}, id=own)


@lru_cache(maxsize=16)
def _keys_by_id(game_id: str, keys: tuple[str, ...]) -> dict[str, str]:
    return {entry_id(game_id, "status", key): key for key in keys}


def status_of(game: Game, scene: Scene, effect: Effect) -> Status | None:
    """What the file says of a status that someone bears, if it is one of the file's."""
    key = _keys_by_id(scene.rules.id, tuple(game.statuses)).get(scene.campaign.cards[effect.card].id)
    return game.statuses[key] if key else None


def _stats(status: Status) -> dict[str, Any]:
    damage, healing = (amount if isinstance(amount, int) else 0 for amount in (status.damage, status.healing))
    stats = {
        "summary": status.summary or _summary(status),
        "good": status.good,
        "length": status.turns,
        "tick": healing - damage,
        HARMS: not damage and status.damage,
        HEALS: not healing and status.healing,
        "skips": status.skips,
        "order": status.order,
        "ends": status.ends,
        "held": status.held,
        "changes": status.changes,
    }
    return {key: value for key, value in stats.items() if value}


def _summary(status: Status) -> str:
    parts = [
        status.damage and f"{status.damage} damage as each turn starts",
        status.healing and f"Heals {status.healing} as each turn starts",
        status.skips and "Loses each turn",
        status.order and f"Acts {status.order}",
        *(f"{key} {change:+}" for key, change in status.changes.items()),
        *map(_change_in_words, status.rolls),
    ]
    return "; ".join(str(part) for part in parts if part)


def _change_in_words(change: RollChange) -> str:
    does = (
        change.way,
        change.add != "" and f"adds {change.add}",
        change.fails and "fails",
        change.critical and "critical",
    )
    rolls = names.listed(["attacks on them" if each == "attacked" else each for each in change.on])
    words = f" ({names.listed(change.words, 'or')})" if change.words else ""
    return f"{rolls.capitalize()}{words}: {', '.join(each for each in does if each)}"


class Overlay:
    """A catalogue with some more entries. The GM's edit of one, which has its id, stands in its place."""

    def __init__(self, catalogue: Catalogue, entries: Sequence[Entry]) -> None:
        self._catalogue = catalogue
        self._entries = {entry.id: entry for entry in entries}

    @property
    def edition(self) -> int:
        return self._catalogue.edition

    @edition.setter
    def edition(self, edition: int) -> None:
        self._catalogue.edition = edition

    def _with(self, more: Sequence[Entry], found: Sequence[Entry]) -> list[Entry]:
        first = [self._catalogue.by_id(entry.id) or entry for entry in more]
        return [*first, *(entry for entry in found if entry not in first)]

    @property
    def has_own(self) -> bool:
        return self._catalogue.has_own

    def own_names(self, kind: str, game: str) -> CardNames:
        return self._catalogue.own_names(kind, game)

    def own_with(self, kind: str, stat: str, beginning: str, limit: int) -> Sequence[Entry]:
        return self._catalogue.own_with(kind, stat, beginning, limit)

    def of_kind(self, kind: str, rules: str) -> Sequence[Entry]:
        more = [entry for entry in self._entries.values() if (entry.kind, entry.rules) == (kind, rules)]
        return self._with(more, self._catalogue.of_kind(kind, rules))

    def card(self, rules: str, kind: str, name: str) -> Entry | None:
        stored, ours = self._catalogue.card(rules, kind, name), self._entries.get(entry_id(rules, kind, name))
        return ours if ours and stored and is_to_read(stored) else stored or ours

    def by_id(self, entry_id: str) -> Entry | None:
        return self._catalogue.by_id(entry_id) or self._entries.get(entry_id)

    def _fitting(self, text: str, kinds: Sequence[str] = ()) -> list[Entry]:
        typed, wanted = names.fold(text), (e for e in self._entries.values() if not kinds or e.kind in kinds)
        return [e for e in wanted if typed and any(names.fit(typed, name) < names.NO_MATCH for name in e.names)]

    def named(self, text: str, kinds: Sequence[str] = (), whole: bool = False) -> Sequence[Entry]:
        return self._with(self._fitting(text, kinds), self._catalogue.named(text, kinds, whole))

    def begins_a_name(self, folded: str) -> bool:
        return self._catalogue.begins_a_name(folded) or bool(self._fitting(folded))

    def begun(self, text: str, first: str, limit: int, kinds: Sequence[str] = ()) -> Sequence[Entry]:
        return self._with(self._fitting(text, kinds), self._catalogue.begun(text, first, limit, kinds))

    def search(self, text: str, first: str = "", limit: int = 50) -> Sequence[Entry]:
        return self._with(self._fitting(text), self._catalogue.search(text, first, limit))[:limit]

    def ask(self, text: str, game: str, besides: Sequence[Entry] = ()) -> Found:
        return self._catalogue.ask(text, game, self._with(list(self._entries.values()), besides))
