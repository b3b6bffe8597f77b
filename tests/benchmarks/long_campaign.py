"""A data folder with a campaign that has gone on for a while, in any size."""

import os
import random
from contextlib import closing

from gmscreen.game.binder.pages import HANDOUT, KINDS, PERSON, PLACE, Page
from gmscreen.gate.library import Library
from gmscreen.store.shelf import Book
from tests.benchmarks import rig
from tests.benchmarks.binder import maps

NAME = "long.gmscreen"
_PLAYED = (
    "next keep",
    "mia > l1",
    "l1 damage 0",
    "roll 2d6",
    "p1 poisoned 3",
    "p1 -poisoned",
    "mia coin +1",
    "p1 damage 0",
)


def _pages(count, pictures):
    """In folders of 25. Each names two others and links to one, and one in ten names the inn."""
    draw, some = random.Random(3), rig.english(3)
    titles = list(dict.fromkeys(each.name for each in rig.made_up_entries(2 * count, seed=11)))[:count]
    yield Page("page/inn", "The Inn", PLACE, some(150), some(30), pictures[0])
    yield Page("page/quill", "Quillfeather", PERSON, some(150), "", pictures[1])
    yield Page("page/long", "The Long History", HANDOUT, public="\n\n".join(some(100) for _ in range(100)))
    for number, title in enumerate(titles):
        first, second, third = draw.sample(titles, 3)
        inn = " They drink at The Inn." * (number % 10 == 0)
        secret = f"{some(80)}. Ask {first} or {second}.\n\n{some(80)}\n\n- [ ] See [[{third}]].{inn}"
        picture = pictures[number // 10 % len(pictures)] if number % 10 == 1 else ""
        parent = f"page/{number - number % 25}" if number % 25 else ""
        yield Page(f"page/{number}", title, KINDS[number % len(KINDS)], secret, some(30), picture, parent)


def made(folder, size):
    """For each unit of size: 50 pages, 500 steps in sessions of 250, 100 entries and 30 shelved pages."""
    if (home := folder / str(size)).exists():
        return home
    os.environ["GMSCREEN_HOME"] = str(home)
    with closing(Library()) as library:
        library.catalogue.change("Import", rig.entries_in_english(100 * size))
        book = Book("book0", "Book 0", "", "", "", 30 * size)
        library.catalogue.shelf.put(book, rig.passages_in_english(30 * size, 0), lambda do: do(), lambda *told: None)
        gate = library.open(library.create("Long", "golden-age", home / NAME, "program"), asking=False, seed=1)
        with closing(gate.file):
            for line in (*rig.PARTY, "add 6 pirate 1 feral 1 lord escudo", "start"):
                gate.run(line)
            for number in range(500 * size):
                if number and number % 250 == 0:
                    gate.run("session end")
                    gate.run("session start")
                gate.run(_PLAYED[number % len(_PLAYED)])
            gate.write_pages(list(_pages(50 * size, gate.file.pictures.keep_all(maps(12)))))
    return home
