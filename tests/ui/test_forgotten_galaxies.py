def test_a_scene_by_mouse(start):
    gm = start("forgotten-galaxies", rollers="players")
    gm.given(
        "pc Mia base=10 constitution=2 dexterity=3 shoot=2 perception=1 damage=2d6 focuses=Seeing = 4",
        "extra Trooper health=9 dexterity=1 armor=2",
        "start",
    )
    assert gm.order == ["mia", "t1"]
    assert "Speed 3\nDefense 13" in gm.reads("stat-block")

    gm.click("stat-block", "Perception")
    gm.fill(focus="Seeing", takes="1 minute", secret_tn=True)
    gm.click("form", "Hard 15")
    assert "3d6+3" in gm.reads("strip")
    gm.enter("4 4 1 3")
    assert "= 15 (doubles, a Critical Success) against secret TN 15: success" in gm.reads("log")
    assert "Day 1, 08:01" in gm.reads("log")

    gm.click("stat-block", "Attack")
    gm.click("form", "Trooper")
    gm.enter("11")
    gm.click("strip", "7")
    assert gm["t1"].damage == 5

    gm.click("tracker", "Milestone")
    gm.click("strip", "3")
    assert "21 of 21 · 1 milestone" in gm.reads("tracker")
    gm.given("mia -21")
    gm.click("log", "mia fallen unconscious")
    assert "Unconscious" in gm.reads("tracker")
