"""A game in a rule file, played from Now."""


def test_a_fight_by_mouse(start):
    gm = start("generic", rollers="players")
    gm.given("pc Mia health=9 attack=3 ac=12 damage=1d6", "extra Orc health=4")
    gm.click("now", "Give the numbers…")
    gm.fill(attack=1, ac=13, damage="1d4")
    gm.ok()
    gm.given("start = 20 1")
    gm.click("now", "Orc")
    assert "Mia attacks Orc: the total?" in gm.reads("now")
    assert "It needs 13 or more." in gm.reads("now")
    gm.click("now", "12")
    assert gm.reads("now").startswith("Mia misses Orc")
    for label in ("Back", "Orc", "13", "4", "End the fight"):
        gm.click("now", label)
    assert gm.gate.campaign.round == 0
