"""What a public part may hold that is still for the GM alone: comments, and secret callouts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.game.names import fold
from gmscreen.patterns import deferred

# One that is never closed runs to the end.
_COMMENT = deferred(r"%%.*?(?:%%|(?P<unclosed>\Z))|<!--.*?(?:-->|\Z)", re.S)
_CALLOUT = deferred(r"(?P<lead>[\s>*+\-\d.)]*+)\[!(?P<kind>[^\]\n]+)\](?!\()(?P<folded>-?)\+?(?P<title>.*)")
_HEADING = deferred(r"#{1,6} ")
_SECRET = deferred(r"\b(?:secret|spoiler|hidden|private|[gd]m|(?:game|dungeon) ?master)(?:s|only|notes?)?\b")
_FILLER = "\x1f"
"""Stands for a comment, so that one on a line of its own doesn't end the callout that it is in."""


class Parted(NamedTuple):
    rest: str
    callouts: tuple[str, ...]
    """The title of each that was taken out."""
    has_stray_mark: bool
    """Whether a `%%` lacks its pair. There is no telling which, so all from the first was taken out."""


def says_secret(words: str) -> bool:
    return _SECRET.search(fold(re.sub(r"[\W_]", " ", words))) is not None


def parted(markdown: str) -> Parted:
    text = re.sub(r"\r\n?", "\n", markdown)
    is_stray = text.count("%%") % 2 == 1 or any(each["unclosed"] is not None for each in _COMMENT.finditer(text))
    text = text.partition("%%")[0] if is_stray else text
    titles: list[str] = []
    rest = "\n".join(_outside_callouts(_COMMENT.sub(_FILLER, text).split("\n"), titles))
    return Parted(rest.replace(_FILLER, ""), tuple(titles), is_stray)


def _outside_callouts(lines: list[str], titles: list[str]) -> Iterator[str]:
    """A line without its `>` still belongs to a callout if it runs on from the one before."""
    depth, runs_on = 0, False
    for line in lines:
        bare = line.replace(_FILLER, "")
        words = bare.lstrip("> \t")
        has_words, quoted = bool(words.strip()) or _FILLER in line, bare[: len(bare) - len(words)].count(">")
        if depth and (quoted >= depth or (runs_on and has_words and not _HEADING.match(words))):
            runs_on = has_words
        elif (found := _CALLOUT.match(bare)) and (found["folded"] or says_secret(f"{found['kind']} {found['title']}")):
            depth, runs_on = max(1, found["lead"].count(">")), True
            titles.append(found["title"].strip() or found["kind"].capitalize())
        else:
            depth = 0
            yield line
