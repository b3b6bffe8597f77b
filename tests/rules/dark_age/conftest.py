import pytest


@pytest.fixture
def table(new_table):
    """A cleric, a soothsayer, and four brigands with 5 hit points each."""
    table = new_table("dark-age")
    table.do(
        "pc Mia health=20 ac=5 thac0=19 damage=1d6 slots=2/1 death=11 spells=15",
        "pc Edge calling=soothsayer level=3 health=6 ac=9 thac0=19 damage=1d4 con=9 slots=1/0/1 death=11 spells=15",
        "add 4 brigand = 4 4 4 4",
    )
    return table
