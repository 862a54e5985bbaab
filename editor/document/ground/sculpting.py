"""Edits to the ground's height."""

from typing import Annotated, Any

from msgspec import Meta
from numpy.typing import ArrayLike

from editor.document import limits
from editor.document.arguments import positions
from editor.document.document import Document
from editor.document.fields import Point, changed, checked
from editor.document.ground import landforms
from editor.document.ground.landforms import Landform, Sculptor
from editor.document.ground.stroke import Brush, checked_samples
from editor.document.progress import finish

Level = Annotated[float, Meta(ge=-limits.GROUND_HEIGHT, le=limits.GROUND_HEIGHT)]
Rise = Annotated[float, Meta(ge=0, le=2 * limits.GROUND_HEIGHT)]
Step = Annotated[float, Meta(ge=1, le=limits.GROUND_HEIGHT)]


class Sculpting(Document):
    """Each stroke also takes the brush's flow, opacity, tip, pressure and pen."""

    def height_at(self, x: float, y: float) -> float:
        """The ground's height at a ground point."""
        return float(self.heights.at(*checked((x, y), Point, "x, y")))

    def sculpt(
        self,
        points: ArrayLike,
        radius: float = 120,
        level: float = 0,
        hardness: float = 0.5,
        **options: Any,
    ) -> None:
        """Brings the ground along a line to a height. A hard edge is half way up at the radius."""
        form = landforms.Plateau(checked(level, Level, "level"))
        self._sculpt("Sculpt", form, points, radius, hardness, **options)

    def raise_ground(
        self,
        points: ArrayLike,
        radius: float = 120,
        amount: float = 24,
        hardness: float = 0.0,
        **options: Any,
    ) -> None:
        """By `amount` for each pass of the line."""
        form = landforms.Mound(checked(amount, Rise, "amount"))
        self._sculpt("Raise ground", form, points, radius, hardness, **options)

    def lower_ground(
        self,
        points: ArrayLike,
        radius: float = 120,
        amount: float = 24,
        hardness: float = 0.0,
        **options: Any,
    ) -> None:
        rise: float = checked(amount, Rise, "amount")
        self._sculpt("Lower ground", landforms.Mound(-rise), points, radius, hardness, **options)

    def smooth_ground(
        self, points: ArrayLike, radius: float = 120, hardness: float = 0.5, **options: Any
    ) -> None:
        """A wider brush evens out wider bumps."""
        self._sculpt("Smooth ground", landforms.Smooth(), points, radius, hardness, **options)

    def flatten_ground(
        self, points: ArrayLike, radius: float = 120, hardness: float = 0.5, **options: Any
    ) -> None:
        """To the height at the first point."""
        form = landforms.Plateau(float(self.heights.at(*positions(points, least=1)[0])))
        self._sculpt("Flatten ground", form, points, radius, hardness, **options)

    def terrace_ground(
        self,
        points: ArrayLike,
        radius: float = 120,
        step: float = 24,
        hardness: float = 0.5,
        **options: Any,
    ) -> None:
        """Cuts slopes into level shelves at whole multiples of `step`."""
        form = landforms.Terraces(checked(step, Step, "step"))
        self._sculpt("Terrace ground", form, points, radius, hardness, **options)

    def ramp(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        radius: float = 40,
        hardness: float = 0.5,
        **options: Any,
    ) -> None:
        """An even slope from the ground at one point to the ground at another."""
        ends = positions([start, end], "start, end")
        form = landforms.Ramp(ends, self.heights.at(*ends.T))
        self._sculpt("Ramp", form, ends, radius, hardness, **options)

    def _sculpt(
        self,
        label: str,
        form: Landform,
        points: ArrayLike,
        radius: float,
        hardness: float,
        /,
        pressure: ArrayLike = 1.0,
        **fields: Any,
    ) -> None:
        brush = changed(Brush(radius, hardness), "brush", **fields)
        with self.step(label):
            finish(Sculptor(self, brush, form).extending(checked_samples(points, pressure)))
