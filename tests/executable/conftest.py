"""These tests drive the built program, which GMSCREEN_EXECUTABLE names. Without that they are skipped."""

import os
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.executable.desktop import Display, Program


@pytest.fixture
def program(tmp_path):
    if not (executable := os.environ.get("GMSCREEN_EXECUTABLE")):
        pytest.skip("GMSCREEN_EXECUTABLE doesn't name a built program")
    with closing(Program([Path(executable).resolve(strict=True)], tmp_path / "program")) as program:
        yield program


@pytest.fixture
def new_display(program, tmp_path_factory):
    with ExitStack() as displays:
        yield lambda: displays.enter_context(closing(Display(tmp_path_factory.mktemp("display"))))
