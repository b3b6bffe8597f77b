import os
import shutil

import msgspec
import pytest
from hypothesis import settings
from msgspec.structs import replace

from gmscreen.game.actions.model import CombatAction
from gmscreen.game.binder import subjects
from gmscreen.game.entries import Entry, as_own
from gmscreen.gate.library import Library
from gmscreen.refusal import Refused

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["GMSCREEN_LISTEN"] = "127.0.0.1"
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def filled_catalogue(tmp_path_factory):
    """A catalogue file to copy, so that no test pays for filling one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GMSCREEN_HOME", str(tmp_path_factory.mktemp("home")))
        library = Library()
        path = library.catalogue.path
        library.close()
    return path


@pytest.fixture
def library(tmp_path, monkeypatch, filled_catalogue):
    home = tmp_path / "home"
    home.mkdir()
    shutil.copy(filled_catalogue, home)
    monkeypatch.setenv("GMSCREEN_HOME", str(home))
    library = Library()
    yield library
    library.close()


def secrets(pages):
    """The secret part of each page, by its subject, but for the blank one that every session has."""
    return {page.subject: page.secret for page in pages if page.secret or page.kind != "session"}


class Table:
    """A campaign that a test types lines into."""

    def __init__(self, library, path, asking=False, seed=1):
        self.library, self.path, self.asking, self.seed = library, path, asking, seed
        self.gate = library.open(path, asking, seed)

    def do(self, *lines):
        """Run lines, and return the outcome of the last."""
        return [self.gate.run(line) for line in lines][-1]

    def refused(self, line):
        """The reason why a line is refused, having checked that it changed nothing."""
        before = self.gate.campaign
        with pytest.raises(Refused) as refusal:
            self.gate.run(line)
        assert self.gate.campaign == before == self.gate.file.load()
        return str(refusal.value)

    def write(self, subject, text):
        """Replace the secret part of a page, as a key in the editor does."""
        self.gate.type_page(replace(subjects.page_on(self.gate.scene, subject), secret=text))

    def reopen(self):
        self.gate.file.close()
        self.gate = self.library.open(self.path, self.asking, self.seed)

    @property
    def state(self):
        return self.do("state").result

    @property
    def order(self):
        return [c["tag"] for c in self.state["combatants"]]

    @property
    def active(self):
        return self.state["active"]

    def __getitem__(self, tag):
        """A combatant as `state` reports them."""
        return next(c for c in self.state["combatants"] if c["tag"] == tag)


@pytest.fixture
def new_table(library):
    """Makes campaigns: `new_table("dark-age", asking=True, rollers="table", boxes=1)`.

    Golden Age gets `pools="half"` unless told otherwise, since small pools keep the typed dice short.
    """
    made = []

    def make(game="golden-age", asking=False, seed=1, rollers="players", **settings):
        if game == "golden-age":
            settings.setdefault("pools", "half")
        made.append(Table(library, library.create("Test", game, None, rollers, settings), asking, seed))
        return made[-1]

    yield make
    for table in made:
        table.gate.file.close()


@pytest.fixture
def table(new_table):
    """An empty Golden Age campaign in which the program rolls whatever a line leaves out."""
    return new_table()


@pytest.fixture
def write_creature(library):
    """Puts one in the catalogue: `write_creature("Drake", [{"name": "Bite", "attack": 5}], health=20)`."""

    def write(name, actions, rules="generic", **stats):
        known = msgspec.convert(actions, tuple[CombatAction, ...])
        library.catalogue.change(name, [as_own(Entry("creature", name, rules, stats=stats, actions=known))])

    return write
