from msgspec.structs import replace

from editor.tools import scenery
from editor.tools.lamp import LampTool
from editor.tools.marker import MarkerTool
from editor.tools.overlay import Label, Line
from editor.tools.probe import ProbeTool


def markers(hand, kind):
    marker = hand(MarkerTool)
    marker.tool.options = replace(marker.tool.options, kind=kind)
    return marker


def test_a_lamp_is_added_moved_resized_raised_and_removed(world, hand):
    lamp = hand(LampTool)
    assert lamp.tool.ghosts(lamp.at(300, 300))[0].light.radius == 300
    lamp.drag((300, 300), (400, 300))
    lamp.drag((300, 260), (350, 260))
    lamp.drag((450, 300), (500, 300))
    lamp.drag((350, 236), (350, 216))
    (it,) = world.lamps.values()
    assert (it.x, it.y, it.radius, it.height) == (350, 300, 150, 60)
    assert not lamp.tool.ghosts(lamp.at(350, 240))
    lamp.click(350, 240, secondary=True)
    assert not world.lamps and len(world.history.steps) == 5


def test_points_get_names_that_show(world, workspace, hand):
    for x in (100, 200):
        markers(hand, "point").click(x, 100)
    names = [it.text for it in scenery.overlays(workspace) if isinstance(it, Label)]
    assert sorted(names) == ["point", "point_2"]


def test_a_rectangle_is_dragged_out_and_reshaped(world, hand):
    marker = markers(hand, "rectangle")
    marker.drag((300, 300), (100, 200))
    marker.drag((300, 200), (400, 150))
    assert [it.points for it in world.markers.values()] == [((100, 150), (400, 300))]


def test_a_polygon_is_one_step_and_gains_and_loses_corners(world, hand):
    marker = markers(hand, "polygon")
    for place in [(100, 100), (300, 100), (300, 300), (102, 101)]:
        marker.click(*place)
    assert len(world.history.steps) == 1
    marker.drag((200, 200), (100, 300))
    marker.click(300, 100, secondary=True)
    assert [it.points for it in world.markers.values()] == [((100, 100), (300, 300), (100, 300))]


def test_escape_drops_an_unfinished_polygon(world, hand):
    marker = markers(hand, "polygon")
    for place in [(100, 100), (300, 100), (300, 300)]:
        marker.click(*place)
    assert marker.tool.key("escape")
    marker.tool.deactivate()
    assert not world.markers


def test_the_probe_names_the_caster_and_points_at_the_shadow_map(world, workspace, hand):
    world.place("slab", 300, 300)
    workspace.sun = (180, 30)
    probe = hand(ProbeTool)

    def marks(kind, *place):
        return [it for it in probe.tool.overlays(probe.at(*place)) if isinstance(it, kind)]

    assert "shaded by slab" in marks(Label, 300, 220)[0].text
    assert "nothing" in marks(Label, 400, 220)[0].text
    assert marks(Line, 300, 270)[-1].points.round().tolist() == [[300, 270], [300, 248]]
