from contextlib import ExitStack, closing

import pytest

from gmscreen.phones import addresses
from tests.phones.browser import Browser
from tests.phones.handset import Handset, pumping
from tests.phones.parlour import Parlour
from tests.ui.conftest import gm, start  # noqa: F401 (fixtures)


@pytest.fixture
def new_parlour(new_table):
    def make(game, *lines, **settings):
        parlour = Parlour(new_table(game, asking=True, **settings).gate)
        parlour.given(*lines)
        return parlour

    return make


@pytest.fixture
def fight(new_parlour):
    """In the order Mia, Pirate 1, Edge, Pirate 2. Mia and Edge have 3 dice to attack and to parry."""
    party = (f"pc {name} physical=4 mental=4 weapon=rapier" for name in ("Mia", "Edge"))
    return new_parlour(
        "golden-age", *party, "add 2 pirate", "mia init 30", "p1 init 29", "edge init 28", "p2 init 1", "start"
    )


class Guests:
    """Those who come to a window's phones."""

    def __init__(self, hands, stack, folders):
        self.gm, self._stack, self._folders = hands, stack, folders

    @property
    def sharing(self):
        return self.gm.window.players.phones

    @property
    def address(self):
        return self.sharing.address

    def handset(self, name="", **options):
        handset = self._stack.enter_context(closing(Handset(self.address, **options)))
        if name:
            handset.tap(name)
            self.allow()
            handset.wait(lambda: handset.state["sheet"])
        return handset

    def allow(self):
        """By the footer's link."""
        pumping(lambda: "Allow" in self.footer, "a phone to ask for a seat")
        self.click_footer("Allow")

    def browser(self, name="", **options):
        browser = self._stack.enter_context(closing(Browser(self._folders.mktemp("chromium"), pumping, **options)))
        browser.open(self.address)
        browser.tap(name or "Just watch")
        if name:
            self.allow()
            browser.shows("My sheet")
        return browser

    @property
    def footer(self):
        return self.gm.window.footer.left.text()

    def click_footer(self, words):
        view = self.gm.window.footer.left
        spot = next(each for each in view.spots() if each.action.label == words)
        self.gm.press(view.viewport(), spot.rect.center().toPoint())


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    """Tests run side by side, and each must find its own port free again after a restart."""
    monkeypatch.setattr(addresses, "USUAL_PORT", 0)


@pytest.fixture
def guests_of(tmp_path_factory):
    """Starts a window's phones, and goes back to its panels."""
    with ExitStack() as stack:

        def invite(hands):
            stack.callback(hands.window.players.stop_phones, False)
            hands.window.run(":phones on")
            return Guests(hands, stack, tmp_path_factory)

        yield invite


@pytest.fixture
def guests(start, guests_of):  # noqa: F811
    """The same fight as `fight`, in a window."""
    hands = start("golden-age", "players")
    hands.given(*(f"pc {name} physical=4 mental=4 weapon=rapier" for name in ("Mia", "Edge")), "add 2 pirate")
    hands.given("mia init 30", "p1 init 29", "edge init 28", "p2 init 1", "start")
    return guests_of(hands)
