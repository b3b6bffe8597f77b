"""A fight with two seats and a spectator in real browsers, played alike against the window and the executable."""

LINES = (
    "pc Mia physical=4 mental=4 weapon=rapier",
    "pc Edge physical=4 mental=4 weapon=rapier",
    "extra Orc health=4 attack=3 defence=1 speed=1",
    "extra Xyzzylurker hidden health=4 attack=3 defence=1 speed=1",
    "o1 init=2",
    "x1 init=1",
    "o1 sleeping 9",
)


def play(mia, edge, television, gm, restart):
    """`gm` gives the program a line. `restart` ends it, starts it again, and resumes the phones."""
    gm("start")
    for phone in (mia, edge):
        phone.shows("Initiative: the total?")
    edge.tap("6")
    edge.shows("Waiting for the others")
    mia.tap("14")
    television.shows("Round 1")
    assert television.text("#order .acting strong") == "Mia"
    for label in ("Orc", "1"):
        mia.tap(label)
    television.shows("Hurt", "#order")
    mia.tap("End the turn")

    edge.shows("Your turn")
    edge.driver.refresh()
    edge.shows("Your turn")
    restart()
    gm("o1 > mia = total 2")
    mia.shows("Against Orc")
    assert "Against" not in edge.text() + television.text()
    mia.tap("1")
    mia.shows("Parry: 1")
    gm("o1 sleeping 9")
    for label in ("Orc", "Die by die", "7", "8", "9"):
        edge.tap(label)
    television.shows("Down", "#order")

    gm("mia show-only text=A <b>click</b>")
    mia.shows("A <b>click</b>")
    gm(":blank")
    for phone in (mia, edge, television):
        phone.goes_blank()
    gm(":blank")
    for phone in (mia, edge, television):
        phone.shows("Round 1")
        assert "Xyzzy" not in phone.driver.page_source
        assert ("click" in phone.run("return document.body.textContent")) == (phone is mia)
        assert phone.faults == []
    gm(":phones off")
    mia.shows("The GM has stopped sharing")
    assert "Mia" not in mia.text()
