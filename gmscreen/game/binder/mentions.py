"""Pages named in plain prose. What is found here is a link, counts as a mention and follows a rename."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gmscreen.game.names import fold
from gmscreen.patterns import deferred

# Links, code and addresses are passed over whole.
_BEGINNING = deferred(
    r"\[\[[^]\[\n]*\]\]|`[^`\n]*`|\]\([^)\n]*\)|https?://\S+"
    r"|(?<![^\W_])(?<!\w['’])(?P<word>[^\W\d_a-z][^\W_]*|the(?= [^\W\d_a-z]))"
)
_GOES_ON = deferred(r"[^\W_]|['’](?!s\b)\w")
_NEXT_WORD = deferred(r" ([^\W\d_]{2,})")
_MID_SENTENCE = deferred(r"(?:[^\W_]|[,;]) ")
_FENCE = deferred(r"[\s>]*(?:```|~~~)")
_ORDINARY = deferred(
    "a|an|the|he|she|it|they|we|you|one|no|so|do|will|may|can|hope|mark|bill|rob|sue|grant|chance|pat|don|guard|watch"
    "|home|here|there|north|south|east|west|inside|outside|upstairs|downstairs|town|city|camp|keep|hold|well|rest|back"
)


class Name(NamedTuple):
    """A page's title, or one of its aliases."""

    text: str
    subject: str
    is_person: bool
    is_proper: bool
    """Whether it is a person's or a place's, and so seldom an ordinary word."""


class Mention(NamedTuple):
    start: int
    end: int
    name: Name


class Finder:
    def __init__(self, known: Iterable[Name]) -> None:
        """The longest name that fits is meant, and of namesakes the first."""
        self._by_text: dict[str, list[Name]] = {}
        self._lengths: dict[str, dict[int, None]] = {}
        """Of the names that begin with each folded word, the longest first."""
        for name in sorted(known, key=lambda name: -len(name.text)):
            self._by_text.setdefault(_plain(name.text).lower(), []).append(name)
            self._lengths.setdefault(fold(name.text).partition(" ")[0], {})[len(name.text)] = None

    def within(self, text: str) -> Iterator[Mention]:
        at = 0
        while found := _BEGINNING.search(text, at):
            start, at = found.span()
            lengths = self._lengths.get(fold(found["word"]), {}) if found["word"] else {}
            written = (_plain(text[start : start + length]).lower() for length in lengths)
            names = (name for each in written for name in self._by_text.get(each, ()))
            if name := next((name for name in names if self._is_at(name, text, start)), None):
                at = start + len(name.text)
                yield Mention(start, at, name)

    def of(self, subject: str, names: Iterable[str], text: str) -> Iterator[Mention]:
        """Those of one page, in Markdown. Only the lines that may have one of its names are read."""
        sought = [_plain(name).lower() for name in names]
        lowered, at, is_code = _plain(text).lower(), 0, False
        if not any(name in lowered for name in sought):
            return
        for line, low in zip(text.split("\n"), lowered.split("\n"), strict=True):
            is_code ^= bool(_FENCE.match(line))
            if not is_code and any(name in low for name in sought):
                found = (each for each in self.within(line) if each.name.subject == subject)
                yield from (Mention(at + each.start, at + each.end, each.name) for each in found)
            at += len(line) + 1

    def _is_at(self, name: Name, text: str, start: int) -> bool:
        end = start + len(name.text)
        written, wanted = _plain(text[start:end]), _plain(name.text)
        if written.islower() or _GOES_ON.match(text, end):
            return False
        if not name.is_person and written[1:] != wanted[1:]:
            return False
        if " " in wanted:
            return True
        # One word may be the beginning of another name, or have a capital only because it begins a sentence.
        following = _NEXT_WORD.match(text, end)
        if len(wanted) < 2 or (following and following[1].istitle() and fold(following[1]) not in self._lengths):
            return False
        is_mid_sentence = start > 1 and bool(_MID_SENTENCE.match(text, start - 2))
        return is_mid_sentence or (name.is_proper and not _ORDINARY.fullmatch(wanted.lower()))


def _plain(text: str) -> str:
    return text.replace("’", "'")


def reworded(text: str, found: Iterable[Mention], title: str) -> str:
    """With a new title for each, unless it is there already, as it is when Finn becomes the Old Finn of the text."""
    for start, end, _ in reversed(list(found)):
        old = text[start:end]
        if old in title and text.startswith(title, max(0, start - title.index(old))):
            continue
        new = f"the {title[4:]}" if old.startswith("the ") and title.startswith("The ") else title
        text = f"{text[:start]}{new}{text[end:]}"
    return text
