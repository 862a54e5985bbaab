import base64
import json
import os
import random
import re
import resource

import pytest
import zstandard

import gloaming
from editor.document import limits
from gloaming.cli import main
from tests.files.helpers import VERSION_1, command, contents

OAK = r'(?m)^\{"id":\d+,"sprite":"oak".*?\}'


def damage(path, pattern, replacement):
    """Returns the number of the first line that changed."""
    text = path.read_text()
    match = re.search(pattern, text)
    path.write_text(text[: match.start()] + match.expand(replacement) + text[match.end() :])
    return text.count("\n", 0, match.start()) + 1


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        ('"height":120.0', '"height":NaN', "NaN is not a finite number"),
        ('"height":120.0', '"height":-Infinity', "-Infinity is not a finite number"),
        ('"height":120.0', '"height":1e999', "height is 1e999"),
        ('"height":120.0', '"height":"tall"', 'height is "tall": Expected `float`'),
        ('"height":120.0', '"height":-3', "height is -3"),
        (',"height":120.0', "", "height is missing"),
        ('"height":120.0', '"hieght":120.0', "no field 'hieght'"),
        ('"x":4.0,"y":4.0', '"x":999999,"y":999999', "<= 8192"),
        ('"lamps":', '"objects": [{"id": 1}], "lamps":', "duplicate section"),
        ('"shape":"box"', '"shape":"cube"', "expected one of round"),
        ('"value":true', '"value":"yes"', "properties['open'] is"),
        ('"sprite":"oak"', '"sprite":"oka"', "no sprite 'oka'"),
        ('"layer":12', '"layer":13', "no layer 13"),
        ('"material":"tar"', '"material":"tra"', "no material 'tra'"),
        ('"ground":"sand"', '"ground":"lava"', "no material 'lava'"),
        (r'"sprites":\["tile"', '"sprites":["tlie"', "no sprite 'tlie'"),
        ('"tint":"#ffc0c080"', r'"tint":"#ffc0c0\\n"', "tint is"),
        (r'\{"id":22,', '{"id":21,', "duplicate id 21"),
        (OAK, r"\g<0>,\g<0>", "duplicate id"),
        (OAK, "<<<<<<< HEAD\n", "conflict marker"),
        (OAK, "7", "Expected `object`"),
        ('"lamps":', '"lumps":', "no section 'lumps'"),
        (r'("material":"tar".*?"data":".{40})....', r"\1AAAA", "damaged"),
        (r'("material":"tar".*?"data":")', r"\1!", "base64"),
        ('"count":3', '"count":4', "does not hold 4 tiles"),
        ('"width":600', '"width":999999', "<= 262144"),
        ('(?s)"height":120.0.*', '"hei', "cut short"),
    ],
    ids=lambda value: value[:24],
)
def test_damage_is_named_with_its_line_and_salvaged(saved, pattern, replacement, cause):
    line = damage(saved, pattern, replacement)
    with pytest.raises(gloaming.Error) as caught:
        gloaming.load(saved)
    message = str(caught.value)
    assert re.match(rf"{re.escape(str(saved))}: line {line}\b", message) and cause in message
    assert message in gloaming.check(saved, saved.with_name("new.world"))
    assert len(gloaming.load(saved.with_name("new.world")).own_sprites) >= 4


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a Gloaming world"),
        (b"[1]", "not a Gloaming world"),
        (b'{"type": "map"}', "not a Gloaming world"),
        (b'{"format": "gloaming-world", "version": 2, "objects": 1}', "version 2 is newer"),
        (b'{"format": "gloaming-world", "version": "1"}', "version should be 1"),
        (b'{"format": "gloaming-world", "version": 1}', "settings are missing"),
        (b'{"format": "gloaming-world", "day": ' + b"[" * 99999, "nested too deeply"),
    ],
    ids=lambda value: value[:24],
)
def test_other_files_are_refused(tmp_path, content, cause):
    (tmp_path / "a.world").write_bytes(content)
    with pytest.raises(gloaming.Error, match=rf"a\.world: .*{cause}"):
        gloaming.load(tmp_path / "a.world")


def test_what_is_not_a_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", tmp_path, tmp_path / "absent", "nul\0", None, 7):
        with pytest.raises(gloaming.Error):
            gloaming.load(path)


@pytest.mark.parametrize("indent", [None, 2])
def test_check_lists_every_problem_and_salvages_the_rest(saved, capsys, indent):
    expected = contents(gloaming.load(saved))
    if indent:
        saved.write_text(json.dumps(json.loads(saved.read_bytes()), indent=indent))
    damage(saved, r'"height": ?120.0', '"height": NaN')
    damage(saved, r'"darkness": ?0.5', '"darkness": 7')
    damage(saved, r'(?m)^ *"lamps"', r"=======\n\g<0>")
    before, new = saved.read_bytes(), saved.with_name("new.world")

    assert main(["check", str(saved), "--salvage", str(new)]) == 1
    listed = capsys.readouterr().err
    assert len(listed.splitlines()) == 3
    assert all(cause in listed for cause in ("NaN", "darkness is 7", "conflict marker"))
    kept = {key: it for key, it in expected["objects"].items() if it["sprite"] != "oak"}
    expected["objects"] = {key: it | {"darkness": 1.0} for key, it in kept.items()}
    assert contents(gloaming.load(new)) == expected
    assert saved.read_bytes() == before
    with pytest.raises(gloaming.Error, match="already exists"):
        gloaming.check(saved, saved)


