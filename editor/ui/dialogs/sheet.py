"""Cuts a sheet into sprites, by its islands or by a grid; or takes one tile of it for ground."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from editor.document.artwork import slicing
from editor.document.artwork.art import without_color
from editor.document.artwork.catalogue import free_name
from editor.document.artwork.guessing import guess_color_key
from editor.document.artwork.images import read_image
from editor.document.artwork.own_art import CellSide
from editor.document.fields import ArtSize, Color, Name, Record
from editor.document.records import Region
from editor.ui import theme
from editor.ui.dialogs.artview import ArtView, thin_pen
from editor.ui.dialogs.base import Dialog
from editor.ui.forms.form import Form
from editor.ui.widgets import boxed, button, column, label, row

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

_CLICK = 4  # A shorter drag, in screen pixels, is a click.
_MOST_OUTLINES = 20_000
_FIELDS = {"islands": ["gap"], "grid": ["cell", "margin", "spacing"], "region": ["region"]}


class Cut(Record, frozen=True):
    name: Name
    cut_by: Literal["islands", "grid", "region"] = "islands"
    gap: ArtSize = 0
    cell: tuple[CellSide, CellSide] = (32, 32)
    margin: ArtSize = 0
    spacing: ArtSize = 0
    region: Region = (0, 0, 1, 1)
    color_key: Color | None = None
    shape: Literal["guess", "round", "flat", "box", "lying"] = "guess"


class CutView(ArtView):
    marked = Signal(object)  # A region was dragged out.
    regions: list[Region]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._start = self.art_position(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click takes the smallest outline that it is in."""
        under = [it for it in self.regions if QRectF(*it).contains(self._start)]
        if under and not self._dragged(event):
            self.marked.emit(min(under, key=lambda region: region[2] * region[3]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        box = QRectF(self._start, self.art_position(event)).normalized().toAlignedRect()
        if self._dragged(event) and not (box := box & self.image.rect()).isEmpty():
            self.marked.emit((box.x(), box.y(), box.width(), box.height()))

    def _dragged(self, event: QMouseEvent) -> bool:
        return (self.transform.map(self._start) - event.position()).manhattanLength() > _CLICK

    def mark(self, painter: QPainter) -> None:
        painter.setPen(thin_pen(theme.AMBER, width=1))
        painter.drawRects([QRectF(*region) for region in self.regions[:_MOST_OUTLINES]])


class SheetDialog(Dialog):
    def __init__(self, window: "MainWindow", path: Path) -> None:
        self._pixels = read_image(str(path))
        super().__init__(window, f"Slice {path.name}", "Add")
        self._window, self._path = window, path
        self.view, self.form = CutView(), Form(Cut)
        whole = 0, 0, self._pixels.shape[1], len(self._pixels)
        self.form.show_value(Cut(path.stem, region=whole, color_key=guess_color_key(self._pixels)))
        self.view.marked.connect(self._mark)
        self.form.edited.connect(lambda: self._cut())
        self.form.abandoned.connect(lambda: self._cut())
        note = (
            "Islands are patches of art with clear pixels round them, and a gap joins near ones. "
            "Click an outline or drag a region to take just that, as a sprite or as ground."
        )
        self.as_ground = button("Add as ground", self._add_ground)
        self.buttons.addButton(self.as_ground, self.buttons.ButtonRole.ActionRole)
        side = boxed(column(self.form, label(note, "dim", wrap=True), None))
        side.setFixedWidth(270)
        self.fill(row(self.view, side, spacing=12))
        self.resize(980, 620)
        self._cut()

    def apply(self) -> None:
        cut, window, world = self.form.record, self._window, self._window.desk.world
        fields: dict[str, Any] = {"color_key": cut.color_key}
        fields |= {} if cut.shape == "guess" else {"shape": cut.shape}
        fields |= {name: getattr(cut, name) for name in _FIELDS[cut.cut_by]}
        if cut.cut_by == "region":
            names = [free_name(cut.name, world.sprites)]
            world.add_sprite(names[0], self._path, **fields)
        else:
            names = window.desk.job(
                "Slicing", lambda p: world.add_sheet(cut.name, self._path, progress=p, **fields)
            )
        window.art.offer(names)

    def _add_ground(self) -> None:
        cut, desk = self.form.record, self._window.desk
        name = free_name(cut.name, desk.world.materials)
        with desk.guarded():
            desk.world.add_material(name, self._path, region=cut.region)
            self._window.art_palette.materials.reveal(name)
        self.done(self.DialogCode.Accepted)

    def _mark(self, region: Region) -> None:
        self.form.show_value(replace(self.form.record, cut_by="region", region=region))
        self._cut()

    def _cut(self) -> None:
        cut = self.form.record
        pixels = without_color(self._pixels, cut.color_key) if cut.color_key else self._pixels
        if cut.cut_by == "grid":
            regions = slicing.by_grid(pixels, cut.cell, cut.margin, cut.spacing)
        elif cut.cut_by == "islands":
            regions = slicing.by_islands(pixels, cut.gap)
        else:
            regions = [cut.region]
        for way, names in _FIELDS.items():
            for name in names:
                self.form.reveal(name, way == cut.cut_by)
        self.as_ground.setEnabled(cut.cut_by == "region")
        self.view.regions = regions
        self.view.show_pixels(pixels)
        self.go.setText(f"Add {len(regions):,} sprite" + "s" * (len(regions) != 1))
        self.go.setEnabled(bool(regions))
