"""New things for the board: from the catalogue, from the GM's figures, or copied."""

import itertools
import re
import secrets
from itertools import chain
from typing import Any, TypeVar

from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.driving.checks import is_hard_to_drive
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.parts import Parts
from wideturn.rules.model.piece import Actor
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Setting, Terrain, Thing
from wideturn.rules.model.vehicle import Propulsion, Travels, Vehicle
from wideturn.rules.turn.initiative import follow_driver
from wideturn.rules.turn.riding import mount_under, mount_up
from wideturn.table.commands import messages

COLOURS = ("red", "blue", "green", "gold", "purple", "orange", "teal", "pink")

_STOCK_DRIVER = replace(catalogue.CREATURES["person"], name="Driver", driving=14, side="")
_STOCK_PILOT = replace(_STOCK_DRIVER, name="Pilot", driving=20, feats=(Feat.SKILLED_DRIVER,))
"""For what is 10 harder to drive, so that she makes as many of her checks."""
_CRUISING_ALTITUDE = 100
Load = TypeVar("Load", Creature, Object)
_KINDS: dict[object, type[Thing]] = {"vehicle": Vehicle, "creature": Creature, "object": Object}


def new_id(kind: str) -> str:
    """Random, since numbering would show players the gaps that hidden things leave."""
    return f"{re.sub(r'[^a-z_]', '', kind)[:20] or 'thing'}-{secrets.token_hex(4)}"


def _stem(name: str) -> str:
    return re.sub(r" \d+$", "", name)[:70]


def name_apart(play: Play, named: Thing) -> Thing:
    """What is in the open is numbered among its like, so that no gap hints at hidden ones.

    A hidden namesake gives way.
    """
    board = play.board
    if not (isinstance(named, Actor) and named.name):
        return named
    others = [one for one in board.things.values() if one.id != named.id and isinstance(one, Actor)]
    taken = {one.name for one in others if board.hides(named) or not board.hides(one)}
    names = chain([named.name], (f"{_stem(named.name)} {n}" for n in itertools.count(2)))
    named = play.change(named, name=next(name for name in names if name not in taken))
    for namesake in (one for one in others if one.name == named.name):
        name_apart(play, namesake)
    return named


def _put_new(play: Play, thing: Thing, **fields: Any) -> Thing:
    return name_apart(play, play.put(replace(thing, id=new_id(thing.kind), **fields)))


def from_figures(figures: dict[str, Any]) -> Thing:
    """A thing of the GM's own design: whole, at rest, and alone at the origin."""
    if (kind := _KINDS.get(str(figures.get("type")))) is None:
        raise Refusal("figures", 'The field "type" is vehicle, creature or object.')
    given = {"facing": "north"} if kind is Vehicle else {}
    id = str(figures.get("name"))[:60] or "new"
    thing = _as_new(read({**figures, **given, "id": id, "x": 0, "y": 0}, kind))
    Board(Setting(), {}).check(thing)
    return thing


def _as_new(thing: Thing) -> Thing:
    thing = replace(thing, hp=thing.max_hp, hidden=False)
    if isinstance(thing, Creature):
        return replace(thing, aboard=None, mount=None, pace=0, covered=0, conditions=())
    if isinstance(thing, Object):
        return replace(thing, aboard=None)
    if not isinstance(thing, Vehicle):
        return thing
    power, device = thing.parts.propulsion, thing.parts.device
    whole = replace(
        thing,
        **_NEW,
        banks=tuple(replace(bank, gunner=None, ready_in=0, broken=0) for bank in thing.banks),
        team=tuple(replace(one, hp=one.max_hp, conditions=()) for one in thing.team),
        parts=Parts(
            propulsion=power and replace(power, hp=power.max_hp),
            device=device and replace(device, hp=device.max_hp),
        ),
    )
    return with_team(whole)


_NEW: dict[str, Any] = {
    **dict.fromkeys(("speed", "laps", "harnesses"), 0),
    **dict.fromkeys(("driver", "grappler", "sinks_in")),
    **dict.fromkeys(("runaway", "new_driver", "stalled"), False),
    **dict.fromkeys(("conditions", "lashed_to"), ()),
}


def with_team(vehicle: Vehicle) -> Vehicle:
    """One that is pulled by nothing yet gets horses, or ponies if it has only a square for them."""
    if vehicle.team or vehicle.harnesses or not vehicle.moved_by(Propulsion.PULLED):
        return vehicle
    squares = vehicle.team_length or 2
    team = catalogue.team_of("horse" if squares > 1 else "pony", min(vehicle.width, 4))
    return replace(vehicle, team=team, harnesses=len(team)).with_team_length(squares)


