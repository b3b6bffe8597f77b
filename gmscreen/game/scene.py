"""A campaign read together with its rules and the catalogue."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar

from gmscreen.game import names
from gmscreen.game.binder.pages import Binder
from gmscreen.game.entries import Catalogue, Entry, card_key, is_for_improvising, is_to_read
from gmscreen.game.reading_cards import can_be_played, giving_way
from gmscreen.game.resolution import M, Resolution
from gmscreen.game.rule_set import RuleSet, Verb
from gmscreen.game.state import Campaign, Combatant
from gmscreen.game.views import Health
from gmscreen.game.world import World
from gmscreen.refusal import Refused

T = TypeVar("T")


class Scene:
    def __init__(
        self, campaign: Campaign, rules: RuleSet, world: World, catalogue: Catalogue, verbs: Mapping[str, Verb]
    ) -> None:
        self.campaign = campaign
        self.rules = rules
        self.world = world
        self.catalogue = catalogue
        self.verbs = verbs
        self.binder = Binder()
        self.memo: dict[Hashable, tuple[Any, ...]] = {}
        """Kept for `by_make_up`, and shared with the plays that start from here."""
        self.resolution: Resolution | None = None
        """Where a step notes what its line means. Nothing else has one."""
        self._healths: dict[int, tuple[Combatant, Health]] = {}

    def at(self, campaign: Campaign) -> "Scene":
        """The same game in another state."""
        scene = Scene(campaign, self.rules, self.world, self.catalogue, self.verbs)
        scene.binder = self.binder
        return scene

    def __getitem__(self, who: Combatant | int) -> Combatant:
        """Someone as they are now."""
        return self.campaign.combatants[who if isinstance(who, int) else who.id]

    def find(self, combatant_id: int | None) -> Combatant | None:
        return None if combatant_id is None else self.campaign.combatants.get(combatant_id)

    @property
    def everyone(self) -> list[Combatant]:
        """In the order of adding."""
        return list(self.campaign.combatants.values())

    @property
    def order(self) -> list[Combatant]:
        return sorted(self.campaign.combatants.values(), key=attrgetter("rank"))

    @property
    def characters(self) -> list[Combatant]:
        return [c for c in self.campaign.combatants.values() if c.character]

    @property
    def active(self) -> Combatant | None:
        return self.find(self.campaign.active)

    def health(self, c: Combatant) -> Health:
        c = self.campaign.combatants[c.id]
        known = self._healths.get(c.id)
        if known is None or known[0] is not c:
            known = self._healths[c.id] = c, self.rules.health(self, c)
        return known[1]

    def down(self, c: Combatant) -> bool:
        return self.health(c).down

    def standing(self, c: Combatant) -> bool:
        """Whether they are in the fight and on their feet."""
        return self.campaign.combatants[c.id].presence == "here" and not self.health(c).down

    def standing_ones(self) -> list[Combatant]:
        health = self.health
        return [c for c in self.campaign.combatants.values() if c.presence == "here" and not health(c).down]

    def opponents(self, c: Combatant) -> list[Combatant]:
        return [other for other in self.order if other.side != c.side and self.standing(other)]

    def allies(self, c: Combatant) -> list[Combatant]:
        return [other for other in self.order if other.side == c.side and other.id != c.id and self.standing(other)]

    def is_command(self, word: str) -> bool:
        """Whether a word is a verb's, and so can't be a tag or the name of a box."""
        return word in self.verbs and self.verbs[word].spelt_out in ("", word)

    def setting(self, key: str) -> int | str:
        settings = self.campaign.settings
        return settings[key] if key in settings else self.rules.defaults[key]

    def entry_of(self, c: Combatant) -> Entry | None:
        return self.campaign.cards.get(c.card)

    def resolve(self, key: str, find: Callable[[], M]) -> M:
        """What a word of the line means, or something outside the campaign says. A fix gets the same answer."""
        return self.resolution.value(key, find) if self.resolution else find()

    def resolve_one(self, key: str, among: Mapping[int, T], find: Callable[[], int]) -> T:
        """As `resolve`, for the id of one of the campaign's things."""
        if (found := among.get(self.resolve(key, find))) is None:
            raise Refused("What it was about isn't there.")
        return found

    def resolve_entries(self, key: str, find: Callable[[], Sequence[Entry]]) -> Sequence[Entry]:
        """As `resolve`, for an answer from the catalogue."""
        return self.resolution.entries(key, find) if self.resolution else find()

    def card(self, kind: str, name: str, rules: str = "") -> Entry | None:
        """The campaign's copy of an entry, else the catalogue's."""
        return self.campaign.cards.get(card_key(kind, name)) or self.printed(kind, name, rules)

    def printed(self, kind: str, name: str, rules: str = "") -> Entry | None:
        """The catalogue's entry of exactly this name."""

        def find() -> list[Entry]:
            return (
                [entry]
                if (entry := self.catalogue.card(rules or self.rules.id, kind, name)) and can_be_played(entry)
                else []
            )

        return next(iter(self.resolve_entries(f"{rules}/{kind}/{name}", find)), None)

    def own(self, kind: str) -> list[Entry]:
        """This game's entries of a kind, and those made up for this campaign."""
        made_up = [card for card in self.campaign.cards.values() if card.kind == kind and not card.id]
        return [*self.resolve_entries(f"all {kind}", lambda: self._of_this_game(kind)), *made_up]

    def _of_this_game(self, kind: str) -> Sequence[Entry]:
        entries = self.catalogue.of_kind(kind, self.rules.id)
        if not any(map(is_to_read, entries)):
            return entries
        return [each for each in giving_way(entries, entries) if can_be_played(each)]

    def matches(self, text: str, kinds: Sequence[str] = (), worst: int = names.LATER_WORD) -> list[Entry]:
        """The entries that a name fits best, with this game's before any other's."""
        found = self.resolve_entries(f"{','.join(kinds)} {worst} {text}", lambda: self._matches(text, kinds, worst))
        # One that was made up is the campaign's own, and a fix may have changed it.
        return [e if e.id else self.campaign.cards.get(card_key(e.kind, e.name), e) for e in found]

    def _matches(self, text: str, kinds: Sequence[str], worst: int) -> list[Entry]:
        own = (card for card in self.campaign.cards.values() if text and card.id == text)
        if exact := self.catalogue.by_id(text) or next(own, None):
            return [exact] if not kinds or exact.kind in kinds else []
        known = self.catalogue.named(text, kinds, whole=worst == names.WHOLE)
        copies = {
            card.id or key: card
            for key, card in self.campaign.cards.items()
            if (not kinds or card.kind in kinds) and not self.catalogue.by_id(card.id)
        }
        among = [*known, *copies.values()]
        if kinds and not all(map(can_be_played, among)):
            # A short name for one of the game's own spells still means it.
            ours = ((entry, entry.names) for entry in among if entry.rules == self.rules.id and can_be_played(entry))
            among = names.best(text, ours, worst) or among
        found = names.best(text, ((entry, entry.names) for entry in among), worst)
        found = [entry for entry in found if not is_for_improvising(entry.id)] or found
        if any(map(is_to_read, found)):
            played = [entry for entry in found if entry.rules == self.rules.id or _is_in_every_game(entry)]
            found = giving_way(found, played)
        own_game = [entry for entry in found if entry.rules == self.rules.id]
        own_game = own_game or [entry for entry in found if self.rules.owns(entry)]
        # A game in a file has no creatures but those that the GM has brought.
        return own_game or [entry for entry in found if entry.mine and self.campaign.rules_text] or found

    def look_up(self, text: str, *kinds: str) -> Entry:
        """The one entry that a name means, in the singular or the plural."""
        for name in names.singulars(text):
            found = self.matches(name, kinds)
            if len(found) == 1:
                return found[0]
            if found:
                alike = len({entry.name for entry in found}) < len(found)
                raise names.ambiguous(text, [f"{e.name} ({e.id})" if alike else e.name for e in found])
        near = [entry.name for entry in self.catalogue.search(text) if entry.kind in kinds]
        raise Refused(f"There is no {names.listed(kinds, 'or')} called “{text}”.{names.did_you_mean(text, near)}")


def _is_in_every_game(entry: Entry) -> bool:
    return entry.kind == "condition" and bool(entry.stats.get("offered"))


def by_make_up(work_out: Callable[[Scene, Combatant], T]) -> Callable[[Scene, Combatant], T]:
    """Remember what follows from someone's sheet, meters and statuses alone, until one of those or a card changes.

    What it returns is shared, and must not be changed.
    """

    @wraps(work_out)
    def remembered(scene: Scene, c: Combatant) -> T:
        campaign = scene.campaign
        c = campaign.combatants[c.id]
        known = scene.memo.get((work_out, c.id))
        same = known and known[0] is c.sheet and known[1] is c.meters and known[2] is c.effects
        if not (known and same and known[3] is campaign.cards and known[4] == scene.catalogue.edition):
            known = c.sheet, c.meters, c.effects, campaign.cards, scene.catalogue.edition, work_out(scene, c)
            scene.memo[work_out, c.id] = known
        value: T = known[5]
        return value

    return remembered
