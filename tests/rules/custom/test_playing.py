import re
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest

from gmscreen.game.entries import Entry, as_own
from gmscreen.game.views import Buttons, Card, Meter, Row, Tiles
from gmscreen.presenters import cards, stat_block, trackers
from gmscreen.refusal import Refused
from gmscreen.rules.custom import formulas, layout


@pytest.mark.parametrize(
    ("formula", "values", "written"),
    [
        ("1d20 + attack", {"attack": 4}, "1d20+4"),
        ("1d20 + attack", {"attack": -1}, "1d20-1"),
        ("1d20 + attack + 2", {"attack": 0}, "1d20+2"),
        ("1d10 - wits", {"wits": -2}, "1d10+2"),
        ("weapon * 2", {"weapon": "1d6+1"}, "(1d6+1)*2"),
        ("10 - weapon", {"weapon": "1d6+1"}, "10-(1d6+1)"),
        ("(might + dex)d6>=5", {"might": 2, "dex": 3}, "5d6>=5"),
        ("((might + 1)/2)d6", {"might": 3}, "2d6"),
        ("(might - 4)d6", {"might": 2}, "0d6"),
        ("4d6kh3 x 2 + defence", {"defence": 1}, "4d6kh3x2+1"),
        ("d20 + target.ac", {"target.ac": 3}, "d20+3"),
    ],
)
def test_dice_name_the_sheet(formula, values, written):
    assert formulas.filled(formula, values.__getitem__).text == written


def test_sheets_start_with_their_defaults_and_health(deep):
    assert (deep["mia"]["health"], deep["mia"]["meters"]) == (8, {"stress": 0})
    assert deep["r1"]["sheet"] == {"health": 5, "guard": 7, "armour": 1, "might": 0, "wits": 0, "weapon": "1d4"}
    assert "from -3 to 3" in deep.refused("mia might=4")
    assert "no “trade”" in deep.refused("r1 trade=miner")
    assert "out cold" in deep.do("mia -8").text


def test_the_lowest_goes_first_and_all_roll_again_each_round(deep):
    deep.do("start = 6 4")
    assert deep.order == ["r1", "mia"]
    deep.do("next", "next = 4 4")
    assert (deep.state["round"], deep.order) == (2, ["mia", "r1"])


def test_damage_names_both_sheets_and_statuses_change_them(deep):
    assert deep.do("mia > r1 = 2 3 1").result["damage"] == 2
    deep.do("mia shaken")
    assert deep.do("mia > r1 = 2 3").result["damage"] == 0
    assert deep.do("mia > r1 aimed = 1 3 3 2").result["damage"] == 2


def test_statuses_last_and_harm_before_they_heal(deep):
    deep.do("r1 away", "mia bleeding", "mia mending 1", "start = 5 1")
    assert (deep["mia"]["damage"], deep["mia"]["statuses"]) == (1, {"Bleeding": 3, "Mending": 1})
    deep.do("next", "next", "next")
    assert (deep["mia"]["damage"], deep["mia"]["statuses"]) == (5, {})


@pytest.mark.parametrize(
    ("faces", "outcome", "stress"), [("2 3", "miss", 1), ("3 3", "cost", 0), ("4 5", "success", 0)]
)
def test_a_check_is_read_off_its_bands(deep, faces, outcome, stress):
    assert deep.do(f"mia risk wits = {faces}").result["outcome"] == outcome
    assert deep["mia"]["meters"] == {"stress": stress}


def test_the_odds_of_checks(deep):
    # With +2, 2d6 misses on 2 to 4, and succeeds on 8 to 12.
    assert deep.do("odds mia risk might").result == pytest.approx({"miss": 6 / 36, "cost": 15 / 36, "success": 15 / 36})
    deep.do("mia stress +2")
    assert deep.do("odds mia nerve").result == pytest.approx({"success": 0.5, "failure": 0.5})
    assert "might or wits" in deep.refused("mia risk")
    assert "Name or select" in deep.refused("nerve")


