"""Laying out a town or a country road under the pieces, and extending it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from wideturn.library import roads
from wideturn.library.parking import Lot, Piece, lined_up
from wideturn.rules.combat.aboard import cast_off
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.objective import Arrive, StopThem, WinRace
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.tactic import Area, ReachArea, RunRace
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.game import UNDER_WAY
from wideturn.rules.turn.mending import drop_words
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft


def change_map(draft: Draft, command: messages.Mapping) -> None:
    if draft.game.pending:
        raise Refusal("under_way", UNDER_WAY)
    if isinstance(command, messages.ExtendMap):
        draft.sum_up("extending the map")
        draft.say("The GM extends the map.", Rule.GM)
        draft.amend(_extend)
        return
    if not command.replace:
        _ask_before_replacing(draft.board)
    draft.sum_up("laying out a map")
    draft.say(f"The GM lays out a {command.layout} from seed {command.seed}.", Rule.GM)
    draft.amend(partial(_lay_out, command.layout, command.seed))


def _ask_before_replacing(board: Board) -> None:
    setting = board.setting
    scenery = {
        "the map": setting.map,
        "the painted ground": setting.ground,
        "the objects": any(not one.aboard for one in board.every(Object)),
        "the walls": any(board.every(Wall)),
        "the finish line": setting.race,
    }
    if names := [name for name, there in scenery.items() if there]:
        listed = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
        raise Refusal("confirm", f"This replaces {listed}.")


def _lay_out(layout: roads.Layout, seed: int, play: Play) -> None:
    board, scene = play.board, roads.lay_out(layout, seed)
    on_the_ground = [one.id for one in board.every(Object) if not one.aboard]
    for id in on_the_ground + [wall.id for wall in board.every(Wall)]:
        board.remove(id)
    for thing in scene.objects:
        board.put(thing)
    end = roads.far_end(*roads.laid_out(scene))
    if board.setting.judged and not isinstance(board.setting.judged, StopThem):
        drop_words(play)
    _end_race(play, _area(end))
    _move_goals(play, end, lambda _: True)
    board.setting = replace(board.setting, terrain=scene.terrain, ground=scene.ground, map=None)
    lot = Lot(scene)
    for piece in lined_up(_pieces(board), roads.entrance(layout, seed)):
        _set_down(play, lot.park(piece))


def _extend(play: Play) -> None:
    board, before = play.board, play.board.scene()
    scene = roads.extend(before)
    stretch = replace(
        scene,
        objects=scene.objects[len(before.objects) :],
        ground=scene.ground[len(before.ground) :],
    )
    for thing in stretch.objects:
        board.put(thing)
    # What the GM has painted beyond the old end stays on top.
    board.setting = replace(board.setting, ground=(*stretch.ground, *before.ground))
    old, new = (roads.far_end(*roads.laid_out(one)) for one in (before, scene))
    _move_goals(play, new, old.__eq__)
    pieces = _pieces(board)
    built_over = [p for p in pieces if any(p.rect.overlaps(one.rect) for one in stretch.objects)]
    lot = Lot(scene, (piece for piece in pieces if piece not in built_over))
    for piece in built_over:
        _set_down(play, lot.park(piece))


def _pieces(board: Board) -> list[Piece]:
    """Those aboard go with their vehicle, and a rider with her mount."""
    on_foot = (one for one in board.every(Creature) if not (one.aboard or one.mount))
    return [*board.every(Vehicle), *on_foot]


def _set_down(play: Play, piece: Piece) -> None:
    if isinstance(piece, Vehicle):
        cast_off(play, piece, *play.now(piece).grapples)
        play.carry(piece, piece.pose)
    else:
        play.change(piece, x=piece.x, y=piece.y)


def _area(rect: Rect) -> Area:
    return Area(**rect._asdict())


def _end_race(play: Play, end: Area) -> None:
    """A road has no laps, so the racers make for its end."""
    board, goal = play.board, play.board.setting.judged
    if isinstance(goal, WinRace):
        board.setting = replace(board.setting, objective=Arrive(area=end, rounds=goal.rounds))
    board.setting = replace(board.setting, race=None)
    for vehicle in list(board.every(Vehicle)):
        if isinstance(vehicle.tactic, RunRace):
            play.change(vehicle, tactic=ReachArea(area=end, temper=vehicle.tactic.temper))


def _move_goals(play: Play, to: Rect, moves: Callable[[Rect], bool]) -> None:
    board, goal = play.board, play.board.setting.objective
    if isinstance(goal, Arrive) and moves(goal.area.rect):
        board.setting = replace(board.setting, objective=replace(goal, area=_area(to)))
    for vehicle in list(board.every(Vehicle)):
        if isinstance(vehicle.tactic, ReachArea) and moves(vehicle.tactic.area.rect):
            play.change(vehicle, tactic=replace(vehicle.tactic, area=_area(to)))