def test_salvage_keeps_both_sides_of_a_text_conflict(saved):
    theirs = r'{"id":\1,"sprite":"oak","layer":2,"x":9,"y":9,"height":9}'
    sides = rf"<<<<<<< HEAD\n\g<0>\n=======\n{theirs},\n>>>>>>> other"
    damage(saved, r'\{"id":(\d+),"sprite":"oak".*', sides)
    gloaming.check(saved, saved.with_name("new.world"))
    objects = gloaming.load(saved.with_name("new.world")).objects.values()
    assert sorted(it.height for it in objects if it.sprite == "oak") == [9, 120]


def test_check_finds_what_loads_but_never_shows(saved):
    damage(saved, '"layer":12', '"layer":11')
    (problem,) = gloaming.check(saved)
    assert "'Decals' is for ground" in problem


ODD_VALUES = [
    *(b"null", b"true", b"-1", b"0", b"1e308", b"1e-320", b"9" * 30, b"NaN", b"[]", b"{}", b"[[]]"),
    *(b'""', b'"\\u0000"', b'"\\ud800"', b'"\xff"', b'"' + b"x" * 5000 + b'"', b'"../.."', b"11"),
]
TOKEN = re.compile(rb'"(?:[^"\\]|\\.)*"|[-\d.e]+|\[[^\[\]]*\]|\{[^{}]*\}')
NUMBER = re.compile(rb"(?<=[:,\[])-?[\d.]+")


def mutated(text, chance):
    lines, at = text.splitlines(keepends=True), chance.randrange(len(text))
    match chance.randrange(9):
        case 0:
            return text[:at] + chance.randbytes(1) + text[at + 1 :]
        case 1:
            return text[: at + 1] + text[at + chance.choice([2, 40, 10**6]) :]
        case 2:
            lines.insert(chance.randrange(len(lines)), chance.choice(lines))
        case 3:
            lines[chance.randrange(len(lines))] = b" "
        case 4 | 5:
            if number := NUMBER.search(text, at):
                value = chance.choice([b"0", b"1", b"-1", b"1e-9", b"8192", b"999999", b"2.0"])
                return text[: number.start()] + value + text[number.end() :]
        case _:
            if token := TOKEN.search(text, text.find(b":", at)):
                value = chance.choice(
                    [*ODD_VALUES, *chance.choices(TOKEN.findall(text) or [b""], k=4)]
                )
                return text[: token.start()] + value + text[token.end() :]
    return b"".join(lines)


def test_fuzzed_files_load_or_are_refused_and_salvage_always_loads(saved, long):
    clean, new = (VERSION_1 / "everything.world").read_bytes(), saved.with_name("new.world")
    outcomes = {"loaded": 0, "refused": 0}
    for seed in range(10_000 if long else 150):
        chance, text = random.Random(seed), clean
        for _ in range(chance.choice([1, 1, 1, 3])):
            text = mutated(text, chance)
        saved.write_bytes(text)
        try:
            gloaming.load(saved)
            outcomes["loaded"] += 1
        except gloaming.Error as error:
            assert str(error).startswith(str(saved)) and len(str(error)) < 1000, seed
            outcomes["refused"] += 1
        new.unlink(missing_ok=True)
        try:
            gloaming.check(saved, new)
        except gloaming.Error as error:
            assert re.search("not a Gloaming world|newer|empty", str(error)), seed
        else:
            gloaming.load(new)
    assert min(outcomes.values()) > 10


def too_long(path, long):
    os.truncate(path, limits.FILE_BYTES + 1)


def too_wide(path, long):
    damage(path, '"width":600', '"width":1000000000')


def bomb():
    packer = zstandard.ZstdCompressor().compressobj(size=2**31)
    packed = b"".join(packer.compress(bytes(2**24)) for _ in range(2**7)) + packer.flush()
    return base64.b64encode(packed).decode()


def chunk_bomb(path, long):
    damage(path, r'("material":"tar".*?"data":")[^"]*', rf"\g<1>{bomb()}")


def tile_bomb(path, long):
    damage(path, '"count":3', f'"count":{2**31}')


def too_many_objects(path, long):
    line = '{"id":1,"sprite":"oak","layer":2,"x":1,"y":1,"height":9},\n' if long else "{},"
    head, tail = path.read_text().split('"objects": [')
    path.write_text(head + '"objects": [' + line * limits.OBJECTS + tail)


def endless_objects(path, long):
    head, tail = path.read_text().split('"objects": [')
    path.write_text(head + '"objects": [' + "0," * 30_000_000 + tail)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (too_long, "at most 2,147,483,648 bytes"),
        (too_wide, "<= 262144"),
        (chunk_bomb, "wrong size"),
        (tile_bomb, "<= 16000000"),
        (too_many_objects, "the limit is 4,000,000"),
        (endless_objects, "not enough memory"),
    ],
)
def test_past_a_limit_comes_a_refusal_under_a_memory_and_time_cap(saved, long, spoil, cause):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    spoil(saved, long)
    done = command("check", saved, preexec_fn=cap, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    saved.unlink()
    assert done.returncode == 1 and cause in done.stderr and len(done.stderr.splitlines()) == 1
