"""The grid of attributes and skills."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.game.named_numbers import Column, Number, NumberGroup
from gmscreen.refusal import Refused
from gmscreen.ui.look import Look
from gmscreen.ui.workspaces.number_grid import NumberGrid

GROUPS = (
    NumberGroup("Attributes", "attribute", 2, 8, (Number("Logic"),), "attribute"),
    NumberGroup("Skills", "skill", 0, 99, (), "skill", (Column("Based on", "attribute"),)),
)


def named(grid, name):
    return next(each for each in grid.findChildren(QWidget) if each.accessibleName() == name)


@pytest.fixture
def grid(qtbot):
    made = NumberGrid(Look(), GROUPS)
    qtbot.addWidget(made)
    with qtbot.waitActive(made):
        made.show()
        made.activateWindow()
    return made


def test_enter_goes_through_the_whole_grid_and_new_rows_appear(grid, qtbot):
    named(grid, "Logic").setFocus()
    for text in ("5", "Grit", "4", "", "Lock picking", "2", "G"):
        qtbot.keyClicks(QApplication.focusWidget(), text)
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert grid.naming_lines() == ['attribute "Grit"', 'skill "Lock picking" attribute="Grit"']
    assert grid.pairs() == "logic=5 grit=4 lock_picking=2"


def test_the_mouse_steps_within_the_range(grid, qtbot):
    for _ in range(9):
        qtbot.mouseClick(named(grid, "Raise Logic"), Qt.MouseButton.LeftButton)
    assert grid.pairs() == "logic=8"


@pytest.mark.parametrize(("name", "why"), [("logic", "twice"), ("3 cups", "can't name")])
def test_a_name_that_no_line_could_hold_is_refused(grid, qtbot, name, why):
    qtbot.keyClicks(named(grid, "New skill"), name)
    with pytest.raises(Refused, match=why):
        grid.check()
