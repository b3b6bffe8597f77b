"""Making a character by the book's eleven steps. The GM may overrule any limit."""

from collections.abc import Iterable

from gmscreen.dice.notation import dice
from gmscreen.dice.why import AMOUNT, Why
from gmscreen.game import joining, turns
from gmscreen.game.details import Details
from gmscreen.game.entries import Entry
from gmscreen.game.memory import Slot
from gmscreen.game.names import counted, listed
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import fury, modifiers, training
from gmscreen.rules.golden_age.gear import arms, purse, rewriting
from gmscreen.rules.golden_age.magic import bonds, class_skills
from gmscreen.rules.golden_age.sheet import BUILDING, STAGE, TRAITS

FREE_POINTS, PER_FURY = 60, 10
TRAIT_POINTS, PER_LEVEL = 10, 10
_PAID_FOR: Slot[tuple[str, ...]] = Slot("abilities-paid-for", tuple[str, ...], (), "always")
"""The abilities that they paid for in Mana or Coin."""
FOR_LIFE = ("persona", "race", "path", "calling")


def fury_sold(scene: Scene, c: Combatant) -> int:
    """Only the points that fit under the cap are paid for."""
    return c.number("floor") - (fury.permanent(scene, c) - fury.floor(scene, c))


def budget(scene: Scene, c: Combatant) -> tuple[int, int]:
    """Trait points unspent, and free points left. Levels past the first ten cost ten free points each."""
    levels = max(0, sum(c.number(trait) for trait in TRAITS) - training.TRAINED.of(c))
    given = modifiers.worn(scene, c, "calling") + modifiers.worn(scene, c, "race")
    free = {name for entry in given for name in entry.read(modifiers.Mechanics).abilities}.union(_PAID_FOR.of(c))
    bought = sum(
        each.stats.get("cost", 0) for each in modifiers.worn(scene, c, "abilities", "ability") if each.name not in free
    )
    left = FREE_POINTS + PER_FURY * fury_sold(scene, c) - PER_LEVEL * max(0, levels - TRAIT_POINTS) - bought
    return max(0, TRAIT_POINTS - levels), left


def starts_with_two(scene: Scene, c: Combatant) -> bool:
    """Only a calling that comes with Ambidextrous does, and an archer, whose second weapon is for close combat."""
    calling = modifiers.worn(scene, c, "calling")
    first = arms.held(scene, c).get("weapon")
    return any("Ambidextrous" in each.read(modifiers.Mechanics).abilities for each in calling) or bool(
        first and arms.is_bow(first)
    )


def _not_starters(weapons: Iterable[Entry]) -> list[str]:
    beyond = [weapon.name for weapon in weapons if not arms.is_starter(weapon)]
    return (
        [f"A character starts with the first weapon of a family, and not with {listed(beyond, 'or')}."]
        if beyond
        else []
    )


def cap_faults(scene: Scene, c: Combatant) -> list[str]:
    return [
        f"{trait.capitalize()} is above the limit of {training.cap(scene, c, trait)}."
        for trait in TRAITS
        if c.number(trait) > training.cap(scene, c, trait)
    ]


def calling_faults(scene: Scene, c: Combatant) -> list[str]:
    flags = []
    for calling in modifiers.worn(scene, c, "calling"):
        asks = calling.stats
        needs = [f"{trait.capitalize()} {n}" for trait, n in asks.get("requires", {}).items() if c.number(trait) < n]
        if "persona" in asks and asks["persona"] != c.word("persona"):
            needs.append(f"the {asks['persona']} persona")
        flags += [f"A {calling.name} needs {listed(needs)}."] if needs else []
        if "race" in c.sheet and c.word("race") not in asks.get("races", [c.word("race")]):
            flags.append(f"A {calling.name} is {listed(asks['races'], 'or')}.")
    return flags


def skill_faults(scene: Scene, c: Combatant) -> list[str]:
    unusable = (
        s for s in modifiers.skills(scene, c)[:1] if not c.number("magic") and class_skills.usual_dice(scene, c, s)
    )
    return [f"With no Magic, they can't use {skill.name}." for skill in unusable]


def weapon_faults(scene: Scene, c: Combatant) -> list[str]:
    held, flags = list(arms.held(scene, c).values()), []
    for calling in modifiers.worn(scene, c, "calling"):
        allowed = calling.stats.get("weapons")
        if allowed and any(weapon.stats.get("family") not in allowed for weapon in held):
            flags.append(f"A {calling.name} uses {listed(allowed, 'or')}.")
    second, played = arms.held(scene, c).get("offhand"), STAGE.of(c) == "played"
    if second and not arms.can_hold_second(scene, c, second):
        flags.append("A second weapon needs Ambidextrous.")
    elif second and not played and not starts_with_two(scene, c):
        flags.append("Only a Tech-Knight or an archer starts with two weapons.")
    if any("cursed" in each.read(modifiers.Mechanics).flags for each in held) and not modifiers.granting(
        scene, c, "darkblade"
    ):
        flags.append("A Darkblade needs the Darkblade ability.")
    return flags if played else [*flags, *_not_starters(held)]


def point_faults(scene: Scene, c: Combatant) -> list[str]:
    left = budget(scene, c)[1]
    return [f"They have spent {counted(-left, 'free point')} too many."] if left < 0 and STAGE.of(c) != "played" else []


def unmet(scene: Scene, c: Combatant) -> list[str]:
    """The limits of their calling, their race and the points that the sheet doesn't keep."""
    kinds = (cap_faults, calling_faults, skill_faults, weapon_faults, point_faults, bonds.faults)
    return [flag for faults in kinds for flag in faults(scene, c)]


