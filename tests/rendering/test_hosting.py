"""Drawing into a context and a framebuffer that belong to someone else."""

from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
from OpenGL import GL
from PIL import Image

import gloaming
from editor.view.scene import WorldScene
from renderer import pages
from renderer.gl import driver
from renderer.gl.driver import Driver
from renderer.passes.surface import SurfacePass
from tests.rendering.hosts import SIZE, hurry, live, shown


def test_the_hosts_state_changes_nothing(world, screen):
    world.place("oak", 200, 250)
    world.add_lamp(150, 260)
    with gloaming.Viewer.in_current_context(world, SIZE) as viewer:
        for x in (0, 90, 250):
            for switch in (GL.GL_CULL_FACE, GL.GL_DEPTH_TEST, GL.GL_BLEND, GL.GL_SCISSOR_TEST):
                GL.glEnable(switch)
            GL.glScissor(0, 0, 1, 1)
            viewer.draw(screen, origin=(x, 0), time=18)
            assert np.array_equal(shown(), viewer.frame(origin=(x, 0), time=18))


def attach_texture(internal, level=0, shrinking=GL.GL_LINEAR):
    GL.glBindTexture(GL.GL_TEXTURE_2D, texture := GL.glGenTextures(1))
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, shrinking)
    for index in range(level + 1):
        size = (side << level - index for side in SIZE)
        GL.glTexImage2D(
            GL.GL_TEXTURE_2D, index, internal, *size, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, None
        )
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MAX_LEVEL, level or 1000)
    GL.glFramebufferTexture(GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, texture, level)


def attach_renderbuffer():
    GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer := GL.glGenRenderbuffers(1))
    GL.glRenderbufferStorage(GL.GL_RENDERBUFFER, GL.GL_RGBA8, *SIZE)
    point = GL.GL_COLOR_ATTACHMENT0
    GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, point, GL.GL_RENDERBUFFER, buffer)


@pytest.mark.parametrize("kind", Driver)
def test_the_host_may_swap_what_its_framebuffer_is_made_of(world, screen, monkeypatch, kind):
    monkeypatch.setattr(driver, "current_driver", lambda: kind)
    world.place_many("oak", [(200, 250), (500, 400), (700, 500)])
    attachments = [
        lambda: None,
        lambda: attach_texture(GL.GL_RGBA8),
        lambda: attach_texture(GL.GL_RGBA8, shrinking=GL.GL_NEAREST_MIPMAP_LINEAR),
        lambda: attach_texture(GL.GL_RGBA8, level=1),
        lambda: attach_texture(GL.GL_RGBA16),
        attach_renderbuffer,
        lambda: attach_texture(GL.GL_RGBA8),  # By now the view crosses the buffers' edge.
    ]
    with gloaming.Viewer.in_current_context(world, SIZE) as viewer:
        for index, attach in enumerate(attachments):
            GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, screen)
            attach()
            view = {"origin": (71 * index, 53 * index), "time": 17}
            viewer.draw(screen, **view)
            assert np.array_equal(shown(), viewer.frame(**view))


def test_an_idle_frame_draws_what_the_next_steps_of_a_pan_will_show(world, screen, monkeypatch):
    world.place_many("oak", np.random.default_rng(1).random((60, 2)) * 1024)
    areas, draw = [], SurfacePass.draw
    monkeypatch.setattr(SurfacePass, "draw", lambda it, area: areas.append(area) or draw(it, area))
    path = [(100 + 40 * step, 500 - 30 * step) for step in range(12)]
    with live(world) as viewer:
        for step, origin in enumerate(path):
            areas.clear()
            finished = hurry(viewer, screen, origin=origin, time=17)
            assert step < 2 or not areas
            panned = shown()
            assert finished or hurry(viewer, screen, origin=origin, time=17)
            assert np.array_equal(shown(), panned)
    with gloaming.Viewer.in_current_context(world, SIZE) as viewer:
        assert np.array_equal(panned, viewer.frame(origin=path[-1], time=17))


def test_a_great_crowd_is_sketched_and_then_finished(screen):
    world = gloaming.World(16_000, 12_000)
    world.place_many("pine", np.random.default_rng(1).random((170_000, 2)) * (16_000, 12_000))
    view = {"zoom": 1 / 40, "time": 17}
    with live(world) as viewer:
        assert not hurry(viewer, screen, **view)
        sketch = shown().astype(int)
        assert any(hurry(viewer, screen, **view) for _ in range(40))
        finished = shown().astype(int)
    with gloaming.Viewer.in_current_context(world, SIZE) as viewer:
        exact, bare = viewer.frame(**view), viewer.frame(objects=False, **view)
    assert (np.abs(finished - exact).max(2) <= 2).mean() > 0.99
    assert (np.abs(sketch - exact).max(2) <= 2).mean() < 0.5
    assert abs(sketch.mean() - exact.mean()) < abs(bare.mean() - exact.mean()) / 2


def assert_arrives_late(world, screen, view, most_frames):
    with live(world) as viewer:
        assert not hurry(viewer, screen, **view)
        first = shown()
        assert any(hurry(viewer, screen, **view) for _ in range(most_frames))
        finished = shown()
    with live(world) as viewer:
        hurry(viewer, screen, **view)
        assert np.array_equal(finished, viewer.frame(**view))  # Which never leaves any out.
    assert not np.array_equal(first, finished)


def test_a_great_deal_of_art_arrives_over_several_frames(tmp_path, screen):
    world = gloaming.World(1600, 1200)
    for index in range(12):
        Image.new("RGB", (360, 360), (20 * index, 90, 200)).save(tmp_path / f"{index}.png")
        world.add_sprite(f"wall {index}", tmp_path / f"{index}.png", shape="flat")
        world.place(f"wall {index}", 200 + index % 4 * 400, 380 + index // 4 * 400)
    world.add_lamp(800, 800, radius=600)
    view = {"zoom": 0.25, "time": 19}
    assert_arrives_late(world, screen, view, most_frames=6)


def test_paint_that_is_slow_to_read_arrives_over_several_frames(screen, monkeypatch):
    world = gloaming.World(2400, 1800)
    world.paint("dirt", [(0, 0), (2400, 1800), (0, 1800), (2400, 0)], radius=90)
    world.paint("water", [(2100, 1500)], radius=150)
    world.place("oak", 1200, 950)
    view = {"zoom": 0.18, "time": 17}
    # Each reading of the clock is a twentieth of a second after the last.
    monkeypatch.setattr(pages, "time", SimpleNamespace(perf_counter=count(step=0.05).__next__))
    assert_arrives_late(world, screen, view, most_frames=12)


def test_the_first_lamp_among_a_crowd_looks_up_no_more_than_a_frame_can(screen, monkeypatch):
    world = gloaming.World(16_000, 12_000)
    world.place_many("pine", np.random.default_rng(1).random((200_000, 2)) * (16_000, 12_000))
    view, asked, pictured = {"zoom": 1 / 40, "time": 22}, [], WorldScene.pictured

    def spy(scene, rect, thinning):
        asked.append(scene.crowd(rect) / thinning)
        return pictured(scene, rect, thinning)

    with live(world) as viewer:
        hurry(viewer, screen, **view)
        unlit = shown()
        monkeypatch.setattr(WorldScene, "pictured", spy)
        world.add_lamp(8000, 6000, radius=900)
        hurry(viewer, screen, **view)
    assert shown().mean() > unlit.mean()
    assert max(asked) < 150_000
