"""Golden Age's steps for a new character, in the book's order, and then one for spells."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gmscreen.game import creation
from gmscreen.game.choices import Candidate
from gmscreen.game.creation import Box, Boxes, Pick, Plan, Step, explained, writing
from gmscreen.game.entries import Entry
from gmscreen.game.names import counted, listed
from gmscreen.game.scene import Scene
from gmscreen.game.sheet_layout import rehearsal
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, chip, signed, spans, strong
from gmscreen.game.views import Action, Block, Heading, Text, Wheel
from gmscreen.rules.golden_age import builder, checks, fury, initiative, modifiers, spell_step, training
from gmscreen.rules.golden_age.builder import FREE_POINTS, PER_FURY, PER_LEVEL, TRAIT_POINTS
from gmscreen.rules.golden_age.combat import attack, defence
from gmscreen.rules.golden_age.gear import arms
from gmscreen.rules.golden_age.magic import class_skills, reserve
from gmscreen.rules.golden_age.modifiers import Mechanics
from gmscreen.rules.golden_age.pools import Pool, Terms
from gmscreen.rules.golden_age.sheet import BUILDING, ELEMENTS, STAGE, TRAITS

ADDS = "create"
_TRAITS_ARE_FOR = {
    "physical": "Attacking, parrying and dodging, and any feat of strength or agility.",
    "mental": "Acting early in a round, and knowing, noticing or working something out.",
    "social": "Persuading, lying, bargaining and leading.",
    "magic": "The dice for most skills, and the points that pay for them each day. It does the same for spells, "
    "which take a Dijinn or a relic: see the Spells step.",
}


def plan(scene: Scene, c: Combatant) -> Plan:
    second = [_weapon(scene, c, "offhand")] if builder.starts_with_two(scene, c) or "offhand" in c.sheet else []
    makers = (_persona, _race, _path, _calling, _traits, _skill, _weapon)
    steps = (*(make(scene, c) for make in makers), *second, _coin(scene, c), _free(scene, c), _abilities(scene, c))
    spells, afterwards = spell_step.step(scene, c), [Action("Go shopping", f":shop {c.tag}")]
    if c.number("magic") and not spells.done:
        afterwards.append(Action("Give them spells", f":build {c.tag} {spells.name}"))
    return Plan((*steps, spells), f"{c.tag} steps done", BUILDING.of(c), tuple(afterwards))


def _choice(
    c: Combatant,
    key: str,
    columns: tuple[str, ...],
    options: Callable[[], Sequence[Candidate]],
    lead: str,
    faults: Sequence[str] = (),
) -> Step:
    def settled() -> list[Candidate]:
        return [each if each.taken else replace(each, unfit="Chosen for life") for each in options()]

    chosen = c.word(key)
    for_life = chosen and key in builder.FOR_LIFE and STAGE.of(c) == "played"
    pick = Pick((key.capitalize(), *columns), settled if for_life else options)
    found = tuple(faults) if chosen else (f"No {key} is chosen.",)
    return Step(key.capitalize(), f"Choose a {key}", pick, chosen, bool(chosen), lead=lead, faults=found)


def _option(c: Combatant, key: str, entry: Entry, cells: tuple[str, ...], *card: Block, unfit: str = "") -> Candidate:
    return creation.option(
        entry.name, cells, writing(c, {key: entry.name}), card, entry, unfit, c.word(key) == entry.name
    )


def _own_calling(scene: Scene, c: Combatant) -> Entry | None:
    return next(iter(modifiers.worn(scene, c, "calling")), None)


def _personas_needed(scene: Scene) -> str:
    callings = (each for each in scene.own("calling") if "persona" in each.stats)
    return " ".join([*(f"{each.name} needs {each.stats['persona']}." for each in callings), "The rest take any."])


def _persona(scene: Scene, c: Combatant) -> Step:
    def options() -> list[Candidate]:
        wanted = {each.stats["persona"]: each.name for each in scene.own("calling") if "persona" in each.stats}
        entries = scene.own("persona")
        extras = [name for name in wanted if all(entry.name != name for entry in entries)]
        entries += [
            Entry("persona", name, text=f"Not on the book's list, but a {wanted[name]} needs it.") for name in extras
        ]
        calling = _own_calling(scene, c)
        needed = calling.stats.get("persona") if calling else None
        return [
            _option(
                c,
                "persona",
                entry,
                (entry.text,),
                *explained(
                    ("In play", "It is a guide to acting the part, and changes no dice."),
                    ("Callings that need a persona", _personas_needed(scene)),
                    *([("Opens", f"The {wanted[entry.name]} calling.")] if entry.name in wanted else []),
                ),
                unfit=f"A {calling.name} is {needed}" if calling and needed not in (None, entry.name) else "",
            )
            for entry in entries
        ]

    return _choice(c, "persona", ("How they come across",), options, f"The face that {c.name} shows the world.")


def _race(scene: Scene, c: Combatant) -> Step:
    def option(entry: Entry) -> Candidate:
        caps = ", ".join(f"{trait.capitalize()} {cap}" for trait, cap in entry.stats.get("caps", {}).items())
        closed = [each.name for each in scene.own("calling") if entry.name not in each.stats.get("races", [entry.name])]
        free, callings = entry.read(Mechanics).abilities, f"Any but {listed(closed)}." if closed else "Any."
        card = explained(*_described(scene, "ability", free, "Free ability"), ("Callings", callings))
        unfit = f"Can't be a {c.word('calling')}" if c.word("calling") in closed else ""
        return _option(c, "race", entry, (caps or "10 in each", listed(free) or "None"), *card, unfit=unfit)

    lead = "A race sets how high each trait can go, and which callings are open."
    return _choice(c, "race", ("Highest traits", "Free ability"), lambda: list(map(option, scene.own("race"))), lead)


def _described(scene: Scene, kind: str, names: Sequence[str], title: str) -> list[tuple[str, str]]:
    return [(f"{title}: {name}", entry.text) for name in names if (entry := scene.card(kind, name))]


def _path(scene: Scene, c: Combatant) -> Step:
    def option(entry: Entry) -> Candidate:
        if (element := str(entry.stats.get("element", ""))) not in ELEMENTS:
            return _option(c, "path", entry, (element, "", ""))
        at = ELEMENTS.index(element)
        beats, beaten = ELEMENTS[(at + 1) % len(ELEMENTS)], ELEMENTS[at - 1]
        card = explained(("On the wheel", f"{element} beats {beats}, and is beaten by {beaten}."))
        return _option(c, "path", entry, (element, beats, beaten), *card, Wheel(ELEMENTS))

    lead = f"A path is {c.name}'s virtue, and gives the element of the skills that they make up later."
    return _choice(c, "path", ("Element", "Beats", "Beaten by"), lambda: list(map(option, scene.own("path"))), lead)


def _calling(scene: Scene, c: Combatant) -> Step:
    def options() -> list[Candidate]:
        return sorted((_a_calling(scene, c, entry) for entry in scene.own("calling")), key=lambda o: bool(o.unfit))

    lead = f"What {c.name} is, for life. Choosing one fills in the traits that it needs."
    return _choice(c, "calling", ("Needs", "Class skill"), options, lead, builder.calling_faults(scene, c))


def _a_calling(scene: Scene, c: Combatant, entry: Entry) -> Candidate:
    asks, needs = entry.stats, entry.stats.get("requires", {})
    unfit = []
    if "race" in c.sheet and c.word("race") not in asks.get("races", [c.word("race")]):
        unfit.append(f"{listed(asks['races'], 'or')} only")
    if "persona" in c.sheet and c.word("persona") != asks.get("persona", c.word("persona")):
        unfit.append(f"{asks['persona']} persona only")
    verdict: list[Part] = (
        [f"{each}. " for each in unfit[1:]]
        if unfit
        else [chip(f"{c.word('race')} fits" if "race" in c.sheet else "Fits", "good"), " "]
    )
    takes = f"Takes {sum(needs.values())} of the {TRAIT_POINTS} trait points."
    card = explained(
        (f"For {c.name}", [*verdict, takes]),
        *_described(scene, "skill", [asks.get("skill", "")], "Class skill"),
        *_described(scene, "ability", entry.read(Mechanics).abilities, "Free ability"),
    )
    cells = (", ".join(f"{t.capitalize()} {needs[t]}" for t in TRAITS if t in needs), asks.get("skill", ""))
    values = {"calling": entry.name, **_traits_for(scene, c, needs)}
    if "persona" in asks and "persona" not in c.sheet:
        values["persona"] = asks["persona"]
    return creation.option(
        entry.name, cells, writing(c, values), card, entry, "".join(unfit[:1]), c.word("calling") == entry.name
    )


def _minimums(scene: Scene, c: Combatant) -> dict[str, int]:
    return dict(calling.stats.get("requires", {})) if (calling := _own_calling(scene, c)) else {}


def _traits_for(scene: Scene, c: Combatant, needs: dict[str, int]) -> dict[str, str]:
    """Points that only an earlier calling put there are given back, and those that the GM spent stay."""
    if STAGE.of(c) == "played":
        return {}
    old = _minimums(scene, c)
    untouched = all(c.number(trait) == old.get(trait, 0) for trait in TRAITS)
    wanted = {trait: max(needs.get(trait, 0), 0 if untouched else c.number(trait)) for trait in TRAITS}
    return {trait: str(level) for trait, level in wanted.items() if level != c.number(trait)}


def _dice(pool: Pool, use: str) -> str:
    """With whatever makes it more or less than the trait gives."""
    changes = ", ".join(f"{source} {signed(dice)}" for source, dice in pool.parts[1:])
    return f"{pool} {use}" + (f" ({changes})" if changes else "")


def _trait_boxes(scene: Scene, c: Combatant, can_raise: bool) -> tuple[Box, ...]:
    def check(trait: str) -> str:
        return _dice(checks.own_pool(scene, c, trait), "in a check")

    striking = attack.pool(scene, c, modifiers.weapons(scene, c))
    dodging = defence.pool(rehearsal(scene), c, defence.DODGE)
    skills = _dice(reserve.pool(scene, c, Terms()), "for skills that roll Magic")
    gives = {
        "physical": f"{striking} to attack, {dodging} to dodge, {check('physical')}",
        "mental": f"Initiative 1d10 + {initiative.bonus(scene, c)}, {check('mental')}",
        "social": check("social"),
        "magic": f"{skills}, {c.number('magic')} Magic a day",
    }
    least = _minimums(scene, c)
    return tuple(
        creation.box(
            scene,
            c,
            trait,
            gives[trait] + (f". A {c.word('calling')} needs {least[trait]}." if trait in least else "."),
            least=min(least.get(trait, 0), c.number(trait)),
            most=max(c.number(trait), training.cap(scene, c, trait) if can_raise else 0),
        )
        for trait in TRAITS
    )


def _traits(scene: Scene, c: Combatant) -> Step:
    left = 0 if STAGE.of(c) == "played" else builder.budget(scene, c)[0]
    about = explained(
        *((trait.capitalize(), text) for trait, text in _TRAITS_ARE_FOR.items()),
        ("The dice", "All are ten-sided. Each 7 or more is a success, and each 1 cancels one."),
    )
    tally = f"{counted(left, 'trait point')} left" if left else f"All {TRAIT_POINTS} trait points are spent"
    return Step(
        "Traits",
        "Spend the trait points",
        Boxes(_trait_boxes(scene, c, bool(left)), (Text(spans(strong(tally)), large=True),)),
        f"{counted(left, 'point')} left" if left else " · ".join(c.word(trait) for trait in TRAITS),
        not left,
        about=about,
        lead=f"One point buys one level. Later, free points buy more at {PER_LEVEL} a level.",
        faults=(*builder.cap_faults(scene, c), *([f"{counted(left, 'trait point')} unspent."] if left else [])),
    )


def _skill(scene: Scene, c: Combatant) -> Step:
    skills = modifiers.skills(scene, c)[:1] if "calling" in c.sheet else []
    shown: list[Block] = [] if skills else [Text(spans("Choose a calling first."))]
    faults = tuple(builder.skill_faults(scene, c))
    for skill in skills:
        works = "It needs no roll and costs no Magic."
        if pool := class_skills.usual_dice(scene, c, skill):
            works = f"{c.name} rolls {pool} for it: {pool.working.text}. It costs {skill.stats.get('level', 1)} Magic."
        shown += [Text(spans(strong(skill.name)), large=True), Text(spans(skill.text)), Heading(f"For {c.name}")]
        shown.append(Text(spans([chip("Can't use it", "bad"), " "] if faults else "", works)))
    about = explained(
        ("Class skill", "Each calling comes with one, free. There is nothing to choose here."),
        ("Using it", "Most skills roll Magic dice and spend Magic points, so they need at least Magic 1."),
        ("More skills", "They are made up in play and paid for in Mana, where the calling allows it."),
    )
    name = skills[0].name if skills else ""
    body, lead = Boxes(above=tuple(shown)), "It comes free with the calling."
    return Step("Skill", "The class skill", body, name, bool(skills), about=about, lead=lead, faults=faults)


def _weapon(scene: Scene, c: Combatant, hand: str = "weapon") -> Step:
    def options() -> list[Candidate]:
        found = [_a_weapon(scene, c, hand, weapon) for weapon in scene.own("weapon") if arms.is_starter(weapon)]
        card = (Text(spans(f"{c.name} carries one weapon.")),)
        none = [creation.option("None", ("", "", ""), writing(c, {hand: ""}), card)] if hand == "offhand" else []
        return [*sorted(found, key=lambda option: bool(option.unfit)), *none]

    columns = ("Family", "Gem slots", "Use")
    if hand == "weapon":
        lead = "Everyone starts with the first weapon of a family, free, and can trade up within it later."
        return _choice(c, hand, columns, options, lead, builder.weapon_faults(scene, c))
    lead = "The Ambidextrous add the dice of both weapons. An archer keeps a second for close combat and parrying."
    pick = Pick(("Weapon", *columns), options)
    return Step("Second weapon", "Choose a second weapon", pick, c.word(hand), hand in c.sheet, True, lead=lead)


def _a_weapon(scene: Scene, c: Combatant, hand: str, weapon: Entry) -> Candidate:
    family, flags, calling = weapon.stats.get("family", ""), weapon.read(Mechanics).flags, _own_calling(scene, c)
    uses = {
        "ranged": ("Ranged", "It shoots from afar, but is no use in close combat and can't parry."),
        "thrown": ("Close or thrown", "It attacks and parries, and can be thrown."),
        "cursed": ("Close, cursed", "Its wounds are Cursed, and so slow to heal. It needs the Darkblade ability."),
    }
    use, how = next((words for flag, words in uses.items() if flag in flags), ("Close", "It attacks and parries."))
    unfit = ""
    if calling and family not in calling.stats.get("weapons", [family]):
        unfit = f"Not for a {calling.name}"
    elif "cursed" in flags and not modifiers.granting(scene, c, "darkblade"):
        unfit = "Needs the Darkblade ability"
    elif hand == "offhand" and not arms.can_hold_second(scene, c, weapon):
        unfit = "Needs Ambidextrous"
    play = rehearsal(scene)
    play.keep(weapon)
    armed = play.write(c, hand, weapon.name)
    held = modifiers.weapons(play, armed) if hand == "weapon" else modifiers.close_weapons(play, armed)
    pool = attack.pool(play, armed, held)
    later = [f"{e.name} ({e.stats.get('cost', 0)} Coin)" for e in arms.above(scene, weapon)[:3]]
    card = explained(
        ("Use", how),
        (f"For {c.name}", ["Attacks with ", strong(pool), ": ", pool.working, "."]),
        *([("Trades up to", f"{', '.join(later)}.")] if later else []),
    )
    return _option(c, hand, weapon, (family, str(weapon.stats.get("slots", 0)), use), *card, unfit=unfit)


def _coin(scene: Scene, c: Combatant) -> Step:
    roll, has = builder.purse_dice(scene, c), "coin" in c.sheet
    boxes = [creation.box(scene, c, "coin", "Or set it yourself.", needed=True)]
    if modifiers.granting(scene, c, "income"):
        boxes.append(creation.box(scene, c, "income", f"A {c.word('calling')} is paid. You set the sum.", by=5))
    # Without “replace”, the line asks before it takes away Coin that was earned.
    line = f"{c.tag} purse replace" if STAGE.of(c) == "new" else f"{c.tag} purse"
    button = Action(f"Roll {roll} again" if has else f"Roll {roll}", line, primary=not has)
    about = explained(
        ("Coin", "It is the only currency. It buys items, relics and better weapons."),
        ("The roll", "2d10, added up. A Freelancer's die for bartering counts here too, and makes it 3d10."),
        ("Spending it", "The shop is offered once the character is finished."),
    )
    summary, lead = f"{c.number('coin')} Coin" if has else "", f"{c.name} starts with {roll} Coin."
    body = Boxes(tuple(boxes), buttons=(button,))
    faults = () if has else ("The starting Coin isn't rolled.",)
    return creation.filling(c, "Coin", "Roll the starting Coin", body, summary, about=about, lead=lead, faults=faults)


def _points_left(left: int) -> str:
    return f"{counted(abs(left), 'free point')} {'left' if left >= 0 else 'overspent'}"


def _free(scene: Scene, c: Combatant) -> Step:
    (unspent, left), sold, played = builder.budget(scene, c), c.number("floor"), STAGE.of(c) == "played"
    gives = f"{PER_FURY} more points each. {c.name}'s Fury never falls below {fury.floor(scene, c)}."
    most = sold + max(0, fury.MOST - 1 - fury.permanent(scene, c))
    selling = creation.box(scene, c, "floor", gives, value=str(sold), most=most)
    first = f" First, {counted(unspent, 'trait point')} will be used." if unspent else ""
    levels = sum(map(c.number, TRAITS)) - TRAIT_POINTS
    about = explained(
        ("What they buy", f"A trait level costs {PER_LEVEL}. An ability, in the next step, costs 5, 10, 20 or 40."),
        ("Keep some", "Traits can be trained later with Mana, but abilities can be bought only now."),
        (
            "Selling Fury",
            f"Each point of permanent Fury gives {PER_FURY} more. Fury is the corruption that makes monsters: each "
            f"level adds an effect, and at {fury.MOST} the character is lost.",
        ),
    )
    about += tuple(Text(spans(strong(f"{e.name}. "), e.text), small=True) for e in modifiers.fury_levels(scene, c))
    boxes = (*_trait_boxes(scene, c, bool(unspent) or left >= PER_LEVEL), selling)
    return Step(
        "Free points",
        "Spend free points on traits",
        Boxes(boxes, (Text(spans(strong(_points_left(left))), large=True),)),
        "" if played else f"{left} left" if left >= 0 else f"{-left} overspent",
        played or left == 0 or (left > 0 and levels > 0),
        optional=True,
        about=about,
        lead=f"{FREE_POINTS} points to share between traits, here, and abilities, in the next step.{first}",
        faults=tuple(builder.point_faults(scene, c)),
    )


def _abilities(scene: Scene, c: Combatant) -> Step:
    owned, left, played = c.words("abilities"), builder.budget(scene, c)[1], STAGE.of(c) == "played"
    free = {entry.name for entry in modifiers.abilities(scene, c)}.difference(owned)

    def option(entry: Entry) -> Candidate:
        name, cost = entry.name, entry.stats.get("cost", 0)
        has, cells = name in owned, (entry.text, str(cost))
        names = [each for each in owned if each != name] if has else [*owned, name]
        unfit = "Has it free" if name in free else "" if has or cost <= left else f"Needs {cost}"
        after = f"With it, there would be {_points_left(left - cost)}."
        if cost > left:
            after = f"It costs {cost}, and {c.name} is {counted(cost - left, 'free point')} short."
        after = f"Taking it back returns {cost} points." if has else after
        card = explained((f"For {c.name}", "It comes with their race or calling." if name in free else after))
        button = f"Take back {name}" if has else f"Buy {name} for {cost}"
        return creation.option(
            name, cells, writing(c, {"abilities": ", ".join(names)}), card, entry, unfit, has, button
        )

    return Step(
        "Abilities",
        "Buy abilities",
        Pick(("Ability", "What it does", "Free points"), lambda: list(map(option, scene.own("ability"))), several=True),
        ", ".join(owned),
        played or (left <= 0 and not builder.budget(scene, c)[0]),
        lead=f"{_points_left(left)}. Abilities can be bought only now.",
        faults=(f"{counted(left, 'free point')} unspent.",) if left > 0 and not played else (),
    )