def test_an_opposed_attack_whose_margin_is_the_damage(shelve, new_table):
    shelve(
        'name = "Duel"\nfields.blade.default = 2\n'
        '[attack]\nroll = "(blade)d6"\nagainst = "(target.blade)d6"\ndamage = "margin"'
    )
    table = new_table("deep-dark")
    table.do("pc Mia health=9", "extra Rat health=9 blade=1")
    assert table.do("mia > r1 = 4 3 2").result["damage"] == 5


def test_a_check_may_share_its_name_with_a_meter(shelve, new_table):
    shelve(
        'name = "Luck"\nmeters.luck = { most = 99, start = 50 }\n'
        'checks.luck = { roll = "d%", against = "luck", under = true }'
    )
    table = new_table("deep-dark")
    table.do("pc Mia", "mia luck -10")
    assert table.do("mia luck = 41").result["outcome"] == "failure"
    assert "resolves no attacks" in table.refused("forecast")


def test_a_generic_creature_brings_the_fields_that_it_has(library, deep):
    ogre = Entry("creature", "Ogre", "generic", stats={"health": 30, "ac": 11, "Might": 3, "guard": "thick"})
    library.catalogue.change("Import", [as_own(ogre)])
    deep.do("add ogre")
    assert deep["o1"]["sheet"] == {"health": 30, "might": 3, "wits": 0, "armour": 0, "weapon": "1d4"}


def test_the_campaign_opens_without_the_file(library, deep):
    (library.rule_files / "deep-dark.toml").unlink()
    deep.reopen()
    assert deep.do("mia dazed", "mia risk might = 6 6").result["outcome"] == "success"
    assert "plays on with its own copy" in deep.refused("reread")


def test_a_changed_file_is_taken_in_as_a_step(shelve, example, deep):
    assert "just as the campaign has it" in deep.refused("reread")
    deep.do("mia stress 5", "mia bleeding")
    shelve(
        example.replace("checks.nerve", "checks.grit")
        .replace("most = 6", "most = 4")
        .replace("damage = 2", "damage = 3")
    )
    deep.reopen()
    deep.refused("mia grit")
    deep.do("reread", "mia grit", "start = 1 9")
    assert (deep["mia"]["meters"], deep["mia"]["damage"]) == ({"stress": 4}, 3)
    deep.do("undo", "undo", "mia nerve")
    assert deep["mia"]["meters"] == {"stress": 5}
    shelve("name = 3")
    assert "name: this must be text" in deep.refused("reread")


def test_a_fix_replays_across_the_change(shelve, example, deep):
    deep.do("mia -1")
    shelve(example.replace("checks.nerve", "checks.grit"))
    deep.do("reread", "mia grit = 3")
    assert "No longer applies" not in deep.do("fix 3 mia -2").text


def buttons(blocks):
    for block in blocks:
        if isinstance(block, Card):
            yield from buttons(block.blocks)
        elif isinstance(block, Tiles):
            yield from (tile.action for tile in block.tiles if tile.action)
        elif isinstance(block, Buttons | Row | Meter):
            yield from (item for action in block.actions for item in action.menu or (action,))


