"""The pages that have something for the players."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from gmscreen.game import names, public, public_pages, public_text
from gmscreen.game.binder.pages import HANDOUT, PERSON, Binder, Page
from gmscreen.game.state import Campaign, Combatant
from gmscreen.game.text import dim, strong
from gmscreen.game.views import Action, Block, Buttons, Input, Text

GROUPS = _ALL, _MAPS, _HANDOUTS, _PEOPLE, _OTHERS, _INNER = (
    "All",
    "Maps",
    "Handouts",
    "People",
    "Read aloud",
    "In pages",
)
_OPENING = 1500
_MOST_IN_MENU = 25
FIRST_STEPS: tuple[Block, ...] = (
    Text((strong("Nothing is ready to show yet."),), large=True),
    Text((dim("Drop maps and pictures on this window, or write a letter or something to read aloud."),)),
    Text((dim("Any page with a picture, or with a part that the players may see, is here too."),)),
    Buttons((Action("Add pictures…", ":add-pictures", primary=True), Action("Write a handout…", ":new-page handout"))),
)
NONE_FITS: tuple[Block, ...] = (Text((dim("There is nothing of that kind or name. “All” lists the rest."),)),)


@dataclass(frozen=True)
class Tile:
    page: Page
    group: str
    picture: str

    @property
    def key(self) -> str:
        """As `key_up` gives it."""
        return self.picture if self.group == _INNER else self.page.subject

    @property
    def kind(self) -> str:
        if self.group == _INNER:
            return "Picture in the page" if self.picture in self.page.shown else "Secret picture"
        return "Map or picture" if (self.group, self.page.kind) == (_MAPS, HANDOUT) else self.page.kind.capitalize()

    @cached_property
    def opening(self) -> str:
        opening = self.page.shown[:_OPENING]
        return public_text.formatted(opening).text.replace("\n\n", "\n")

    @property
    def _reference(self) -> str:
        return names.quoted(f"#{self.page.subject}")

    @property
    def what(self) -> str:
        """As a line that shows it names it."""
        return f"picture={self.picture}" if self.group == _INNER else self._reference

    @property
    def show(self) -> Action:
        return Action("Show the players", f"show {self.what}")

    @property
    def offers(self) -> tuple[Action, ...]:
        delete = Action("Delete its page", f"binder-page {self._reference} deleted=yes")
        return self.show, Action("Edit its page", f":write-page {self._reference}"), delete


def only_to(who: Sequence[Combatant], what: str) -> list[Action]:
    each = tuple(Action(c.name, f"{c.tag} show-only {what}") for c in who)
    return [Action("Show only on the phone of", menu=each)] if each else []


def for_one(campaign: Campaign, c: Combatant, showable: Sequence[Tile]) -> tuple[Action, ...]:
    """What can be shown on one player's phone. The gallery has the rest of a long list."""
    line = f"{c.tag} show-only"
    words = Action("A message…", line, (Input("Message", pattern="text={}"),), title=f"Only {c.name}'s player sees it")
    pages = [Action(each.page.title, f"{line} {each.what}") for each in showable if each.group != _INNER]
    rest = [Action("More: right-click it in the gallery", ":gallery")] if len(pages) > _MOST_IN_MENU else []
    back = Action("Take it all back", f"{line} off" if public.shown_alone(campaign, c) else "")
    return words, Action("A page or a picture", menu=(*pages[:_MOST_IN_MENU], *rest)), back


def _group(page: Page) -> str:
    return _MAPS if public_pages.is_map(page) else {HANDOUT: _HANDOUTS, PERSON: _PEOPLE}.get(page.kind, _OTHERS)


def key_up(campaign: Campaign) -> str:
    """The subject of the page that is being shown, or else the key of the picture."""
    return public.page_up(campaign) or str(campaign.facts.get(public.SHOWN, {}).get("picture", ""))


def _inner(binder: Binder, listed: set[str]) -> Iterator[Tile]:
    """Each other picture in a page's text, once. It is shown alone, without the page's name."""
    for page in binder:
        for key in sorted(page.pictures - listed):
            listed.add(key)
            yield Tile(page, _INNER, key)


def tiles(binder: Binder) -> list[Tile]:
    """Group by group, and then by name."""
    found = [Tile(p, _group(p), public_pages.cover(p)) for p in binder if public_pages.has_something_public(p)]
    found += _inner(binder, {tile.picture for tile in found})
    return sorted(found, key=lambda tile: (GROUPS.index(tile.group), names.fold(tile.page.title)))


def chosen(among: list[Tile], group: str, words: str) -> list[Tile]:
    """A handout that may be a map is listed as both."""
    wanted = names.fold(words).split()
    return [
        tile
        for tile in among
        if (group in (_ALL, tile.group) or (group, tile.page.kind) == (_HANDOUTS, HANDOUT))
        and all(word in names.fold(tile.page.title) for word in wanted)
    ]
