"""What a search finds."""

from typing import NamedTuple

from gmscreen.game.entries import Entry
from gmscreen.game.names import fold
from gmscreen.patterns import deferred

_WORD = deferred("[\u3040-\u30ff\u3400-\u9fff]|(?:[^\\W_\u3040-\u30ff\u3400-\u9fff]|['’\u0300-\u036f])+")


class Part(NamedTuple):
    """A section, an action or a row of a card."""

    label: str
    text: str


def parts_of(entry: Entry) -> list[Part]:
    # An import asks this of each of many thousand entries, most of which have few kinds of part or none.
    parts = [Part(section.title, section.text) for section in entry.sections] if entry.sections else []
    parts += [Part(action.name, action.text) for action in entry.actions] if entry.actions else ()
    parts += [Part(row.label or row.span, row.text) for row in entry.rows] if entry.rows else ()
    parts += [Part(*pair) for pair in entry.pairs] if entry.pairs else ()
    return parts


class Answer(NamedTuple):
    entry: Entry
    part: Part | None = None
    """The part that answers, where one does more than the rest."""
    words: frozenset[str] = frozenset()
    """Those of the entry's words that were asked for, folded."""
    is_about_it: bool = True
    """Whether it is named so, or known by those words. Otherwise it only mentions them."""
    is_foreign: bool = False
    """Whether it is another game's."""
    is_partial: bool = False
    """Whether most of a long question is left unmet."""

    @property
    def name(self) -> str:
        return self.entry.name

    def marks(self, text: str) -> list[tuple[int, int]]:
        """Where those words stand in some text."""
        return [found.span() for found in _WORD.finditer(text) if fold(found[0]) in self.words] if self.words else []


class Found(NamedTuple):
    answers: tuple[Answer, ...] = ()
    """The best first."""
    words: tuple[str, ...] = ()
    """What was asked, folded, without the words that carry no meaning."""
