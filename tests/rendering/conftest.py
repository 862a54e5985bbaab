import pytest

from renderer.gl.egl import EglContext
from renderer.gl.texture import RGBA8, Target, Texture
from tests.rendering.hosts import SIZE
from tests.rendering.scenes import new_world


@pytest.fixture
def world(tmp_path):
    return new_world(tmp_path)


@pytest.fixture
def screen():
    context = EglContext()
    with context.current():
        texture, target = Texture(RGBA8), Target()
        texture.resize(*SIZE)
        target.bind(texture)
        yield target.name
    context.close()
