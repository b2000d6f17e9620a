"""Bringing a file that has been read to a table, old or new. Each edit is one step to undo."""

import math
import secrets
from collections.abc import Callable, Iterable
from typing import Annotated

import msgspec
from msgspec.structs import replace

from wideturn.files import limits, pictures, tracing, uvtt
from wideturn.files.archive import Stored
from wideturn.files.opening import Plan
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import Clock
from wideturn.rules.model.fields import Id, Refusal
from wideturn.rules.model.obstacle import Object, Point, Wall
from wideturn.rules.model.scene import Map, Scene, Setting, Terrain
from wideturn.rules.turn.game import Game, new_game
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.scenes import start_over
from wideturn.table.history import Entry, Receipt
from wideturn.table.lobby import Lobby
from wideturn.table.seats import Roster
from wideturn.table.state import State
from wideturn.table.table import Table


class UploadTicket(msgspec.Struct, frozen=True):
    """Names an upload, so that its sender can call it off or learn what came of it."""

    upload: Id | None = None
    since: Annotated[int, msgspec.Meta(ge=0, lt=2**31)] = 0
    """The table's revision when the upload began."""

    def outcome(self, table: Table) -> Receipt | None:
        """The table's history holds it, so every process gives the same, even after a restart."""
        pages = table.store.pages(table.id, self.since + 1) if self.upload else ()
        replies = (msgspec.json.decode(page.entry, type=Entry).reply for page in pages)
        return next((reply for reply in replies if reply and reply.upload == self.upload), None)

    def open(self, table: Table, key: str, change: Callable[[Draft], None]) -> Receipt:
        def once(draft: Draft) -> None:
            if self.outcome(table):
                raise Refusal("stale", "That upload was cancelled, or has been opened already.")
            change(draft)
            draft.reply.upload = self.upload

        return table.change(key, once)

    def cancel(self, table: Table, key: str) -> Receipt:
        """If it is too late for that, gives the upload's own answer, which has a `kind`."""

        def note(draft: Draft) -> None:
            draft.reply = self.outcome(table) or Receipt(upload=self.upload)

        return table.change(key, note)


def new_table(lobby: Lobby, found: Plan | Scene | Stored, name: str) -> Table:
    """`name` is for a file that states none."""
    if isinstance(found, Scene):
        return lobby.create(replace(found, name=found.name or name, map=_pictured(found.map)))
    if isinstance(found, Plan):
        walls = {wall.id: wall for wall in found.walls}
        board = Board(Setting(terrain=Terrain.PAPER, map=found.map), {**walls})
        start = State(0, Game(board, Clock()), Roster.new(name or "New table"))
        found = Stored(start, (), found.picture.copies if found.picture else {})
    return lobby.adopt(*found)


def pictures_of(table: Table, map: Map | None) -> dict[str, bytes]:
    """The stored copies of one of its maps."""
    names = (
        pictures.copy_names(map.image) if map and map.image and pictures.is_name(map.image) else ()
    )
    return {name: data for name in names if (data := table.store.picture(table.id, name))}


def set_scene(draft: Draft, scene: Scene) -> None:
    old = draft.board.setting.map
    start_over(draft, new_game(replace(scene, map=_pictured(scene.map, old))))
    draft.reply.kind = "scene"
    draft.say("The GM sets a new scene.", Rule.GM)


def _pictured(map: Map | None, old: Map | None = None) -> Map | None:
    """A scene file holds no picture, but keeps that of the map which it was made on."""
    if map is None:
        return None
    return old if old and replace(map, image=old.image) == old else replace(map, image=None)


def lay_map(draft: Draft, plan: Plan, stored_sizes: list[int], play: Play) -> None:
    """`stored_sizes` are those of the pictures that the table has already."""
    board, old, map = play.board, play.board.setting.map, plan.map
    draft.reply.kind, draft.reply.notes = "map", tuple(plan.notes)
    draft.sum_up("laying out a map")
    if plan.picture:
        limits.check_pictures([*stored_sizes, len(plan.picture.full)])
        draft.pictures.update(plan.picture.copies)
    if old and _is_missing_picture(plan, old, _map_walls(board)):
        map = replace(old, image=map.image)
        draft.reply.picture_only = True
    else:
        remove_map(play)
        draft.reply.guessed = plan.guessed
        for wall in plan.walls:
            taken = wall.id in board.things
            board.put(replace(wall, id=f"{wall.id}-{secrets.token_hex(4)}") if taken else wall)
    board.setting = replace(board.setting, map=map)
    draft.say("The GM lays out a map.", Rule.GM)


def _is_missing_picture(plan: Plan, old: Map, walls: list[Wall]) -> bool:
    """A scene file holds no picture, and some programs save the walls and the picture apart."""
    new = plan.map
    if old.image or not plan.picture:
        return False
    if not plan.walls:
        same_shape = math.isclose(old.width / old.height, new.width / new.height, rel_tol=0.02)
        return same_shape and (plan.guessed or math.isclose(old.width, new.width, rel_tol=0.02))
    # Another map can have the same shape, but not most of the same walls.
    kept = _roughly(walls, old, new)
    return len(kept & _roughly(plan.walls, new, new)) > len(kept) / 2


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
    board.setting = replace(board.setting, ground=(), race=None)
