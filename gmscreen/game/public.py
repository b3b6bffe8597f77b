"""What the players may see. It is built up from a list of what may be shown, and so holds nothing else."""

from collections.abc import Hashable, Mapping
from textwrap import shorten
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.game import statuses, temporary_health, turns
from gmscreen.game.binder.people import portrait_of
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Campaign, Combatant, Value
from gmscreen.game.text import strong
from gmscreen.game.views import Health

SHOWN = "shown"
LOOKS = "players_see"
"""The stat that holds what the players may read of an entry of a secret kind. All the rest of it is the GM's."""
SECRET_KINDS = ("creature", "lore")
HEALTH_SETTING = "party-health"
"""The setting that is `hidden` where the players see nothing of the party's health but who is down."""
_MOST_ROWS = 24


class Status(Struct, frozen=True):
    name: str
    left: int | None
    good: bool

    @property
    def words(self) -> str:
        return f"{self.name} {self.left}" if self.left else self.name


class Tracked(Struct, frozen=True):
    label: str
    value: int
    most: int | None

    @property
    def words(self) -> str:
        return f"{self.label} {self.value}" + ("" if self.most is None else f"/{self.most}")


class Fighter(Struct, frozen=True):
    name: str
    party: bool
    acting: bool
    next: bool
    down: bool
    condition: str
    left: int | None = None
    most: int | None = None
    """A foe's health has no numbers, only its condition in words."""
    statuses: tuple[Status, ...] = ()
    ally: bool = False
    """Whether they are on the party's side without being a character."""
    portrait: str = ""
    tracked: tuple[Tracked, ...] = ()


class Exhibit(Struct, frozen=True):
    """What the GM has chosen to show: a page, a card, a roll or a picture."""

    title: str = ""
    text: str = ""
    faces: tuple[str, ...] = ()
    picture: str = ""
    html: str = ""
    """The text with its formatting, where it has any: see `public_text`."""


class View(Struct, frozen=True):
    campaign: str
    round: int
    order: tuple[Fighter, ...]
    showing: Exhibit | None


def health_in_words(health: Health) -> str:
    if health.down:
        return "Down"
    if health.left is None or not health.most:
        return ""
    share = health.left / health.most
    return "Unhurt" if share == 1 else "Hurt" if share > 0.5 else "Badly hurt" if share > 0.25 else "Nearly down"


def borne(scene: Scene, c: Combatant) -> tuple[Status, ...]:
    """Only a status's own name and kind, since any other detail may point at whoever caused it.

    Of a foe's, only those that anyone can see, because they hold it or stop it acting.
    """
    found = []
    for effect in c.effects:
        rule, name = statuses.rule_of(scene, effect), scene.campaign.cards[effect.card].name
        if c.side != "party" and not (rule.skips or rule.held):
            continue
        left = effect.left if c.side == "party" else None
        found.append(Status(f"{effect.detail} {name}" if effect.detail in rule.details else name, left, rule.good))
    return tuple(found)


def shows_health(campaign: Campaign) -> bool:
    return campaign.settings.get(HEALTH_SETTING) != "hidden"


def _fighter(scene: Scene, c: Combatant, acting: bool, following: bool) -> Fighter:
    health, party = scene.health(c), c.side == "party"
    seen = Fighter(
        c.name, party, acting, following, health.down, health_in_words(health), portrait=portrait_of(scene, c)
    )
    seen = replace(seen, statuses=borne(scene, c))
    if not party:
        return seen
    tracked = tuple(Tracked(*each) for each in scene.rules.tallies(scene, c)) if c.character else ()
    seen = replace(seen, ally=not c.character, tracked=tracked)
    if not shows_health(scene.campaign):
        return replace(seen, condition="Down" if health.down else "")
    condition = health.words if health.most or health.down or c.damage else ""
    condition = f"{condition} {temporary_health.words(c)}".strip()
    return replace(seen, condition=condition, left=health.left, most=health.most)


class Sight(NamedTuple):
    """For the GM's side only: whom the players can see, and how the turn looks to them."""

    seen: list[Combatant]
    acting: int | None
    following: int | None


def sight(scene: Scene) -> Sight:
    """While someone hidden acts, the turn seems to be the next visible one's, or still the last one's."""
    known, campaign = {c.id for c in scene.everyone if not c.hidden}, scene.campaign
    seen = [c for c in scene.order if c.id in known and c.here]
    waiting = (
        [c.id for c in seen if not c.acted and c.id != campaign.active and turns.gets_turn(scene, c)]
        if campaign.round
        else []
    )
    acting = campaign.active
    if acting is not None and acting not in known:
        acting = waiting.pop(0) if waiting else next((c.id for c in reversed(seen) if c.acted), None)
    return Sight(seen, acting, next(iter(waiting), None))


def view(scene: Scene, on_one_screen: bool = False) -> View:
    """One screen has room for the stretch of a long order that is around the turn."""
    campaign, (seen, acting, following) = scene.campaign, sight(scene)
    if on_one_screen:
        place = next((place for place, c in enumerate(seen) if c.id == acting), 0)
        seen = seen[max(0, min(place - 2, len(seen) - _MOST_ROWS)) :][:_MOST_ROWS]
    order = [_fighter(scene, c, c.id == acting, c.id == following) for c in seen]
    shown = campaign.facts.get(SHOWN)
    return View(campaign.name, campaign.round, tuple(order), exhibit(shown) if shown else None)


def exhibit(shown: Mapping[str, Value]) -> Exhibit:
    title, text, picture, html = (str(shown.get(key, "")) for key in ("title", "text", "picture", "html"))
    faces = shown.get("faces")
    return Exhibit(title, text, faces if isinstance(faces, tuple) else (), picture, html)


def alone_key(c: Combatant, what: str = "") -> str:
    """Among the campaign's facts, the subject of something that is shown to their player alone."""
    return f"{SHOWN} to {c.id}/{what}"


def shown_alone(campaign: Campaign, c: Combatant) -> dict[str, Mapping[str, Value]]:
    """By their subjects, the latest first."""
    prefix = alone_key(c)
    found = [pair for pair in campaign.facts.items() if pair[0].startswith(prefix)]
    return dict(sorted(found, key=lambda pair: -int(str(pair[1]["place"]))))


def page_up(campaign: Campaign) -> str:
    """The subject of the page that is being shown, if it is a page."""
    return str(campaign.facts.get(SHOWN, {}).get("page", ""))


def looks(entry: Entry) -> str:
    return str(entry.stats.get(LOOKS) or "")


def fight_of(campaign: Campaign) -> Hashable:
    """Something that differs once a fight has started, ended, or given way to another."""
    return bool(campaign.round), tuple(campaign.parked)


def is_map(shown: Mapping[str, Value]) -> bool:
    """Any picture may be, unless it was put up as a portrait or as a handout's."""
    return bool(shown.get("picture")) and shown.get("stays") != "no"


def clear_stage(play: Play, fight_before: Hashable) -> None:
    """What is shown comes down with a change of fight, unless it may be the map that it is fought on."""
    shown = play.campaign.facts.get(SHOWN)
    if shown and not is_map(shown) and fight_of(play.campaign) != fight_before:
        play.remember(SHOWN, None)
        play.say("The players' screen no longer shows ", strong(caption(shown)), ".")


def caption(shown: Mapping[str, Value]) -> str:
    words = shown.get("title") or shown.get("text") or ("a roll" if shown.get("faces") else "a picture")
    if shown.get("title") or not shown.get("text"):
        return str(words)[:80]
    return f"“{shorten(str(words), 60, placeholder='…')}”"