def _unspent(scene: Scene, c: Combatant) -> list[str]:
    kinds = zip(budget(scene, c), ("trait point", "free point"), strict=True)
    left = [counted(points, kind) for points, kind in kinds if points > 0]
    return [f"{c.name} has {listed(left)} unspent."] if left and STAGE.of(c) != "played" else []


def sheet_changed(play: Play, before: Combatant) -> None:
    """Nothing that they own is lost to what the GM wrote, and the steps change no settled choice unasked."""
    c = play[before]
    new = STAGE.of(c) == "new"
    had = [weapon for hand in arms.HANDS for weapon in modifiers.worn(play, before, hand, "weapon")]
    if new and (flags := _not_starters(weapon for weapon in arms.held(play, c).values() if weapon not in had)):
        play.against_rules(Why("starting-weapon", flags[0]))
    if BUILDING.of(c) and STAGE.of(c) == "played":
        for key in FOR_LIFE:
            if key in before.sheet and before.word(key) != c.word(key):
                rule = f"{c.name}'s {key} has been {before.word(key)} since play began, and is chosen only once."
                play.against_rules(Why(f"settled/{key}", rule))
    rewriting.keep_displaced(play, before, [weapon.name for weapon in had if new and arms.is_starter(weapon)])


def _way_in(c: Combatant) -> Span:
    return Span(f"Go on building {c.name}", "link", f":build {c.tag}")


def create(play: Play, who: list[Combatant], details: Details) -> None:
    c = joining.add_character(play, details.text() or "Hero", details.pairs())
    play.store(c, BUILDING, True)
    play.store(c, STAGE, "new")
    play.intend("Adds ", strong(c.name), " to the party, to be built")
    turns.enter(play, [c])
    play.say(_way_in(c), ".")


def steps(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one([c for c in who if c.character], "build")
    if not details.flag("done"):
        play.store(c, BUILDING, True)
        play.say(c, " is being built. ", _way_in(c), ".")
        return
    if flags := [*unmet(play, c), *_unspent(play, c)]:
        play.against_rules(Why("unfinished", " ".join(flags)))
    play.store(c, BUILDING, False)
    play.store(c, STAGE, "played")
    play.say(c, " is ready to play.")


def buy_ability(play: Play, c: Combatant, ability: Entry, mana: int | None, coin: int | None) -> None:
    """For free points that were left over, or for the Mana or Coin that the GM asks instead."""
    if not c.character:
        raise Refused(f"Only characters have abilities, and {c.name} isn't one.")
    if any(each.name == ability.name for each in modifiers.abilities(play, c)):
        raise Refused(f"{c.name} has {ability.name} already.")
    prices = {currency: price for currency, price in (("mana", mana), ("coin", coin)) if price is not None}
    points, left = ability.stats.get("cost", 0), max(0, budget(play, c)[1])
    being_made = BUILDING.of(c) and STAGE.of(c) != "played"
    broken = [] if being_made else ["Abilities are bought only when a character is made."]
    if not prices and points > left:
        broken.append(f"{c.name} has {left} free points, and {ability.name} takes {points}.")
    if broken:
        play.against_rules(Why("ability-bought", " ".join(broken)))
    for currency, price in prices.items():
        purse.pay(play, c, price, currency)
    others = tuple(name for name in _PAID_FOR.of(c) if name != ability.name)
    play.store(c, _PAID_FOR, (*others, ability.name) if prices else others)
    play.keep(ability)
    purse.put_in(play, c, "abilities", ability.name)
    paid = listed([f"{price} {currency.capitalize()}" for currency, price in prices.items()])
    play.say(c, " gains ", strong(ability.name), f" for {paid or f'{min(points, left)} free points'}.", tag="outcome")
    play.rules.sheet_changed(play, c)


def _fate_of_purse(play: Play, c: Combatant) -> str:
    """Coin that they already have stays, unless the GM says otherwise."""
    if not (coin := c.number("coin")):
        return "replace"
    options = {"keep": f"Keep the {coin}", "add": "Add a roll to it", "replace": "Replace it with a roll"}
    return play.choose(Why(f"purse/{c.id}", f"{c.name} already has {coin} Coin."), options)


def purse_dice(scene: Scene, c: Combatant) -> str:
    return f"{2 + sum(m.dice for _, m in modifiers.on_dice(scene, c)[1] if 'bartering' in m.on)}d10"


def starting_coin(play: Play, who: list[Combatant], details: Details) -> None:
    said = details.flag("add", "replace")
    for c in who:
        fate, had = said or _fate_of_purse(play, c), c.number("coin")
        if fate == "keep" and play.has_typed:
            raise Refused(f"{c.name} already has {had} Coin. Say “{c.tag} purse replace” or “{c.tag} purse add”.")
        if fate == "keep":
            play.say(c, " keeps their ", strong(f"{had} Coin"), ".", tag="outcome")
            continue
        why = Why("starting-coin", "starting Coin", (AMOUNT,), "rolls for starting Coin", "Add up the dice.")
        rolled = play.roll(c, why, dice(purse_dice(play, c)))
        play.write(c, "coin", had if fate == "add" else 0)
        purse.credit(play, c, coin := max(0, rolled.value), "coin")
        before = "" if not had else f", on top of {had}" if fate == "add" else f", in place of {had}"
        play.say(c, " starts with ", rolled, " ", strong(f"{coin} Coin"), before, ".", tag="outcome")


VERBS = (
    Verb("create", create, "create Mia", "A new character, to be built by the eleven steps"),
    Verb("steps", steps, "mia steps", "Opens those steps for a character; “steps done” closes them", Who.SOME),
    Verb("purse", starting_coin, "mia purse", "Rolls starting Coin; “add” or “replace” if they have some", Who.SOME),
)
