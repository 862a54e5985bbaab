"""The shadow of each kind of solid under today's sun, traced once and stamped many times.

Under parallel light, a figure's shadow is the same wherever it stands and however it is scaled.
So a forest costs a few ray-marched stamps, and then one textured quad for each tree.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from operator import sub
from typing import Any

import numpy as np

from renderer.gl.driver import Driver
from renderer.gl.texture import R32F, RGBA32F
from renderer.model.arrays import Array
from renderer.model.figure import Figure
from renderer.model.instances import Figures
from renderer.model.light import heading_of
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.packing import Shelves
from renderer.studio import Studio

_AXIS_STEPS = 32  # Widths and turns closer than one part in this share a stamp.
_LEAST_TEXELS, _MOST_TEXELS = 8, 384  # Across one stamp. With fewer, every ray may miss.
_SHEET_WIDTH = 2048
_SHEET_HEIGHT = 4096  # Past this, stamps that are not in use are dropped.
_LEEWAY, _SOFTWARE_LEEWAY = 0.01, 1e-6  # Radians of azimuth and of elevation.
_ENTRY = 5  # Texels in one stamp's entry; shaders/stamp.glsl reads them.
_TABLE_ROW = 256
_SLANTS = [eighths / 8 for eighths in range(-8, 9)]
_UPRIGHT = _SLANTS.index(0)
_SHEARS = np.array([*((1, -slant) for slant in _SLANTS), (0, 1)])  # Each slant's column; the row.

LEAST_PLAIN_RATIO = 0.999  # Of the map's texels to a stamp's. Any less, and it is enlarged.

CONSTANTS: dict[str, float] = {
    "STAMP_ROW": _TABLE_ROW,
    "STAMP_ENTRY": _ENTRY,
    "LEAST_PLAIN_RATIO": LEAST_PLAIN_RATIO,
}


@dataclass(frozen=True)
class Pose:
    """All that a stamp depends on, but for the sun."""

    figure: Figure
    figure_index: int
    across: tuple[float, ...]
    up: tuple[float, ...]
    texel: float  # In art pixels.

    @cached_property
    def hull(self) -> Array:
        """The x, y and z of points that bound the solid, in texels from its foot."""
        hull: Array = self.figure.hull @ np.array([self.across, self.up, (0, 1, 1)]) / self.texel
        return hull.T

    @cached_property
    def radius(self) -> float:
        """Of the hull, round the foot."""
        return float(np.linalg.norm(self.hull, axis=0).max())

    @cached_property
    def margin(self) -> float:
        """How many texels the solid may reach past its hull."""
        return 0.1 + (0.5 + 0.012 * float(max(self.figure.rgba.shape))) / self.texel


def poses_of(figures: Figures, instances: Array, texel: float) -> tuple[list[Pose], Array]:
    """The distinct poses of some instances, and which each one has. `texel` is the map's."""
    scale = instances["scale"]
    columns = np.empty((len(instances), 8), np.int32)
    columns[:, 0] = instances["figure"]
    # Halving the resolution keeps a stamp texel within about one texel of the map.
    columns[:, 1] = np.maximum(np.floor(np.log2(texel / scale) + 0.4), 0)
    # A coarser stamp can stand for a wider range of poses.
    step = 1 << np.minimum(columns[:, 1:2], 3)
    steps = (_AXIS_STEPS / scale[:, None] / step).astype(np.float32)
    columns[:, 2:5] = np.rint(instances["across"] * steps) * step
    columns[:, 5:8] = np.rint(instances["up"] * steps) * step
    digest = columns @ (np.int64(1_000_003) ** np.arange(8))
    _, first, which = np.unique(digest, return_index=True, return_inverse=True)
    poses = []
    for index, level, *axes in columns[first].tolist():
        across, up = (tuple(n / _AXIS_STEPS for n in axis) for axis in (axes[:3], axes[3:]))
        figure = figures[index]
        size = max(figure.rgba.shape[:2]) * max(math.hypot(*across), 1)
        texel = min(max(2**level, size / _MOST_TEXELS), size / _LEAST_TEXELS)
        poses.append(Pose(figure, index, across if any(across) else (0.02, 0, 0), up, texel))
    return poses, which


