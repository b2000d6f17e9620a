"""Small files, made as map programs make them."""

import base64
import json
from io import BytesIO

from PIL import Image, ImageDraw

WAGON = {
    "id": "wagon", "name": "Wagon", "x": 4, "y": 6, "facing": "north", "width": 2, "length": 4,
    "speed": 25, "propulsion": ["pushed"], "acceleration": 25, "max_speed": 100, "max_hp": 120,
    "hardness": 5, "driver": "Zoë",
}  # fmt: skip
DRIVER = {"id": "Zoë", "x": 4, "y": 8, "hp": 40, "aboard": "wagon", "driving": 8}


def scene(wagon=(), **parts):
    return {"vehicles": [WAGON | dict(wagon)], "creatures": [DRIVER], **parts}


def picture(squares=(10, 12), square=20, margin=(0, 0), format="PNG", **options):
    """Squared paper. `margin` is the pixels before its first grid lines."""
    size = [count * square + more for count, more in zip(squares, margin, strict=True)]
    image = Image.new("RGB", size, "tan")
    pen = ImageDraw.Draw(image)
    for x in range(margin[0], size[0], square):
        pen.line([(x, 0), (x, size[1])], "black")
    for y in range(margin[1], size[1], square):
        pen.line([(0, y), (size[0], y)], "black")
    return saved(image, format, **options)


def saved(image, format="PNG", **options):
    out = BytesIO()
    image.save(out, format, **options)
    return out.getvalue()


def uvtt(walls=(), doors=(), size=(10, 12), origin=(0, 0), image=b"", **fields):
    """Walls and doors are lists of points, measured from the map's corner."""

    def spots(points):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in points]

    file = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": origin[0], "y": origin[1]},
            "map_size": {"x": size[0], "y": size[1]},
            "pixels_per_grid": 20,
        },
        "line_of_sight": [*map(spots, walls)],
        "portals": [{"bounds": spots(door), "closed": True} for door in doors],
        "image": base64.b64encode(image).decode(),
    }
    return json.dumps(file | fields).encode()


def street_map():
    """A .dd2vtt of 10 × 12 squares, with walls a hair off the grid.

    A 10-ft street runs north up columns 4 and 5, and ends at a wall along y = 2. A door is in its
    east side from y = 6 to y = 7.
    """
    west, east = 4.04, 5.97
    walls = [[(west, 12), (west, 2.03), (east, 2.03), (east, 6)], [(east, 7), (east, 12)]]
    return uvtt(walls, [[(east, 6), (east, 7)]], origin=(2, 1), image=picture())
