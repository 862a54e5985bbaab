"""Makes passes.jpg, the picture in docs/shadows.md."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import gloaming

world = gloaming.World(700, 420)
world.paint("dirt", [(0, 370), (300, 340), (700, 380)], radius=22)
world.fence("fence", [(230, 405), (400, 395)])
for sprite, x, y in [
    ("oak", 100, 290),
    ("pine", 250, 265),
    ("cottage", 470, 230),
    ("walker", 590, 335),
    ("lantern", 530, 365),
]:
    world.place(sprite, x, y)

sheet = Image.new("RGB", (1404, 1268))
with gloaming.Viewer(world, (700, 420)) as viewer:
    for index, show in enumerate(["albedo", "height", "shadowmap", "shadow", "lamps", "lit"]):
        picture = Image.fromarray(viewer.picture(show=show, time=18.1, sun=(258, 24)))
        ImageDraw.Draw(picture).rectangle((0, 0, 130, 30), fill="#14141e")
        ImageDraw.Draw(picture).text((10, 4), show, font=ImageFont.load_default(18))
        sheet.paste(picture, (index % 2 * 704, index // 2 * 424))
sheet.save(Path(__file__).with_suffix(".jpg"), quality=85)
