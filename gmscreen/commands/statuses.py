"""Putting statuses on, making them up, and lifting them."""

from msgspec.structs import replace

from gmscreen.dice.why import Why
from gmscreen.game import joining, names, status_ends, status_words, statuses, turns
from gmscreen.game.details import Details, Word, is_number, text_of
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant, Effect
from gmscreen.game.statuses import Status
from gmscreen.patterns import deferred
from gmscreen.refusal import Refused

_MOST = 9999
_POSSESSIVE = deferred("['’]s$")
_EDGE = deferred("(?:the )?(start|end) of ")
_EXAMPLE = 'mia status "On fire" 3 tick=-1 does=Burns until put out'


def put(play: Play, who: list[Combatant], details: Details) -> None:
    awaited, is_through = _awaited(play, details)
    memory = statuses.THROUGH_TURN.holding(is_through)
    loose = details.take()
    signed = next((not word.bare[0].isdigit() for word in loose if is_number(word.bare)), False)
    details.words[:0] = loose
    left = details.number("The number of turns or charges", -_MOST if signed else 1, _MOST)
    details.flag("for"), details.flag("turns", "turn", "rounds", "round")
    by = details.value("by")
    source = Roster(play).one(by) if by else None
    entry, detail = _status(play, details)
    rule = entry.read(Status)
    if rule.details and detail:
        detail = names.pick(detail, rule.details, f"a kind of {entry.name}")
    elif rule.details:
        detail = play.resolve("kind", lambda: _kind_of(play, entry))
        if not detail:
            raise Refused(f"Say which {entry.name}: {names.listed(rule.details, 'or')}.")
    elif detail:
        raise Refused(f"Can't make sense of “{detail}” after {entry.name}. A number gives its {rule.counts}.")
    for c in who:
        if signed and left is not None and (borne := c.effect(f"{detail} {entry.name}".strip())):
            _recount(play, c, status_ends.waiting_for(borne, awaited, is_through) if awaited else borne, left)
            continue
        if left is not None and left < 1:
            raise Refused(f"{c.name} has no {entry.name} to shorten.")
        # Nobody said whose doing it is, and it matters: the likeliest is whoever is acting against them.
        acting = play.active if (rule.tied or rule.held) and play.active and play.active.side != c.side else None
        statuses.apply(
            play, c, entry, left, detail, source or acting, memory=memory, ends_for=awaited.id if awaited else None
        )
    if rule.order and play.campaign.round:
        turns.reseat(play, [c for c in who if not c.acted and play[c].effect(entry.name)])


def _awaited(play: Play, details: Details) -> tuple[Combatant | None, bool]:
    """Whose next turn ends it, and whether it lasts through that turn.

    In a name that is being made up, “until” is only a word unless someone follows it.
    """
    roster = Roster(play)
    if named := details.value("until"):
        return roster.one(named), False
    loose = details.take()
    details.words[:0] = loose
    at = next((index for index, word in enumerate(loose) if index and word.bare == "until"), 0)
    if not at:
        return None, False
    words = [word if word.quoted else word._replace(text=_POSSESSIVE.sub("", word.text)) for word in loose[at + 1 :]]
    edge = _EDGE.match(" ".join(word.bare for word in words[:4]))
    words = words[len(edge[0].split()) :] if edge else words
    if not loose[0].quoted and not (words and play.resolve("until", lambda: int(roster.exact(words)))):
        return None, False
    if not words:
        raise Refused("Say whose turn ends it, as in “mia blinded until o2”.")
    if not (found := roster.first(words)):
        raise roster.unknown(words[0].text)
    if len(found[0]) != 1:
        raise Refused("Name one combatant, whose next turn ends it.")
    rest = [word for word in words[found[1] :] if word.bare not in ("next", "turn")]
    details.words[at : len(loose)] = rest
    return found[0][0], bool(edge and edge[1] == "end")


def _kind_of(play: Play, entry: Entry) -> str:
    why = Why("kind", f"Which kind of {entry.name}?")
    return play.choose(why, entry.read(Status).details) if play.asking else ""


def _status(play: Play, details: Details) -> tuple[Entry, str]:
    """The status that the line names, with any detail after it; else a new one of that name."""
    stats: dict[str, object] = {}
    stats |= {"good": True} if details.flag("good") else {}
    stats |= {"counts": "charges"} if details.flag("charges", "charge") else {}
    stats |= {"tick": tick} if (tick := details.keyed("tick", -999, 999)) else {}
    stats |= {"summary": does[:200]} if (does := details.value("does")) else {}
    words = details.take()
    if not words:
        raise Refused(f"Name the status, as in “mia poisoned 3”, or make one up, as in “{_EXAMPLE}”.")
    for length in (len(words), 1):
        entry = status_words.whole(play, text_of(words[:length]))
        if entry and (length == len(words) or words[0].quoted or entry.read(Status).details):
            if entry.id and set(stats) - {"counts"}:
                raise Refused(f"{entry.name} has a rule of its own. Give yours another name.")
            return _changed(entry, stats) if stats and not entry.id else entry, text_of(words[length:])
    name = joining.checked_name(text_of(words))
    return Entry("status", name[0].upper() + name[1:], stats=stats), ""


def _changed(entry: Entry, stats: dict[str, object]) -> Entry:
    """One that the campaign made up. Words that the GM didn't write for it may no longer be true, and so go."""
    if all(entry.stats.get(key) == value for key, value in stats.items()):
        return entry
    kept = {key: value for key, value in entry.stats.items() if key != "summary" or not entry.text}
    return Entry(entry.kind, entry.name, aliases=entry.aliases, stats=kept | stats)


def _recount(play: Play, c: Combatant, effect: Effect, more: int) -> None:
    if effect.left is None or effect.until is not None:
        raise Refused(f"{c.name}'s {effect.name} has no count to change. A number with no sign gives it one.")
    if effect.left + more < 1:
        statuses.lift(play, c, effect)
        return
    statuses.revise(play, c, effect := replace(effect, left=min(effect.left + more, _MOST)))
    play.say(c, ": ", statuses.as_chip(play, effect, with_count=False), f" for {statuses.remaining(play, effect)}.")


def lift(play: Play, who: list[Combatant], details: Details) -> None:
    words: list[Word] = details.take()
    text = text_of(words)
    if not text:
        raise Refused("Say which status ends, as in “mia -poisoned”.")
    for c in who:
        cards = play.campaign.cards
        borne = ((e, (e.name, *cards[e.card].names, f"{cards[e.card].name} {e.detail}")) for e in c.effects)
        found = list(c.effects) if words[0].bare == "all" else names.best(text, borne)
        if len({effect.card for effect in found}) > 1 and words[0].bare != "all":
            raise names.ambiguous(text, [effect.name for effect in found])
        for effect in found:
            statuses.lift(play, c, effect)
    if not play.log:
        has = names.listed([effect.name for effect in who[0].effects]) or "none"
        raise Refused(f"{who[0].name} has no status called “{text}”: they have {has}.")


VERBS = (
    Verb("status", put, "mia poisoned 3", "A status, with its turns or until whose", Who.SOME, completes=("status",)),
    Verb("lift", lift, "mia -poisoned", "Ends a status, or all of them", Who.SOME, completes=("status",)),
)
