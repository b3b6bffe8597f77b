"""What the players may see. It is built up from a list of what may be shown, and so holds nothing else."""

from msgspec import Struct

from gmscreen.game import statuses
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Health

SHOWN = "shown"


class Status(Struct, frozen=True):
    name: str
    left: int | None
    good: bool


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


class Exhibit(Struct, frozen=True):
    """What the GM has chosen to show: a card, a roll or a picture."""

    title: str = ""
    text: str = ""
    faces: tuple[str, ...] = ()
    picture: str = ""


class View(Struct, frozen=True):
    campaign: str
    round: int
    order: tuple[Fighter, ...]
    showing: Exhibit | None


def _in_words(health: Health) -> str:
    if health.down:
        return "Down"
    if health.left is None or not health.most:
        return ""
    share = health.left / health.most
    return "Unhurt" if share == 1 else "Hurt" if share > 0.5 else "Badly hurt" if share > 0.25 else "Nearly down"


def _borne(scene: Scene, c: Combatant) -> tuple[Status, ...]:
    """Only a status's own name and kind, since any other detail may point at whoever caused it."""
    borne = []
    for effect in c.effects:
        rule, name = statuses.rule_of(scene, effect), scene.campaign.cards[effect.card].name
        borne.append(
            Status(f"{effect.detail} {name}" if effect.detail in rule.details else name, effect.left, rule.good)
        )
    return tuple(borne)


def view(scene: Scene) -> View:
    known, campaign = {c.id: c.name for c in scene.everyone if not c.hidden}, scene.campaign
    seen = [c for c in scene.order if c.id in known and c.here]
    # While someone hidden acts, the turn seems to be the next visible one's, or still the last one's.
    waiting = (
        [c.id for c in seen if not c.acted and c.id != campaign.active and scene.standing(c)] if campaign.round else []
    )
    acting = campaign.active
    if acting is not None and acting not in known:
        acting = waiting.pop(0) if waiting else next((c.id for c in reversed(seen) if c.acted), None)
    order = []
    for c in seen:
        health, place = scene.health(c), (c.id == acting, c.id in waiting[:1])
        if c.side == "party":
            order.append(
                Fighter(
                    known[c.id], True, *place, health.down, health.words, health.left, health.most, _borne(scene, c)
                )
            )
        else:
            order.append(Fighter(known[c.id], False, *place, health.down, _in_words(health)))
    shown = campaign.facts.get(SHOWN)
    faces = shown.get("faces", ()) if shown else ()
    words = [str(shown.get(key, "")) for key in ("title", "text", "picture")] if shown else []
    showing = Exhibit(words[0], words[1], faces if isinstance(faces, tuple) else (), words[2]) if shown else None
    return View(campaign.name, campaign.round, tuple(order), showing)
