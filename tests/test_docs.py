"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

import gloaming

ROOT = Path(__file__).parents[1]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)


def draw_art(code):
    """The images that a page adds to a world without first drawing them itself."""
    for name in re.findall(r'add_\w+\("\w+", "([^"]+\.png)"', code):
        if f'.save("{name}")' not in code:
            picture = Image.new("RGBA", (64, 96))
            ImageDraw.Draw(picture).ellipse((0, 0, 63, 95), "forestgreen")
            Path(name).parent.mkdir(exist_ok=True)
            picture.save(name)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, namespace = page.read_text("utf-8"), {}
    draw_art(text)
    for block in FENCED.finditer(text):
        if block[1] == "python":
            above = "\n" * text.count("\n", 0, block.start(2))  # A failure names the page's line.
            exec(compile(above + block[2], page, "exec"), namespace)


@each_page
def test_the_links_resolve(page):
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"]+)', prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_reference_names_what_there_is():
    text = prose(ROOT / "docs/scripting.md")
    table = text[text.index("| For | Methods") :].split("\n\n")[0]
    assert [
        name for name in re.findall(r"`(\w+)`", table) if not hasattr(gloaming.World, name)
    ] == []
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    assert [
        name for name in gloaming.__all__ if not re.search(rf"gloaming\.{name}\b", manual)
    ] == []
