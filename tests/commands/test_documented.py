import re
from pathlib import Path

import pytest

from gmscreen.commands import every_verb

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("verb", [verb.name for verb in every_verb.VERBS])
def test_every_command_is_in_the_docs(verb):
    assert verb in _words_in_code()


def _words_in_code():
    pages = DOCS.glob("*.md")
    return {
        word for page in pages for code in re.findall("`([^`\n]+)`", page.read_text("utf-8")) for word in code.split()
    }