def _template(command: messages.Add) -> Thing:
    if command.figures is not None:
        return from_figures(command.figures)
    found = catalogue.CREATURES.get(command.kind) or catalogue.OBJECTS.get(command.kind)
    found = found or catalogue.HAZARDS.get(command.kind)
    return found or catalogue.build_vehicle(command.kind, command.puller)


def add_thing(play: Play, command: messages.Add) -> Thing:
    thing, board = _template(command), play.board
    if isinstance(thing, Vehicle):
        used = [vehicle.colour for vehicle in board.every(Vehicle) if not vehicle.hidden]
        aloft = thing.travels is Travels.AIR and board.setting.terrain is Terrain.SKY
        thing = replace(
            thing,
            facing=command.facing,
            colour=thing.colour or min(COLOURS, key=used.count),
            altitude=thing.altitude or _CRUISING_ALTITUDE * aloft,
        )
    x, y = command.x - (thing.rect.width - 1) // 2, command.y - (thing.rect.height - 1) // 2
    thing = replace(thing, x=x, y=y, hidden=command.hidden)
    if isinstance(thing, Creature):
        thing = _in_the_order(board, _on_any_deck(board, thing))
    elif isinstance(thing, Object) and thing.portable:
        thing = _on_any_deck(board, thing)
    thing = _put_new(play, thing)
    if isinstance(thing, Creature) and (mount := mount_under(board, thing)):
        mount_up(play, thing, mount)
    if isinstance(thing, Object) and thing.hazard:
        play.owe(Aftermath.SPRING, thing)
    if isinstance(thing, Vehicle):
        x, y, _, _ = thing.driving_seat
        seated = {"x": x, "y": y, "aboard": thing.id, "colour": thing.colour}
        checks = is_hard_to_drive(thing) and not thing.moved_by(Propulsion.MAGIC)
        driver = _put_new(play, _STOCK_PILOT if checks else _STOCK_DRIVER, **seated)
        follow_driver(play, play.change(thing, driver=driver.id))
    board.check(play.now(thing))
    return thing


def is_stock_driver(creature: Creature) -> bool:
    """As she came with her vehicle, apart from what follows from driving it."""
    follows = ("id", "x", "y", "aboard", "colour", "side", "initiative", "roll_off")
    own = {name: getattr(creature, name) for name in follows}
    untouched = (replace(stock, **own) for stock in (_STOCK_DRIVER, _STOCK_PILOT))
    return replace(creature, name=_stem(creature.name)) in untouched


def _on_any_deck(board: Board, load: Load) -> Load:
    decks = decks_at(board, load.rect)
    return replace(load, aboard=decks[-1].id if decks else None)


def _in_the_order(board: Board, new: Creature) -> Creature:
    """The GM's own joins the group of its kind. Otherwise a foe has a turn once others do."""
    if new.initiative is not None:
        return new
    if not new.npc:
        return replace(new, initiative=0)
    known = [one for one in board.every(Creature) if new.hidden or not board.hides(one)]
    listed = [one for one in known if one.initiative is not None]
    if like := next((one for one in listed if one.group and one.kind == new.kind), None):
        return replace(new, group=like.group, initiative=like.initiative, roll_off=like.roll_off)
    return replace(new, initiative=0) if new.side and any(c.initiative for c in listed) else new


def copy_thing(play: Play, thing: Thing) -> Thing:
    """Beside the original, past any earlier copies."""
    board = play.board
    if isinstance(thing, Wall):
        (x1, y1), (x2, y2) = thing.start, thing.end
        return _put_new(play, thing, start=(x2, y2), end=(2 * x2 - x1, 2 * y2 - y1))
    _, _, width, height = thing.rect
    dx, dy = (0, height) if width > height else (width, 0)
    places = (thing.rect.moved(n * dx, n * dy) for n in itertools.count(1))
    x, y, _, _ = next(place for place in places if not _holds_its_like(board, place, thing))
    copy: Thing = replace(thing, x=x, y=y, hidden=board.hides(thing))
    if isinstance(copy, Creature):
        copy = _on_any_deck(board, replace(copy, mount=None))
    elif isinstance(copy, Object) and copy.aboard:
        copy = _on_any_deck(board, copy)
    elif isinstance(copy, Vehicle):
        copy = replace(copy, lashed_to=(), banks=tuple(replace(b, gunner=None) for b in copy.banks))
    copy = _put_new(play, copy)
    if isinstance(copy, Vehicle) and copy.driver:
        driver = board.get(Creature, copy.driver)
        beside = {"x": driver.x + x - thing.x, "y": driver.y + y - thing.y, "aboard": copy.id}
        play.change(copy, driver=_put_new(play, driver, **beside).id, grappler=None)
    return copy


def _holds_its_like(board: Board, place: Rect, thing: Thing) -> bool:
    there = (one for one in board.near(place) if board.hides(thing) or not board.hides(one))
    return any(type(one) is type(thing) for one in there)
