"""The words of a line, and how a command takes its details from them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gmscreen.dice.notation import reads_as_dice
from gmscreen.patterns import deferred
from gmscreen.refusal import Refused

_WORD = deferred(r'(?:([^\W\d][\w-]*)=)?(?:["“”]((?:""|““|””|[^"“”])*)["“”]?|([^\s]*))\s*')
_NUMBER = deferred(r"[-+−–]?[0-9]+")
_MORE_DICE = deferred(r"[-+−–*/×÷()].*|x\d*")
_WANTS_MORE = deferred(r".*[-+−–*/×÷(]|x")
_CHOICE = deferred(r"\b(max|min)\(")
_SUM = deferred(r"\(*[0-9][-+−–*/x×÷() 0-9]*")
_LONGEST_NUMBER = 20
LARGEST = 999_999


class Word(NamedTuple):
    text: str
    quoted: bool = False
    key: str = ""
    """What stood before an equals sign."""
    start: int = 0

    @property
    def bare(self) -> str:
        """The word in lower case, where it could be one of the program's own; else nothing."""
        return "" if self.quoted or self.key else self.text.lower()


def split(line: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(line, len(line) - len(line.lstrip())):
        key, protected, loose = found.groups()
        if found[0]:
            text = loose if protected is None else re.sub(r'(["“”])\1', r"\1", protected)
            words.append(Word(text, protected is not None, (key or "").lower(), found.start()))
    return words


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def read_number(text: str, what: str, least: int = 0, most: int = LARGEST) -> int:
    if not is_number(text):
        raise Refused(f"{what} must be a whole number" + (f", not “{text}”." if text else "."))
    # Python refuses to convert thousands of digits, so the length is checked first.
    if len(text) > _LONGEST_NUMBER or not least <= (number := int(re.sub("[−–]", "-", text))) <= most:
        raise Refused(f"{what} must be from {least:,} to {most:,}.")
    return number


class Details:
    """What follows a command. Each method takes its words away, and whatever is left at the end refuses the line."""

    def __init__(self, words: Iterable[Word], raw: str = "") -> None:
        self.words = list(words)
        self.raw = raw
        """The same, exactly as typed."""

    def __bool__(self) -> bool:
        return bool(self.words)

    def flag(self, *options: str) -> str:
        """The first of these words that is there, or nothing."""
        for index, word in enumerate(self.words):
            if word.bare and word.bare in options:
                return self.words.pop(index).bare
        return ""

    def flags(self, options: Iterable[str]) -> frozenset[str]:
        wanted = tuple(options)
        return frozenset(iter(lambda: self.flag(*wanted), ""))

    def number(self, what: str, least: int = 0, most: int = LARGEST) -> int | None:
        """The first number that stands alone, before any `key=`."""
        for index, word in enumerate(self._loose()):
            if is_number(word.bare):
                return read_number(self.words.pop(index).text, what, least, most)
        return None

    def signed(self, what: str, most: int) -> int:
        """The sum of the numbers written with a sign."""
        found = [word for word in self.words if is_number(word.bare) and not word.bare[0].isdigit()]
        self.words = [word for word in self.words if word not in found]
        return sum(read_number(word.text, what, -most, most) for word in found)

    def keyed(self, key: str, least: int = 0, most: int = LARGEST) -> int | None:
        """The number after `key=`."""
        for index, word in enumerate(self.words):
            if word.key == key:
                return read_number(self.words.pop(index).text, key.capitalize(), least, most)
        return None

    def needed(self, key: str, example: str, least: int = 0, most: int = LARGEST) -> int:
        number = self.keyed(key, least, most)
        if number is None:
            raise Refused(f"Give {key}= a number, as in “{example}”.")
        return number

    def value(self, key: str) -> str | None:
        """The words after `key=`, up to the next key."""
        for start, word in enumerate(self.words):
            if word.key == key:
                end = next((i for i in range(start + 1, len(self.words)) if self.words[i].key), len(self.words))
                taken, self.words[start:end] = self.words[start:end], []
                return text_of(taken)
        return None

    def pairs(self) -> list[tuple[str, str]]:
        return [(key, self.value(key) or "") for key in [word.key for word in self.words if word.key]]

    def take(self) -> list[Word]:
        """The words before the first `key=`."""
        loose = self._loose()
        self.words = self.words[len(loose) :]
        return loose

    def text(self) -> str:
        return text_of(self.take())

    def everything(self) -> str:
        self.words = []
        return self.raw

    def _loose(self) -> list[Word]:
        return self.words[: next((i for i, word in enumerate(self.words) if word.key), len(self.words))]

    def finish(self, example: str) -> None:
        if self.words:
            left = " ".join(f"{word.key}={word.text}" if word.key else word.text for word in self.words)
            raise Refused(f"Can't make sense of “{left}” here. Try the likes of “{example}”.")


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words).strip()


def is_sum(text: str) -> bool:
    """Whether it is written with numbers and signs alone, as `15/2` is."""
    return _SUM.fullmatch(text) is not None


def with_dice_joined(words: Sequence[Word], sums: bool = False) -> list[Word]:
    """The words, with dice that are spaced out, as in `2d6 + 1 fire`, made one. With `sums`, `3 + 4` too."""
    joined: list[Word] = []
    for word in words:
        last = joined[-1].bare if joined else ""
        is_open = _CHOICE.search(last) and last.count("(") > last.count(")")
        is_amount = reads_as_dice(last) or (sums and is_sum(last))
        goes_on = is_amount and (_MORE_DICE.fullmatch(word.bare) or _WANTS_MORE.fullmatch(last.split()[-1]))
        if word.bare and (is_open or goes_on):
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {word.text}")
        else:
            joined.append(word)
    return joined
