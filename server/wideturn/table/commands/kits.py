"""A thing with everyone aboard it, taken off one board to be set down on another."""

from typing import Any, TypeVar

from msgspec.structs import replace

from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Record, Refusal
from wideturn.rules.model.grid import Facing, Pose
from wideturn.rules.model.scene import Setting
from wideturn.rules.model.space import onto
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.commands.designs import Portable, as_new, read_figures

A = TypeVar("A", Vehicle, Creature)

_DECK = "deck"


class Kit(Record, frozen=True):
    """At rest at the origin, facing north."""

    thing: Portable
    aboard: tuple[Creature, ...] | None = None
    """None for a bare design, which gets a stock driver."""


def at_rest(piece: A) -> A:
    """With its wounds, and with nothing that only meant something in the scene that it leaves."""
    if isinstance(piece, Creature):
        return replace(piece, roll_off=0)
    flags: dict[str, Any] = dict.fromkeys(("runaway", "new_driver", "stalled"), False)
    return replace(piece, **flags, speed=0, laps=0, roll_off=0, grappler=None, tactic=None)


def _unrolled(piece: A) -> A:
    return replace(at_rest(piece), initiative=None if piece.initiative is None else 0)


def pack(figures: dict[str, Any], aboard: list[dict[str, Any]] | None, as_is: bool) -> Kit:
    """From figures as a view has them. Refuses those that do not fit together."""
    thing = read_figures(figures)
    thing = replace(thing, name=thing.title, hidden=False)
    if aboard and not isinstance(thing, Vehicle):
        raise Refusal("figures", "Only a vehicle has anyone aboard.")
    if isinstance(thing, Vehicle):
        kit = _with_riders(_unrolled(thing), aboard)
    else:
        thing = replace(_unrolled(thing), aboard=None) if isinstance(thing, Creature) else thing
        kit = Kit(replace(thing, id=_DECK, x=0, y=0))
    kit = kit if as_is else renewed(kit)
    board = _board(kit)
    for one in board.things.values():
        board.check(one)
    return kit


def _with_riders(vehicle: Vehicle, aboard: list[dict[str, Any]] | None) -> Kit:
    riders, driver = [], None
    for number, rider in enumerate(sorted(map(read_figures, aboard or ()), key=_title), 1):
        if not isinstance(rider, Creature):
            raise Refusal("figures", "Only creatures can be aboard a vehicle.")
        if vehicle.destroyed:
            raise Refusal("figures", "Nobody can be aboard a vehicle that is destroyed.")
        id = f"rider-{number:03}"
        driver = id if rider.id == vehicle.driver and rider.hp >= 0 else driver
        on_deck = rider.rect.overlaps(vehicle.hull)
        x, y, _, _ = rider.rect if on_deck else onto(vehicle.hull, rider.rect)
        riders.append(replace(_unrolled(rider), id=id, name=rider.title, x=x, y=y, aboard=_DECK))
    kit = Kit(replace(vehicle, id=_DECK, driver=driver), None if aboard is None else tuple(riders))
    return moved(kit, Pose(0, 0, Facing.NORTH))


def _title(thing: Portable) -> str:
    return thing.title


def _board(kit: Kit) -> Board:
    return Board(Setting(), {one.id: one for one in (kit.thing, *(kit.aboard or ()))})


def moved(kit: Kit, pose: Pose) -> Kit:
    if not isinstance(kit.thing, Vehicle):
        return Kit(replace(kit.thing, x=pose.x, y=pose.y))
    play = Play(_board(kit))
    vehicle = play.carry(kit.thing, pose)
    return Kit(vehicle, kit.aboard and tuple(map(play.now, kit.aboard)))


def renewed(kit: Kit) -> Kit:
    """Everything and everyone whole."""
    thing = as_new(kit.thing)
    if not (isinstance(thing, Vehicle) and isinstance(kit.thing, Vehicle)):
        return Kit(thing)
    aboard = kit.aboard and tuple(
        replace(as_new(one), aboard=one.aboard, hidden=one.hidden) for one in kit.aboard
    )
    # A team that is harnessed anew stands in front of the origin.
    return moved(Kit(replace(thing, driver=kit.thing.driver), aboard), Pose(0, 0, Facing.NORTH))
