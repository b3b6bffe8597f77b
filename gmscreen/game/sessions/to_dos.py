"""The tick boxes that are still empty, on quests and on the pages that a session used."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.game import public_text
from gmscreen.game.binder.pages import QUEST, SESSION, Binder, Page
from gmscreen.game.sessions import session_pages
from gmscreen.game.sessions.chronicle import Session
from gmscreen.patterns import deferred

_UNTICKED = deferred(r"^[ \t>]*(?:[-*+]|\d+[.)]) +\[ \] +(\S.*)$", re.M)
_CODE = deferred(r"^ *(```|~~~).*?(?:^ *\1|\Z)", re.M | re.S)
_EMPHASIS = deferred(r"[*`]+")


def _unticked(page: Page) -> list[str]:
    parts = (part for part in (page.public, page.secret) if "[ ]" in part)
    return [each for part in parts for each in _unticked_in(part)]


@lru_cache(maxsize=4096)
def _unticked_in(text: str) -> tuple[str, ...]:
    return tuple(_UNTICKED.findall(_CODE.sub("", text)))


def in_words(to_do: str) -> str:
    return _EMPHASIS.sub("", public_text.cleaned(to_do)).rstrip(". ") or to_do


def with_use(binder: Binder, subject: str) -> Page | None:
    """The running session's page, noting that another was opened or ticked. Nothing where that is no news."""
    session, page = binder.chronicle.running, binder.get(subject)
    if not (session and page and page.kind not in (QUEST, SESSION) and _unticked(page)):
        return None
    own = binder.get(session.subject)
    return replace(own, used=(*own.used, subject)) if own and subject not in own.used else None


def waiting(binder: Binder, session: Session) -> Iterator[tuple[Page, list[str]]]:
    """Each in Markdown, with the pages that were used first."""
    shown = (each.subject for each in binder.chronicle.story(session).shown)
    quests = sorted((page for page in binder.stored.values() if page.kind == QUEST), key=lambda page: page.title)
    for subject in dict.fromkeys((*session_pages.page_of(binder, session).used, *shown, *(q.subject for q in quests))):
        if (page := binder.get(subject)) and (found := _unticked(page)):
            yield page, found
