"""New things for the board: from the catalogue, from the GM's figures, or copied."""

import itertools
import re
import secrets
from typing import Any, TypeVar

from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.library.ships import vehicle_for
from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.combat.areas import deck_under
from wideturn.rules.combat.mooring import keep_berths
from wideturn.rules.driving.checks import is_hard_to_drive
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.model.berthing import belongs_on_berth
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.grid import Facing, Pose, Rect
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.scene import Terrain, Thing
from wideturn.rules.model.space import free_deck, onto, standing_at
from wideturn.rules.model.variant import Rules
from wideturn.rules.model.vehicle import Propulsion, Travels, Vehicle
from wideturn.rules.turn.acts.riding import mount_under, pair_off
from wideturn.rules.turn.initiative import follow_driver
from wideturn.rules.turn.naming import name_apart, stem
from wideturn.table.commands import messages
from wideturn.table.commands.colours import creatures_colour, vehicles_colour
from wideturn.table.commands.designs import cruising_altitude, from_figures
from wideturn.table.commands.facing import likely_facing
from wideturn.table.commands.footing import (
    deck_room,
    ground_room,
    is_deep,
    is_walled,
    room_for_a_copy,
    where_meant,
)
from wideturn.table.commands.kits import Kit, moved, pack, relinked

_STOCK_DRIVER = replace(catalogue.CREATURES["person"], name="Driver", driving=14, side="")
_STOCK_PILOT = replace(_STOCK_DRIVER, name="Pilot", driving=20, feats=(Feat.SKILLED_DRIVER,))
"""For what is 10 harder to drive, so that she makes as many of her checks."""
_SHIPS_PILOT = replace(_STOCK_DRIVER, name="Pilot")
Load = TypeVar("Load", Creature, Object)


def new_id(kind: str) -> str:
    """Random, since numbering would show players the gaps that hidden things leave."""
    return f"{re.sub(r'[^a-z_]', '', kind)[:20] or 'thing'}-{secrets.token_hex(4)}"


def _put_new(play: Play, thing: Thing, **fields: Any) -> Thing:
    return name_apart(play, play.put(replace(thing, id=new_id(thing.kind), **fields)))


def _template(rules: Rules, command: messages.Add) -> Kit:
    if command.figures is None:
        found = catalogue.CREATURES.get(command.kind) or catalogue.OBJECTS.get(command.kind)
        found = found or catalogue.HAZARDS.get(command.kind)
        return Kit(found or vehicle_for(rules, command.kind, command.puller))
    if command.as_is or command.aboard is not None:
        return pack(command.figures, command.aboard, command.as_is)
    return Kit(from_figures(command.figures))


def add_thing(play: Play, command: messages.Add) -> Thing:
    kit, board = _template(play.board.options.rules, command), play.board
    facing = command.facing or Facing.NORTH
    if isinstance(kit.thing, Vehicle) and not command.facing:
        facing = likely_facing(board, kit.thing, Rect(command.x, command.y))
    _, _, width, height = moved(kit, Pose(0, 0, facing)).thing.rect
    x, y = command.x - (width - 1) // 2, command.y - (height - 1) // 2
    kit = moved(kit, Pose(x, y, facing))
    thing: Thing = replace(kit.thing, hidden=command.hidden)
    if isinstance(thing, Vehicle):
        thing = replace(
            thing,
            colour=vehicles_colour(board, thing),
            altitude=thing.altitude or cruising_altitude(thing, board.setting),
        )
    if isinstance(thing, Creature) and (command.figures or not thing.npc):
        thing = replace(thing, colour=creatures_colour(board, thing))
    if isinstance(thing, Creature):
        thing = off_any_team(board, thing) if play.clock.preparing else thing
        thing = on_a_free_square(board, _on_any_deck(board, thing))
        if (deck := board.carrier(thing)) and is_walled(board, thing.rect, deck.altitude):
            x, y, _, _ = deck_room(board, deck, thing) or thing.rect
            thing = replace(thing, x=x, y=y)
        thing = where_meant(board, thing) if play.clock.preparing else thing
    elif isinstance(thing, Object) and (thing.portable or _lies_on_a_deck(board, thing)):
        thing = _on_any_deck(board, thing)
    if isinstance(thing, Vehicle):
        thing = _put_manned(play, thing, kit.aboard)
    else:
        thing = _put_new(play, thing)
    if isinstance(thing, Creature):
        pair_off(play, thing)
    if isinstance(thing, Vehicle) and play.clock.preparing:
        take_aboard(play, thing)
    if isinstance(thing, Object) and thing.hazard:
        play.owe(Aftermath.SPRING, thing)
    board.check(play.now(thing))
    if isinstance(thing, Vehicle) and wants_a_sea(board):
        board.setting = replace(board.setting, terrain=Terrain.WATER)
    return thing


