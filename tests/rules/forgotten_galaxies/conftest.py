import pytest


@pytest.fixture
def table(new_table):
    """Mia has Speed 2 and Defense 13; a Trooper has Speed 1, Defense 11 and Armor 2."""
    table = new_table("forgotten-galaxies")
    table.do(
        "pc Mia health=20 constitution=1 dexterity=2 shield=1 shoot=3 fight=1 cunning=2 strength=2 communication=1",
        "mia damage=2d6 focuses=Disguise, Swimming, Pistol",
        "extra 2 Trooper health=12 dexterity=1 fight=2 strength=2 perception=3 armor=2 damage=1d6+1",
    )
    return table
