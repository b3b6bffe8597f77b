"""The licence notices, and the lock, keep up with what the project depends on."""

import re
import tomllib
from pathlib import Path

from gmscreen.ui.frame.dialogs import LIBRARIES
from gmscreen.ui.frame.notices import notices_here

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def names(requirements):
    return {re.split(r"[^\w-]", each)[0].lower() for each in requirements}


def test_about_names_every_dependency():
    assert names(LIBRARIES) == names(PROJECT["dependencies"]) - {"pyside6-essentials"}


def test_the_lock_has_every_dependency_and_no_address():
    lock = (ROOT / ".github" / "requirements.txt").read_text("utf-8")
    assert names(PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]) <= names(lock.splitlines())
    assert "://" not in lock


def test_each_notice_has_the_words_that_its_licence_asks_for():
    _, *parts = re.split(r"^={78}\n(.+)\n={78}$", notices_here(LIBRARIES), flags=re.MULTILINE)
    texts = {
        re.sub(r" [\d.]+$", "", title): " ".join(text.split())
        for title, text in zip(parts[::2], parts[1::2], strict=True)
    }
    wanted = {
        "GM Screen": ("the GM Screen contributors", "Permission is hereby granted", "doesn't cover the games"),
        "The games": ("TX 9-307-067", "Jacob Rex", "Reserved Material", "SRD 5.1", "Yochai Gal", "John Harper"),
        "aiohttp": ("Apache License", "aio-libs", "Fedor Indutny"),
        "yarl": ("Apache License", "Andrew Svetlov"),
        "psutil": ("Giampaolo Rodola", "Redistributions in binary form"),
        "segno": ("Lars Heuer", "Redistributions in binary form"),
        "wakepy": ("Niko", "Permission is hereby granted"),
    }
    assert not [(name, words) for name, asked in wanted.items() for words in asked if words not in texts[name]]
