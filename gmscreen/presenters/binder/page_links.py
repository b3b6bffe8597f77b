"""What is live in a page's words: links, dice, people, creatures, tables and encounters."""

import re
from itertools import takewhile
from os.path import commonprefix

from gmscreen.commands.pages import opening_line
from gmscreen.dice.prose import dice_in
from gmscreen.game import names, passages, statuses
from gmscreen.game.binder import links
from gmscreen.game.binder.pages import Page
from gmscreen.game.scene import Scene
from gmscreen.game.sheets import look_up_line
from gmscreen.game.text import Line, Span, dim, spans, with_dice
from gmscreen.patterns import deferred

# A name in double brackets, or capitalised words. After a count, any words will do.
_NAME = deferred(
    r"(?:\b(?P<count>\d{1,3}|\d{0,3}[dD]\d[\dx]*|x\d+) )?"
    r"(?:(?P<marked>(?:(?<!\w)!)?\[\[[^]\[\n]{1,600}\]\])"
    r"|\b(?P<name>(?(count)[^\W\d]|[A-ZÀ-Þ])[\w'’-]*(?: [\w'’-]+){0,5}))"
)
_FILE = deferred(r"\.(png|jpe?g|gif|webp|bmp|svg|pdf|mp3|mp4|wav|ogg|canvas)$", re.I)
_MOST_OFFERED = 12


def link_to(page: Page) -> Span:
    return Span(page.title or "Untitled", "link", opening_line(page))


def _line_for(scene: Scene, name: str, count: str, marked: bool) -> str:
    page = scene.binder.linked_by(name) if marked else None
    if page and page.stands_alone:
        return opening_line(page)
    for encounter in scene.campaign.encounters.values() if marked or not name[0].islower() else ():
        if names.fold(encounter.name) == names.fold(name):
            return f"begin {names.quoted(encounter.name)}"
    return _entry_line(scene, name, count, marked) or (opening_line(page) if page else "")


def _entry_line(scene: Scene, name: str, count: str, marked: bool) -> str:
    kinds = () if marked else ("creature",) if name[0].islower() else ("creature", "table")
    for each in names.singulars(name):
        for entry in scene.matches(each, kinds, names.WHOLE):
            if entry.kind == "table":
                return f"table {names.quoted(entry.id)}"
            if entry.kind in statuses.KINDS:
                return f"? {names.quoted(entry.name)}"
            if count and entry.kind == "creature":
                return f"add {count} {names.quoted(entry.id)}"
            return look_up_line(entry)
    return ""


def _may_begin_a_name(scene: Scene, words: list[str]) -> bool:
    """One question to the catalogue rules out most words, which would otherwise take a dozen."""
    stem = commonprefix([names.fold(each) for each in names.singulars(" ".join(words))])  # noqa: RUF071
    known = [each.name for each in scene.campaign.encounters.values()]
    known += [name for entry in scene.campaign.cards.values() for name in entry.names]
    return scene.catalogue.begins_a_name(stem) or any(names.fold(each).startswith(stem) for each in known)


def _named(scene: Scene, words: list[str], count: str) -> tuple[str, str]:
    """The longest name that the words begin with, and its line."""
    lengths = takewhile(lambda length: _may_begin_a_name(scene, words[:length]), range(1, len(words) + 1))
    for length in reversed(list(lengths)):
        name = " ".join(words[:length])
        if line := _line_for(scene, name, count, marked=False):
            return name, line
    return "", ""


def _marked(scene: Scene, written: str, count: str) -> Line:
    """What is in double brackets. Obsidian's embedding of a note is a link to it."""
    address, _, alias = written.lstrip("!")[2:-2].partition("|")
    if passages.book_of(address):
        if entry := scene.catalogue.by_id(address):
            return (Span(alias or entry.name, "link", f":read {names.quoted(entry.id)}"),)
        return spans(alias or "A passage", dim(" (no longer on the shelf)"))
    if not (link := next(links.within(written), None)):
        return spans(alias or address.lstrip("#^"))
    if line := _line_for(scene, link.target, count, marked=True):
        if link.heading and (page := scene.binder.linked_by(link.target)) and line == opening_line(page):
            line = f":page-at #{page.subject} {names.quoted(link.heading)}"
        return (Span(link.wording, "link", line),)
    if _FILE.search(link.target):
        return (dim(link.target),)
    return (Span(link.wording, "unmade", f":make-page {names.quoted(link.target.rpartition('/')[2] or link.target)}"),)


def live(scene: Scene, text: str, style: str = "") -> Line:
    """A page's name opens it, unless it is only part of something else that is live, as in “3 Pirate”."""
    others, made, done = _without_pages(scene, text, style), list[Span](), 0
    if not (found := list(scene.binder.finder.within(text))):
        return others
    longer = [span.text for span in others if span.line]
    for start, end, name in found:
        said = text[start:end]
        around = (each for each in longer if said in each and each != said)
        if not any(text.startswith(each, max(0, start - each.index(said))) for each in around):
            link = Span(said, "link", opening_line(scene.binder.stored[name.subject]))
            made += [*_without_pages(scene, text[done:start], style), link]
            done = end
    return (*made, *_without_pages(scene, text[done:], style))


def _without_pages(scene: Scene, text: str, style: str) -> Line:
    """A counted creature joins the fight, one that is only named opens, a table rolls and an encounter begins."""
    made: list[Span] = []
    done = start = 0
    rolls = {mention.end: mention for mention in dice_in(text)}
    while found := _NAME.search(text, start):
        # A count may be only the end of its dice, as the 2 of "1d6 + 2 Pirates" is.
        roll = rolls.get(found.end("count"))
        count = roll.notation if roll else found["count"] if (found["count"] or "").isdigit() else ""
        if found["marked"]:
            begins, start = found.span("marked")
            link = _marked(scene, found["marked"], count)
        else:
            begins, words = found.start("name"), found["name"].split(" ")
            name, line = _named(scene, words, count)
            start, link = begins + len(name or words[0]), (Span(name, "link", line),) if line else ()
        if link and link[0].line.startswith("add "):
            counted = roll.start if roll else found.start()
            link, begins = (Span(text[counted:begins] + link[0].text, "link", link[0].line),), counted
        if link:
            made += [*with_dice(text[done:begins], style), *link]
            done = start
    return (*made, *with_dice(text[done:], style))


def completions(scene: Scene, typed: str) -> dict[str, str]:
    """What a link that has been begun could lead to, each with what it is: pages and encounters, and then entries."""
    folded, pages = names.fold(typed), [page for page in scene.binder if page.stands_alone]
    own = [(name, page.kind) for page in pages for name in (page.title, *page.aliases)]
    own += [(each.name, "encounter") for each in scene.campaign.encounters.values()]
    fitting = sorted((names.fit(folded, name), name.casefold(), name, kind) for name, kind in own)
    found = [(name, kind) for fit, _, name, kind in fitting if fit != names.NO_MATCH]
    found += [(e.name, e.kind) for e in scene.catalogue.begun(typed, scene.rules.id, _MOST_OFFERED)] if folded else []
    offered: dict[str, str] = {}
    for name, kind in found[:_MOST_OFFERED]:
        offered.setdefault(links.target_for(name), kind)
    return offered