def _lies_on_a_deck(board: Board, thing: Object) -> bool:
    """On the ground beneath, a hazard that is underfoot would catch nobody aboard."""
    deck = deck_under(board, thing.rect, 0) if thing.hazard and thing.hazard.lies_low else None
    return deck is not None and deck.hull.shared(thing.rect) == thing.width * thing.height


def wants_a_sea(board: Board) -> bool:
    """A bare field with only boats on it, and any map, at whose edge they would run aground."""
    setting, afloat = board.setting, {one.travels is Travels.WATER for one in board.every(Vehicle)}
    scenery = setting.ground or (not setting.map and any(board.every(Object)))
    return setting.terrain is Terrain.GRASS and not scenery and afloat == {True}


def take_aboard(play: Play, vehicle: Vehicle) -> None:
    """Those who stand where it is put, and where it ends up once it is on its berth."""
    _take_those_under(play, play.now(vehicle))
    keep_berths(play, newly=False)
    _take_those_under(play, play.now(vehicle))


def _take_those_under(play: Play, vehicle: Vehicle) -> None:
    """As if they had been placed after it."""
    board = play.board
    there = (one for one in board.near(vehicle.hull) if isinstance(one, Creature))
    for one in sorted(there, key=lambda one: one.id):
        afoot = not (one.aboard or one.mount or one.altitude or vehicle.altitude)
        seen = one.hidden or not vehicle.hidden
        if afoot and seen and _on_any_deck(board, one).aboard == vehicle.id:
            rider = board.rider_of(one)
            one = play.put(on_a_free_square(board, replace(one, aboard=vehicle.id)))
            if rider:
                play.put(rider.astride(one))


def _put_manned(play: Play, vehicle: Vehicle, load: tuple[Creature | Object, ...] | None) -> Thing:
    if load is None:
        driver = replace(stock_driver(play.board, vehicle), id=f"{vehicle.id} ")
        vehicle, load = replace(vehicle, driver=driver.id), (driver,)
    ids = {one.id: new_id(one.kind) for one in (vehicle, *load)}
    vehicle = play.put(relinked(vehicle, ids.get))
    load = tuple(play.put(relinked(one, ids.get)) for one in load)
    for one in (vehicle, *load):
        name_apart(play, play.now(one))
    _dress_stock_driver(play, vehicle)
    follow_driver(play, vehicle)
    return play.now(vehicle)


def stock_driver(board: Board, vehicle: Vehicle) -> Creature:
    checks = is_hard_to_drive(vehicle) and not vehicle.moved_by(Propulsion.MAGIC)
    x, y, _, _ = vehicle.driving_seat
    seated: dict[str, Any] = {"x": x, "y": y, "aboard": vehicle.id, "colour": vehicle.colour}
    stock = _STOCK_PILOT if checks else _STOCK_DRIVER
    return replace(_SHIPS_PILOT if belongs_on_berth(board.options, vehicle) else stock, **seated)


def put_stock_driver(play: Play, vehicle: Vehicle) -> None:
    driver = _put_new(play, on_a_free_square(play.board, stock_driver(play.board, vehicle)))
    follow_driver(play, play.change(vehicle, driver=driver.id))


def retrain_stock_driver(play: Play, vehicle: Vehicle) -> None:
    """She gets the skill that the table's rules would have given her."""
    if (driver := play.board.driver(vehicle)) and is_stock_driver(driver):
        stock = stock_driver(play.board, vehicle)
        play.change(driver, driving=stock.driving, feats=stock.feats)


def _dress_stock_driver(play: Play, vehicle: Vehicle) -> None:
    if (driver := play.board.driver(vehicle)) and is_stock_driver(driver):
        play.change(driver, colour=vehicle.colour)


def is_stock_driver(creature: Creature) -> bool:
    """As she came with her vehicle, apart from what follows from driving it."""
    follows = (
        "id",
        "x",
        "y",
        "aboard",
        "colour",
        "side",
        "initiative",
        "roll_off",
        "drives",
        "npc",
        "tactic",
        "unready",
        "hit_dice",
    )
    own = {name: getattr(creature, name) for name in follows}
    untouched = (replace(stock, **own) for stock in (_STOCK_DRIVER, _STOCK_PILOT, _SHIPS_PILOT))
    return replace(creature, name=stem(creature.name)) in untouched


