"""A page, and the binder that holds them all. They stand outside the steps, so undoing one never touches them."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.game.binder import links, mentions
from gmscreen.game.binder.vocabulary import Vocabulary
from gmscreen.game.entries import Entry
from gmscreen.game.names import fold, fold_prose
from gmscreen.game.sessions.chronicle import Chronicle

KINDS = PERSON, PLACE, QUEST, HANDOUT, NOTE = "person", "place", "quest", "handout", "note"
SESSION = "session"
"""The kind of a session's own page, which no other page can be given."""
_OWN = "page/"
_PICTURE = re.compile(r"picture:([0-9a-f]{8}-[0-9]+)")


class Edit(Struct, frozen=True, omit_defaults=True):
    """The GM's change to a line of a recap, or a line of their own."""

    key: str
    text: str = ""
    struck: bool = False
    public: bool = False
    """Whether the players get this text."""


class Page(Struct, frozen=True, dict=True, omit_defaults=True):
    subject: str
    """Its id: `page/` and some letters, or what it is the note on, as `campaign`, `combatant/7` or `encounter/2`."""
    title: str
    kind: str = NOTE
    secret: str = ""
    public: str = ""
    """The only text of it that the players can be shown. Both parts are Markdown."""
    picture: str = ""
    """The key of one of the campaign's pictures. In the text, one is written `![words](picture:KEY)`."""
    parent: str = ""
    """The subject of the page that it is filed under."""
    aliases: tuple[str, ...] = ()
    creature: Entry | None = None
    """A person's stat block, copied so that the campaign opens whole on any machine."""
    deleted: bool = False
    origins: tuple[tuple[str, str], ...] = ()
    """Each note that it was imported from, with a fingerprint of what that said, to tell who has changed it since."""
    edits: tuple[Edit, ...] = ()
    """To a session's recap."""
    used: tuple[str, ...] = ()
    """The subjects of the pages with to-dos that were opened or ticked during a session."""

    @property
    def stands_alone(self) -> bool:
        """Whether it is a page in its own right, and not just the note on something that has that name."""
        return self.kind != NOTE or self.subject.startswith(_OWN)

    @property
    def is_blank(self) -> bool:
        return not (self.secret.strip() or self.public.strip() or self.picture or self.stands_alone)

    @cached_property
    def linked(self) -> frozenset[str]:
        """The names in its double brackets."""
        return frozenset(link.target for text in (self.public, self.secret) for link in links.within(text))

    @cached_property
    def folded(self) -> str:
        """All that it says, as it is searched."""
        return fold_prose(" ".join((self.title, *self.aliases, self.public, self.secret)))

    @cached_property
    def shown(self) -> str:
        """Its public part, without what the players are never given."""
        from gmscreen.game.public_text import cleaned

        return cleaned(self.public)

    @property
    def pictures(self) -> set[str]:
        """The keys of all that it uses."""
        return {self.picture, *_PICTURE.findall(f"{self.public}\n{self.secret}")} - {""}


def new_page(title: str, kind: str = NOTE) -> Page:
    return Page(f"{_OWN}{os.urandom(5).hex()}", title, kind)


def with_line(text: str, line: str) -> str:
    return "\n".join(filter(None, (text.rstrip(), line)))


