import pytest


@pytest.fixture
def table(new_table):
    """Mia hacks with 5 dice at 3, and fights with 5 dice at 4. A Thug attacks with 3 dice at 2, and defends with 2."""
    table = new_table("dark-tidings")
    table.do(
        "pc Mia health=10 damage=1d6 attack=swords defence=body",
        "mia attribute logic 3",
        "mia attribute body 4",
        "mia skill hacking 2 attribute=logic grade=intermediate",
        "mia skill swords 1 attribute=body",
        "extra 2 Thug health=8 attribute=2 attack=1 defence=0 damage=2",
    )
    return table
