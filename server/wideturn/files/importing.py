"""Bringing a file that has been read to a table, old or new. Each edit is one step to undo."""

import math
import secrets

from msgspec.structs import replace

from wideturn.files import limits, uvtt
from wideturn.files.archive import Stored
from wideturn.files.opening import Plan
from wideturn.rules.engine.book import Rule
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.scene import Map, Scene, Setting, Terrain
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.commands.draft import Draft
from wideturn.table.game import Clock, Game
from wideturn.table.lobby import Lobby, new_game
from wideturn.table.seats import Roster
from wideturn.table.state import State
from wideturn.table.table import Table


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


def set_scene(draft: Draft, scene: Scene) -> None:
    old = draft.board.setting.map
    draft.board, clock, draft.pending = new_game(replace(scene, map=_pictured(scene.map, old)))
    draft.clock = replace(clock, serial=draft.clock.serial + 1)
    draft.live = None
    # A player keeps a piece only if the new scene has one of that id that is for players.
    pieces = [*draft.board.every(Vehicle), *draft.board.every(Creature)]
    free = {piece.id for piece in pieces if not piece.npc}.__contains__
    seats = (replace(seat, pieces=(*filter(free, seat.pieces),)) for seat in draft.roster.seats)
    draft.roster = replace(draft.roster, seats=tuple(seats))
    draft.say("The GM sets a new scene.", Rule.GM)


def _pictured(map: Map | None, old: Map | None = None) -> Map | None:
    """A scene file holds no picture, but keeps that of the map which it was made on."""
    if map is None:
        return None
    return old if old and replace(map, image=old.image) == old else replace(map, image=None)


def lay_map(draft: Draft, plan: Plan, stored_sizes: list[int]) -> None:
    """`stored_sizes` are those of the pictures that the table has already."""
    board, old, map = draft.board, draft.board.setting.map, plan.map
    if plan.picture:
        limits.check_pictures([*stored_sizes, len(plan.picture.full)])
        draft.pictures.update(plan.picture.copies)
    if plan.guessed and old and not old.image and _same_shape(old, map):
        # Some programs save the walls and the picture as two files.
        map = replace(old, image=map.image)
    else:
        remove_map(draft)
        draft.reply["guessed"] = plan.guessed
        for wall in plan.walls:
            taken = wall.id in board.things
            board.put(replace(wall, id=f"{wall.id}-{secrets.token_hex(4)}") if taken else wall)
    board.setting = replace(board.setting, map=map)
    draft.say("The GM lays out a map.", Rule.GM)


def _same_shape(one: Map, other: Map) -> bool:
    return math.isclose(one.width / one.height, other.width / other.height, rel_tol=0.02)


def remove_map(draft: Draft) -> None:
    board = draft.board
    for wall in [*board.every(Wall)]:
        if wall.id.startswith(uvtt.WALL_PREFIX):
            del board.things[wall.id]
    board.setting = replace(board.setting, map=None)


def clear_scenery(draft: Draft) -> None:
    """Takes away the painted ground and the objects that would cover a new map."""
    board = draft.board
    for thing in [*board.every(Object)]:
        del board.things[thing.id]
    board.setting = replace(board.setting, ground=(), race=None)
