"""The log, and fixing a step from it by mouse."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmscreen.presenters import log, log_search
from gmscreen.store import campaign_file


def lines(gm):
    return [line for line in (" ".join(each.split()) for each in gm.reads("log").splitlines()) if line]


def labels(gm):
    return [spot.action.label for spot in gm.page("log").spots()]


def test_the_outcome_comes_before_the_dice(gm):
    gm.given("j1 defence=0", "mia > j1 = total 2")
    heading, outcome, dice = lines(gm)[:3]
    assert (heading.lower(), outcome[:15], dice[:19]) == ("round 1", "Jelly 1 takes 2", "Mia attacks Jelly 1")


def test_turns_are_left_out_and_rounds_and_fights_are_headed(gm):
    gm.given(*["next"] * 4, "j1 -1", "end", "prepare Deck watch: 2 pirate", "begin deck watch", "p1 -1")
    assert "'s turn" not in gm.reads("log")
    headings = [line.lower() for line in lines(gm) if line.lower().startswith(("round", "be"))]
    assert headings == [
        "round 1 · deck watch",
        "between fights",
        "round 2 · the fight before",
        "round 1 · the fight before",
        "before the fight",
    ]


def test_a_search_reaches_the_whole_log(gm, qtbot):
    gm.given("extra Xyzzy health=500", *["f1 +1"] * 70)
    assert "Xyzzy" not in gm.reads("log")
    QTest.keyClicks(gm.dock("log").panel.search, "xyz")
    qtbot.waitUntil(lambda: "Xyzzy" in gm.reads("log"))
    assert "heals" not in gm.reads("log")
    gm.given("xyzzy -7")
    assert "Xyzzy takes 7" in gm.reads("log")
    gm.given("undo")
    assert "Xyzzy takes 7" not in gm.reads("log")


def test_it_is_filtered_by_combatant_and_kind_and_copied(gm):
    gm.given("j1 -1", "j2 -2", "j1 poisoned", "j1 -2")
    panel = gm.dock("log").panel
    gm.press(panel.who)
    gm.choose("Jelly 1")
    assert "Poisoned" in gm.reads("log")
    assert "Jelly 2 takes" not in gm.reads("log")
    gm.press(panel.kind)
    gm.choose("Blows")
    gm.press(panel.copy)
    copied = QApplication.clipboard().text()
    assert copied.splitlines() == ["Round 1", "Jelly 1 takes 1: 3 of 4 left.", "Jelly 1 takes 2: 1 of 4 left."]


def test_a_new_step_makes_one_entry(gm, monkeypatch):
    gm.given(*["f1 +1"] * 70)
    made, entry = [], log.entry
    monkeypatch.setattr(log, "entry", lambda scene, step, lapsed: made.append(step) or entry(scene, step, lapsed))
    gm.given("j1 -1")
    assert len(made) == 1


@pytest.mark.parametrize(("blank", "given", "damage"), [("Faces", "8 2 2 2", 1), ("Or result", 3, 3)])
def test_a_roll_is_fixed_by_its_faces_or_its_result(gm, blank, given, damage):
    gm.given("j1 defence=0", "mia > j1 = 9 9 2 2")
    assert gm["j1"].damage == 2
    gm.click("log", "Fix")
    gm.fill(**{blank.lower().replace(" ", "_"): given})
    gm.ok()
    assert gm["j1"].damage == damage


def test_one_face_is_not_taken_for_so_many_successes(gm):
    gm.given("mia > j1 = total 2 6")
    gm.click("log", "Fix")
    form = gm.window.console.form
    faces = next(made for blank, made in zip(form.action.inputs, form.blanks, strict=True) if blank.default == "6")
    assert faces.widget.accessibleName() == "Jelly 1's dodge: faces"
    faces.widget.setText("8")
    gm.ok()
    assert gm["j1"].damage == 1


@pytest.mark.parametrize(
    ("line", "pirates"), [("add 2 pirate", 3), ("add pirate hidden", 3), ("2pirate", 3), ("add 2 pirate 1 feral", 3)]
)
def test_an_add_is_fixed_by_how_many(gm, line, pirates):
    gm.given("end", line)
    gm.click("log", "Fix")
    gm.click_now("3")
    foes = [c for c in gm.gate.scene.everyone if not c.character]
    assert sum(c.name.startswith("Pirate") for c in foes) == pirates
    assert len(foes) == pirates + ("feral" in line)
    assert all(c.hidden == ("hidden" in line) for c in foes)


@pytest.mark.parametrize(("lines", "damage"), [(["j1 -1"], 2), (["select j1", "-1"], 2), (["j1 -3", "j1 +1"], 1)])
def test_damage_and_healing_are_fixed_by_the_amount(gm, lines, damage):
    gm.given(*lines)
    gm.click("log", "Fix")
    gm.click_now("2")
    assert gm["j1"].damage == damage


def test_only_a_combatants_own_roll_or_plain_dice_can_be_shown(gm):
    gm.given("test 18", "wait 1 day", "add pirate hidden", "p1 > mia")
    assert "Show" not in labels(gm)
    gm.given("roll 2d6 = 3 5")
    gm.click("log", "Show")
    assert gm.gate.campaign.facts["shown"] == {"title": "The GM rolls", "faces": ("3", "5")}
    gm.given("j1 defence=0", "mia > j1 = 9 9 2 2")
    gm.click("log", "Show")
    assert gm.gate.campaign.facts["shown"] == {"title": "Mia rolls", "faces": ("9", "9", "2", "2")}


def test_a_long_log_is_searched_and_copied_between_events(gm, qtbot, monkeypatch):
    monkeypatch.setattr(log_search, "_SHORT", 5)
    gm.given("extra Xyzzy health=500", "xyzzy -7", *["f1 +1"] * 70)
    panel = gm.dock("log").panel
    QTest.keyClicks(panel.search, "xyzzy takes")
    qtbot.waitUntil(lambda: "Xyzzy takes 7" in gm.reads("log"))
    gm.given("xyzzy -9", "xyzzy -2", "undo")
    qtbot.waitUntil(lambda: "Xyzzy takes 9" in gm.reads("log") and "Xyzzy takes 2" not in gm.reads("log"))
    QApplication.clipboard().clear()
    panel.copy.click()
    assert not QApplication.clipboard().text()
    qtbot.waitUntil(lambda: bool(QApplication.clipboard().text()))
    copied = QApplication.clipboard().text().splitlines()
    assert copied == ["Round 1", "Xyzzy takes 7: 493 of 500 left.", "Xyzzy takes 9: 484 of 500 left."]


def test_a_search_forgets_a_step_that_is_undone_behind_a_roll(gm):
    gm.given("j1 -1", "roll 2d6")
    whole, wanted = log_search.WholeLog(gm.gate), log_search.Filter("jelly 1 takes")
    assert "Jelly 1 takes 1" in whole.text(wanted)
    gm.given("undo")
    assert whole.text(wanted) == ""


def test_fixes_of_fixes_read_the_same_however_few_steps_are_read_at_once(gm, monkeypatch):
    monkeypatch.setattr(campaign_file, "_READ_AT_ONCE", 2)
    gm.given("extra Xyzzy health=500", "xyzzy -1", "xyzzy -2", "xyzzy -3", "fix 3 xyzzy -10", "fix 2 xyzzy -20")
    typed = [step.record.line for step in gm.gate.file.backwards() if step.record.line]
    assert typed[:4] == ["xyzzy -3", "xyzzy -20", "xyzzy -10", "extra Xyzzy health=500"]
