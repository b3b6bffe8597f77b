def test_a_scene_by_mouse(start):
    gm = start("dark-tidings", rollers="players")
    gm.given("pc Mia race=human health=6 damage=1d6", "extra Thug health=9 attribute=2 attack=1 defence=0")
    gm.click_row("mia")
    for item, blanks in (("Add an attribute…", {"name": "Body", "rating": 4}), ("Add a skill…", {"name": "Swords"})):
        gm.click("stat-block", "Skills")
        gm.choose(item)
        gm.fill(**blanks)
        gm.ok()

    gm.click("stat-block", "Swords")
    assert "5d10 at 4 or under" in gm.reads("strip")
    gm.click("strip", "0")
    gm.click("strip", "No")
    gm.click("log", "mia epos reroll number=1")
    gm.click("strip", "3")
    assert "3 successes: success" in gm.reads("log")
    assert "Mia 2/5" in gm.reads("tracker")

    gm.click("stat-block", "Attack")
    gm.fill(no_defence_allowed=True)
    gm.click("form", "Thug")
    for answer in ("Swords", "3", "Yes"):
        gm.click("strip", answer)
    assert gm["t1"].damage == 9

    gm.given("mia -6")
    gm.click("log", "mia epos survive")
    gm.click("tracker", "Award")
    gm.choose("For anything else")
    assert (gm["mia"].damage, gm["mia"].meters["epos"]) == (5, 1)

    gm.enter("challenge Vault need=9 cooldown=2 days")
    gm.click("party", "Roll")
    gm.choose("Mia…")
    gm.click("form", "Swords")
    gm.click("strip", "4")
    assert "4 of 9\nReady in 2 days" in gm.reads("party")
    gm.click("party", "Wait")
    assert "4 of 9\nReady ·" in gm.reads("party")
