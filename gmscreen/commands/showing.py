"""The players' screen."""

from collections.abc import Sequence

import msgspec

from gmscreen.commands import looking
from gmscreen.commands.pages import page_called
from gmscreen.dice.notation import dice, reads_as_dice
from gmscreen.dice.why import AMOUNT, Why
from gmscreen.game import card_text, names, public, public_pages, public_text
from gmscreen.game.binder.pages import SESSION, Page
from gmscreen.game.binder.subjects import subject_of
from gmscreen.game.details import Details
from gmscreen.game.entries import LIST, PASSAGE, Entry
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Value
from gmscreen.game.tables import as_read
from gmscreen.game.text import Span, strong
from gmscreen.refusal import Refused

_MOST_FACES = 40
_MOST_ALONE = 20
_LONGEST = 1200
"""Of a title, and of what is taken from a book."""


def _card(entry: Entry) -> dict[str, Value]:
    """A card of a secret kind gives its name and what was written for the players, and nothing else."""
    if entry.kind in public.SECRET_KINDS:
        return {"title": entry.name, "text": _as_read(public_text.cleaned(public.looks(entry)))}
    prose = [entry.text, *(f"{section.title}: {section.text}" for section in entry.sections)]
    rows = [*entry.pairs, *((row.span, row.text) for row in entry.rows)]
    if entry.kind == LIST and not set(entry.stats.get("of", ())).isdisjoint(public.SECRET_KINDS):
        prose, rows = [", ".join(name for name, _ in entry.pairs)], []
    prose = [_as_read(each) for each in prose if each] or ([] if rows else [_as_read(card_text.summary(entry))])
    return listing(entry.name, [(label, _as_read(text)) for label, text in rows], prose)


def _as_read(text: str) -> str:
    return "".join(piece for piece, _ in as_read(text))


def listing(title: str, rows: Sequence[tuple[str, str]], prose: Sequence[str] = ()) -> dict[str, Value]:
    """Something to put up: any paragraphs, and then a table."""
    text = "\n".join((*prose, *(f"{label}: {words}" for label, words in rows)))
    html = "".join(f"<p>{public_text.as_html(each)}</p>" for each in prose) + public_text.as_table(rows)
    return {"title": title, "text": text, "html": html}


def _opening(text: str) -> str:
    """The start of a passage, ending with a sentence where it can."""
    if len(text) <= _LONGEST:
        return text
    part = text[: _LONGEST - 2]
    return f"{part[: max(part.rfind('. ') + 1, part.rfind(chr(10)), 0) or len(part)]} …"


def _combatant_called(play: Play, text: str) -> Combatant | None:
    def find() -> int | None:
        found = [c for c in play.everyone if c.tag == text.lower() or names.fold(c.name) == names.fold(text)]
        return found[0].id if len(found) == 1 else None

    return play.find(play.resolve("shown combatant", find))


def _page_meant(scene: Scene, text: str, c: Combatant | None) -> Page | None:
    """A page in its own right wins over a card of its name. A mere note is shown only where no card has anything."""
    if c and c.page and (own := scene.binder.get(c.page)):
        return own
    if text.startswith("#") and text[1:] not in scene.campaign.cards:
        if not (found := page_called(scene, text)):
            raise Refused(f"No page or card is called “{text}”. It may have been deleted.")
        return found
    if any(page.stands_alone for page in scene.binder.called(text)):
        return page_called(scene, text)
    if c:
        note, entry = scene.binder.get(subject_of(c)), scene.entry_of(c)
        return (
            note if note and public_pages.has_something_public(note) and not (entry and public.looks(entry)) else None
        )
    return _page_partly_called(scene, text)


def _page_partly_called(scene: Scene, text: str) -> Page | None:
    """By whole words of its name, as a card is."""
    words = f" {names.fold(text)} "
    partly = (page for page in scene.binder if words in f" {names.fold(page.title)} ")
    if not (pages := [page for page in partly if page.stands_alone or public_pages.has_something_public(page)]):
        return None
    try:
        card = looking.card_named(scene, text)
    except Refused:
        card = None
    if card and names.fold(text) in map(names.fold, card.names):
        pages = [page for page in pages if page.stands_alone and names.fold(page.title) == names.fold(card.name)]
    elif card and names.fold(card.name) not in (names.fold(page.title) for page in pages):
        raise names.ambiguous(text, [*(page.title for page in pages), card.name])
    elif card:
        pages = [page for page in pages if page.stands_alone]
    if len(pages) > 1:
        raise names.ambiguous(text, [page.title for page in pages])
    return pages[0] if pages else None


def _page(play: Play, text: str, c: Combatant | None) -> tuple[dict[str, Value], str] | None:
    """With its name, if the words mean one. It is shown as it is now, and doesn't follow what is typed in it later."""

    def read() -> str:
        if not (page := _page_meant(play.at(play.campaign), text, c)):
            return ""
        if page.kind == SESSION:
            from gmscreen.game.sessions import recap

            if not (session := play.binder.chronicle.of_page(page.subject)):
                raise Refused(f"{page.title} has no recap to show, since its session was undone.")
            theirs = recap.as_shown(play.at(play.campaign), session) | {"picture": ""}
            return msgspec.json.encode((f"the recap of session {session.number}", theirs)).decode()
        if c and subject_of(c) == page.subject:
            return msgspec.json.encode((c.name, public_pages.shown_as(play, page, c))).decode()
        return msgspec.json.encode((page.title, public_pages.shown(page))).decode()

    if not (found := play.resolve(f"shown page {text}", read)):
        return None
    name, seen = msgspec.json.decode(found, type=tuple[str, dict[str, str]])
    if not (seen["html"] or seen["picture"]):
        if not seen["title"]:
            raise Refused(f"The page on {name} has nothing that the players may see. Write that part of it first.")
        write = Span("Write what they may see", "link", f":write-page {names.quoted('#' + seen['page'])}")
        play.say(f"All of the page on {name} is secret, so the players get only a name. ", write, tag="notice")
    return {key: value for key, value in seen.items() if value}, name


