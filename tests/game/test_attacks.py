import pytest

GAMES = ["dark-age", "dark-tidings", "forgotten-galaxies", "generic"]


@pytest.mark.parametrize("game", GAMES)
def test_nobody_attacks_themselves(new_table, game):
    table = new_table(game)
    table.do("pc Mia health=9")
    assert "both attacker and target" in table.refused("mia > mia")
