"""A book as passages under their headings. Each reader, with its library, is imported on first use."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from msgspec import Struct

from gmscreen.exchange.batches import Bad
from gmscreen.exchange.decoding import decoded
from gmscreen.long_work import TooSlow
from gmscreen.refusal import Refused, cause_of

SUFFIXES = (".pdf", ".md", ".markdown", ".txt")
MOST_PAGES = 3_000
MOST_BYTES = 1_000_000_000
MOST_TEXT_BYTES = 20_000_000
"""Markdown and text are held whole, and this much is more than MOST_PAGES of them."""

Progress = Callable[[int, int], None]
"""Is told how much is done, and of how much: pages of a PDF, and lines of anything else."""


class Passage(Struct, gc=False):
    heading: str
    """What comes before the first heading has the book's title."""
    above: tuple[str, ...]
    """The headings over it, outermost first."""
    level: int
    """1 for an outermost heading."""
    page: int | None
    """Of a PDF, counted from 1. All of the text is on it."""
    text: str
    """A paragraph to a line, or Markdown's source. It is empty where the next heading follows at once."""
    continues: bool = False
    """It is a further piece under the same heading."""


class Book(Struct):
    title: str
    format: Literal["pdf", "markdown", "text"]
    pages: int | None
    passages: list[Passage]
    warnings: list[str]


def read(path: Path, progress: Progress = lambda done, total: None) -> Book:
    with refusing("shelve", path):
        suffix = path.suffix.lower()
        check_file(path, MOST_BYTES if suffix == ".pdf" else MOST_TEXT_BYTES)
        title = " ".join(_printable(path.stem).replace("_", " ").split()) or _printable(path.name)
        if suffix == ".pdf":
            from gmscreen.exchange.books import pdf

            return pdf.read(path, title, progress)
        if suffix == ".txt":
            from gmscreen.exchange.books import plain_text

            book = Book(title, "text", None, plain_text.read(_text_of(path), title, progress), [])
        else:
            from gmscreen.exchange.books import markdown

            book = Book(title, "markdown", None, markdown.read(_text_of(path), title, progress), [])
        if not book.passages:
            raise Refused("there is no text in it")
        return book


@contextmanager
def refusing(verb: str, path: Path) -> Iterator[None]:
    """Put the file's name to the cause of a refusal."""
    try:
        yield
    except TooSlow:
        raise
    except OSError as error:
        raise Refused(f"Can't {verb} {_printable(path.name)}: {cause_of(error)}.") from error
    except Refused as why:
        raise Refused(f"Can't {verb} {_printable(path.name)}: {why}.") from why


def check_file(path: Path, most_bytes: int) -> None:
    size = path.stat().st_size
    if not path.is_file():
        raise Refused("it is a folder" if path.is_dir() else "it isn't an ordinary file")
    if path.suffix.lower() not in SUFFIXES:
        raise Refused("a book must be a PDF, Markdown (.md) or text (.txt) file")
    if not size:
        raise Refused("it is empty")
    if size > most_bytes:
        raise Refused(f"it is larger than {most_bytes // 10**6:,} MB, which is the most for a book in its format")


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _text_of(path: Path) -> str:
    try:
        text = decoded(path.read_bytes()).text
    except Bad as why:
        raise Refused(str(why)) from why
    return text.replace("\r\n", "\n").replace("\r", "\n")
