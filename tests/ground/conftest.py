import pytest

from editor.document.world import World


@pytest.fixture
def world():
    return World(600, 560)
