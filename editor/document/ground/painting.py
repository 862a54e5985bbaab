"""Edits to the paint on the ground."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from msgspec import Meta
from numpy.typing import ArrayLike

from editor.document.arguments import positions
from editor.document.errors import Error
from editor.document.fields import Fraction, Record, changed, checked
from editor.document.ground.coating import Coating
from editor.document.ground.curves import ellipse_outline, roughened
from editor.document.ground.flooding import Flood
from editor.document.ground.lattice import Lattice, Patch
from editor.document.ground.polygons import Polygon
from editor.document.ground.smudging import Finger, Smudge
from editor.document.ground.splines import Splines
from editor.document.ground.stroke import Brush, Stroke, checked_samples
from editor.document.progress import Progress, finish, share, silently
from editor.document.store.chunks import check_count
from editor.document.things.outlines import corners
from renderer.model.rect import Rect

LayerName = int | str | None
Feather = Annotated[float, Meta(ge=0, le=256)]  # How far a fill fades out past its outline.


class Filling(Record, frozen=True):
    feather: Feather = 0.0
    roughness: Fraction = 0.0  # How much the outline wanders.
    opacity: Fraction = 1.0
    crisp: bool = False


class Painting(Splines):
    def paint(
        self,
        material: str,
        points: ArrayLike,
        radius: float = 40,
        hardness: float = 0.5,
        flow: float = 1.0,
        **options: Any,
    ) -> None:
        """One stroke along straight lines between the points.

        Options: opacity, tip, crisp, snap, layer, pressure (one for each point) and pen.
        """
        self.material(material)
        self._brush(material, None, points, radius=radius, hardness=hardness, flow=flow, **options)

    def erase(
        self,
        points: ArrayLike,
        radius: float = 40,
        hardness: float = 0.5,
        flow: float = 1.0,
        only: str | None = None,
        **options: Any,
    ) -> None:
        """As `paint`, but takes away all paint, or `only` one material. Splines stay."""
        self._brush(None, only, points, radius=radius, hardness=hardness, flow=flow, **options)

    def smudge(
        self,
        points: ArrayLike,
        radius: float = 32,
        hardness: float = 0.2,
        strength: float = 0.7,
        *,
        pressure: ArrayLike = 1.0,
        layer: LayerName = None,
    ) -> None:
        """Drags paint along the line."""
        finger: Finger = checked(Finger(radius, hardness, strength), Finger, "smudge")
        smudge = Smudge(self, self.find_layer(layer, "ground"), finger)
        with self.step("Smudge"):
            finish(smudge.extending(checked_samples(points, pressure)))

    def flood_fill(
        self,
        material: str | None,
        x: float,
        y: float,
        *,
        layer: LayerName = None,
        progress: Progress = silently,
    ) -> None:
        """Replaces the connected patch of a layer's material at a point; with None, erases it.

        Splines hold the flood back. On a spline, it changes that spline's material.
        """
        if material is not None:
            self.material(material)
            material = str(material)
        key = self.find_layer(layer, "ground")
        [(column, row)] = (positions([(x, y)], "x, y") // 1).astype(int).tolist()
        if not self.bounds.contains(Rect.sized(column, row, 1, 1)):
            return
        with self.step("Fill"):
            if (spline := self.spline_at(x, y, key)) is not None:
                if material is None:
                    self.remove_spline(spline)
                else:
                    self.edit_spline(spline, material=material)
            elif (flood := Flood(self, key, column, row)).changes(material):
                count = flood.spread(share(progress, 0, 2))
                coating = Coating(self, key, lambda old, w: flood.replaced(old, material, w), False)
                coating.lay(_reported(flood.patches(), count, share(progress, 1, 2)))

    def fill_rectangle(
        self, material: str | None, x: float, y: float, width: float, height: float, **options: Any
    ) -> None:
        """As `fill_polygon`."""
        self.fill_polygon(material, corners(_box(x, y, width, height)), **options)

    def fill_ellipse(
        self, material: str | None, x: float, y: float, width: float, height: float, **options: Any
    ) -> None:
        """As `fill_polygon`, for the ellipse that fits a rectangle."""
        self.fill_polygon(material, ellipse_outline(_box(x, y, width, height)), **options)

    def fill_polygon(
        self,
        material: str | None,
        points: ArrayLike,
        *,
        snap: bool = False,
        layer: LayerName = None,
        progress: Progress = silently,
        **options: Any,
    ) -> None:
        """Paints an outline's inside; with None, erases it.

        Options: feather, roughness, opacity and crisp.
        """
        filling = changed(Filling(), "fill", **options)
        coating = Coating.painting(self, self.find_layer(layer, "ground"), material)
        lattice = Lattice.of_pixels(self, checked(snap, bool, "snap"))
        outline = roughened(positions(points, least=3), filling.roughness)
        polygon = Polygon(outline, lattice, filling.feather, filling.crisp)
        cells = polygon.cells()
        if material is None:
            cells = [cell for cell in cells if cell in self.coverage.cells]
        check_count(len(cells))
        with self.step("Fill"):
            patches = (polygon.patch(cell, filling.opacity) for cell in cells)
            coating.lay(_reported(patches, len(cells), progress))

    def _brush(
        self,
        material: str | None,
        only: str | None,
        points: ArrayLike,
        /,
        pressure: ArrayLike = 1.0,
        snap: bool = False,
        layer: LayerName = None,
        **fields: Any,
    ) -> None:
        key = self.find_layer(layer, "ground")
        coating = (
            Coating.painting(self, key, material) if material else Coating.erasing(self, key, only)
        )
        lattice = Lattice.of_pixels(self, checked(snap, bool, "snap"))
        stroke = Stroke(changed(Brush(), "brush", **fields), lattice)
        with self.step("Paint" if material else "Erase"):
            coating.lay(stroke.extend(checked_samples(points, pressure)))


def _box(x: float, y: float, width: float, height: float) -> Rect:
    corner, size = positions([(x, y), (width, height)], "x, y, width, height").tolist()
    if min(size) <= 0:
        raise Error(f"width, height: expected more than 0, got {width!r} and {height!r}")
    return Rect.sized(*corner, *size)


def _reported(patches: Iterable[Patch], count: int, progress: Progress) -> Iterator[Patch]:
    for done, patch in enumerate(patches, 1):
        yield patch
        progress(done / count)
