"""How a Dark Tidings sheet is laid out."""

from gmscreen.game import sheets
from gmscreen.game.named_numbers import Column, Number, NumberGroup
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.rules.dark_tidings import skills
from gmscreen.rules.dark_tidings.sheet import HIGHEST, LOWEST


def numbers(scene: Scene, c: Combatant | None) -> tuple[NumberGroup, ...]:
    """All that the campaign knows, with the ratings of `c`. One that is not yet known as an attribute is a skill."""
    keys = dict.fromkeys([*skills.attributes(scene), *skills.skills(scene), *(skills.usable(scene, c) if c else ())])
    attributes, learnt = [], []
    for key in keys:
        name, value, skill = sheets.label_of(key), c.word(key) if c else "", skills.about(scene, key)
        if skills.is_attribute(scene, key):
            attributes.append(Number(name, value))
        else:
            learnt.append(Number(name, value, (sheets.label_of(skill.attribute), skill.grade)))
    columns = Column("Based on", "attribute"), Column("Tier", "grade", tuple(skills.GRADES))
    rating = f"From {LOWEST} to {HIGHEST}: the number to roll under."
    return (
        NumberGroup("Attributes", "attribute", LOWEST, HIGHEST, tuple(attributes), "attribute", about=rating),
        NumberGroup("Skills", "skill", 0, 99, tuple(learnt), "skill", columns, "Each rank adds a die."),
    )