class Stamps:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._sheet = studio.device.texture(R32F)
        self._quads = studio.device.texture(RGBA32F)
        self._table = studio.device.texture(RGBA32F)
        self._shelves = Shelves(_SHEET_WIDTH)
        self._entries: dict[Pose, tuple[float, ...]] = {}
        self._traced: set[Pose] = set()
        self._listed: list[Pose] = []  # Those in the table.
        self._laid_out_for, self._traced_for = (0.0, 0.0), (0.0, 0.0, 0.0)
        # A layout with room to spare serves a moving sun for a while. Software pays for the room.
        self._leeway = _SOFTWARE_LEEWAY if studio.device.software else _LEEWAY

    def prepare(self, poses: list[Pose], sun: dict[str, Any]) -> Steps[dict[str, Any]]:
        """Traces those that it lacks. Returns uniforms in which stamp i is that of poses[i]."""
        shot, step = self._studio.shot, 2 * self._leeway
        azimuth, pitch = math.radians(shot.daylight.azimuth), shot.daylight.pitch
        rounded = round(azimuth / step) * step, round(pitch / step) * step
        if self._laid_out_for != rounded or self._shelves.height > _SHEET_HEIGHT:
            self._laid_out_for, self._shelves = rounded, Shelves(_SHEET_WIDTH)
            self._entries, self._traced, self._listed = {}, set(), []
        if self._traced_for != (now := (azimuth, pitch, shot.dapple)):
            self._traced_for, self._traced = now, set()
        if new := [pose for pose in poses if pose not in self._entries]:
            self._entries.update(zip(new, self._lay_out(new), strict=True))
            if self._sheet.reserve(*self._shelves.size):
                self._traced.clear()
        uniforms = {
            "stamp_table": self._table,
            "stamp_sheet_size": self._sheet.size,
            "stamp_stretch": 1 / math.sin(pitch),
        }
        if due := [pose for pose in poses if pose not in self._traced]:
            yield from self._trace(due, sun, uniforms)
            self._traced.update(due)
        self._load_table(poses)
        return uniforms | {"stamps": self._sheet, "stamp_quads": self._quads}

    def _lay_out(self, poses: list[Pose]) -> list[tuple[float, ...]]:
        """Their entries in the table, with room on the sheet."""
        azimuth, pitch = self._laid_out_for
        (east, south), sine = heading_of(math.degrees(azimuth)), math.sin(pitch)
        # Across the sun's heading and along it, where a point's shadow meets the ground.
        onto_map = np.array([(south, -east, 0), (east * sine, south * sine, math.cos(pitch))])
        points = _SHEARS @ onto_map @ np.array([pose.hull for pose in poses])
        entries = []
        for pose, least, most in zip(
            poses, points.min(2).tolist(), points.max(2).tolist(), strict=True
        ):
            # A solid leans toward the viewer, so a parallelogram fits its shadow best.
            width, slant, left = min(zip(map(sub, most, least), _SLANTS, least, strict=False))
            margin = pose.margin + 2 * self._leeway * pose.radius
            rim = margin + 1
            x, y = math.floor(least[_UPRIGHT] - rim) - 1, math.floor(least[-1] - rim) - 1
            size = math.ceil(most[_UPRIGHT] + rim) - x, math.ceil(most[-1] + rim) - y
            middle = left + width / 2 + slant * (y + size[1] / 2 + 0.5)
            sheet = *self._shelves.add(*size), *size
            place = x, y, pose.texel, 0
            outline = slant, middle, width / 2 + margin * (1 + abs(slant)), 0
            entries.append((*sheet, *place, *pose.across, pose.figure_index, *pose.up, 0, *outline))
        return entries

    def _load_table(self, poses: list[Pose]) -> None:
        if poses == self._listed:
            return
        self._listed = poses
        self._table.reserve(_TABLE_ROW * _ENTRY, math.ceil(len(poses) / _TABLE_ROW), step=1)
        for row, start in enumerate(range(0, len(poses), _TABLE_ROW)):
            entries = [self._entries[pose] for pose in poses[start : start + _TABLE_ROW]]
            self._table.write(np.array(entries, np.float32).reshape(1, -1, 4), 0, row)

    def _trace(
        self, poses: list[Pose], sun: dict[str, Any], uniforms: dict[str, Any]
    ) -> Steps[None]:
        studio, device = self._studio, self._studio.device
        self._load_table(poses)
        groups = studio.atlas.uniforms, sun, uniforms, {"dapple": studio.shot.dapple}
        if device.driver is Driver.COMPUTE:
            program = device.program(None, "stamp.comp", **CONSTANTS)
            yield from studio.use(program, *groups, sheet=self._sheet)
            device.dispatch_each(program, 0, len(poses))
            return
        device.draw_into(self._sheet)
        device.clip(Rect(0, 0, *self._sheet.size))
        yield from studio.use(device.program("stamp.vert", "stamp.frag", **CONSTANTS), *groups)
        device.bare.quads(len(poses))
        if not device.software:
            return
        self._quads.resize(*self._sheet.size)
        device.draw_into(self._quads)
        program = device.program("stamp.vert", "stamp_quads.frag", **CONSTANTS)
        yield from studio.use(program, *groups, stamps=self._sheet)
        device.bare.quads(len(poses))
