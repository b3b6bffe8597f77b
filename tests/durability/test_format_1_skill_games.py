"""Campaigns of Dark Tidings, Forgotten Galaxies and rule files, as the release of format 1 saved them from `LINES`."""

import pytest

from gmscreen.rules.dark_tidings import challenges, growth
from tests.durability.games import pages
from tests.durability.test_format_1 import unpack

LINES = {
    "dark-tidings": (
        "pc Mia race=human health=10 damage=1d6 attack=swords defence=body",
        "mia attribute intelligence 3",
        "mia attribute body 4",
        "mia skill lore 2 attribute=intelligence grade=easy",
        "mia skill swords 1 attribute=body",
        "pc Edge health=8 intelligence=2 body=2",
        "pc Zed health=8 intelligence=2 body=2",
        "zed skill rest 1 attribute=body",
        "extra Thug health=9 attribute=2 attack=1 defence=0 damage=2",
        "mia award",
        "mia build done",
        "start",
        'challenge "Crack the vault" need=10 cooldown=2 days',
        "edge check lore challenge=vault = 1 9",
        "zed check lore need=2 = 1 9",
        "mia > t1 = 1 2 9 9 9  9 9  3",
        "night",
        "challenge vault drop",
        "undo",
        "undo",
    ),
    "forgotten-galaxies": (
        "pc Mia race=Krell base=20 constitution=1 dexterity=1 = 4",
        "pc Edge health=5 dexterity=0",
        "pc Zed health=5 dexterity=0",
        "extra Trooper health=9 dexterity=1",
        "extra Beast health=9",
        "edge zed -5",
        "edge fallen dead",
        "zed fallen unconscious",
        "start = 2 5",
        "zed +1",
        "undo",
    ),
    "generic": (
        "pc Mia health=12 ac=15 attack=4 damage=1d8+2",
        "extra Goblin health=20 ac=13",
        "mia -5",
        "mia > g1 = 9 3",
    ),
}


@pytest.fixture
def old(table, tmp_path):
    def opened(game):
        table.path = unpack(f"{game}.gmscreen", tmp_path / "old.gmscreen")
        table.reopen()
        for c in table.gate.scene.everyone:
            assert pages(table.gate, [c])
        return table

    return opened


def progress(table):
    return [(each.name, each.progress) for each in challenges.every(table.gate.scene)]


def test_dark_tidings_keeps_its_skills_awards_and_challenges(old):
    table = old("dark-tidings")
    assert [growth.BUILT.of(c) for c in table.gate.scene.characters] == [True, False, False]
    assert [subject for subject in table.gate.campaign.facts if not subject.startswith("extra/")] == []
    assert progress(table) == [("Crack the vault", 1)]
    assert "one game night allows" in table.do("mia award").text
    assert "can't be rolled for again" in table.do("mia lore challenge=vault = 1 2 3 4 5").text
    assert table.do("mia awesome=9", "mia raise lore").result["cost"] == 2 * 2


def test_dark_tidings_can_make_each_kind_of_last_roll_again(old):
    table = old("dark-tidings")
    assert table.do("edge epos reroll = 1 2").result["progress"] == 2
    assert table.do("zed epos reroll = 2 9").result["outcome"] == "failure"
    assert table["t1"]["damage"] == 5
    table.do("mia epos reroll = 1 9 9 9 9  1")
    assert table["t1"]["damage"] == 2


def test_dark_tidings_redoes_and_undoes(old):
    table = old("dark-tidings")
    table.do("redo", "redo")
    assert progress(table) == []
    assert "Against the rules" not in table.do("mia award").text
    while table.gate.file.label(forward=False):
        table.do("undo")
    assert (table.order, table.gate.campaign.memory) == ([], {})


@pytest.mark.parametrize(
    ("fix", "now"),
    [
        ("fix 5 = 1 2", ("Crack the vault", 2)),
        ("fix 6 challenge Vault need=5", ("Vault", 1)),
        ("fix 9 edge award", ("Crack the vault", 1)),
    ],
)
def test_an_old_challenge_can_be_corrected(old, fix, now):
    table = old("dark-tidings")
    table.do("mia -1", "mia -1")
    assert "No longer applies" not in table.do(fix).text
    assert (progress(table), table["t1"]["damage"]) == ([now], 5)


def test_a_skill_called_rest_is_still_a_skill(old):
    table = old("dark-tidings")
    assert table.do("zed rest = 1 2 9").result["successes"] == 2
    table.do("zed rest 2", "mia rest=1", "end")
    assert (table["zed"]["sheet"]["rest"], table["mia"]["sheet"]["rest"]) == (2, 1)
    assert table.do("party take-rest").result["seconds"] == 8 * 3600


def test_forgotten_galaxies_keeps_fates_the_roll_off_and_the_races(old):
    table = old("forgotten-galaxies")
    scene = table.gate.scene
    assert [scene.health(c).words for c in scene.characters] == ["25 of 25", "Dead", "Unconscious"]
    assert table.do("redo") and table["zed"]["damage"] == 4
    assert "No Dexterity" not in table.do(*["next"] * 4).text
    assert (table.state["round"], table.order[:2]) == (2, ["t1", "mia"])
    assert [scene.rules.sort_key(scene, c)[-1] for c in scene.order[:2]] == [-2, -1]
    table.do("pc Una race=krell constitution=0 = 3")
    assert table["una"]["health"] == 23


def test_the_generic_game_as_it_was_carried_is_corrected_and_rests(old):
    table = old("generic")
    table.do("fix 2 mia -7")
    assert (table["mia"]["damage"], table["g1"]["damage"]) == (7, 5)
    table.do("party rest")
    assert (table["mia"]["damage"], table["mia"]["statuses"], table["g1"]["damage"]) == (0, {}, 5)


@pytest.mark.parametrize("today", [None, 'name = "Camp"\nmeters.stress.most = 1'])
def test_a_rule_file_that_was_taken_in_is_not_read_again_by_a_fix(library, old, today):
    """`pc Mia health=9`, `mia stress 5`, `reread` and `mia rest = 4`.

    The file had `checks.rest.roll = "1d6"`, and its `meters.stress.most` went from 6 to 4 before the `reread`.
    """
    if today:
        library.rule_files.mkdir()
        (library.rule_files / "camp.toml").write_text(today)
    table = old("camp")
    assert "No longer applies" not in table.do("fix 3 mia stress 3").text
    assert table["mia"]["meters"] == {"stress": 3}
    assert "from 0 to 4" in table.refused("mia stress 5")
    assert table.do("mia rest = 2").result == {"total": 2}
