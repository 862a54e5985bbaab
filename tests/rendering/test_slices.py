"""A frame that is drawn a step at a time, while the world is edited and the context is used."""

from threading import Event, current_thread, main_thread

import numpy as np
import pytest
from OpenGL import GL

import gloaming
import shaders
from renderer import pacing, repairs
from renderer.gl.program import Program
from renderer.passes import surface
from tests.rendering.hosts import SIZE, hurry, live, show, shown
from tests.rendering.scenes import random_scene
from tests.rendering.test_caches import assert_same

VIEW = {"origin": (300, 330), "time": 18.5}


@pytest.fixture(autouse=True)
def shortest_slices(monkeypatch):
    monkeypatch.setattr(pacing, "SLICE_SECONDS", 0)
    monkeypatch.setattr(surface, "_MOST_AT_ONCE", 400_000)


def scene(tmp_path, hills, count=40):
    world, _ = random_scene(tmp_path, 2, count=count, hills=hills, faint=hills)
    world.paint("water", [(350, 400), (600, 560)], radius=40)
    world.add_lamp(480, 500)
    world.edit_weather(wind=0.5 * hills)
    return world


def whole(world, screen, **view):
    with gloaming.Viewer.in_current_context(world, SIZE) as viewer:
        viewer.draw(screen, **view)
    return shown()


@pytest.mark.parametrize(("hills", "count"), [(False, 300), (True, 40)])
def test_the_last_picture_can_be_shown_until_the_next_is_whole(tmp_path, screen, hills, count):
    world, later = scene(tmp_path, hills, count), {"origin": (280, 300), "time": 20, "zoom": 0.8}
    with live(world) as viewer:
        hurry(viewer, screen, **VIEW)
        first, slices = shown(), 0
        viewer.start(**later)
        while not viewer.advance():
            slices += 1
            show(viewer, screen)
            assert np.array_equal(shown(), first)
            for switch in (GL.GL_DEPTH_TEST, GL.GL_BLEND, GL.GL_SCISSOR_TEST):
                GL.glEnable(switch)
            GL.glBlendFunc(GL.GL_ZERO, GL.GL_ZERO)
        show(viewer, screen)
        second = shown()
    assert slices > 10
    assert np.array_equal(first, whole(world, screen, **VIEW))
    assert np.array_equal(second, whole(world, screen, **later))


@pytest.mark.parametrize("hills", [False, True])
def test_a_large_window_is_drawn_in_strips_with_no_seam(tmp_path, screen, monkeypatch, hills):
    monkeypatch.setattr(repairs, "_MOST_AT_ONCE", 35_000)
    world = scene(tmp_path, hills)
    with live(world) as viewer:
        hurry(viewer, screen, **VIEW)
    assert_same(shown(), whole(world, screen, **VIEW))


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_between_slices_leave_no_trace(tmp_path, screen, seed):
    world, rng = scene(tmp_path, hills=seed % 2), np.random.default_rng(seed)
    world.history.clear()

    def spot():
        return rng.uniform(320, 680, 2).tolist()

    def add_painted_layer():
        with world.step("Layer"):
            layer = world.add_layer("Top", kind="ground")
            world.add_material("ink", tmp_path / "rug.png")
            world.paint("ink", [spot(), spot()], layer=layer)

    def add_placed_sprite():
        with world.step("Sprite"):
            world.add_sprite("new", tmp_path / "cone.png")
            world.place("new", *spot())

    edits = [
        add_painted_layer,
        add_placed_sprite,
        lambda: world.paint("dirt", [spot(), spot()], radius=30),
        lambda: world.place(rng.choice(["oak", "lantern"]), *spot()),
        lambda: world.remove_objects([rng.choice(world.objects.ids)]),
        lambda: world.edit_sprite("lollipop", shape="flat"),
        lambda: world.edit_layer(world.layer_order()[-1], opacity=0.5),
        lambda: world.sculpt([spot()], radius=60, level=rng.uniform(-30, 90)),
    ]
    with live(world) as viewer:

        def go_on():
            for _ in range(rng.integers(1, 14)):
                if not viewer.under_way:
                    viewer.start(**VIEW)
                viewer.advance()

        for index in rng.permutation(len(edits)):
            for change in (edits[index], world.undo, world.redo)[: rng.integers(2, 4)]:
                change()
                go_on()
        while viewer.under_way:
            viewer.advance()
        hurry(viewer, screen, **VIEW)
    assert_same(shown(), whole(world, screen, **VIEW))


@pytest.mark.parametrize(
    "edit",
    [
        lambda world: world.edit_sprite("lollipop", shape="flat"),
        lambda world: world.sculpt([(900, 900)], radius=60, level=500, hardness=0.8),
    ],
)
def test_an_edit_that_is_undone_within_the_frame_at_any_step(tmp_path, screen, edit):
    world, view = scene(tmp_path, hills=True, count=12), {"zoom": 0.25, "time": 18.5}
    world.place("oak", 900, 900)
    expected = whole(world, screen, **view)
    with live(world) as viewer:
        for steps in range(0, 40, 3):
            hurry(viewer, screen, **view | {"zoom": 0.3})
            viewer.start(**view)
            if any(viewer.advance() for _ in range(steps)):
                break
            edit(world)
            while not viewer.advance():
                pass
            world.undo()
            hurry(viewer, screen, **view)
            assert_same(shown(), expected)


def test_slices_go_by_while_another_thread_compiles(tmp_path, screen, monkeypatch):
    world, link, go, threads = scene(tmp_path, hills=True), Program._link, Event(), []
    expected = whole(world, screen, **VIEW)

    def slow_link(program):
        threads.append(current_thread())
        go.wait(20)
        return link(program)

    monkeypatch.setattr(Program, "_link", slow_link)
    with live(world) as viewer:
        viewer.start(**VIEW)
        while not threads:
            viewer.advance()
        assert not any(viewer.advance() for _ in range(20))
        assert len(threads) == 1
        go.set()
        while not viewer.advance():
            pass
        assert len(threads) > 10
        assert main_thread() not in threads
        show(viewer, screen)
    assert np.array_equal(shown(), expected)


def test_a_frame_that_is_given_up_at_any_compiling_leaves_no_trace(tmp_path, screen):
    world, given_up = scene(tmp_path, hills=True, count=12), set()
    with live(world) as viewer:
        viewer.start(**VIEW)
        while not viewer.advance():
            if viewer._errand:
                given_up.add(viewer._errand)
                assert len(given_up) < 100
                viewer.start(**VIEW)
        show(viewer, screen)
    assert len(given_up) > 10
    assert np.array_equal(shown(), whole(world, screen, **VIEW))


def test_a_shader_that_does_not_compile_is_named(tmp_path, screen, monkeypatch):
    monkeypatch.setattr(shaders, "source", lambda *arguments, **options: "void main() { broken }")
    with live(scene(tmp_path, hills=False)) as viewer:
        with pytest.raises(gloaming.Error, match=r"\.vert does not compile"):
            hurry(viewer, screen, **VIEW)
        assert not viewer.under_way
