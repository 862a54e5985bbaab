"""A walk through a world in pygame-ce, with the time of day live.

    python examples/pygame_walk.py [FILE.world]

Arrows or WASD walk. Q and E turn the clock, Space stops it, and T lights a torch.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import pygame

import gloaming
import resources

SIZE = 960, 540
SPEED = 140  # Pixels a second.
HOURS_A_SECOND = 0.15


@dataclass
class Game:
    world: gloaming.World
    place: pygame.Vector2
    hour: float
    seconds: float = 0.0
    sprite: str = "walker"
    flip: bool = False
    torch: bool = False
    paused: bool = False

    def advance(self, elapsed: float) -> None:
        keys = pygame.key.get_pressed()

        def held(*codes: int) -> bool:
            return any(keys[code] for code in codes)

        east = held(pygame.K_d, pygame.K_RIGHT) - held(pygame.K_a, pygame.K_LEFT)
        south = held(pygame.K_s, pygame.K_DOWN) - held(pygame.K_w, pygame.K_UP)
        if east or south:
            self.place += pygame.Vector2(east, south).normalize() * SPEED * elapsed
            self.place.x = pygame.math.clamp(self.place.x, 0, self.world.width)
            self.place.y = pygame.math.clamp(self.place.y, 0, self.world.height)
            self.sprite = "walker_side" if east else "walker" if south > 0 else "walker_back"
            self.flip = east < 0
        pace = (not self.paused) + 20 * (keys[pygame.K_e] - keys[pygame.K_q])
        self.hour = (self.hour + pace * HOURS_A_SECOND * elapsed) % 24
        self.seconds += elapsed

    def draw(self, viewer: gloaming.Viewer) -> None:
        x, y = self.place
        light = gloaming.Light(height=36, flicker=0.3) if self.torch else None
        walker = gloaming.Actor(self.sprite, x, y, flip=self.flip, light=light, revealed=True)
        # A whole origin lets the viewer scroll what it has already drawn.
        origin = round(x - SIZE[0] / 2), round(y - self.world.height_at(x, y) - SIZE[1] / 2)
        viewer.draw(origin=origin, time=self.hour, seconds=self.seconds, actors=[walker])

    def caption(self) -> str:
        shaded = self.world.shade_at([tuple(self.place)], time=self.hour)[0] > 0.5
        clock = f"{int(self.hour):02}:{int(self.hour % 1 * 60):02}"
        return f"{clock}, in the {'shade' if shaded else 'open'}"


def play(game: Game, viewer: gloaming.Viewer) -> None:
    clock = pygame.time.Clock()
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            game.torch ^= key == pygame.K_t
            game.paused ^= key == pygame.K_SPACE
        game.advance(clock.tick(60) / 1000)
        game.draw(viewer)
        pygame.display.set_caption(game.caption())
        pygame.display.flip()


def save_screenshot(path: Path) -> None:
    from OpenGL import GL

    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
    pixels = GL.glReadPixels(0, 0, *SIZE, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
    pygame.image.save(pygame.image.frombytes(bytes(pixels), SIZE, "RGBX", True), path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", default=resources.DEFAULT_SAMPLE)
    parser.add_argument("--hour", type=float, default=16.5)
    parser.add_argument("--screenshot", type=Path, help="save the first frame and stop")
    arguments = parser.parse_args()
    world = gloaming.load(arguments.file)
    game = Game(world, pygame.Vector2(world.width, world.height) / 2, arguments.hour)

    pygame.display.init()
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.set_mode(SIZE, pygame.OPENGL | pygame.DOUBLEBUF)
    with gloaming.Viewer.in_current_context(world, SIZE) as viewer:
        if arguments.screenshot:
            game.draw(viewer)
            save_screenshot(arguments.screenshot)
            print(game.caption())
        else:
            play(game, viewer)
    pygame.quit()


if __name__ == "__main__":
    main()
