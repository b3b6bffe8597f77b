import pytest


@pytest.fixture
def rich(game):
    game.do("mia coin=500 mana=50 weapon=rapier gems=ruby", "pc Edge")
    return game


@pytest.mark.parametrize(
    ("line", "mia", "edge"),
    [
        ("mia buy 2 leaf tea", 460, 0),
        ("mia buy leaf tea price=5", 495, 0),
        ("mia buy cute ring", 200, 0),
        ("mia upgrade", 450, 0),
        ("mia buy spatha", 400, 0),
        ("mia pay 20", 480, 0),
        ("mia give 5 coin edge", 495, 5),
        ("mia give edge 5 coin", 495, 5),
        ("party gain 10 coin", 510, 10),
        ("split 101 coin", 551, 50),
    ],
)
def test_coin(rich, line, mia, edge):
    rich.do(line)
    assert (rich["mia"].number("coin"), rich["edge"].number("coin")) == (mia, edge)


def test_things_change_hands(rich):
    rich.do("mia buy 2 leaf tea", "mia give leaf tea edge", "mia give 3 mana to edge")
    assert (rich["mia"].words("items"), rich["edge"].words("items")) == (("Leaf Tea",), ("Leaf Tea",))
    assert (rich["mia"].number("mana"), rich["edge"].number("mana")) == (47, 3)


def test_an_upgrade_loses_the_old_weapon_and_its_gems(rich):
    assert "Rapier and Ruby: traded in and lost" in rich.says("mia upgrade")
    assert (rich["mia"].word("weapon"), rich["mia"].words("gems")) == ("Gladius", ())


def test_objections_and_refusals(rich):
    assert "500 Coin, and this takes 1000" in rich.objects("mia buy mocha")
    assert rich["mia"].number("coin") == 0
    rich.do("mia calling=bard")
    rich.do("mia gain gladius")
    assert "uses Harps" in rich.objects("mia draw gladius")
    assert "other than Mia" in rich.refused("mia give 5 coin mia")


@pytest.mark.parametrize(
    ("line", "mana"),
    [
        ("mia gain 3 clear mana", 53),
        ("mia gain blue mana", 52),
        ('mia gain 2 "Yellow Mana"', 60),
        ("mia gain 1 yellow, 2 blue and 1 clear mana", 60),
        ("mia pay 2 blue mana", 46),
        ("mia give 1 yellow mana edge", 45),
        ("split 2 yellow mana", 55),
        ("mia gain yellow orb", 50),
    ],
)
def test_mana_by_colour(rich, line, mana):
    rich.do(line)
    assert rich["mia"].number("mana") == mana


def test_selling_at_the_gms_price(rich):
    assert "no selling prices" in rich.refused("mia sell rapier")
    rich.do("mia sell rapier price=5", "mia sell 2 yellow mana price=100")
    mia = rich["mia"]
    assert (mia.number("coin"), mia.number("mana"), mia.word("weapon"), mia.words("items")) == (605, 40, "", ("Ruby",))
    assert "doesn't carry" in rich.objects("mia sell mocha price=1")
    assert "Name Mana or a thing" in rich.refused("mia sell 5 price=5")


def test_the_window_asks_for_the_price(new_table):
    table = new_table(asking=True)
    table.do("pc Mia items=leaf tea", "mia sell leaf tea")
    table.gate.answer("12")
    assert table.gate.scene.characters[0].number("coin") == 12


@pytest.mark.parametrize("line", ["buy leaf tea", "upgrade", "sell ruby price=5"])
def test_nobody_serves_fury_ten(rich, line):
    rich.do("mia fury 9", f"mia {line}", "undo", "mia fury 10")
    assert "nobody will serve" in rich.objects(f"mia {line}")


def test_a_tech_knight_needs_no_smith_for_tools(rich):
    rich.do("mia calling=tech-knight weapon=wrench", "mia fury 10", "mia upgrade")


def test_two_open_bottles_keep_their_doses(rich):
    """Each holds three, and each has one left."""
    rich.do("party gain elixir", *["mia use elixir", "edge use elixir"] * 2, "mia give elixir edge", "edge use elixir")
    assert rich["edge"].words("items") == ("Elixir",)
    rich.do("edge use elixir")
    assert rich["edge"].words("items") == ()


def test_forgetting_a_skill_makes_room(rich):
    rich.do("mia magic=1 calling=ronin", "mia invent Cross Cut")
    assert "forgotten first" in rich.objects("mia invent Feint")
    rich.do("undo", "mia forget cross", "mia invent Feint")
    assert (rich["mia"].words("skills"), rich["mia"].number("mana")) == (("Feint",), 30)
    rich.refused("mia forget parry")


def test_one_invention_never_overwrites_anothers(rich):
    rich.do("edge magic=2 mana=40", "mia invent Cross Cut 2 does=Hits two foes")
    assert "Mia has a different Cross Cut" in rich.refused("edge invent cross cut 1")
    rich.do("edge invent cross cut 2")
    assert rich["edge"].words("skills") == ("Cross Cut",)


@pytest.mark.parametrize(("before", "cost"), [(0, 10), (1, 10), (4, 40)])
def test_training(rich, before, cost):
    rich.do(f"mia social={before}", "mia train social")
    assert (rich["mia"].number("social"), rich["mia"].number("mana")) == (before + 1, 50 - cost)


def test_a_race_caps_training(rich):
    rich.do("mia race=icarian social=10 physical=8 mana=500", "mia train social")
    assert "above 11" in rich.objects("mia train social")
    assert "above 8" in rich.objects("mia train physical")


def test_a_ronin_is_paid_every_five_days(game):
    assert "income is due" in game.says("mia calling=ronin", "wait 5 days")
    game.do("mia income=50", "wait 14 days")
    assert game["mia"].number("coin") == 100
