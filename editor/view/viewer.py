"""Pictures of a world, kept up to date as it is edited."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Annotated, Any, ClassVar, Protocol, Self

import numpy as np
from msgspec import Meta

from editor.document.errors import Error
from editor.document.fields import Record, Sun, Zoom, checked
from editor.document.light.day import parse_time
from editor.document.light.daylight import daylight
from editor.document.store.events import Change
from editor.document.things.actors import Actor
from editor.document.world import World
from editor.view.lights import Lights, burning
from editor.view.scene import WorldScene
from editor.view.watcher import Watcher
from renderer.gl import Unsupported
from renderer.gl.egl import EglContext
from renderer.model.arrays import Array
from renderer.model.instances import drawn_at
from renderer.model.light import heading_of
from renderer.model.rect import Rect
from renderer.passes.composite import PASSES
from renderer.renderer import Renderer
from renderer.scene import Air, Shot

__all__ = ["PASSES", "Viewer"]

_Position = Annotated[float, Meta(ge=-1e7, le=1e7)]
_Side = Annotated[int, Meta(ge=1, le=16_000)]
_NOTHING_REVEALED = 0, 0, 0, 0
BACKDROP = (0.07, 0.07, 0.1, 1.0)


class Context(Protocol):
    def current(self) -> AbstractContextManager[None]: ...

    def close(self) -> None: ...


class _Hosted:
    """A context that someone else keeps current."""

    def current(self) -> AbstractContextManager[None]:
        return nullcontext()

    def close(self) -> None:
        pass


class _Request(Record, frozen=True):
    origin: tuple[_Position, _Position]
    zoom: Zoom
    sun: Sun | None
    seconds: Annotated[float, Meta(ge=-1e9, le=1e9)]


class Viewer:
    new_context: ClassVar[Callable[[], Context]] = EglContext

    def __init__(self, world: World, size: tuple[int, int], context: Context | None = None) -> None:
        self.world, self.size = world, size
        self._scene, self._lights = WorldScene(world), Lights(world)
        with _refusals():
            self._context: Context | None = context or Viewer.new_context()
        with self._current():
            self._renderer = Renderer(self._scene)
        self._watcher = Watcher(world, self._scene, self._renderer)
        world.changed.connect(self._notice)

    @classmethod
    def in_current_context(cls, world: World, size: tuple[int, int]) -> Self:
        """Draws with the host's OpenGL context, which must be current for every call."""
        return cls(world, size, _Hosted())

    @property
    def size(self) -> tuple[int, int]:
        return self._size

    @size.setter
    def size(self, size: tuple[int, int]) -> None:
        self._size: tuple[int, int] = checked(size, tuple[_Side, _Side], "size")

    def frame(self, *arguments: Any, **options: Any) -> Array:
        """One pass as an array, top row first. It takes the arguments of `shot`."""
        shot = self.shot(*arguments, **options)
        with self._current():
            return self._renderer.read(shot)

    def picture(self, *arguments: Any, **options: Any) -> Array:
        """As `frame`, but a pass of numbers comes as an 8-bit picture of them."""
        shot = self.shot(*arguments, **options)
        with self._current():
            return self._renderer.read(shot, as_picture=True)

    def draw(self, framebuffer: int = 0, **options: Any) -> None:
        """Draws a pass, as a picture, into a framebuffer. It takes the arguments of `shot`."""
        shot = self.shot(**options)._replace(backdrop=BACKDROP)
        with self._current():
            self._renderer.present(shot, framebuffer)

    def shot(
        self,
        origin: tuple[float, float] = (0, 0),
        zoom: float = 1.0,
        time: str | float | None = None,
        sun: tuple[float, float] | None = None,
        show: str = "lit",
        seconds: float = 0.0,
        actors: Sequence[Actor] = (),
        draft: bool = False,
        contours: bool = False,
        objects: bool = True,
    ) -> Shot:
        """`origin` is the top left. `sun` is (azimuth, elevation), in place of the hour's."""
        asked: _Request = checked(_Request(origin, zoom, sun, seconds), _Request, "frame")
        if show not in PASSES:
            raise Error(f"there is no pass {show!r}: choose from {', '.join(PASSES)}")
        world = self.world
        hour = 12.0 if time is None else parse_time(time)
        self._watcher.report(asked.zoom)
        self._stage(actors, hour, objects)

        view = Rect.sized(*asked.origin, self.size[0] / asked.zoom, self.size[1] / asked.zoom)
        cast = [actors[-1 - key] for key in self._scene.actors["id"].tolist()]
        torches = [actor.light or world.sprite(actor.sprite).light for actor in cast]
        weather = world.weather
        heading = heading_of(weather.wind_from)
        return Shot(
            asked.origin,
            asked.zoom,
            self.size,
            daylight(world.day, hour, asked.sun),
            show,
            self._lights.at(view, hour, asked.seconds, self._scene.actors, torches),
            Air(weather.wind, heading, weather.clouds, weather.mist, weather.mist_height),
            asked.seconds,
            world.day.softness,
            world.day.contact,
            world.day.dapple,
            world.settings.pixel_art,
            draft,
            contours,
            self._reveal(cast) if cast else _NOTHING_REVEALED,
        )

    def close(self) -> None:
        if self._context:
            self.world.changed.disconnect(self._notice)
            with self._current():
                self._renderer.close()
            self._context.close()
            self._context = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _notice(self, change: Change) -> None:
        self._lights.notice(change)
        self._watcher.notice(change)

    def _stage(self, actors: Sequence[Actor], hour: float, objects: bool) -> None:
        """Sets what the scene shows beyond the document, and reports what that changes."""
        scene, before = self._scene, self._scene.actors
        if actors or len(before):
            scene.cast(actors)
            same = before == scene.actors if len(before) == len(scene.actors) else False
            for instances in (before, scene.actors):
                self._watcher.instances_changed(instances[~np.broadcast_to(same, len(instances))])
        levels = {i: burning(light.hours, hour) for i, light in self._lights.carried().items()}
        glow = {sprite: round(level * 15) / 15 for sprite, level in levels.items() if level < 1}
        if glow != scene.glow:
            scene.glow = glow
            self._renderer.colors_changed()
        if objects != scene.objects_shown:
            scene.objects_shown = objects
            self._renderer.everything_changed()

    def _reveal(self, cast: Sequence[Actor]) -> tuple[float, float, float, float]:
        for actor, instance in zip(cast, self._scene.actors, strict=True):
            if actor.revealed:
                height = float(instance["high"][2] - instance["foot"][2])
                x, y = drawn_at(instance["foot"]).tolist()
                return x, y - height / 2, height * 1.1, float(instance["foot"][1])
        return _NOTHING_REVEALED

    @contextmanager
    def _current(self) -> Iterator[None]:
        if self._context is None:
            raise Error("this viewer is closed")
        with _refusals(), self._context.current():
            yield


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except Unsupported as error:
        raise Error(str(error)) from None
