"""How the two files beside this were made: `python -m tests.durability.format_1.make`.

They stand for files that GMs already have. Never make them again: a new format gets a folder of its own.
"""

import gzip
import os
import tempfile
from pathlib import Path

from gmscreen.game.entries import Entry
from gmscreen.gate.library import Library
from gmscreen.store import built_in
from gmscreen.store.catalogue import CatalogueFile
from tests.durability.files import WEATHER, WYRM

LINES = """
pc Mia physical=4 mental=5 weapon=rapier fury=2 items=leaf tea
pc "Zoë O'Brien" physical=2 mental=2
set boxes=3
prepare Deck fight: 2 pirate, 1 engineer hidden
prepare Bog: 1 bog wyrm
count torches 6 every=hour
pin marsh weather
mia note Owes the barman
test 17 = 1 2 20 2
begin deck fight = 10 1 1 1 1
begin bog = 10 1 1
add jelly = 1
j1 poisoned 3
mia > j1 = 7 8 2 2
fix = 7 8 9 2
b1 -2
zoe -1
undo
undo
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMSCREEN_HOME"] = home
        library = Library()
        library.catalogue.change("Add", [WYRM, WEATHER])
        gate = library.open(library.create("The Old Marsh", "golden-age"), asking=False, seed=1)
        gate.write_note("campaign", "# The marsh\n竜 sleeps here.")
        for line in (f"show picture={gate.file.keep_picture(b'a map')}", *LINES.strip().splitlines()):
            print(gate.run(line).text)
        # Only the GM's entries and one built-in that no later version has, which keeps the file small.
        built_in.entries = lambda: [Entry("rule", "Withdrawn", "golden-age", id="golden-age/rule/withdrawn")]
        built_in.fingerprint = lambda: "format 1"
        small = CatalogueFile(Path(home) / "small.db")
        small.change("Add Bog Wyrm", [WYRM])
        small.change("Add Marsh weather", [WEATHER])
        for path, name in ((gate.file.path, "campaign.gmscreen"), (small.path, "catalogue.db")):
            with Path(__file__).with_name(f"{name}.gz").open("xb") as file:
                file.write(gzip.compress(path.read_bytes(), mtime=0))
