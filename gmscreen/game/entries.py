"""Catalogue entries, and what the rules may ask of a catalogue."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

import msgspec
from msgspec import Struct

from gmscreen.game.actions.model import CombatAction
from gmscreen.game.names import as_key

if TYPE_CHECKING:
    from gmscreen.game.answers import Found
    from gmscreen.game.card_names import CardNames

S = TypeVar("S", bound=Struct)
MINE = "mine"
MADE_UP = "Made-up"
"""How the names of the built-in entries for improvising begin."""
TO_READ = "to_read"
"""The stat that marks an imported spell, item, condition or rule: words, with no numbers for a game to play."""
PASSAGE, LIST = "passage", "list"
"""The kinds of a passage of a shelved book, and of a card that lists other entries."""


class TableRow(Struct, frozen=True, omit_defaults=True):
    low: int
    high: int | None = None
    text: str = ""
    label: str = ""

    @property
    def span(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class Section(Struct, frozen=True):
    title: str
    text: str


class Entry(Struct, frozen=True, dict=True, omit_defaults=True):
    kind: str
    name: str
    rules: str = ""
    aliases: tuple[str, ...] = ()
    text: str = ""
    sections: tuple[Section, ...] = ()
    pairs: tuple[tuple[str, str], ...] = ()
    rows: tuple[TableRow, ...] = ()
    stats: dict[str, Any] = {}
    mine: bool = False
    id: str = ""
    keywords: tuple[str, ...] = ()
    """Other words that a search finds it by, with commas between. `Label: words` leads to the row of that label."""
    actions: tuple[CombatAction, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    @cached_property
    def digest(self) -> str:
        """The same for entries that say the same, and for no others."""
        return hashlib.blake2b(msgspec.json.encode(self, order="sorted"), digest_size=7).hexdigest()

    @cached_property
    def _shapes(self) -> dict[type, Struct]:
        return {}

    def read(self, shape: type[S]) -> S:
        """The stats that a rule cares about, typed and with defaults."""
        if shape not in self._shapes:
            self._shapes[shape] = msgspec.convert(self.stats, shape)
        return cast(S, self._shapes[shape])


def entry_id(rules: str, kind: str, name: str) -> str:
    """Stable across versions, and one word in a line."""
    return f"{rules}/{kind}/{as_key(name).replace(' ', '-')}"


def is_for_improvising(entry_id: str) -> bool:
    """Such an entry is from no book, so it gives way to any other."""
    return "/made-up-" in entry_id and not entry_id.startswith(f"{MINE}/")


def is_to_read(entry: Entry) -> bool:
    return TO_READ in entry.stats


def as_own(entry: Entry) -> Entry:
    """A new entry of the GM's. Its id comes from all that it says, so the same one twice is one, and no two differ."""
    bare = msgspec.structs.replace(entry, id="", mine=True)
    digest = hashlib.blake2b(msgspec.json.encode(bare, order="sorted"), digest_size=5).hexdigest()
    return msgspec.structs.replace(bare, id=f"{entry_id(MINE, entry.kind, entry.name[:40])}-{digest}")


def card_key(kind: str, name: str) -> str:
    """Where a campaign keeps its copy of an entry."""
    return f"{kind}/{as_key(name).replace(' ', '-')}"


class Catalogue(Protocol):
    edition: int
    """Rises whenever the entries change."""

    @property
    def has_own(self) -> bool:
        """Whether the GM has any entries or books."""

    def own_names(self, kind: str, game: str) -> "CardNames":
        """Those of the GM's entries of a kind, with the game's own before any namesake."""

    def of_kind(self, kind: str, rules: str) -> Sequence[Entry]:
        """A game's entries of one kind, in printed order, up to as many as a list could offer."""

    def own_with(self, kind: str, stat: str, beginning: str, limit: int) -> Sequence[Entry]:
        """The GM's entries of a kind in which a stat begins so, in the order of adding."""

    def card(self, rules: str, kind: str, name: str) -> Entry | None:
        """The entry of exactly this name."""

    def by_id(self, entry_id: str) -> Entry | None: ...

    def named(self, text: str, kinds: Sequence[str] = (), whole: bool = False) -> Sequence[Entry]:
        """Entries with a name or an alias in which a word begins with the text, or that is the `whole` text."""

    def begins_a_name(self, folded: str) -> bool:
        """Quick, and it may say yes too readily."""

    def begun(self, text: str, first: str, limit: int, kinds: Sequence[str] = ()) -> Sequence[Entry]:
        """A few whose names begin so, with those of the game `first` first."""

    def search(self, text: str, first: str = "", limit: int = 50) -> Sequence[Entry]:
        """Entries that mention the text, best first, with those of the game `first` ahead of their equals."""

    def ask(self, text: str, game: str, besides: Sequence[Entry] = ()) -> "Found":
        """The answers to a plain question in a game, from the catalogue, the books and any entries `besides`."""
