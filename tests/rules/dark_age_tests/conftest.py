import pytest


@pytest.fixture
def party(new_table):
    """A Dark Age campaign with a cleric and a soothsayer, who save against death on 11 and spells on 15."""
    table = new_table("dark-age")
    table.do("pc Mia health=10 death=11 spells=15", "pc Edge calling=soothsayer health=6 con=4 death=11 spells=15")
    return table
