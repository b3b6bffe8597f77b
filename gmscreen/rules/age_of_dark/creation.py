"""A new character: their Abilities, their starting Life, and whether they have a Divine Gift."""

from gmscreen.dice.notation import dice
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, Span, dim, joined, strong
from gmscreen.rules.age_of_dark.sheet import ABILITIES, KEYS, characters_among

CHOSEN = 14
UNROLLED = "not yet rolled"


def begin(play: Play, c: Combatant, had_faith: bool = False) -> None:
    """What follows from Endurance and Faith when they are first written down, and never again."""
    c = play[c]
    if "health" not in c.sheet and "endurance" in c.sheet:
        play.set_damage(play.write(c, "health", c.number("endurance")), c.damage)
        play.working(f"{c.name} starts with {c.number('endurance')} Life, from Endurance.")
    if not had_faith and c.number("faith") >= CHOSEN and "gift" not in c.sheet:
        play.write(c, "gift", UNROLLED)
        roll = Span("Roll for it", "link", f"{c.tag} gift")
        play.say(c, f" has Faith {c.number('faith')}, and so a ", strong("Divine Gift"), ". ", roll, ".")


def abilities(play: Play, who: list[Combatant], details: Details) -> None:
    c, in_order = play.one(characters_among(who, "have Abilities"), "roll Abilities for"), details.flag("ordered")
    play.intend("Rolls 3d6 for each of ", c, "'s seven Abilities")
    if any(key in c.sheet for key in KEYS):
        play.against_rules(f"{c.name} already has Abilities.")
    rolls = play.together([(c, f"score {number}", dice("3d6")) for number in range(1, len(ABILITIES) + 1)])
    scores = [rolled.value for rolled in rolls]
    each: list[Part] = [[[rolled, " "] if rolled.faces else "", strong(rolled.value)] for rolled in rolls]
    play.say(c, " rolls 3d6 seven times", dim(" (ruling)"), ": ", joined(each), ".")
    for ability in ABILITIES:
        offered = [str(score) for score in sorted(set(scores), reverse=True)]
        why = f"{ability.label}, from {' '.join(map(str, sorted(scores, reverse=True)))}:"
        score = scores[0] if in_order else int(play.choose(why, offered, str(scores[0])))
        scores.remove(score)
        play.write(c, ability.key, score)
    play.say(", ".join(f"{ability.label} {play[c].number(ability.key)}" for ability in ABILITIES), ".")
    play.label = f"Roll {c.name}'s Abilities"
    play.write(c, "health", None)
    play.write(c, "gift", None)
    begin(play, c)


def gift(play: Play, who: list[Combatant], details: Details) -> None:
    c = play.one(characters_among(who, "have Divine Gifts"), "roll a Gift for")
    play.intend("Rolls 1d6 for ", c, "'s Divine Gift")
    if "gift" not in c.sheet:
        play.against_rules(f"A Divine Gift is for those who start with Faith {CHOSEN} or more.")
    elif c.word("gift") != UNROLLED:
        play.against_rules(f"{c.name} must keep the Gift that was rolled.")
    rolled = play.roll(c, "Divine Gift", dice("1d6"), plain=True)
    play.decide(rolled.value)
    play.write(c, "gift", f"number {rolled.value}")
    play.say(c, "'s Divine Gift ", rolled, " is ", strong(f"number {rolled.value}"), ".")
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
