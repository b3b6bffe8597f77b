"""Matching what the GM typed against names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from gmscreen.refusal import Refused

T = TypeVar("T")
WHOLE, BEGINNING, LATER_WORD, NO_MATCH = range(4)
_ACCENTS = re.compile("[\u0300-\u036f'’]")
_BREAKS = re.compile(r"[\W_]+")
_PLAIN_ASCII = str.maketrans({chr(code): " " for code in range(128) if not chr(code).isalnum()} | {"'": None})
_PLAIN_LETTERS = str.maketrans("łøđðħŧı", "loddhti") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})
"""Unicode doesn't count these as letters with accents."""


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """A name without its letter case, accents and punctuation. One that is all punctuation stays as it is."""
    key = as_key(text)
    return key if key.isascii() else key.translate(_PLAIN_LETTERS)


def fold_prose(text: str) -> str:
    """With a space before each word. A long text is not for the cache of names."""
    return " " + (text.lower().translate(_PLAIN_ASCII) if text.isascii() else fold.__wrapped__(text))


def as_key(text: str) -> str:
    """As `fold`, but for letters such as ł and æ. Stored ids and keys are made of this, so it must never change."""
    if text.isascii() and text.replace(" ", "").isalnum():
        return " ".join(text.lower().split())
    bare = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).casefold()
    return _BREAKS.sub(" ", bare).strip() or text.strip()


def fit(typed: str, name: str) -> int:
    """How well folded text fits a name. Lower is better."""
    name = fold(name)
    if name.startswith(typed):
        return WHOLE if len(name) == len(typed) else BEGINNING
    return LATER_WORD if f" {typed}" in name else NO_MATCH


def begins(typed: str, name: str) -> bool:
    """Whether each folded word begins the name's word in that place, as `gre swo` does Great Sword."""
    words, whole = typed.split(), name.split()
    return 0 < len(words) <= len(whole) and all(map(str.startswith, whole, words))


def best(text: str, named: Iterable[tuple[T, Iterable[str]]], worst: int = LATER_WORD) -> list[T]:
    """Those that fit best: a whole name beats a beginning, which beats a later word."""
    typed = fold(text)
    found: list[T] = []
    for thing, names in named if typed else ():
        rank = min(fit(typed, name) for name in names)
        if rank < worst:
            worst, found = rank, [thing]
        elif rank == worst:
            found.append(thing)
    return found


def singulars(name: str) -> list[str]:
    """A name, and then what it may be the plural of."""
    endings = (("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("s", ""), ("es", ""))
    return [
        name,
        *(name[: -len(end)] + one for end, one in endings if name.lower().endswith(end) and len(name) > len(end)),
    ]


def pick(text: str, options: Sequence[str], what: str) -> str:
    """The one option that the text names."""
    found = best(text, ((option, (option,)) for option in options))
    if len(found) == 1:
        return found[0]
    raise ambiguous(text, found) if found else Refused(f"“{text}” isn't {what}: choose {listed(options, 'or')}.")


def ambiguous(text: str, candidates: Sequence[str]) -> Refused:
    return Refused(f"“{text}” could be {listed(candidates, 'or', 8)}.")


def did_you_mean(text: str, names: Iterable[str]) -> str:
    """A sentence to follow a refusal, or nothing where no name comes close."""
    from rapidfuzz import fuzz, process

    close = process.extractOne(text, list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=66)
    return f" Did you mean “{close[0]}”?" if close else ""


def is_like(text: str, names: Iterable[str]) -> bool:
    """Whether each word begins a word of one of the names, or is a slip for one, or they are a name run together."""
    from rapidfuzz.distance import OSA

    def has(name: str, word: str) -> bool:
        slips = (len(word) > 3) + (len(word) > 7)
        return any(OSA.distance(word, way) <= slips for each in name.split() for way in (each, each[: len(word)]))

    words = fold(text).split()
    return any(
        "".join(words) == name.replace(" ", "") or all(has(name, word) for word in words) for name in map(fold, names)
    )


def listed(words: Sequence[str], last: str = "and", most: int = 20) -> str:
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_PLURAL_ENDINGS = (
    *((r"(dead|folk|fish|sheep|deer|kin|spawn|[^su]s)$", r"\1"), (r"(?<!hu)(?<!sha)(m)an$", r"\1en")),
    *((r"(wol|el|dwar|thie)f$", r"\1ves"), (r"([^aeiou])y$", r"\1ies"), (r"(s|x|z|ch|sh)$", r"\1es"), ("$", "s")),
)


def in_plural(number: int, name: str) -> str:
    """Two or more of something, as they would be said: “three Jellies”, “two Knights of Ash”."""
    head, *rest = re.split(r"( of | \(|, )", name, maxsplit=1)
    ending, plural = next(pair for pair in _PLURAL_ENDINGS if re.search(pair[0], head, re.I))
    many = re.sub(ending, plural, head, count=1, flags=re.I)
    return f"{_NUMBERS[number - 2] if number - 2 < len(_NUMBERS) else f'{number:,}'} {many}{''.join(rest)}"


def quoted(name: str) -> str:
    """A name as it is written in a line, so that no word of it can be read as anything else."""
    return '"' + re.sub('(["“”])', r"\1\1", name) + '"'
