"""A foe's unknown skill is asked for in words that say which number is wanted."""


def test_dark_tidings_asks_for_ranks_once_for_a_kind(start):
    gm = start("dark-tidings")
    gm.given("extra 2 Bandit health=9 attribute=4 attack=sword defence=0 damage=2", "pc Bram health=9")
    gm.given("bram attribute body 4", "bram skill sword 1 attribute=body")
    gm.enter("b1 check sword")
    assert "How many ranks has Bandit 1 in Sword?" in gm.reads("now")
    gm.click("now", "3")
    assert gm["b2"].number("sword") == 3


def test_forgotten_galaxies_asks_for_the_small_bonus(start):
    gm = start("forgotten-galaxies")
    gm.given("extra Raider health=9")
    gm.enter("r1 check strength")
    assert "The small bonus added to 3d6" in gm.reads("now")