def _named_card(play: Play, text: str, c: Combatant | None) -> dict[str, Value]:
    """The card of this name; or of this combatant, under the name that the players know them by."""
    borne: dict[str, Value] = {"title": c.name} if c else {}
    borne |= {"picture": c.portrait, "stays": "no"} if c and c.portrait else {}
    if c and (entry := play.entry_of(c)):
        # What the players may see is often written only once the creature is in play.
        entry = next(iter(play.matches(entry.id)), entry)
    elif c:
        return {"text": ""} | borne
    else:
        entry = looking.card_named(play, text)
    if entry.kind == PASSAGE:
        return {"title": entry.name, "text": play.resolve("shown passage", lambda: _opening(entry.text))}
    if entry.kind in public.SECRET_KINDS and not public.looks(entry):
        edit = Span("Write what they may see", "link", f":edit {entry.id}") if entry.id else ""
        play.say(f"All of {entry.name}'s card is secret, so the players get only a name. ", edit, tag="notice")
    return _card(entry) | borne


def _meant(play: Play, details: Details) -> tuple[dict[str, Value] | None, str]:
    """What to show, and what the GM knows it by if that isn't its caption."""
    shown: dict[str, Value] | None
    if details and details.words[0].key:
        given = {key: details.value(key) or "" for key in ("title", "text", "faces", "picture")}
        shown = {key: text if key == "text" else text[:_LONGEST] for key, text in given.items() if text}
        shown |= {"faces": tuple(face[:7] for face in given["faces"].split()[:_MOST_FACES])} if given["faces"] else {}
    elif reads_as_dice(details.raw):
        wanted = dice(details.everything())
        play.intend("Rolls ", strong(wanted.text), " on the players' screen")
        rolled = play.roll(None, Why("roll", "an open roll", (AMOUNT,)), wanted)
        play.say(f"{wanted.text} ", rolled, " gives ", strong(rolled.value), ".")
        faces = tuple(str(face.value) for face in rolled.faces[:_MOST_FACES])
        shown = {"title": f"{wanted.text}: {rolled.value}", "faces": faces}
    elif (text := details.text()).lower() in ("off", "nothing"):
        shown = None
    elif text:
        if page := _page(play, text, c := _combatant_called(play, text)):
            return page
        shown = _named_card(play, text, c)
    else:
        raise Refused("Name a page, a card or dice to show, or give words, as in “show text=The ship lurches”.")
    return shown, ""


def show(play: Play, who: list[Combatant], details: Details) -> None:
    put_up(play, *_meant(play, details))


def show_only(play: Play, who: list[Combatant], details: Details) -> None:
    """Their phones keep it, with whatever they were shown before."""
    if stranger := next((c for c in who if not c.character), None):
        raise Refused(f"{stranger.name} is no player's character.")
    shown, name = _meant(play, details)
    whom = names.listed([c.name for c in who])
    for c in who:
        before = public.shown_alone(play.campaign, c)
        place = 1 + max((int(str(each["place"])) for each in before.values()), default=0)
        for key, each in before.items():
            is_renewed = shown and each.get("page", public.exhibit(each)) == shown.get("page", public.exhibit(shown))
            if not shown or is_renewed or int(str(each["place"])) <= place - _MOST_ALONE:
                play.remember(key, None)
        if shown:
            play.remember(public.alone_key(c, str(place)), shown | {"place": place})
    if shown:
        play.say(f"Shown only to {whom}: ", strong(name or public.caption(shown)), ".", tag="outcome")
    else:
        play.say(f"All that was shown only to {whom} is taken back.", tag="outcome")


def put_up(play: Play, shown: dict[str, Value] | None, name: str = "") -> None:
    """`name` is what the GM knows it by, where the players get another or none."""
    play.remember(public.SHOWN, shown or None)
    what = name or (public.caption(shown) if shown else "only the fight")
    play.say("Put up for the players: " if shown else "The players get ", strong(what), ".", tag="outcome")
    if shown and public.is_map(shown):
        play.say(Span("See it as they do, and zoom in", "link", ":gallery"))
    play.label = f"Show {what}"


def players(play: Play, who: list[Combatant], details: Details) -> None:
    view = public.view(play)
    play.result, play.shown, play.panel = msgspec.to_builtins(view), [], "players"
    play.say(strong(f"Round {view.round}." if view.round else view.campaign))
    for each in view.order:
        borne = (*(tracked.words for tracked in each.tracked), *(status.name for status in each.statuses))
        said = ", ".join(filter(None, (each.condition, *borne)))
        play.say(
            ("▸ " if each.acting else ""),
            each.name,
            (f": {said}" if said else ""),
            (" (next)" if each.next else ""),
        )
    if view.showing:
        play.say(" ".join(filter(None, (view.showing.title, view.showing.text, *view.showing.faces))) or "A picture.")


VERBS = (
    Verb(
        "show",
        show,
        "show element wheel",
        "Shows the players a page, a card, a roll or text=; “show off” ends it",
        completes=("person", "place", "quest", "handout", "note", "rule", "creature", "item", '"off"'),
    ),
    Verb(
        "show-only",
        show_only,
        "mia show-only text=You hear a click",
        "As show, but only on their own phones; “off” takes it all back",
        Who.SOME,
        completes=("person", "place", "quest", "handout", "note", "rule", "item", '"off"'),
    ),
    Verb("players", players, "players", "All that the players' screen shows now", aside=True),
)
