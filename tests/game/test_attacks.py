import pytest

from gmscreen.game.text import plain

GAMES = ["dark-age", "dark-tidings", "forgotten-galaxies", "generic"]


@pytest.mark.parametrize("game", GAMES)
def test_nobody_attacks_themselves(new_table, game):
    table = new_table(game)
    table.do("pc Mia health=9")
    assert "both attacker and target" in table.refused("mia > mia")


@pytest.mark.parametrize(
    ("game", "sheet"),
    [
        ("dark-age", "ac=5 thac0=19"),
        ("dark-tidings", "attribute=4 attack=2 defence=1"),
        ("forgotten-galaxies", "dexterity=1 shoot=1 armor=0"),
    ],
)
def test_an_attack_by_someone_who_cannot_act_is_named_as_against_the_rules(new_table, game, sheet):
    table = new_table(game)
    table.do(f"extra 2 Thug health=9 damage=1d6 {sheet}", "t1 paralysis 2")
    assert "Thug 1 can't act: Paralysis." in "".join(map(plain, table.gate.run("t1 > t2").log))