def _on_any_deck(board: Board, load: Load) -> Load:
    decks = decks_at(board, load.rect)
    return replace(load, aboard=decks[-1].id if decks else None)


def off_any_team(board: Board, hero: Creature) -> Creature:
    """One who is put down on a team is meant for what it pulls, which is small under a finger."""
    rigs = (one for one in board.near(hero.rect) if isinstance(one, Vehicle) and one.team_length)
    rig = next((one for one in rigs if one.team_block.overlaps(hero.rect)), None)
    if not rig or hero.npc or hero.legs > 2 or decks_at(board, hero.rect):
        return hero
    x, y, _, _ = onto(rig.hull, hero.rect)
    return replace(hero, x=x, y=y)


def on_a_free_square(board: Board, new: Creature) -> Creature:
    """Of her deck, unless she is put there to ride."""
    deck = board.carrier(new)
    place = deck and not mount_under(board, new) and free_deck(board, deck, new.rect, new)
    crowded = deck and standing_at(board, new.rect, new, deck)
    return replace(new, x=place.x, y=place.y) if place and crowded else new


def copy_thing(play: Play, thing: Thing) -> Thing:
    """A rider and her mount are one piece, and are copied together."""
    board = play.board
    rider = (board.rider_of(thing) or thing) if isinstance(thing, Creature) else None
    if not (rider and (mount := board.mount_of(rider))):
        return _copy_one(play, thing)
    steed = board.get(Creature, _copy_one(play, mount).id)
    return _put_new(play, rider.astride(steed))


def _copy_one(play: Play, thing: Thing) -> Thing:
    """Beside the original, past any earlier copies."""
    board = play.board
    if isinstance(thing, Wall):
        (x1, y1), (x2, y2) = thing.start, thing.end
        return _put_new(play, thing, start=(x2, y2), end=(2 * x2 - x1, 2 * y2 - y1))
    x, y, _, _ = _place_for_a_copy(board, thing)
    copy: Thing = replace(thing, x=x, y=y, hidden=board.hides(thing))
    if isinstance(copy, Creature | Object) and copy.aboard:
        still_on = board.get(Vehicle, copy.aboard).hull.overlaps(copy.rect)
        copy = copy if still_on else replace(copy, aboard=None)
    if isinstance(copy, Creature):
        copy = replace(copy, mount=None)
    elif isinstance(copy, Vehicle):
        copy = replace(
            copy, lashed_to=(), hooked=(), banks=tuple(replace(b, gunner=None) for b in copy.banks)
        )
        copy = replace(copy, colour=vehicles_colour(board, copy))
    copy = _put_new(play, copy)
    if isinstance(copy, Vehicle) and copy.driver:
        driver = board.get(Creature, copy.driver)
        beside = {"x": driver.x + x - thing.x, "y": driver.y + y - thing.y, "aboard": copy.id}
        play.change(copy, driver=_put_new(play, driver, **beside).id, grappler=None)
        _dress_stock_driver(play, play.now(copy))
    return copy


def _place_for_a_copy(board: Board, thing: Creature | Object | Vehicle) -> Rect:
    """The next in the row, or else the nearest on the same deck or the same sort of ground."""
    if not isinstance(thing, Vehicle) and thing.aboard:
        deck = board.get(Vehicle, thing.aboard)
        if on_deck := room_for_a_copy(board, deck, thing):
            return on_deck
    _, _, width, height = thing.rect
    dx, dy = (0, height) if width > height else (width, 0)
    places = (thing.rect.moved(n * dx, n * dy) for n in itertools.count(1))
    place = next(place for place in places if not _holds_its_like(board, place, thing))
    if not isinstance(thing, Creature):
        return place
    wet = bool(thing.altitude) or is_deep(board, thing.rect)
    copy = replace(thing, id=" ", mount=None, aboard=None)
    in_the_row = ground_room(board, replace(copy, x=place.x, y=place.y), wet) == place
    return place if in_the_row else ground_room(board, copy, wet) or place


def _holds_its_like(board: Board, place: Rect, thing: Thing) -> bool:
    there = (one for one in board.near(place) if board.hides(thing) or not board.hides(one))
    return any(type(one) is type(thing) for one in there)
