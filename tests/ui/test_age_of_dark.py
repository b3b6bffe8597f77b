"""A scene of Age of Dark, played through the real widgets."""

from PySide6.QtCore import Qt

SCENE = (
    "pc Crusader endurance=13 agility=9 protection=4 shield=1 damage=1",
    "pc Footpad agility=15 endurance=9 damage=1",
    "pc Man-at-arms agility=12 might=12 endurance=12 damage=2",
    "add 3 skeleton health=8 damage=1 defense=0 protection=1",
)


def test_the_sample_combat(start):
    gm = start("age-of-dark", rollers="players")
    gm.given(*SCENE)
    gm.click("tracker", "Roll a round…")
    gm.fill(crusader="Endurance")
    gm.ok()
    assert "Crusader, Endurance check" in gm.reads("strip")
    gm.enter("16 3 4 7 6 10")
    assert (gm.order[:3], gm.active) == (["crusader", "manatarms", "footpad"], "crusader")
    assert "Endurance 13 [16 3] 1 Hit" in gm.reads("stat-block")

    gm.click_row("s1")
    gm.click("stat-block", "Shoot…")
    gm.click("form", "Crusader")
    gm.click("strip", "Avoided, at a cost")
    gm.click_row("s1")
    assert "Settled for this round" in gm.reads("stat-block")
    gm.click_row("crusader")
    gm.key(Qt.Key.Key_Space)

    gm.click("stat-block", "Melee…")
    gm.click("form", "Skeleton 3")
    gm.click("strip", "2")
    assert gm["s3"].damage == 5
    assert "raised to 6 by Might" in gm.reads("log")

    gm.key(Qt.Key.Key_Space)
    gm.enter("s2 > footpad dodge")
    assert [c.damage for c in gm.gate.scene.characters] == [0, 0, 0]


def test_rest_wounds_and_xp_by_mouse(start):
    gm = start("age-of-dark", rollers="players")
    gm.given(SCENE[0], "crusader -8")
    gm.click("tracker", "Short rest")
    gm.click("strip", "1")
    assert "Wounds 5/12" in gm.reads("tracker")
    gm.click("tracker", "crusader xp 2")
    gm.click("tracker", "XP")
    gm.choose("Re-roll the check")
    gm.click("strip", "2")
    assert gm["crusader"].meters == {"xp": 1, "wounds": 2}


def test_a_character_is_rolled_up_by_mouse(start):
    gm = start("age-of-dark")
    gm.press(gm.window.toolbar.add)
    gm.choose("Add a character…")
    gm.fill(name="Mia")
    gm.ok()
    gm.click_row("mia")
    gm.click("stat-block", "Roll Abilities")
    while gm.gate.prompt:
        gm.click("strip", next(iter(gm.gate.prompt.question.options.values())))
    scores = [gm["mia"].number(key) for key in ("might", "agility", "skill", "endurance", "faith")]
    assert scores == sorted(scores, reverse=True)
    assert gm["mia"].number("health") == scores[3] >= 3
