"""Finding the names of cards in prose."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from gmscreen.patterns import deferred

_WORD = deferred(r"[^\W_]+")
_WITHIN_A_NAME = deferred(r"[ '’/-]|, ")


class Mention(NamedTuple):
    start: int
    end: int
    id: str
    words: int


class CardNames:
    def __init__(self, named: Iterable[tuple[str, str]], plurals: bool = False) -> None:
        """Of each id and name. Of namesakes, the first counts."""
        self._ids: dict[tuple[str, ...], str] = {}
        self._longest: dict[str, int] = {}
        for card_id, name in named:
            if not (words := tuple(_WORD.findall(name.lower()))):
                continue
            for each in (words, (*words[:-1], f"{words[-1]}s")) if plurals else (words,):
                self._ids.setdefault(each, card_id)
                self._longest[each[0]] = max(len(each), self._longest.get(each[0], 0))

    def __bool__(self) -> bool:
        return bool(self._ids)

    def mentions(self, prose: str) -> Iterator[Mention]:
        """In order, and each the longest name that begins there."""
        found = list(_WORD.finditer(prose))
        words, free = [each[0].lower() for each in found], 0
        for place, word in enumerate(words):
            for length in range(min(self._longest.get(word, 0), len(words) - place) if place >= free else 0, 0, -1):
                if card_id := self._ids.get(tuple(words[place : place + length])):
                    run = found[place : place + length]
                    gaps = (prose[a.end() : b.start()] for a, b in pairwise(run))
                    if all(map(_WITHIN_A_NAME.fullmatch, gaps)):
                        free = place + length
                        yield Mention(run[0].start(), run[-1].end(), card_id, length)
                        break
