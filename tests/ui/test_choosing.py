"""The chooser and what is built on it, by mouse."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QTextEdit

from gmscreen.game import public
from gmscreen.game.choices import Candidate, Choice, Numbered
from gmscreen.game.views import Action
from gmscreen.rules import GAMES
from gmscreen.ui.editors.editor import Editor
from gmscreen.ui.workspaces.builder_pages import BoxesPage
from gmscreen.ui.workspaces.chooser import Chooser


def rows(view):
    model = view.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def row(view, name):
    return next(cells for cells in rows(view) if cells[0].endswith(name))


def pick(gm, view, name, twice=False):
    index = view.model().index(rows(view).index(row(view, name)), 0)
    view.scrollTo(index)
    gm.press(view.viewport(), view.visualRect(index).center(), twice=twice)


def buttons(part):
    return {each.text(): each for each in part.findChildren(QAbstractButton) if each.isVisible()}


def click(gm, label, part=None):
    gm.press(buttons(part or gm.window.workspace)[label])


def words(view):
    return QTextEdit.toPlainText(view).replace("\xa0", " ")


def opened(gm, line):
    assert gm.window.run(line)
    gm.given()
    return gm.window.workspace


@pytest.fixture
def chooser(gm, qtbot):
    made = Chooser(gm.window)
    qtbot.addWidget(made)
    made.resize(1000, 600)
    made.show()
    return made


def things(*left_out):
    listed = (("Axe", "100", ""), ("Bow", "9", "Too heavy"), ("Club", "20", ""))
    candidates = [
        Candidate((name, price, "Fine"), unfit=unfit, actions=(Action("Take", f"take {name}"),))
        for name, price, unfit in listed
        if name not in left_out
    ]
    return Choice("Things", ("Thing", "Price", "Note"), candidates)


def test_the_list_sorts_by_number_filters_and_gives_reasons(gm, chooser):
    taken = []
    chooser.act = lambda action: taken.append(action.line)
    chooser.show_choice(things())
    header = chooser.list.horizontalHeader()
    gm.press(header.viewport(), QPoint(header.sectionPosition(1) + 9, 9))
    assert rows(chooser.list) == [["Bow", "9", "Too heavy"], ["Club", "20", "Fine"], ["Axe", "100", "Fine"]]
    assert "Too heavy" in words(chooser.card)
    pick(gm, chooser.list, "Club", twice=True)
    chooser.filter.setText("ax")
    click(gm, "Take", chooser)
    assert taken == ["take Club", "take Axe"]


def test_a_refresh_keeps_the_place_and_the_filter(gm, chooser):
    chooser.show_choice(things())
    chooser.filter.setText("b")
    pick(gm, chooser.list, "Club")
    chooser.show_choice(things("Bow"))
    assert (chooser.filter.text(), chooser.chosen.name) == ("b", "Club")


def test_of_very_many_only_those_in_view_are_read(gm, chooser):
    read = set()
    many = Numbered(range(100_000), lambda n: read.add(n) or Candidate((f"Rat {n}",)))
    for _ in range(2):
        chooser.show_choice(Choice("Rats", ("Rat",), many))
        chooser.grab()
    assert chooser.list.model().rowCount() == 100_000 and len(read) < 200


def test_several_creatures_are_added_by_clicks(gm):
    page = opened(gm, ":choose creature")
    assert row(page.chooser.list, "Tanker") == ["Tanker", "1", "5", "4", "6"]
    click(gm, "2")
    click(gm, "Hidden")
    pick(gm, page.chooser.list, "Tanker", twice=True)
    click(gm, "1")
    click(gm, "In sight")
    click(gm, "Allies")
    pick(gm, page.chooser.list, "Leech")
    click(gm, "Add 1 × Leech")
    added = [(c.name, c.hidden, c.side) for c in gm.gate.scene.everyone[4:]]
    assert added == [("Tanker 1", True, "foes"), ("Tanker 2", True, "foes"), ("Leech", False, "party")]
    assert "Tanker 2" in words(page.notes) and "Leech" in words(page.notes)


def test_creatures_join_those_already_in_an_encounter(gm):
    gm.given("prepare Deck watch: 2 jelly, 1d4 stray")
    page = opened(gm, ":choose creature Deck watch")
    pick(gm, page.chooser.list, "Jelly", twice=True)
    pick(gm, page.chooser.list, "Stray", twice=True)
    (encounter,) = gm.gate.campaign.encounters.values()
    assert [group.count for group in encounter.groups] == ["3", "1d4+1"] and len(gm.order) == 4


def test_a_status_goes_on_those_ticked(gm):
    page = opened(gm, ":choose status j1")
    pick(gm, page.people, "Feral")
    pick(gm, page.chooser.list, "Poisoned")
    click(gm, "5 turns")
    assert [c.tag for c in gm.gate.scene.everyone if (e := c.effect("Poisoned")) and e.left == 5] == ["j1", "f1"]
    assert gm.window.workspace is None


def test_a_status_lasts_until_the_turn_of_whoever_is_chosen(gm):
    page = opened(gm, ":choose status mia")
    pick(gm, page.chooser.list, "Blinded")
    click(gm, "Until someone's turn ▾")
    gm.choose("Until Feral's next turn")
    assert gm.window.workspace is None and "until Feral's next turn" in gm.reads("stat-block")
    gm.given("next")
    assert not gm["mia"].effects


def test_an_item_is_used_on_whoever_is_clicked(gm):
    gm.given("mia gain leaf tea", "mia -4")
    opened(gm, ":choose item mia")
    click(gm, "Mia")
    assert (gm["mia"].damage, gm["mia"].words("items"), gm.window.workspace) == (1, (), None)


def test_a_spell_takes_a_click_and_its_target_another(gm):
    gm.given("mia dijinn=fire magic=2", "mia dice real")
    page = opened(gm, ":cast mia")
    # Half of Magic 2 is one die, which succeeds on 7 to 10.
    assert row(page.chooser.list, "Ember 1") == ["Ember 1", "1 Magic", "One foe", "3 Fire damage", "40% on 1 die"]
    assert row(page.chooser.list, "Ember 2")[-1] == "Needs bond 2"
    pick(gm, page.chooser.list, "Ember 1")
    click(gm, "Jelly 2")
    assert gm.window.workspace is None and gm.gate.prompt.command.text.endswith("1 j2")


def test_a_cleric_is_offered_what_they_cast_before(start):
    gm = start("dark-age")
    gm.given("pc Mia calling=magic-user level=3 slots=2/1", "mia cast augury 2")
    page = opened(gm, ":cast mia")
    assert row(page.chooser.list, "Augury") == ["Augury", "2nd", "0", "No use left today"]
    assert row(page.chooser.list, "A new 1st-level spell")[2] == "2"


def test_the_basket_is_bought_as_one_step(gm):
    gm.given("mia coin=200", "pc Edge coin=30")
    page = opened(gm, ":shop mia")
    pick(gm, page.chooser.list, "Leaf Tea", twice=True)
    click(gm, "+", page.notes)
    click(gm, "Weapons")
    pick(gm, page.chooser.list, "Spatha")
    click(gm, "Add to the basket")
    assert "Leaves 60 Coin" in words(page.notes) and row(page.chooser.list, "Xiphos")[-1] == "Basket leaves 60"
    pick(gm, page.people, "Edge")
    click(gm, "Items")
    pick(gm, page.chooser.list, "Leaf Tea", twice=True)
    click(gm, "Buy for 160")
    assert (gm["mia"].number("coin"), gm["mia"].word("weapon"), gm["edge"].number("coin")) == (60, "Spatha", 10)
    assert not page.buy.isEnabled() and row(page.people, "Mia")[1] == "60 Coin"
    gm.given("undo")
    assert (gm["mia"].number("coin"), gm["edge"].number("coin")) == (200, 30)


def test_a_basket_that_is_called_off_is_kept(gm):
    page = opened(gm, ":shop mia")
    pick(gm, page.chooser.list, "Leaf Tea", twice=True)
    click(gm, "Buy for 20")
    assert gm.gate.prompt
    gm.key(Qt.Key.Key_Escape)
    assert not gm.gate.prompt and "20 Coin short" in words(page.notes)


def test_selling_and_the_price_list(gm):
    page = opened(gm, ":shop mia")
    click(gm, "Show the price list")
    assert "Leaf Tea: 20 Coin" in public.view(gm.gate.scene).showing.text
    click(gm, "Sell")
    pick(gm, page.chooser.list, "Gladius")
    click(gm, "Sell for 25")
    assert (gm["mia"].number("coin"), gm["mia"].word("weapon")) == (25, "")


@pytest.mark.parametrize("game", GAMES)
def test_loot_goes_only_to_whoever_is_clicked(start, game):
    gm = start(game)
    gm.given("pc Mia", "pc Edge")
    page = opened(gm, ":loot")
    gm.enter("2 <b>old</b> map")
    gm.enter("9")
    pick(gm, page.chooser.list, "map", twice=True)
    click(gm, "Edge")
    click(gm, "‹ Done")
    page = opened(gm, ":loot")
    assert [cells[1] for cells in rows(page.chooser.list)] == ["9", "1"]
    click(gm, "Split evenly")
    assert [cells[1].split()[0] for cells in rows(page.people)] == ["5", "4"]
    pick(gm, page.chooser.list, "map")
    assert "Edge has 1" in words(page.chooser.card) and "Mia has" not in words(page.chooser.card)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("what", ["creature", "status mia", "item mia", "gain mia", "table"])
def test_each_list_opens_in_every_game_and_escape_closes_it(start, game, what):
    gm = start(game)
    gm.given("pc Mia")
    assert words(opened(gm, f":choose {what}").chooser.card).strip()
    gm.key(Qt.Key.Key_Escape)
    assert gm.window.workspace is None


def test_the_catalogue_panel_follows_a_change_of_game(gm):
    gm.window.run(":catalogue")
    gm.window.run(":sample dark-age")
    gm.window.run(":catalogue")
    assert gm.dock("catalogue").panel.browser.chosen.name == "Dark Age Brigand"


@pytest.mark.parametrize(("weapon", "spares"), [("Spatha", ()), ("Screamer", ("Gladius",))])
def test_the_gold_button_puts_a_better_weapon_in_hand(gm, weapon, spares):
    gm.given("mia coin=1000")
    page = opened(gm, ":shop mia")
    click(gm, "Weapons")
    pick(gm, page.chooser.list, "Xiphos", twice=True)
    pick(gm, page.chooser.list, weapon, twice=True)
    gm.press(page.buy)
    assert (gm["mia"].word("weapon"), gm["mia"].words("spares")) == (weapon, spares)
    assert gm["mia"].number("coin") == 1000 - int(row(page.chooser.list, weapon)[1])


def test_another_price_buys_it_as_the_gold_button_would(gm):
    gm.given("mia coin=200")
    page = opened(gm, ":shop mia")
    click(gm, "Weapons")
    pick(gm, page.chooser.list, "Screamer")
    gm.given(buttons(page)["Buy at another price…"].action.filled(["15"]))
    assert (gm["mia"].word("weapon"), gm["mia"].number("coin")) == ("Screamer", 185)


def test_a_spare_is_taken_in_hand_for_nothing(gm):
    gm.given("mia coin=200", "mia gain spatha")
    page = opened(gm, ":shop mia")
    click(gm, "Weapons")
    pick(gm, page.chooser.list, "Spatha", twice=True)
    assert (gm["mia"].word("weapon"), gm["mia"].number("coin"), page.buy.isEnabled()) == ("Spatha", 200, False)


def test_the_basket_waits_for_the_next_visit(gm):
    gm.given("mia coin=200")
    page = opened(gm, ":shop mia")
    click(gm, "Weapons")
    pick(gm, page.chooser.list, "Spatha", twice=True)
    assert list(buttons(page.notes)) == ["−"]
    click(gm, "‹ Leave")
    gm.given("mia -1")
    opened(gm, ":shop mia")
    click(gm, "Buy for 100")
    click(gm, "‹ Leave")
    assert gm["mia"].word("weapon") == "Spatha" and not opened(gm, ":shop mia").buy.isEnabled()


def test_what_is_sold_or_given_keeps_its_row_and_has_no_buttons(gm):
    gm.given("mia gain leaf tea", "loot add 9", "loot add map")
    page = opened(gm, ":shop mia")
    click(gm, "Sell")
    click(gm, "Sell for 25")
    assert [cells[0] for cells in rows(page.chooser.list)] == ["Gladius", "Leaf Tea"]
    assert not buttons(page.chooser.foot)
    gm.given("undo")
    assert "Sell for 25" in buttons(page.chooser.foot)
    page = opened(gm, ":loot")
    pick(gm, page.chooser.list, "Map")
    click(gm, "Mia")
    assert row(page.chooser.list, "Map")[-1] == "None left" and not buttons(page.chooser.foot)


def test_one_click_shares_out_loot_of_any_name(start):
    gm = start("forgotten-galaxies")
    gm.given("pc Mia", "pc Edge")
    page = opened(gm, ":loot")
    for found in ("1,001 credits", "300 fuel cells", "map", "key"):
        gm.enter(found)
    assert "Mia 501 Credits, 150 × Fuel cells and Key" in words(page.notes)
    click(gm, "Share it all")
    assert gm["edge"].words("belongings") == ("500 Credits", "150 × Fuel cells", "Map")
    assert [cells[1] for cells in rows(page.people)] == ["501 Credits", "500 Credits"] and not page.share.isEnabled()


def test_a_game_with_no_creatures_leads_with_an_extra_as_it_was_clicked(start):
    gm = start("forgotten-galaxies")
    page = opened(gm, ":choose creature")
    assert [cells[0] for cells in rows(page.chooser.list)] == ["YOUR OWN", "A quick extra", "A new creature"]
    for label in ("2", "Allies", "Hidden"):
        click(gm, label)
    (form,) = page.chooser.chosen.actions
    gm.given(form.filled([blank.default for blank in form.inputs]))
    assert [(c.side, c.hidden) for c in gm.gate.scene.everyone] == [("party", True)] * 2
    click(gm, "Other games")
    pick(gm, page.chooser.list, "Tanker")
    assert "In Forgotten Galaxies it has no Dexterity" in words(page.chooser.card)


def test_where_creatures_go_is_switched_on_the_page(gm):
    gm.given("prepare Den: 1 jelly")
    page = opened(gm, ":choose creature Den")
    assert page.target.currentText() == "To Den"
    page.target.setCurrentText("To the fight")
    pick(gm, page.chooser.list, "Tanker", twice=True)
    assert gm.gate.scene.everyone[-1].name == "Tanker"


def test_a_spells_two_chances_are_told_apart(gm, qtbot):
    gm.given("mia dijinn=fire magic=2", "add tanker")
    page = opened(gm, ":cast mia")
    pick(gm, page.chooser.list, "Ember 1")
    qtbot.waitUntil(lambda: "40% is the chance of casting it" in words(page.chooser.card))


def test_a_long_name_leaves_the_headings_whole_and_a_reason_can_run_across(gm, chooser):
    columns = ("Creature", "Attack skill", "Defence skill", "Weapon damage")
    chooser.list.reasons_across = True
    chooser.show_choice(Choice("Foes", columns, [Candidate(("Wolf " * 15, "1", "2", "3"), unfit="Too big")]))
    font = gm.window.look.font("small")
    assert all(chooser.list.columnWidth(at) > font.width(label) + 8 for at, label in enumerate(columns))
    assert rows(chooser.list)[0][1:] == ["Too big", "", ""] and chooser.list.columnSpan(0, 1) == 3


def test_loot_that_is_all_shared_says_so_and_the_shop_takes_its_place(gm):
    gm.given("loot add 9", "loot add map")
    page = opened(gm, ":loot")
    click(gm, "Share it all")
    assert "all shared out" in words(page.chooser.card) and "✕" not in words(page.chooser.card)
    opened(gm, ":shop mia")
    click(gm, "‹ Leave")
    assert gm.window.workspace is None


def test_a_borrowed_creature_is_given_numbers_from_the_forecast(start, qtbot):
    gm = start("dark-tidings")
    gm.given(
        "pc Mia health=10 logic=3 attack=logic defence=logic damage=1d6",
        "mia attribute logic",
        'prepare "Ambush" 3 "Dark Age Brigand"',
    )
    forecast = gm.window.forecast
    assert gm.window.run("forecast Ambush") and forecast.note()
    qtbot.waitUntil(lambda: forecast.note() is None)
    assert "can't be played out" in words(forecast.page) and "=" not in words(forecast.page)
    (encounter,) = gm.window.gate.campaign.encounters.values()
    borrowed = gm.window.gate.campaign.cards[encounter.groups[0].card]
    page = opened(gm, ":choose creature Ambush")
    click(gm, "Other games")
    pick(gm, page.chooser.list, "Dark Age Brigand")
    click(gm, "Give it numbers…")
    gm.window.findChild(Editor).save()
    (encounter,) = gm.window.gate.campaign.encounters.values()
    (group,) = encounter.groups
    copy = gm.window.gate.campaign.cards[group.card]
    assert (group.count, copy.rules) == ("3", "dark-tidings") and copy.id != borrowed.id
    assert page.source.value == "This game" and page.chooser.chosen.entry.id == copy.id


def test_the_builders_grid_comes_back_in_the_order_it_was_left(start):
    gm = start("dark-tidings")
    gm.given("pc Mia")
    builder = opened(gm, ":build mia attributes")
    for name in ("Will", "Agility"):
        gm.given(f"mia attribute {name} 3")
    builder.go_to("Means")
    builder.go_to("Attributes and skills")
    assert [each.number.name for each in builder.findChild(BoxesPage).grid.rows] == ["Will", "Agility"]


def test_what_is_in_the_basket_is_not_marked_as_too_dear(gm):
    gm.given("mia coin=25")
    page = opened(gm, ":shop mia")
    pick(gm, page.chooser.list, "Leaf Tea", twice=True)
    assert row(page.chooser.list, "Leaf Tea")[-1] == "In the basket"
    assert row(page.chooser.list, "Umi Leaf")[-1] == "Basket leaves 5"
    assert not any("✕" in each.toPlainText() for each in page.findChildren(QTextEdit))
