"""A slow, plain ray caster. It follows docs/shadows.md and shares no code with the renderer."""

from dataclasses import dataclass, field

import numpy as np

STEP = 0.8  # In art pixels.
CLEARANCE = 2.0  # A ray ignores the solid that it starts on for this far.


def bilinear(grid, x, y):
    x, y = np.clip(x, 0, grid.shape[1] - 1.001), np.clip(y, 0, len(grid) - 1.001)
    i, j = np.floor(x).astype(int), np.floor(y).astype(int)
    upper = grid[j, i] + (grid[j, i + 1] - grid[j, i]) * (x - i)
    lower = grid[j + 1, i] + (grid[j + 1, i + 1] - grid[j + 1, i]) * (x - i)
    return upper + (lower - upper) * (y - j)


@dataclass
class Thing:
    mask: np.ndarray  # Its foot is at the bottom centre.
    shape: str
    x: float
    y: float
    height: float
    altitude: float = 0.0
    darkness: float = 1.0
    flip: bool = False
    depth: float = 0.0
    facing: float = 180.0
    ground: float = 0.0

    def __post_init__(self):
        self.art = self.mask[:, ::-1] if self.flip else self.mask
        self.rows, self.columns = self.art.shape
        self.scale = self.height / self.rows
        self.half_depth = np.zeros(self.art.shape)
        for row, line in enumerate(self.art):
            edges = np.flatnonzero(np.diff(np.r_[0, line, 0]))
            for start, stop in edges.reshape(-1, 2):
                offset = np.arange(start, stop) + 0.5 - (start + stop) / 2
                self.half_depth[row, start:stop] = ((stop - start) / 2) ** 2 - offset**2
        padded = np.pad(self.half_depth, [(2, 2), (0, 0)])
        self.half_depth = np.sqrt(sum(padded[i : i + self.rows] for i in range(5)) / 5)
        turn = np.radians(self.facing - 180)
        self.along = np.array([np.cos(turn), np.sin(turn)])

    def local(self, points):
        return (points - (self.x, self.y, self.ground + self.altitude)) / self.scale

    def sample(self, image, u, v):
        column = np.floor(u + self.columns / 2).astype(int)
        row = np.floor(self.rows - v).astype(int)
        inside = (column >= 0) & (column < self.columns) & (row >= 0) & (row < self.rows)
        return inside * image[row.clip(0, self.rows - 1), column.clip(0, self.columns - 1)]

    def depth_at(self, u, v):
        x, y = u + self.columns / 2 - 0.5, self.rows - v - 0.5
        return bilinear(self.half_depth, x, y) * self.sample(self.art, u, v)

    def seen(self, x, y):
        """Which picture points it covers, and their z."""
        base = self.ground + self.altitude
        u, v = (x - self.x) / self.scale, (self.y - base - y) / self.scale
        if self.shape == "flat":
            u = u / self.along[0]
            v = v + u * self.along[1]
        rise = {
            "round": v + self.depth_at(u, v),
            "flat": v,
            "box": np.minimum(v, self.rows - self.depth),
            "lying": 0 * v,
        }[self.shape]
        return self.sample(self.art, u, v) > 0, base + rise * self.scale

    def blocks(self, starts, ways, lengths, own):
        p, d = self.local(starts), ways / self.scale
        if self.shape in ("flat", "lying"):
            normal = (0, 0, 1) if self.shape == "lying" else (-self.along[1], self.along[0], 0)
            t = -(p @ normal) / (d @ normal + 1e-12)
            x, y, z = (p + t[:, None] * d).T
            u, v = (x, -y) if self.shape == "lying" else (x * self.along[0] + y * self.along[1], z)
            covered = self.sample(self.art, u.clip(-1e6, 1e6), v.clip(-1e6, 1e6)) > 0
            return covered & (t > 1e-3) & (t < lengths) & ~own

        # Only the part of each ray within a ball round the thing is walked.
        middle = np.array([0, -self.depth / 2, self.rows / 2])
        radius = np.hypot(self.rows, self.columns + self.depth) * 0.75 * self.scale
        to_middle = (middle - p) * self.scale
        nearest = (to_middle * ways).sum(1)
        rays = np.flatnonzero((to_middle**2).sum(1) - nearest**2 < radius**2)
        t = np.maximum(nearest - radius, np.where(own, CLEARANCE * self.scale, 0.02))[rays]
        stop = np.minimum(nearest + radius, lengths)[rays]
        hit = np.zeros(len(starts), bool)
        while len(rays):
            x, y, z = (p[rays] + t[:, None] * d[rays]).T
            if self.shape == "box":
                inside = (np.abs(x) < self.columns / 2) & (y < -1e-6) & (y > -self.depth)
                inside &= (z > 0) & (z < self.rows - self.depth)
            else:
                inside = np.abs(y) < self.depth_at(x, z - y)
            hit[rays] = inside & (t < stop)
            going = ~inside & (t < stop)
            rays, t, stop = rays[going], t[going] + STEP * self.scale, stop[going]
        return hit


