"""Using and mixing items."""

import re
from typing import Any

from msgspec import Struct

from gmscreen.game import joining, names, sheets, statuses, turns
from gmscreen.game.details import Details
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import checks, health, modifiers, wounds
from gmscreen.rules.golden_age.combat import attack
from gmscreen.rules.golden_age.combat.blow import inflict
from gmscreen.rules.golden_age.gear import arms, purse
from gmscreen.rules.golden_age.naming import take_entry
from gmscreen.rules.golden_age.pools import Terms
from gmscreen.rules.golden_age.rolls import Successes

# The book's own example mixes with it, though no shop sells it.
_ALCOHOL = Entry("item", "Alcohol", stats={"inflicts": "Drunk"})


class Item(Struct, frozen=True):
    group: str = ""
    heals: int = 0
    uses: int = 1
    cures: tuple[str, ...] = ()
    cures_all: bool = False
    toggles: str = ""
    inflicts: str = ""
    element: str = ""
    revives: str = ""
    restores: bool = False
    blend: tuple[dict[str, Any], ...] = ()
    """The stats of each thing that was mixed into it."""


def use(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one(who, "use an item")
    entry = take_entry(play, details, "item")
    details.flag("on")
    if entry.read(Item).group == "Weapon":
        return arms.use_gem(play, c, entry)
    target = play.one(Roster(play).take(details) or [c], "be its target")
    attack.ready(play, c)
    if status := modifiers.granting(play, c, "no-items"):
        play.against_rules(f"{c.name} can use no items: {status}.")
    play.label = f"{c.name} uses {entry.name}"
    _spend(play, c, entry)
    name = Span(entry.name, "strong", sheets.look_up_line(entry))
    play.say(c, " uses ", name, [" on ", target] if target.id != c.id else "", ".")
    for part in [Entry("item", entry.name, stats=stats) for stats in entry.read(Item).blend] or [entry]:
        _act(play, c, part, target)
    return None


def _spend(play: Play, c: Combatant, entry: Entry) -> None:
    slot, doses = purse.DOSES_USED.at(entry.name), entry.read(Item).uses
    used = slot.of(c) + 1
    box = "items" if c.character else "drops"
    if used < doses and entry.name in c.words(box):
        play.store(c, slot, used)
        play.working(f"{names.counted(doses - used, 'use')} left.")
    else:
        play.store(c, slot, 0)
        purse.take_from(play, c, box, entry.name)


def _act(play: Play, c: Combatant, entry: Entry, target: Combatant) -> None:
    item, said = entry.read(Item), len(play.log)
    if item.revives and (play.down(target) or item.revives == "fully"):
        health.revive(play, target, fully=item.revives == "fully")
        turns.enter(play, [target] if target.initiative is None else [])
    if item.restores and not wounds.terminal(play, target):
        health.restore(play, target, entry.name)
    if item.heals:
        health.heal(play, target, item.heals, entry.name)
    toggled_off = item.toggles and play[target].effect(item.toggles)
    for effect in play[target].effects:
        card = play.campaign.cards[effect.card]
        ailment = card.kind == "status" and not statuses.rule_of(play, effect).good
        if card.name in (*item.cures, item.toggles) or (item.cures_all and ailment):
            statuses.lift(play, target, effect)
    if name := item.inflicts or ("" if toggled_off else item.toggles):
        inflict(play, c, target, name, item.element)
    if len(play.log) == said:
        play.working(entry.text if entry.mine else "It has no effect.")


def mix(play: Play, who: list[Combatant], details: Details) -> None:
    c, terms, name = play.one(who, "mix"), Terms.take(details), details.value("name")
    words = details.take()
    texts = [word.text for word in words]
    if not all(word.quoted for word in words):
        texts = re.split(r",| and | with ", " ".join(texts))
    if len(texts) != 2:
        raise Refused("Name two items, as in “mia mix leaf tea, healing root name=Tonic”.")
    parts = [_ALCOHOL if names.fold(text) == "alcohol" else play.look_up(text.strip(), "item") for text in texts]
    if gem := next((part for part in parts if part.read(Item).group == "Weapon"), None):
        raise Refused(f"{gem.name} goes in a weapon's slot, and not in a potion.")
    name = joining.checked_name((name or " with ".join(part.name for part in parts)[:80]).replace(",", " "))
    blend = [stats for part in parts for stats in part.read(Item).blend or [part.stats]]
    if any(found.stats.get("blend") != blend for found in play.matches(name, ("item",), names.WHOLE)):
        raise Refused(f"There is already another item called {name}.")
    for part in parts:
        if part is not _ALCOHOL:
            purse.take_from(play, c, "items", part.name)
    pool = checks.trait_pool(play, c, "mental", terms, "mixing")
    play.intend(c, " mixes ", strong(name), f": {pool}")
    rolled = play.roll(c, "mixing", Successes(pool.size, terms.target))
    outcome = checks.outcome(rolled.value.net, terms.need)
    play.say(c, f" mixes {parts[0].name} and {parts[1].name} ", checks.shown(rolled), "  ", pool.working)
    play.result = {"successes": rolled.value.net, "outcome": outcome}
    play.decide(outcome)
    if outcome == "success":
        text = f"A potion that acts as both {parts[0].name} and {parts[1].name}."
        play.keep(Entry("item", name, play.rules.id, text=text, stats={"blend": blend}))
        purse.put_in(play, c, "items", name)
    play.say(["They now have ", strong(name), "."] if outcome == "success" else "Both are lost.")


VERBS = (
    Verb(
        "use",
        use,
        "mia use leaf tea edge",
        "Uses an item, on themselves or another",
        Who.ACTOR,
        ("uses",),
        completes=("item", "who"),
    ),
    Verb(
        "mix",
        mix,
        "mia mix leaf tea, remedy name=Tonic",
        "Blends two items with a Mental roll",
        Who.ACTOR,
        completes=("item",),
    ),
)