def test_every_button_of_the_game_writes_a_line_that_runs(deep):
    scene = deep.gate.scene
    blocks = [*stat_block.page(scene, scene.characters), *trackers.meters(scene, ()), *trackers.party(scene, ())]
    found = {action.label: action for action in buttons(blocks)}
    for label, first in (("Attack", ["r1"]), ("Take a risk", ["wits"]), ("Nerve", [])):
        action = found[label]
        assert deep.do(action.filled([*first, *(blank.default for blank in action.inputs[len(first) :])])).saved
    assert "Light" in [getattr(block, "text", "") for block in cards.pinned(scene, deep.gate.table_rolled)]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('name = "Deep Dark"', "", "name: this key is missing"),
        ('name = "Deep Dark"', "name = Deep", "isn't TOML"),
        ("[meters]", "[metres]", "metres: there is no such key. Did you mean “meters”?"),
        ('down = "Out', 'dwon = "Out', "health.dwon: there is no such key"),
        ("most = 6", "most = true", "meters.stress.most: this must be a whole number"),
        ("most = 6", "most = 6, start = 7", "meters.stress.start: this must be from 0 to 6"),
        ('"lowest"', '"up"', 'initiative.first: this must be "highest" or "lowest"'),
        ("1d10 - wits", "1d10 - wit", "initiative.roll: “wit” is no number or dice that can be named here. Did you"),
        ("1d10 - wits", "1d10 - trade", "initiative.roll: “trade” is no number"),
        ("2d6 + might", "2d + might", "attack.roll: Can't read"),
        ('against = "target.guard"', "", "attack.against: this key is missing"),
        ('default = "1d4"', 'default = "big"', "fields.weapon.default: Can't read"),
        ("low = 7", "low = 8", "checks.risk.bands: no band has 7, between “miss” and “cost”"),
        ("low = 7", "low = 6", "checks.risk.bands: “miss” and “cost” overlap"),
        ("low = 7", "from = 7", "checks.risk.bands[2].from: there is no such key"),
        ("stress = 1", "fear = 1", "checks.risk.bands.meters: “fear” is no meter"),
        ("checks.nerve", "checks.move", "checks.move: “move” is already a command"),
        ("guard = {", "next = {", "fields.next: “next” is already a command"),
        ("guard = {", "d6 = {", "fields.d6: “d6” already means something"),
        ("guard = {", "Guard = {", "fields.Guard: a key is one word"),
        ("Dazed =", "Hide =", "statuses.Hide: “hide” is already a command"),
        ("Dazed =", "Nerve =", "statuses.Nerve: “nerve” already names something"),
        ("{ might = -1 }", "{ luck = -1 }", "statuses.Shaken.changes: “luck” is no field"),
        ("stress = { most = 6 }", "stress = 6", "meters.stress: this must be a table"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(library, shelve, example, old, new, said):
    assert old in example
    path = shelve(example.replace(old, new, 1))
    with pytest.raises(Refused) as refusal:
        library.create("Test", "deep-dark")
    assert str(path) in str(refusal.value) and said in str(refusal.value)
    assert library.own_rules.mistakes == [str(refusal.value)]


def test_broken_files_leave_the_other_games_to_be_played(library, shelve, example):
    shelve(example, "Deep Dark")
    shelve(example, "golden-age")
    shelve("", "old").write_bytes(b'name = "\xe9"')
    (library.rule_files / "folder.toml").mkdir()
    assert list(library.games.items())[-2:] == [("generic", "Generic d20"), ("deep-dark", "Deep Dark")]
    assert (library.games["golden-age"], len(library.own_rules.mistakes)) == ("Golden Age", 3)
    with pytest.raises(Refused, match="deep-dark"):
        library.create("Test", "deep")


def test_the_manual_has_every_key():
    modules = [import_module(f"{layout.__name__}.{each.name}") for each in iter_modules(layout.__path__)]
    found = (shape for module in (layout, *modules) for shape in vars(module).values())
    keys = {key for shape in found if isinstance(shape, type(layout.Game)) for key in shape.__struct_encode_fields__}
    pages = "".join(page.read_text("utf-8") for page in (Path(__file__).parents[3] / "docs").glob("own-rules*.md"))
    quoted = re.findall("`([^`\n]+)`", re.sub("```.*?```", "", pages, flags=re.DOTALL))
    assert keys - {part for word in quoted for part in word.strip("[]").split(".")} == set()


@pytest.mark.parametrize("word", ["temp", "action", "page", "session", "recap", "npc", "keep", "loot", "deed", "rest"])
def test_a_file_keeps_a_word_that_became_a_command_after_the_first_release(shelve, new_table, word):
    shelve(f'name = "Odd"\n[fields]\n{word} = {{ default = 1 }}', "boxed")
    table = new_table("boxed")
    table.do("pc Mia health=9", f"mia {word} 3")
    assert table.gate.scene.characters[0].number(word) == 3
    shelve(f'name = "Odd"\n[checks.{word}]\nroll = "1d6"\nagainst = "4"', "rolled")
    assert new_table("rolled").do("pc Mia health=9", f"mia {word} = 5").result["outcome"] == "success"


def test_the_games_that_ship_are_listed_by_the_names_in_their_files(library):
    assert library.games == {game: library.rules(game).name for game in library.games}
    assert len(library.games) == 9
