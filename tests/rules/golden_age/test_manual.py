import re
from pathlib import Path

from gmscreen.rules.golden_age import RULES

MANUAL = Path(__file__).parents[3] / "docs" / "golden-age.md"


def test_the_manual_has_every_verb_box_and_house_rule():
    shown = set(" ".join(re.findall("`([^`\n]+)`", MANUAL.read_text("utf-8"))).split())
    keys = {field.key for field in (*RULES.character_fields, *RULES.creature_fields, *RULES.settings)}
    assert ({verb.name for verb in RULES.verbs} | keys) - shown == set()
