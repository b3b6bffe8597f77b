"""Which of the GM's named numbers are attributes, which are skills, and what each skill rolls under."""

from gmscreen.commands.combatants import fill
from gmscreen.game import names, sheets
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import strong
from gmscreen.refusal import Refused
from gmscreen.rules.dark_tidings import sheet

GRADES = {"easy": 2, "intermediate": 3, "difficult": 4}
"""What a skill's rank is multiplied by, for the cost of the next."""
_ITSELF = "It is an attribute"
_LATER = "Not now"


def _listed(scene: Scene, kind: str) -> list[str]:
    return sorted(subject.partition("/")[2] for subject in scene.campaign.facts if subject.startswith(f"{kind}/"))


def attributes(scene: Scene) -> list[str]:
    return _listed(scene, "attribute")


def skills(scene: Scene) -> list[str]:
    return _listed(scene, "skill")


def is_attribute(scene: Scene, key: str) -> bool:
    return f"attribute/{key}" in scene.campaign.facts


def about(scene: Scene, key: str, fact: str) -> str:
    """A skill's `attribute` or `grade`, or nothing where the GM hasn't said."""
    return str(scene.campaign.facts.get(f"skill/{key}", {}).get(fact, ""))


def usable(scene: Scene, c: Combatant) -> list[str]:
    """All that they can roll: their own numbers first, then the rest of the campaign's."""
    return list(dict.fromkeys([*sheets.named_numbers(scene, c), *skills(scene), *attributes(scene)]))


def named(scene: Scene, c: Combatant, text: str) -> str:
    options = usable(scene, c)
    if not options:
        raise Refused(f"{c.name} has no skills yet. Add one, as in “{c.tag} skill hacking 2 attribute=logic”.")
    return names.pick(text, options, "a skill or an attribute")


def make_attribute(play: Play, key: str) -> None:
    play.remember(f"skill/{key}", None)
    play.remember(f"attribute/{key}", {"named": 1})


def make_skill(play: Play, key: str, **facts: str) -> None:
    if facts.get("attribute") == key:
        raise Refused(f"{sheets.label_of(key)} can't be based on itself.")
    play.remember(f"attribute/{key}", None)
    play.remember(f"skill/{key}", {**play.campaign.facts.get(f"skill/{key}", {"named": 1}), **facts})
    if "attribute" in facts:
        make_attribute(play, facts["attribute"])


def based_on(play: Play, c: Combatant, key: str) -> str:
    """The attribute that a number rolls under, which for an attribute is itself. The GM is asked once."""
    if is_attribute(play, key):
        return key
    if attribute := about(play, key, "attribute"):
        return attribute
    label, taken = sheets.label_of(key), skills(play)
    options = {sheets.label_of(each): each for each in usable(play, c) if each != key and each not in taken}
    answer = play.choose(f"Which attribute is {label} based on?", [*options, _ITSELF, _LATER], _LATER)
    if answer == _LATER:
        example = f"{c.tag} skill {key} attribute={next(iter(options.values()), 'logic')}"
        raise Refused(f"Say once what {label} is, with “{example}” or “{c.tag} attribute {key}”.")
    if answer == _ITSELF:
        make_attribute(play, key)
    else:
        make_skill(play, key, attribute=options[answer])
    return options.get(answer, key)


def _new_key(play: Play, text: str) -> str:
    key = sheets.key_of(text)
    if not key.isidentifier() or key in play.verbs or any(field.key == key for field in sheet.CHARACTER):
        raise Refused(f"“{text}” can't name a skill or an attribute: use words that are no command or box.")
    return key


def skill(play: Play, who: list[Combatant], details: Details) -> None:
    ranks, facts = details.number("Ranks", 0, 99), {}
    if attribute := details.value("attribute"):
        facts["attribute"] = _new_key(play, attribute)
    if grade := details.value("grade"):
        facts["grade"] = names.pick(grade, list(GRADES), "a grade of skill")
    if not (name := details.text()):
        raise Refused("Name the skill, as in “mia skill hacking 2 attribute=logic”.")
    make_skill(play, key := _new_key(play, name), **facts)
    base, grade = about(play, key, "attribute"), about(play, key, "grade")
    under = f", based on {sheets.label_of(base)}" if base else ""
    play.say(strong(sheets.label_of(key)), " is a skill", f" ({grade})" if grade else "", under, ".")
    _write(play, who, key, ranks)


def attribute(play: Play, who: list[Combatant], details: Details) -> None:
    rating, name = details.number("An attribute", 1, 9), details.text()
    if not name and (rating is None or not who):
        raise Refused("Name the attribute, as in “mia attribute logic 5”.")
    key = _new_key(play, name) if name else "attribute"
    if name:
        make_attribute(play, key)
        play.say(strong(sheets.label_of(key)), " is an attribute.")
    _write(play, who, key, rating)


def _write(play: Play, who: list[Combatant], key: str, number: int | None) -> None:
    if number is None:
        return
    if not who:
        raise Refused(f"Say whose {sheets.label_of(key)} is {number}, by starting the line with their name.")
    for c in who:
        fill(play, c, [(key, str(number))])


VERBS = (
    Verb(
        "skill",
        skill,
        "mia skill hacking 2 attribute=logic grade=easy",
        "Names a skill, with its ranks, its attribute and its grade",
        Who.OPTIONAL,
    ),
    Verb("attribute", attribute, "mia attribute logic 5", "Names an attribute, with its rating", Who.OPTIONAL),
)
