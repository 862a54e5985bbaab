"""The casters for one drawing of the sun's map, on the GPU in sun order."""

import math

import numpy as np

from renderer.crowds import gather
from renderer.gl.geometry import are_specks
from renderer.gl.program import Program
from renderer.model.arrays import Array
from renderer.model.instances import Figures
from renderer.model.light import heading_of
from renderer.model.order import sun_order
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.passes.stamps import LEAST_PLAIN_RATIO, Pose, poses_of
from renderer.studio import SOLID_DARKNESS, Studio

# How each is drawn. In software, one read of a stamp fills four texels of the map, unless the
# stamp's own are less than half their size.
QUADS, STAMP, PLAIN, FAINT_STAMP, FAINT_PLAIN = range(5)

# So many are sorted again for every two degrees of azimuth. More, when they are gathered again.
_MOST_RESORTED = 5_000


class Casters:
    """They are gathered for a rounded sun, so they stay as they are while the clock is dragged."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._batch = studio.device.batch()
        self._key: object = None
        self._sorted_for: object = None
        self._instances: Array = np.zeros(0)
        self._kinds: Array = np.zeros(0)
        self.counts: list[int] = []
        self.poses: list[Pose] = []
        self.specks = False
        self.enlarged = False  # Whether any stamp's texels are larger than the map's.
        self.uniforms = self._batch.uniforms

    def gather(
        self, rect: Rect, low: float, high: float, texel: float, margin: float
    ) -> Steps[None]:
        """For the receivers between two heights in a part of the picture."""
        studio = self._studio
        exact = studio.shot.daylight.slide
        step = 2 ** math.floor(math.log2(max(math.hypot(*exact), 1))) / 2
        slide = round(exact[0] / step) * step, round(exact[1] / step) * step
        lookups = rect.swept((slide[0], slide[1] + 1), low, high).grown(margin + studio.sway)
        key = studio.version, studio.thinning, lookups, slide, step, texel
        if key != self._key:
            # A ray strays from the rounded slide only as it climbs from receiver to caster.
            near = yield from gather(studio.scene.near(lookups, slide, step / 2, studio.thinning))
            figures = studio.scene.figures(near)
            yield 0
            self._classify(figures, (yield from studio.atlas.hold(figures, near)), texel)
            self._key, self._sorted_for = key, None
            yield 0
        if len(self._instances) <= _MOST_RESORTED:
            slide = heading_of(2 * round(studio.shot.daylight.azimuth / 2))
        if len(self._instances) and slide != self._sorted_for:
            self._sorted_for = slide
            order = sun_order(self._instances["foot"], slide)
            order = order[np.argsort(self._kinds[order], kind="stable")]
            self._batch.load(self._instances.take(order))

    def draw(self, kind: int, points: bool = False) -> None:
        self._batch.draw(sum(self.counts[:kind]), self.counts[kind], points)

    def dispatch(self, kind: int, program: Program) -> None:
        self._studio.device.dispatch_each(program, sum(self.counts[:kind]), self.counts[kind])

    def _classify(self, figures: Figures, instances: Array, texel: float) -> None:
        traced = figures.traced[instances["figure"].astype(np.intp)]
        solids = instances if traced.all() else instances.take(np.flatnonzero(traced))
        self.poses, which = poses_of(figures, solids, texel)
        instances["slot"][traced] = which
        self.specks = are_specks(instances, 1 / texel)

        ratio = texel / solids["scale"] / np.array([pose.texel for pose in self.poses])[which]
        self.enlarged = bool((ratio < LEAST_PLAIN_RATIO).any())
        faint = instances["darkness"] < SOLID_DARKNESS
        kinds = np.where(faint, FAINT_PLAIN, PLAIN).astype(np.uint8)
        fitting = (ratio < 2) & self._studio.device.software
        kinds[traced] = np.where(faint[traced], FAINT_STAMP, np.where(fitting, QUADS, STAMP))
        self._instances, self._kinds = instances, kinds
        self.counts = np.bincount(kinds, minlength=FAINT_PLAIN + 1).tolist()
