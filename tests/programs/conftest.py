import pytest

import eccop


@pytest.fixture(scope="session")
def narrow_board():
    with eccop.connect("sim", build="288-balanced", allow_weak=True) as board:
        yield board


@pytest.fixture
def board(narrow_board):
    """The RTL of 288-balanced, without protection, and taking weak curves."""
    narrow_board.protection = "none"
    return narrow_board


@pytest.fixture
def strict_board():
    with eccop.connect("sim", build="288-balanced") as board:
        yield board
