"""The binder's longer words, against which a typo is mended."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gmscreen.long_work import checkpoint

if TYPE_CHECKING:
    from gmscreen.game.binder.pages import Page


class Vocabulary:
    def __init__(self) -> None:
        self._counted: dict[str, Page] = {}
        self._pages_with: dict[str, int] = {}

    def of(self, pages: Iterable["Page"]) -> list[str]:
        """Long work the first time. After that, only the pages that have changed are read."""
        now = {page.subject: page for page in pages}
        for page in [page for key, page in self._counted.items() if now.get(key) is not page]:
            self._count(self._counted.pop(page.subject), -1)
        for subject in [subject for subject in now if subject not in self._counted]:
            checkpoint()
            # A search may have counted it while this waited.
            if subject not in self._counted:
                self._count(self._counted.setdefault(subject, now[subject]), 1)
        return list(self._pages_with)

    def _count(self, page: "Page", by: int) -> None:
        counts = self._pages_with
        for word in {word for word in page.folded.split() if len(word) > 3}:
            counts[word] = counts.get(word, 0) + by
            if not counts[word]:
                del counts[word]
