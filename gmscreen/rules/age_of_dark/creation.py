"""A new character: their Abilities, their starting Life, and whether they have a Divine Gift."""

import re

from gmscreen.dice.notation import dice
from gmscreen.dice.tape import Request
from gmscreen.dice.why import Why
from gmscreen.game import names
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, Span, dim, joined, strong
from gmscreen.rules.age_of_dark import life
from gmscreen.rules.age_of_dark.sheet import ABILITIES, Ability, characters_among

CHOSEN = 14
UNROLLED = "not yet rolled"
USES = {
    Ability.MIGHT: "Lifting, shoving and climbing. Half of it is the least melee damage.",
    Ability.AGILITY: "Fighting in melee, dodging and speed.",
    Ability.SKILL: "Shooting, stealth, riding and tools.",
    Ability.ENDURANCE: "Starting Life, and bearing pain and disease.",
    Ability.INTELLECT: "Knowing and reasoning.",
    Ability.PRESENCE: "Magic, looks and sway over others.",
    Ability.FAITH: f"Prayer, relics and morale. {CHOSEN} or more brings a Divine Gift.",
}


def unnamed_gift(c: Combatant) -> str:
    """The hint for a Gift that they have, until the GM names it."""
    if rolled := re.fullmatch(r"number (\d)", c.word("gift")):
        return f"Number {rolled[1]}: name it"
    return UNROLLED.capitalize() if c.word("gift") == UNROLLED else ""


def begin(play: Play, c: Combatant, had_faith: bool = False) -> None:
    """What follows from Endurance and Faith when they are first written down, and never again."""
    c = play[c]
    if "health" not in c.sheet and "endurance" in c.sheet:
        play.set_damage(play.write(c, "health", c.number("endurance")), c.damage)
        play.working(f"{c.name} starts with {c.number('endurance')} Life, from Endurance.")
    if not had_faith and c.number("faith") >= CHOSEN and "gift" not in c.sheet:
        play.write(c, "gift", UNROLLED)
        roll = Span("Roll for it", "link", f"{c.tag} gift")
        play.say(c, f" has Faith {c.number('faith')}, and so a ", strong("Divine Gift"), ". ", roll, ".", tag="notice")


def abilities(play: Play, who: list[Combatant], details: Details) -> None:
    c, in_order = play.one(characters_among(who, "have Abilities"), "roll Abilities for"), details.flag("ordered")
    play.intend("Rolls 3d6 for each of ", c, "'s seven Abilities")
    # Life follows the new Endurance only while it is still just what the old one gave.
    new_life = c.number("health") == c.number("endurance") and not c.damage and not life.wounds(c)
    if written := [f"{ability.label} {c.number(ability.key)}" for ability in ABILITIES if ability.key in c.sheet]:
        lost = names.listed([*written, *([f"Life {c.number('health')}"] if new_life and "health" in c.sheet else [])])
        play.against_rules(Why("has-abilities", f"{c.name} already has Abilities. New ones replace {lost}."))
    # No omen or penalty touches who someone is.
    numbers, how = range(1, len(ABILITIES) + 1), "Add up the three dice."
    whys = [Why("score", f"score {n}", asks=f"rolls 3d6: score {n} of {len(numbers)}", how=how) for n in numbers]
    rolls = play.tape.together([Request(play.roller(c), why, dice("3d6")) for why in whys])
    scores = [rolled.value for rolled in rolls]
    each: list[Part] = [[[rolled, " "] if rolled.faces else "", strong(rolled.value)] for rolled in rolls]
    play.say(c, " rolls 3d6 seven times", dim(" (ruling)"), ": ", joined(each), ".")
    left = dict(enumerate(scores))
    for ability in ABILITIES:
        play.write(c, ability.key, left.pop(min(left) if in_order else _roll_for(play, ability, left)))
    play.say(", ".join(f"{ability.label} {play[c].number(ability.key)}" for ability in ABILITIES), ".", tag="outcome")
    play.label = f"Roll {c.name}'s Abilities"
    if new_life:
        play.write(c, "health", None)
    elif "health" in c.sheet:
        play.working(f"{c.name} keeps their full Life of {c.number('health')}.")
    if c.word("gift") == UNROLLED:
        play.write(c, "gift", None)
    begin(play, c)


def _roll_for(play: Play, ability: Ability, left: dict[int, int]) -> int:
    """Which of the rolls that are left goes to an Ability. It stays there when a fix changes what it came to."""

    def ask() -> int:
        scores = [str(score) for score in sorted(left.values(), reverse=True)]
        why = Why(f"assign/{ability.key}", f"Which score goes to {ability.label}?", how=USES[ability])
        chosen = int(play.choose(why, scores, str(left[min(left)])))
        return next(place for place, score in left.items() if score == chosen)

    return play.resolve(f"roll for {ability.key}", ask)


def gift(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one(characters_among(who, "have Divine Gifts"), "roll a Gift for")
    play.intend("Rolls 1d6 for ", c, "'s Divine Gift")
    if "gift" not in c.sheet:
        play.against_rules(Why("no-gift", f"A Divine Gift is for those who start with Faith {CHOSEN} or more."))
    elif c.word("gift") != UNROLLED:
        play.against_rules(
            Why("has-gift", f"{c.name} must keep their Gift, and a new roll replaces “{c.word('gift')}”.")
        )
    rolled = play.roll(c, Why("gift", "Divine Gift", asks="rolls 1d6 for a Divine Gift"), dice("1d6"), plain=True)
    play.decide(rolled.value)
    play.write(c, "gift", f"number {rolled.value}")
    play.say(c, "'s Divine Gift ", rolled, " is ", strong(f"number {rolled.value}"), ".", tag="outcome")
    play.working(f"The book lists no Gifts. Name it from your own six with “{c.tag} gift=…”.")


VERBS = (
    Verb(
        "abilities",
        abilities,
        "mia abilities",
        "Rolls seven scores to assign; “ordered” takes them as rolled",
        Who.SOME,
    ),
    Verb("gift", gift, "mia gift", "Rolls the d6 for their Divine Gift", Who.SOME),
)
