import pytest

MIA = "pc Mia might=9 agility=13 skill=11 endurance=12 faith=10 damage=2 ranged=1"
SKELETONS = "add 3 skeleton health=20 damage=1 defense=0 protection=0"


@pytest.fixture
def table(new_table):
    return new_table("age-of-dark")


@pytest.fixture
def crypt(table):
    """Mia, with 12 Life and no armour, and three bare Skeletons of 20 Life. No fight is running."""
    table.do(MIA, SKELETONS)
    return table


@pytest.fixture
def asked(new_table):
    """The same, where a person answers for Mia's dice and the GM's judgements."""
    table = new_table("age-of-dark", asking=True)
    table.do(MIA, SKELETONS)
    return table