@dataclass
class Scene:
    things: list = field(default_factory=list)
    posts: np.ndarray | None = None  # Heights 4 px apart, from the world's corner.

    def ground(self, x, y):
        return 0.0 * x if self.posts is None else bilinear(self.posts, x / 4, y / 4)

    def visible(self, origin, size):
        """Each pixel's point, and the index of the thing that it shows (-1 for ground)."""
        y, x = np.mgrid[: size[1], : size[0]].reshape(2, -1) + 0.5
        x, y = x + origin[0], y + origin[1]
        z = np.zeros(len(x))
        if self.posts is not None:
            for level in np.arange(self.posts.min(), self.posts.max() + 0.25, 0.25):
                z = np.where(self.ground(x, y + level) >= level, level, z)
            z = self.ground(x, y + z).clip(z, z + 0.25)
        ground, owner = z, np.full(len(x), -1)

        def turn(index):
            thing = self.things[index]
            floors = {t.altitude for t in self.things if t.shape == "lying"}
            storey = sum(floor <= thing.altitude for floor in floors)
            return storey, thing.shape != "lying", thing.y

        for index in sorted(range(len(self.things)), key=turn):
            covered, height = self.things[index].seen(x, y)
            covered &= height >= ground - 5
            z, owner = np.where(covered, height, z), np.where(covered, index, owner)
        return np.stack([x, y + z, z], 1), owner

    def shade(self, points, owner, ways, lengths):
        shade = np.zeros(len(points))
        for index, thing in enumerate(self.things):
            hit = thing.blocks(points, ways, lengths, owner == index)
            shade = np.maximum(shade, hit * thing.darkness)
        rays, t = np.flatnonzero(shade < 1), 1.0
        while self.posts is not None and len(rays):
            x, y, z = (points[rays] + t * ways[rays]).T
            under = z < self.ground(x, y) - 0.05
            shade[rays[under]] = 1
            t += 1.0
            rays = rays[
                ~under & (t < lengths[rays]) & ((z < self.posts.max()) | (ways[rays, 2] < 0))
            ]
        return shade

    def sun_shadow(self, origin, size, azimuth, elevation):
        points, owner = self.visible(origin, size)
        a, e = np.radians([azimuth, elevation])
        way = np.array([np.sin(a) * np.cos(e), -np.cos(a) * np.cos(e), np.sin(e)])
        ways, lengths = np.tile(way, (len(points), 1)), np.full(len(points), 1e6)
        return self.shade(points, owner, ways, lengths).reshape(size[::-1])

    def lamp_shadow(self, origin, size, lamp):
        points, owner = self.visible(origin, size)
        lengths = np.linalg.norm(lamp - points, axis=1)
        ways = (lamp - points) / lengths[:, None]
        return self.shade(points, owner, ways, lengths).reshape(size[::-1])


def brute_force_march(obstacles, lamp):
    """C. Humphrey's method: 100 steps from each pixel, halfway to the light."""
    y, x = np.indices(obstacles.shape) + 0.5
    dark = np.zeros(obstacles.shape, bool)
    for step in range(100):
        part = step / 200
        dark |= obstacles[
            (y + (lamp[1] - y) * part).astype(int), (x + (lamp[0] - x) * part).astype(int)
        ]
    return dark
