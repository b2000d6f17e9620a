"""Account what a file is by what it holds, and reading all of it. Nothing is stored here."""

import re
from typing import NamedTuple

from wideturn.files import archive, limits, pictures, scenes, uvtt
from wideturn.files.archive import Stored
from wideturn.files.pictures import Picture
from wideturn.files.validate import show, validating
from wideturn.rules.model import reading
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Map, Scene
from wideturn.table.lobby import new_game
from wideturn.table.seats import Roster
from wideturn.table.state import State

_JSON = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*[{\[/]")
"""Perhaps faulty, and in any of its encodings."""

_GUESSED_SQUARES = 30
"""Along a picture's longer side, until the GM lines it up."""


class Plan(NamedTuple):
    """A map with its walls, or a bare picture whose squares are still a guess."""

    map: Map
    picture: Picture | None
    walls: tuple[Wall, ...] = ()
    guessed: bool = False


def read(data: bytes) -> Plan | Scene | Stored:
    limits.check_size(len(data))
    if archive.is_archive(data):
        return archive.unpack(data)
    if pictures.is_picture(data):
        return _bare(pictures.resize(data))
    if data and not _JSON.match(data):
        raise Refusal(
            "file",
            "Wideturn cannot open this kind of file. It opens PNG, JPEG and WebP pictures, "
            "Universal VTT maps, JSON scenes and its own tables.",
        )
    limits.check_values(data)
    raw = reading.parse(data)
    if uvtt.is_uvtt(raw):
        return _universal(uvtt.read(raw))
    scene = scenes.read(raw)
    game = new_game(scene)
    with validating("The scene"):
        show(State(0, game, Roster.new(scene.name)))
    return scene


def _bare(picture: Picture) -> Plan:
    square = max(picture.width, picture.height) / _GUESSED_SQUARES
    map = Map(width=picture.width / square, height=picture.height / square, image=picture.name)
    return Plan(map, picture, guessed=True)


def _universal(file: uvtt.Uvtt) -> Plan:
    walls, data = file.scene().walls, file.picture()
    picture = pictures.resize(data) if data else None
    map = Map(width=file.size[0], height=file.size[1], image=picture.name if picture else None)
    return Plan(map, picture, walls)
