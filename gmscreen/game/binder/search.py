"""Finding words in the binder."""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from gmscreen.game import names
from gmscreen.game.answers import Answer
from gmscreen.game.binder import links
from gmscreen.game.binder.pages import Binder, Page
from gmscreen.game.entries import Entry
from gmscreen.long_work import checkpoint

MOST = 8
_MOST_SCANNED = 40
"""Of the pages that have all the words, how many are searched for the line that has most."""
_ENDING = re.compile("(?<=...)(?:ies|es|ed|ing|s|y|e)$")
_MARKUP = re.compile(r"\*\*|__|!\[[^]]*\]\([^)]*\)|^\W*\[[ xX]\]")


class Hit(NamedTuple):
    answer: Answer
    is_in_one_line: bool


def as_entry(page: Page, text: str) -> Entry:
    """A page as an answer, with the words of it to quote."""
    return Entry("note", page.title, text=text[:300], stats={"subject": page.subject, "kind": page.kind})


def by_title(binder: Binder, text: str, worst: int = names.WHOLE) -> list[Answer]:
    """The pages in their own right that are called so."""
    pages = binder.called(text) if worst == names.WHOLE else names.best(text, ((p, (p.title,)) for p in binder), worst)
    return [Answer(as_entry(p, _opening(p))) for p in pages[:MOST] if p.stands_alone]


def _opening(page: Page) -> str:
    lines = (_bare(line) for text in (page.public, page.secret) for line in text[:2000].splitlines())
    return next(filter(None, lines), "")


def search(binder: Binder, words: Sequence[str]) -> list[Hit]:
    """The pages in which each folded word, less its ending, begins a word. Those that have them in one line lead."""
    stems, pages = _stems(words), holding(binder, words)
    pages.sort(key=lambda page: -sum(stem in names.fold_prose(page.title) for stem in stems))
    hits = [_hit(page, stems) for page in pages[: _MOST_SCANNED if len(stems) > 1 else MOST]]
    return sorted(hits, key=lambda hit: not hit.is_in_one_line)[:MOST]


def holding(binder: Binder, words: Sequence[str]) -> list[Page]:
    """All that `search` chooses from."""
    pages = list(binder) if words else []
    for stem in _stems(words):
        pages = [page for page in pages if stem in page.folded]
    return pages


def _stems(words: Sequence[str]) -> list[str]:
    return [f" {_ENDING.sub('', word)}" if word.isascii() and len(word) > 4 else _as_sought(word) for word in words]


def _as_sought(word: str) -> str:
    """Chinese and Japanese have no spaces before their words."""
    return word if word[0] >= "\u3040" else f" {word}"


def _hit(page: Page, stems: Sequence[str]) -> Hit:
    title = names.fold_prose(page.title)
    wanted = [stem for stem in stems if stem not in title]
    best, most = "", 0
    for line in f"{page.public}\n{page.secret}".splitlines() if wanted else ():
        folded = names.fold_prose(line)
        if (met := sum(stem in folded for stem in wanted)) > most:
            best, most = line, met
        if most == len(wanted):
            break
    line, sought = _bare(best) or _opening(page), tuple(stem.strip() for stem in stems)
    marked = frozenset(word for word in names.fold_prose(line[:300]).split() if word.startswith(sought))
    return Hit(Answer(as_entry(page, line), words=marked), most == len(wanted))


def _bare(line: str) -> str:
    for link in reversed(list(links.within(line))):
        line = f"{line[: link.start]}{link.wording}{line[link.end :]}"
    return _MARKUP.sub("", line).strip("#-*>| ")


def get_ready(binder: Binder) -> None:
    """Long work, which spares the first search and the gallery the reading of every page."""
    binder.vocabulary.of(binder)
    for page in binder:
        checkpoint()
        _ = page.shown, page.linked
    for module in ("rapidfuzz", "markdown_it"):
        checkpoint()
        import_module(module)
    checkpoint()


def mended(binder: Binder, words: Sequence[str]) -> list[str]:
    """With each long word that is one slip from one of the binder's put right."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    known = binder.vocabulary.of(binder) if any(len(word) > 4 for word in words) else []

    def nearest(word: str) -> str:
        found = extractOne(word, known, scorer=OSA.distance, score_cutoff=1) if len(word) > 4 else None
        return found[0] if found else word

    return [nearest(word) for word in words]
