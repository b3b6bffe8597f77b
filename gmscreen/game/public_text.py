"""A public part as the players get it. It is written afresh from a list of the Markdown that may reach them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from gmscreen.game import public_asides
from gmscreen.patterns import deferred

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

PICTURE = deferred(r"picture:([0-9a-f]{8}-[0-9]+)")
_ENDINGS = r"\.(?:png|jpe?g|gif|webp|svg|bmp|tiff?|avif|heic)"
_FILE_NAME = deferred(rf"(?<!\S)\S+{_ENDINGS}\b", re.I)
_UNSEEN_ELEMENT = deferred(
    r"<(script|style|template|details|\w+(?=\s[^<>]*(?:\bhidden\b|display\s*:\s*none)[^<>]*>))\b.*?(?:</\1\s*>|\Z)",
    re.S | re.I,
)
_TAG = deferred(r"<[a-z][\w-]*\s[^<>=]*=[^<>]*>|</?(?:[abipsu]|em|strong|span|div|center|small|sub|sup|mark)>", re.I)
_BREAK = deferred(r"<br\s*/?>", re.I)
_WIKI_LINK = deferred(r"(!?)\[\[((?:(?!\[\[|\n\n).)*?)\]\]|!?\[\[[^\n|\[]*\|", re.S)
_LINK = deferred(r"(!?)\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(((?:[^()]|\([^()]*\))*)\)")
_DEFINITION = deferred(r"^[ \t>]*\[[^\]\n]+\]:[ \t]*\S*[./#:]\S+.*$", re.M)
_ADDRESS = deferred(r"<[a-z][a-z0-9+.-]+[:@][^\s<>]+>|\b(?:[a-z][a-z0-9+.-]{1,20}://|www\.|mailto:)[^\s<>|]+", re.I)
_OBSIDIAN_MARK = deferred(r"(?<=>)[ \t]?\[![\w-]+\][+-]?| \^[\w-]+$", re.M)
_TICK_BOX = deferred(r"^([ \t>]*(?:[-*+]|\d+[.)]) +)\[([ xX])\](?= )", re.M)
_ELEMENTS = {"p", "em", "strong", "s", "blockquote", "ul", "ol", "li", "table", "thead", "tr", "th", "td"}
_ELEMENTS |= {f"h{level}" for level in range(1, 7)}


class Formatted(NamedTuple):
    text: str
    """Its words alone."""
    html: str
    """With no attributes but a list's first number, a cell's alignment, and `src="picture:KEY"`."""

    @property
    def pictures(self) -> list[str]:
        return re.findall(f'<img src="{PICTURE.pattern}">', self.html)


def is_file_name(name: str) -> bool:
    return re.search(rf"{_ENDINGS}$", name.strip(), re.I) is not None


def _wiki_wording(found: re.Match[str]) -> str:
    if found[1] or not found[2]:
        return ""
    if "|" in found[2]:
        return found[2].rpartition("|")[2].strip()
    name = re.split("[#^]", found[2])[0].rpartition("/")[2].strip().removesuffix(".md")
    return "" if is_file_name(name) else name


def _link_wording(found: re.Match[str]) -> str:
    if not found[1]:
        return _LINK.sub(_link_wording, found[2])
    kept = PICTURE.match(found[3].strip("< "))
    return f"![]({kept[0]})" if kept else ""


@lru_cache(maxsize=8)
def cleaned(markdown: str) -> str:
    """Still Markdown, with links as their wording, and without asides, addresses or file names, even in code."""
    text = _UNSEEN_ELEMENT.sub("", public_asides.parted(markdown).rest)
    text = _LINK.sub(_link_wording, _WIKI_LINK.sub(_wiki_wording, text))
    for unwanted in (_TAG, _ADDRESS, _FILE_NAME, _OBSIDIAN_MARK):
        text = unwanted.sub("", _without_definitions(text) if unwanted is _TAG else text)
    return text.strip()


def _without_definitions(text: str) -> str:
    """A link may give its address further down, under a label."""
    for label in {line.partition("[")[2].partition("]")[0] for line in _DEFINITION.findall(text)}:
        text = re.sub(rf"!\[[^\[\]]*\]\[{re.escape(label)}\]", "", text, flags=re.I)
        text = re.sub(rf"\[([^\[\]]*)\]\[{re.escape(label)}\]", r"\1", text, flags=re.I)
    return _DEFINITION.sub("", text)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default")


@lru_cache(maxsize=8)
def formatted(markdown: str) -> Formatted:
    text = _TICK_BOX.sub(lambda found: found[1] + ("☐" if found[2] == " " else "☑"), cleaned(markdown))
    pieces = list(_pieces(_parser().parse(text)))
    words = re.sub(r"\n{3,}", "\n\n", "".join(words for words, _ in pieces).replace(" · \n", "\n"))
    return Formatted(words.strip(), "".join(html for _, html in pieces))


def as_html(text: str) -> str:
    """Plain words, line for line."""
    return "<br>".join(escape(line, quote=False) for line in text.split("\n"))


def as_table(rows: Iterable[tuple[str, str]]) -> str:
    """Plain words, each beside its label."""
    cells = "".join(f"<tr><th>{as_html(label)}</th><td>{as_html(text)}</td></tr>" for label, text in rows)
    return f"<table>{cells}</table>" if cells else ""


def _pieces(tokens: Iterable["Token"]) -> Iterator[tuple[str, str]]:
    """Each as words and as HTML."""
    for token in tokens:
        if token.type == "inline":
            yield from _pieces(token.children or ())
        elif token.type in ("text", "code_inline"):
            yield (text := _BREAK.sub("\n", token.content)), as_html(text)
        elif token.type in ("fence", "code_block"):
            yield f"{token.content}\n", f"<pre>{escape(token.content.rstrip(), quote=False)}</pre>"
        elif token.type in ("softbreak", "hardbreak", "hr"):
            yield "\n", "<hr>" if token.type == "hr" else "<br>"
        elif token.type == "image" and PICTURE.fullmatch(source := str(token.attrs["src"])):
            yield "", f'<img src="{source}">'
        elif token.tag in _ELEMENTS:
            yield _opening(token) if token.nesting > 0 else _closing(token)


def _opening(token: "Token") -> tuple[str, str]:
    start, align = token.attrs.get("start"), str(token.attrs.get("style", "")).removeprefix("text-align:")
    attributes = f' start="{start}"' if start is not None else f' align="{align}"' if align else ""
    marker = (f"{token.info}. " if token.info else "• ") if token.tag == "li" else ""
    return marker, "" if token.hidden else f"<{token.tag}{attributes}>"


def _closing(token: "Token") -> tuple[str, str]:
    if token.hidden:
        return "\n", ""
    after = {"th": " · ", "td": " · ", "li": "", "thead": "", "p": "\n\n"}.get(token.tag, "\n" if token.block else "")
    return after, f"</{token.tag}>"
