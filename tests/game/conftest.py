import pytest


@pytest.fixture
def fight(table):
    """Round 1, in the order Mia 14, j1 12, Edge 8, j2 5. A Jelly has Speed 4 and Health 4."""
    table.do("pc Mia mental=5", "pc Edge mental=2", "add 2 jelly", "start = 9 6 8 1")
    return table
