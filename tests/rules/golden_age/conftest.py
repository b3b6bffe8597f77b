import pytest

OBJECTION = "Against the rules: "


class NoDice:
    def randint(self, lowest, highest):
        raise AssertionError(f"The rule wants a d{highest} that the line doesn't give.")


class Game:
    """A table at which every die must be typed, so that a line also proves the size of each pool."""

    def __init__(self, table):
        self.table, self.refused = table, table.refused
        table.gate.generator = NoDice()

    def do(self, *lines):
        """Run lines that break no rule, and return the outcome of the last."""
        for line in lines:
            outcome = self.table.do(line)
            assert OBJECTION not in outcome.text
        return outcome

    def says(self, *lines):
        return self.do(*lines).text

    def objects(self, line):
        """Run a line that breaks a rule, and return the rules named."""
        rules = [each for each in self.table.do(line).text.splitlines() if each.startswith(OBJECTION)]
        assert rules
        return " ".join(rules)

    def fight(self):
        """Start, with Mia first and the others in the order of adding."""
        others = [c for c in self.table.gate.scene.everyone if c.tag != "mia"]
        self.do("mia init 50", *(f"{c.tag} init {40 - place}" for place, c in enumerate(others)), "start")

    def turns(self, count):
        """Pass turns without rolling for a new order, and return all that the log says."""
        return "\n".join(self.says("next keep") for _ in range(count))

    def __getitem__(self, tag):
        return next(c for c in self.table.gate.scene.everyone if c.tag == tag)

    def damage(self, *tags):
        return [self[tag].damage for tag in tags] if tags[1:] else self[tags[0]].damage

    def statuses(self, tag):
        return {effect.name: effect.left for effect in self[tag].effects}

    def fury(self, tag="mia"):
        return self[tag].meters["fury"]

    def down(self, tag):
        return self.table[tag]["down"]


@pytest.fixture
def new_game(new_table):
    """Mia, unarmed, rolls 2 dice for each trait and has 4 Magic. The Ogre (o1) attacks with 2 and defends with none."""

    def make(**settings):
        game = Game(new_table(**settings))
        game.do("pc Mia physical=4 mental=4 social=4 magic=4", "extra Ogre attack=2 defence=0 health=30 speed=0")
        return game

    return make


@pytest.fixture
def game(new_game):
    return new_game()
