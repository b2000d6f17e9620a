"""Pictures as maps."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from tests.files.samples import picture, saved, scene, street_map, uvtt
from wideturn.files import limits, pictures
from wideturn.rules.model.obstacle import Wall
from wideturn.table.commands import messages


def served(gm, suffix=""):
    reply = gm.site.client.get(f"{gm.path}/pictures/{gm.board.setting.map.image}{suffix}")
    assert reply.mimetype == "image/webp"
    return reply.data


def opened(data):
    return Image.open(BytesIO(data))


def claiming(width, height):
    """A PNG whose header states a size that its data does not have."""
    png = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_photo_is_turned_upright_and_only_its_pixels_are_served(site, format):
    photo, exif = Image.new("RGB", (60, 30), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 30, 30))
    exif.update({0x0112: 6, 0x010E: "PRIVATE"})
    gm = site.open(saved(photo, format, exif=exif, xmp=b"PRIVATE") + b"<script>PRIVATE")
    image, map = opened(served(gm)), gm.board.setting.map
    assert (image.size, map.height / map.width) == ((30, 60), 2)
    assert image.getpixel((15, 5))[0] > 200 > 50 > image.getpixel((15, 55))[0]
    assert b"PRIVATE" not in served(gm)


def test_a_cameras_faulty_tag_does_not_keep_a_photo_out():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x011A: 72})
    # The fraction that was its resolution becomes its description.
    faulty = exif.tobytes().replace(b"\x01\x1a\x00\x05", b"\x01\x0e\x00\x05")
    assert faulty != exif.tobytes()
    developed = pictures.resize(picture((3, 1), format="JPEG", exif=faulty))
    assert (developed.width, developed.height) == (20, 60)


@pytest.mark.parametrize(
    ("mode", "colour", "format", "seen"),
    [
        ("I;16", 128 * 257, "PNG", (128, 128, 128)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("P", (0, 128, 0), "PNG", (0, 128, 0)),
        ("LA", (90, 128), "PNG", (90, 90, 90, 128)),
        ("CMYK", (255, 0, 0, 0), "JPEG", (0, 255, 255)),
    ],
)
def test_colours_survive_from_any_mode(mode, colour, format, seen):
    developed = pictures.resize(saved(Image.new(mode, (16, 16), colour), format))
    assert opened(developed.full).getpixel((8, 8)) == pytest.approx(seen, abs=4)


def test_a_long_picture_is_scaled_down_and_phones_get_a_smaller_copy(site):
    gm = site.open(saved(Image.new("L", (16384, 64))))
    assert [opened(served(gm, suffix)).size for suffix in ("", "-small")] == [(8192, 32), (2048, 8)]


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (claiming(20_000, 9000), "20,000 × 9,000 pixels"),
        (picture()[:200], "damaged"),
        (picture(format="JPEG")[:900], "damaged"),
        (picture(format="WEBP")[:90], "damaged"),
        (picture(format="GIF"), "PNG, JPEG and WebP"),
        (b"<svg onload='alert(1)'/>", "PNG, JPEG and WebP"),
        (b"", "is empty"),
        (uvtt(image=b"GIF89a"), "not a PNG"),
        (uvtt().replace(b'"image": ""', b'"image": "abcde"'), "not base64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_fit_picture_is_refused(site, data, named):
    assert named in site.refusal(data)


def test_too_large_a_file_is_refused_by_its_stated_length(site):
    stated = {"CONTENT_LENGTH": str(limits.MAX_FILE_BYTES + 1)}
    assert "128 MB" in site.post(b"{}", environ_overrides=stated).json["message"]


def test_a_table_keeps_only_so_many_pictures(site):
    gm = site.open(picture())
    for _ in range(limits.MAX_PICTURES - 1):
        assert gm.drop(picture((2, 2))).status_code == 200
    before = gm.table.state
    assert "at most 20 pictures" in gm.drop(picture()).json["message"]
    assert gm.table.state is before


def test_a_second_map_replaces_the_walls_of_the_first_and_nothing_else(site):
    gm = site.open(scene())
    gm.drop(street_map())
    gm.do(messages.DrawWall((0, 0), (1, 0), "wooden_wall"))
    first = gm.table.state.game
    gm.drop(uvtt([[(7, 7), (8, 7)]]))
    assert [wall.start for wall in gm.board.every(Wall)] == [(0, 0), (7, 7)]
    assert gm.request("DELETE", "map").status_code == 200
    assert (gm.board.setting.map, len(gm.board.things)) == (None, 3)
    gm.do(messages.Undo())
    gm.do(messages.Undo())
    assert gm.table.state.game == first
    assert opened(served(gm)).size == (200, 240)


@pytest.mark.parametrize(("squares", "fits"), [((10, 12), True), ((12, 10), False)])
def test_a_picture_of_the_same_shape_goes_under_walls_that_came_without_one(site, squares, fits):
    gm = site.open(uvtt([[(7, 7), (8, 7)]]))
    gm.drop(picture(squares))
    assert (gm.board.setting.map.width == 10, bool(gm.board.things)) == (fits, fits)
    assert served(gm)
