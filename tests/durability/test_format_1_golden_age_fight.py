"""A Golden Age fight that format 1 saved, with every mark that its fighting and magic kept. These lines made it.

pc Mia physical=4 magic=6 dijinn=water bond=2 fallen=yes
pc Edge physical=4 calling=freelancer abilities=mimic magic=4
pc Rex physical=4 magic=2 calling=ronin
pc Umi physical=4 magic=4 calling=jewel summoner
pc Odo physical=5 magic=4 dijinn=non-elemental bond=3
pc Zed fury=10
extra 2 Ogre attack=2 defence=0 health=30 speed=0
add leech
zed -9 = 10
umi skill call = 2 2
umi -7
umi revive
odo -3
odo -2 cursed
odo +1
l1 > rex undefended = 7
start = 10 9 8 7 6 5 4 4
edge > o1 = 7 2
rex skill parry = 7
rex -1
odo cast cheer 3 = 7 2
l1 berserk
l1 > edge undefended = 2 2
mia cast whirlpool 2 o1 o2 = 7 2 2
o1 declare > mia
edge -1
undo
"""

import pytest

from tests.durability.test_format_1 import unpack

OBJECTION = "Against the rules: "


@pytest.fixture
def old(table, tmp_path):
    table.path = unpack("golden-age-fight.gmscreen", tmp_path / "old.gmscreen")
    table.reopen()
    return table


def test_wounds_are_as_they_were(old):
    assert "Light wound, traits −1" in old.do("odo +3").text
    assert (old["odo"]["damage"], old["umi"]["down"]) == (2, False)
    assert "nothing brings them back" in old.do("zed revive = 10").text


def test_the_days_magic_stays_spent(old):
    assert "1 Magic left" in old.do("odo cast cheer 2 = 2 2").text
    assert "once a day" in old.do("umi skill call = 2 2").text


def test_statuses_keep_their_size_their_enemy_and_what_they_have_stopped(old):
    assert "Cheer +2" in old.do("mia > l1 = 2 2 2 2").text
    assert "must go on attacking Edge" in old.do("l1 > mia = 2 2").text
    old.do("rex -1")
    assert old["rex"]["damage"] == 2


def test_v_slash_keeps_to_its_target(old):
    dealt = [old.do(f"edge > {tag} = 7 2 2 2").result["damage"] for tag in ("o2", "o1")]
    assert dealt == [1, 2]


def test_the_round_goes_on(old):
    assert "declared" not in old["o1"]["sheet"]
    text = "\n".join(old.do("next").text for _ in range(6))
    assert "They declared: > mia." in text
    assert "Tied" not in text
    assert "Whirlpool" in old["o1"]["statuses"]


def test_what_was_done_this_round_still_counts(old):
    old.do("mia sustain = 7 2 2")
    assert old["mia"]["damage"] == 1
    old.do("edge braver")
    assert "Braver adds 1" in old.do("edge > mia undefended = 7 2 2 2").text


def test_the_last_spell_and_the_specials_seen_are_remembered(old):
    assert old.gate.campaign.facts == {}
    assert OBJECTION not in old.do("edge cast whirlpool 2 o2 = 2 2").text
    assert OBJECTION not in old.do("edge calling=nightsire mana=1", "edge skill call of the beast toxic").text


def test_it_can_be_redone_and_undone_to_the_beginning(old):
    old.do("redo")
    assert old["edge"]["damage"] == 1
    while old.gate.file.label(forward=False):
        old.do("undo")
    assert (old.order, old.gate.campaign.memory) == ([], {})
