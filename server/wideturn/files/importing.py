"""Bringing a file that has been read to a table, old or new. Each edit is one step to undo."""

import math
import secrets
from collections.abc import Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from wideturn.files import limits, pictures, tracing, uvtt
from wideturn.files.archive import Stored
from wideturn.files.opening import Contents, MapFile
from wideturn.files.scenes import without_picture
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.obstacle import Object, Point, Wall
from wideturn.rules.model.scene import Map, Scene, Setting, Terrain
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.game import Game, open_scene
from wideturn.rules.turn.mending import mends_of, tell_gm
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.scenes import start_over
from wideturn.table.lobby import Lobby
from wideturn.table.seats import Roster
from wideturn.table.state import State
from wideturn.table.table import Table


def new_table(lobby: Lobby, found: Contents, name: str) -> Table:
    """`name` is for a file that states none."""
    if isinstance(found, Scene):
        return lobby.create(replace(without_picture(found), name=found.name or name))
    if isinstance(found, MapFile):
        walls = {wall.id: wall for wall in found.walls}
        board = Board(Setting(terrain=Terrain.PAPER, map=found.map), {**walls})
        start = State(0, Game(board, TurnState(preparing=True)), Roster.new(name or "New table"))
        found = Stored(start, (), found.copies)
    return lobby.adopt(*found)


def pictures_of(table: Table, map: Map | None) -> dict[str, bytes]:
    """The stored copies of one of its maps."""
    name = (map and map.image) or ""
    names = pictures.copy_names(name) if pictures.is_name(name) else ()
    return {name: data for name in names if (data := table.store.picture(table.id, name))}


def add_pictures(table: Table, draft: Draft, copies: Mapping[str, bytes]) -> None:
    """Those that the table lacks are stored with the draft, if there is room for them."""
    sizes = table.store.picture_sizes(table.id)
    if new := {name: data for name, data in copies.items() if name not in sizes}:
        sizes |= {name: len(data) for name, data in new.items()}
        limits.check_pictures([size for name, size in sizes.items() if pictures.is_name(name)])
        draft.pictures.update(new)


def set_scene(scene: Scene, draft: Draft) -> None:
    """A scene file holds no picture, but keeps that of the map which it was made on."""
    old = draft.board.setting.map
    made_on_it = old and scene.map and replace(scene.map, image=old.image) == old
    start_over(draft, open_scene(replace(scene, map=old) if made_on_it else without_picture(scene)))
    draft.reply.kind, draft.reply.notes = "scene", mends_of(scene)
    draft.say("The GM sets a new scene.", Rule.GM)


def set_map(table: Table, file: MapFile, draft: Draft) -> None:
    add_pictures(table, draft, file.copies)
    draft.amend(partial(_lay_map, draft, file))


def _lay_map(draft: Draft, file: MapFile, play: Play) -> None:
    board, old, map = play.board, play.board.setting.map, file.map
    draft.reply.kind, draft.reply.notes = "map", file.notes
    draft.sum_up("laying out a map")
    if old and _is_missing_picture(file, old, _map_walls(board)):
        map = replace(old, image=map.image)
        draft.reply.picture_only = True
    else:
        remove_map(play)
        draft.reply.guessed = file.guessed
        if file.picture:
            _uncover(play, map)
        for wall in file.walls:
            taken = wall.id in board.things
            board.put(replace(wall, id=f"{wall.id}-{secrets.token_hex(4)}") if taken else wall)
    board.setting = replace(board.setting, map=map)
    draft.say("The GM lays out a map.", Rule.GM)


def _uncover(play: Play, map: Map) -> None:
    """Painted ground is drawn over a picture, so what was painted for another would hide it."""
    setting = play.board.setting
    if any(patch.rect.overlaps(map.rect) for patch in setting.ground):
        play.board.setting = replace(setting, ground=())
        tell_gm(play, "The painted ground would have hidden the picture, so it is gone.")


def _is_missing_picture(file: MapFile, old: Map, walls: list[Wall]) -> bool:
    """A scene file holds no picture, and some programs save the walls and the picture apart."""
    new = file.map
    if old.image or not file.picture:
        return False
    if not file.walls:
        same_shape = math.isclose(old.width / old.height, new.width / new.height, rel_tol=0.02)
        return same_shape and (file.guessed or math.isclose(old.width, new.width, rel_tol=0.02))
    # Another map can have the same shape, but not most of the same walls.
    kept = _roughly(walls, old, new)
    return len(kept & _roughly(file.walls, new, new)) > len(kept) / 2


def _roughly(walls: Iterable[Wall], old: Map, new: Map) -> set[tuple[int, ...]]:
    return {
        tuple(round(at) for end in (wall.start, wall.end) for at in _carried(end, old, new))
        for wall in walls
    }


def _carried(point: Point, old: Map, new: Map) -> Point:
    """The same point of the picture, once that lies elsewhere on the grid."""
    return (
        round(new.x + (point[0] - old.x) * new.width / old.width, 4),
        round(new.y + (point[1] - old.y) * new.height / old.height, 4),
    )


def _snapped(point: Point) -> Point:
    x, y = (float(round(at)) if abs(at - round(at)) <= tracing.SNAP else at for at in point)
    return x, y


def _map_walls(board: Board) -> list[Wall]:
    return [wall for wall in board.every(Wall) if wall.id.startswith(uvtt.WALL_PREFIX)]


def line_up(lined_up: Map, play: Play) -> None:
    """The map's own walls stay on its picture. What the GM placed stays on the grid."""
    board, old = play.board, play.board.setting.map
    if old is None:
        raise Refusal("stale", "The map has been removed.")
    new = replace(lined_up, image=old.image)
    for wall in _map_walls(board) if new != old else ():
        start, end = _carried(wall.start, old, new), _carried(wall.end, old, new)
        if _snapped(start) != _snapped(end):
            start, end = _snapped(start), _snapped(end)
        if start == end:
            raise Refusal("limit", "The map would be too small to hold its walls.")
        board.put(replace(wall, start=start, end=end))
    board.setting = replace(board.setting, map=new)


def remove_map(play: Play) -> None:
    board = play.board
    for wall in _map_walls(board):
        board.remove(wall.id)
    board.setting = replace(board.setting, map=None)


def clear_scenery(play: Play) -> None:
    """Takes away the painted ground and the objects that would cover a new map."""
    board = play.board
    for thing in [one for one in board.every(Object) if not one.aboard]:
        board.remove(thing.id)
    board.setting = replace(board.setting, ground=())