class Binder:
    def __init__(self) -> None:
        self.stored: dict[str, Page] = {}
        """Every page by its subject, even the deleted and the blank. Only `put` and `drop` change it."""
        self.chronicle = Chronicle()
        self.edition = 0
        """Rises whenever a page changes."""
        self.listing = 0
        """Rises only when a list of the pages would change."""
        self.vocabulary = Vocabulary()
        self._in_use: list[Page] | None = None
        self._by_name: dict[tuple[str, str | None], dict[str, None]] | None = None
        self._finder: mentions.Finder | None = None

    def put(self, page: Page) -> None:
        old, self.stored[page.subject] = self.stored.get(page.subject), page
        self.edition, self._in_use = self.edition + 1, None
        self.listing += not old or _how_listed(old) != _how_listed(page)
        if not old or _how_known(old) != _how_known(page):
            self._by_name = self._finder = None

    def drop(self, subject: str) -> None:
        del self.stored[subject]
        self.edition, self._by_name, self._finder = self.edition + 1, None, None
        self.listing, self._in_use = self.listing + 1, None

    def __iter__(self) -> Iterator[Page]:
        """Those that are in use."""
        if self._in_use is None:
            self._in_use = [page for page in self.stored.values() if not (page.deleted or page.is_blank)]
        return iter(self._in_use)

    def get(self, subject: str) -> Page | None:
        page = self.stored.get(subject)
        return None if not page or page.deleted else page

    def secret(self, subject: str) -> str:
        return page.secret if (page := self.get(subject)) else ""

    @property
    def deleted(self) -> list[Page]:
        return [page for page in self.stored.values() if page.deleted]

    def called(self, name: str) -> list[Page]:
        """Those with this title or alias: by title first, and pages in their own right before notes on something."""
        return [self.stored[subject] for subject in self._known_as(fold(name))]

    def _known_as(self, name: str, under: str | None = None) -> dict[str, None]:
        """Subjects, by a folded name and perhaps that of what they are filed under."""
        if self._by_name is None:
            self._by_name = {}
            pages = sorted(self, key=lambda page: not page.stands_alone)
            for known_as, page in (*((p.title, p) for p in pages), *((each, p) for p in pages for each in p.aliases)):
                parent = self.get(page.parent)
                for above in (None, *map(fold, (parent.title, *parent.aliases) if parent else ())):
                    self._by_name.setdefault((fold(known_as), above), {})[page.subject] = None
        return self._by_name.get((name, under), {})

    def linked_by(self, target: str) -> Page | None:
        """The page that a link leads to. Namesakes are told apart by what they are filed under, as in `Inn/Cellar`."""
        found, (folder, _, name) = self._known_as(fold(target)), target.rpartition("/")
        if not found and folder and self._is_path(folder):
            found = self._known_as(fold(name), fold(folder.rpartition("/")[2])) or self._known_as(fold(name))
        return self.stored[next(iter(found))] if found else None

    def _is_path(self, folder: str) -> bool:
        """An id such as `golden-age/creature/pirate` is a path only if a page is called Creature."""
        return not re.fullmatch("[a-z0-9-]+/[a-z]+", folder) or bool(self._known_as(fold(folder.rpartition("/")[2])))

    @property
    def finder(self) -> mentions.Finder:
        self._finder = self._finder or _finder_of(self)
        return self._finder

    def mentioning(self, page: Page) -> list[Page]:
        """The other pages that link to one or name it. It may be one that is yet to be put in."""
        names, is_new = (page.title, *page.aliases), not self.get(page.subject)
        endings, finder = tuple(map(fold, names)), _finder_of((*self, page)) if is_new else self.finder

        def is_link(target: str) -> bool:
            return fold(target).endswith(endings) and (
                fold(target) in endings if is_new else self._leads_to(target, page)
            )

        def mentions_it(other: Page) -> bool:
            texts = (other.public, other.secret) if page.stands_alone else ()
            named = (each for text in texts for each in finder.of(page.subject, names, text))
            return any(map(is_link, other.linked)) or any(named)

        return [other for other in _may_name(self, names) if other.subject != page.subject and mentions_it(other)]

    def _leads_to(self, target: str, page: Page) -> bool:
        found = self.linked_by(target)
        return found is not None and found.subject == page.subject

    def renamed(self, page: Page, title: str) -> list[Page]:
        """The page under a new title, and every page whose links and mentions must follow it."""

        def is_by_title(target: str) -> bool:
            named = (fold(target), fold(target.rpartition("/")[2]))
            return fold(page.title) in named and self._leads_to(target, page)

        def following(text: str) -> str:
            found = (each for each in self.finder.of(page.subject, [page.title], text) if each.name.text == page.title)
            return links.redirected(mentions.reworded(text, found, title), is_by_title, title)

        def relinked(each: Page) -> Page:
            return replace(each, public=following(each.public), secret=following(each.secret))

        others = (
            (each, relinked(each))
            for each in _may_name(self.stored.values(), [page.title])
            if each.subject != page.subject
        )
        # Numbers that the GM wrote for them keep the old name in the catalogue, which must still mean this person.
        own = (
            page.creature and page.creature.mine and page.creature.name == page.title and page.subject.startswith(_OWN)
        )
        aliases = tuple(
            each for each in dict.fromkeys((*page.aliases, *([page.title] if own else ()))) if each != title
        )
        return [replace(relinked(page), title=title, aliases=aliases), *(new for old, new in others if new != old)]

    def above(self, page: Page) -> list[Page]:
        """What it is filed under, nearest first."""
        found: dict[str, Page] = {}
        while (parent := self.get(page.parent)) and parent.subject not in found:
            page = found[parent.subject] = parent
        return list(found.values())

    def beneath(self, page: Page) -> list[Page]:
        return [each for each in self if each.parent == page.subject]


def _may_name(pages: Iterable[Page], names: Iterable[str]) -> list[Page]:
    """A quick first sifting, for those that have all the words of any of the names."""
    pages, found = list(pages), set[str]()
    for name in names:
        fitting = pages
        for word in filter(str.isalnum, fold(name).split()):
            fitting = [page for page in fitting if word in page.folded]
        found.update(page.subject for page in fitting)
    return [page for page in pages if page.subject in found]


def _how_listed(page: Page) -> tuple[object, ...]:
    """An empty note is listed as a folder, and a note on someone who has gone by how it begins."""
    return _how_known(page), bool(page.secret.strip() or page.public.strip()), page.stands_alone or page.secret


def _how_known(page: Page) -> tuple[object, ...]:
    return page.title, page.aliases, page.parent, page.deleted, page.is_blank, page.kind


def _finder_of(pages: Iterable[Page]) -> mentions.Finder:
    own = [page for page in pages if page.stands_alone and page.kind != SESSION]
    known = (*((p.title, p) for p in own), *((each, p) for p in own for each in p.aliases))
    return mentions.Finder(mentions.Name(n, p.subject, p.kind == PERSON, p.kind in (PERSON, PLACE)) for n, p in known)


def merged(before: Page | None, ours: Page, theirs: Page | None) -> Page:
    """One page from two that were made from the same, when another program has changed it too."""
    if theirs is None or theirs == before:
        return ours
    before = before or Page(ours.subject, ours.title)
    fields: Iterable[str] = Page.__struct_fields__
    untouched = {name: getattr(theirs, name) for name in fields if getattr(ours, name) == getattr(before, name)}
    parts = {name: _merged_text(*(getattr(p, name) for p in (before, ours, theirs))) for name in ("public", "secret")}
    return replace(ours, **untouched | parts)


def _merged_text(before: str, ours: str, theirs: str) -> str:
    """Ours, and then each line that they have added or changed."""
    if theirs in (before, ours):
        return ours
    if ours == before:
        return theirs
    known, added = Counter(map(str.rstrip, before.splitlines())), []
    for line in theirs.splitlines():
        known[line.rstrip()] -= 1
        if known[line.rstrip()] < 0:
            added.append(line)
    return "\n".join([ours, *added] if ours else added)
