import re
from pathlib import Path

from gmscreen.rules.golden_age import RULES

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = "".join((DOCS / name).read_text("utf-8") for name in ("golden-age.md", "golden-age-characters.md"))


def test_the_manual_has_every_verb_box_and_house_rule():
    shown = set(" ".join(re.findall("`([^`\n]+)`", MANUAL)).split())
    keys = {field.key for field in (*RULES.character_fields, *RULES.creature_fields, *RULES.settings)}
    assert ({verb.name for verb in RULES.verbs} | keys) - shown == set()
