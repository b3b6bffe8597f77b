"""What the players get of a page: its name, its picture and its public part."""

import re

from msgspec.structs import replace

from gmscreen.game import names, public, public_text
from gmscreen.game.binder.pages import HANDOUT, PERSON, PLACE, Page
from gmscreen.game.binder.people import portrait_of
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant

RENEW = "Show the new version"
_MAP = re.compile(r"\b(?:battle)?maps?\b", re.I)
_INLINE_PICTURE = re.compile(rf"!\[\]\({public_text.PICTURE.pattern}\)")


def has_something_public(page: Page) -> bool:
    return bool(page.picture or page.shown)


def cover(page: Page) -> str:
    """Its own picture, or else the first in its public part."""
    found = None if page.picture else _INLINE_PICTURE.search(page.shown)
    return found[1] if found else page.picture


def _is_picture_alone(page: Page) -> bool:
    rest = _INLINE_PICTURE.sub("", page.shown, count=0 if page.picture else 1)
    return bool(cover(page)) and not rest.strip()


def is_map(page: Page) -> bool:
    """Whether a fight may be fought on its picture."""
    if page.kind == PERSON or not cover(page):
        return False
    return page.kind == PLACE or bool(_MAP.search(page.title)) or _is_picture_alone(page)


def picture_in_words(page: Page) -> str:
    """What to call it without its title: “map”, “picture”, or nothing if it has none."""
    is_a_map = page.kind == PLACE or page.subject.startswith("encounter/") or _MAP.search(page.title.replace("_", " "))
    return "" if not cover(page) else "map" if is_a_map else "picture"


def _name(page: Page) -> str:
    """An encounter's name is the GM's own, and a handout that is only a picture is often named after its file."""
    is_from_file = public_text.is_file_name(page.title) or (page.kind == HANDOUT and _is_picture_alone(page))
    is_from_file |= "_" in page.title and bool(cover(page))
    return "" if is_from_file or (page.subject.startswith("encounter/") and not page.stands_alone) else page.title


def shown(page: Page) -> dict[str, str]:
    """As the campaign keeps it while it is up. `page` and `stays` are for the GM's side only."""
    body, picture = public_text.formatted(page.public), page.picture
    if not body.text and len(body.pictures) + bool(picture) < 2:
        body, picture = body._replace(html=""), cover(page)
    seen = {"title": _name(page), "picture": picture, "text": body.text, "html": body.html}
    return seen | {"page": page.subject, "stays": "yes" if is_map(page) else "no"}


def shown_as(scene: Scene, page: Page, c: Combatant) -> dict[str, str]:
    """Under the name and the face that they bear in play."""
    picture = portrait_of(scene, c) if c.page else page.picture or c.portrait
    return shown(replace(page, picture=picture)) | {"title": c.name, "stays": "no", "as": str(c.id)}


def renewal(scene: Scene) -> str:
    """The line that shows the page that is up again, if the players would then get something else."""
    up = scene.campaign.facts.get(public.SHOWN, {})
    if not (page := scene.binder.get(public.page_up(scene.campaign))):
        return ""
    if session := scene.binder.chronicle.of_page(page.subject):
        from gmscreen.game.sessions import recap

        now, called = recap.as_shown(scene, session), f"#{page.subject}"
    elif "as" not in up:
        now, called = shown(page), f"#{page.subject}"
    elif c := next((each for each in scene.everyone if str(each.id) == up["as"]), None):
        now, called = shown_as(scene, page, c), c.tag
    else:
        # The page's own name might undo a disguise.
        return ""
    return f"show {names.quoted(called)}" if public.exhibit(now) != public.exhibit(up) else ""
