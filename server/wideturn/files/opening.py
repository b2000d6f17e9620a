"""Telling what a file is by what it holds, and reading all of it. Nothing is stored here."""

import os
import re
from typing import IO, NamedTuple

from msgspec.structs import replace

from wideturn.files import archive, limits, pictures, scenes, uvtt
from wideturn.files.archive import Stored
from wideturn.files.pictures import Picture
from wideturn.files.validate import show, validating
from wideturn.rules.model import reading
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Map, Scene
from wideturn.rules.turn.game import new_game
from wideturn.table.seats import Roster
from wideturn.table.state import State

_JSON = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*(?:[{\[/]|\Z)")
"""Perhaps faulty, and in any of its encodings."""

_GUESSED_SQUARES = 30
"""Along a picture's longer side, until the GM lines it up."""


class MapFile(NamedTuple):
    """A map with its walls, or a bare picture whose squares are still a guess."""

    map: Map
    picture: Picture | None
    walls: tuple[Wall, ...] = ()
    guessed: bool = False
    notes: tuple[str, ...] = ()
    """Tell the GM what was left out."""

    @property
    def copies(self) -> dict[str, bytes]:
        """The copies of its picture, as they are stored."""
        return self.picture.copies if self.picture else {}


Contents = MapFile | Scene | Stored


def read(file: IO[bytes]) -> Contents:
    """A file can be hundreds of megabytes, so each form of it goes once the next is made."""
    limits.check_size(file.seek(0, os.SEEK_END))
    start = _bytes(file, 1024)
    if not start:
        raise Refusal("file", "The file is empty. Save or download it again.")
    if archive.is_archive(start):
        return archive.unpack(_bytes(file))
    if pictures.is_picture(start):
        return _bare(pictures.resize(file))
    if not _JSON.match(start):
        raise Refusal(
            "file",
            f"Wideturn cannot open this kind of file. It opens a picture ({pictures.KINDS}), "
            "a Universal VTT map, a JSON scene or one of its own tables.",
        )
    raw = reading.parse(_bytes(file))
    if uvtt.is_uvtt(raw):
        map = uvtt.read(raw)
        del raw
        return _universal(map)
    scene = scenes.read(raw)
    game = new_game(scene)
    with validating("The scene"):
        show(State(0, game, Roster.new(scene.name)))
    return scene


def _bytes(file: IO[bytes], most: int = -1) -> bytes:
    file.seek(0)
    return file.read(most)


def _bare(picture: Picture) -> MapFile:
    square = max(picture.width, picture.height) / _GUESSED_SQUARES
    map = Map(width=picture.width / square, height=picture.height / square, image=picture.name)
    return MapFile(map, picture, guessed=True)


def _universal(file: uvtt.Uvtt) -> MapFile:
    walls, data = file.scene().walls, file.take_picture()
    picture = pictures.resize(data) if data else None
    map = replace(file.map, image=picture.name if picture else None)
    return MapFile(map, picture, walls, notes=file.notes())
