"""Text as words and stems, and what the search knows of English."""

import re
import sqlite3
from collections.abc import Iterable, Sequence
from functools import cache
from threading import Lock
from typing import NamedTuple

import msgspec

from gmscreen.game.names import fold
from gmscreen.paths import shipped
from gmscreen.patterns import deferred

_UNSPACED = deferred("[\u3040-\u30ff\u3400-\u9fff]")
_ASCII_WORD = deferred("[a-z0-9]+")
_TYPESET = str.maketrans(dict.fromkeys("“”‘–—−•·…×\xa0", " ") | {"’": "", "'": ""})
_MOST_REMEMBERED = 100_000
_stems: dict[str, str] = {}
_stemming = Lock()


def indexable(text: str) -> str:
    """Text that SQLite's `ascii` tokenizer splits into the same words as `words_of` does."""
    if not text.isascii():
        text = text.translate(_TYPESET)
    if text.isascii():
        return text.replace("'", "")
    # Chinese and Japanese have no spaces, so each of their characters counts as a word.
    return _UNSPACED.sub(r" \g<0> ", fold.__wrapped__(text))


def words_of(text: str) -> list[str]:
    text = indexable(text)
    return _ASCII_WORD.findall(text.lower()) if text.isascii() else [word for word in text.split() if word.isalnum()]


@cache
def _stemmer() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    db.execute("CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = 'porter ascii', content = '')")
    db.execute("CREATE VIRTUAL TABLE stems USING fts5vocab (words, 'instance')")
    return db


def stems_of(words: Sequence[str]) -> list[str]:
    """By the tokenizer that the indexes use."""
    with _stemming:
        if len(_stems) > _MOST_REMEMBERED:
            _stems.clear()
        if new := [*{word for word in words if word not in _stems}]:
            db = _stemmer()
            db.execute("INSERT INTO words VALUES (?)", (" ".join(new),))
            _stems.update((new[place], stem) for place, stem in db.execute("SELECT offset, term FROM stems"))
            db.rollback()
        return [_stems[word] for word in words]


class _EnglishFile(msgspec.Struct):
    empty: str
    faint: str
    endings: list[tuple[str, str]]
    sounds: list[tuple[str, str]]
    alike: list[str]


class English(NamedTuple):
    empty: frozenset[str]
    """Words that say nothing of what is wanted."""
    faint: frozenset[str]
    """The stems of those that say little."""
    endings: list[tuple[str, str]]
    respellings: list[tuple[str, str]]
    alike: dict[tuple[str, ...], list[tuple[str, ...]]]
    """By the stems of a word or a pair of words, other ways to say it."""

    def sounds(self, words: Sequence[str]) -> list[str]:
        """Keys that are the same for words that sound much alike."""
        text = " ".join(words)
        for pattern, simpler in self.respellings:
            text = re.sub(pattern, simpler, text)
        return text.split(" ")

    def respelt(self, word: str) -> Iterable[str]:
        """As it would be on the other side of the Atlantic."""
        swaps = (swap for pair in self.endings for swap in (pair, pair[::-1]))
        return (word[:at] + new + word[at + len(old) :] for old, new in swaps if (at := word.rfind(old)) > 1)


@cache
def english() -> English:
    file = msgspec.toml.decode((shipped("resources") / "search" / "english.toml").read_bytes(), type=_EnglishFile)
    stems_of(words_of(" ".join(file.alike)))
    alike: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
    for group in file.alike:
        typed, _, meant = group.rpartition(">")
        ways = [tuple(way.split()) for way in meant.split(",")]
        for said in [tuple(way.split()) for way in typed.split(",")] if typed else ways:
            alike.setdefault(tuple(stems_of(said)), []).extend(way for way in ways if way != said)
    return English(
        frozenset(file.empty.split()), frozenset(stems_of(file.faint.split())), file.endings, file.sounds, alike
    )
