"""A thing with everyone aboard it, taken off one board to be set down on another."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Record, Refusal, without
from wideturn.rules.model.grid import Facing, Pose
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Setting
from wideturn.rules.model.space import onto
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition
from wideturn.table.commands.designs import P, Portable, as_new, read_figures

R = TypeVar("R", bound=Record)

_DECK = "deck"


class Kit(Record, frozen=True):
    """On a shelf, it is at rest at the origin, facing north."""

    thing: Portable
    aboard: tuple[Creature | Object, ...] | None = None
    """With any cargo; or a mount's rider. None for a bare design, which gets a stock driver."""


def relinked(record: R, new: Callable[[str], str | None]) -> R:
    """A thing, a tactic or an objective with each id that it holds replaced, or else dropped."""
    fields: dict[str, Any] = {
        name: new(id)
        for name in ("id", "aboard", "mount", "driver", "grappler", "gunner", "target")
        if (id := getattr(record, name, None))
    }
    for name in ("pieces", "lashed_to", "hooked"):
        if ids := getattr(record, name, None):
            fields[name] = tuple(filter(None, map(new, ids)))
    if isinstance(record, Vehicle):
        fields["tactic"] = record.tactic and relinked(record.tactic, new)
        fields["banks"] = tuple(relinked(bank, new) for bank in record.banks)
    return replace(record, **fields)


def at_rest(piece: P) -> P:
    """With its wounds, and with nothing that only meant something in the scene that it leaves."""
    fields: dict[str, Any] = {}
    if isinstance(piece, Creature):
        fields = dict.fromkeys(("roll_off", "pace", "covered"), 0) | {"shooting": False}
        fields["conditions"] = without(piece.conditions, Condition.HELD)
    elif isinstance(piece, Vehicle):
        fields = {
            **dict.fromkeys(("runaway", "new_driver", "stalled", "dousing", "aided"), False),
            **dict.fromkeys(("speed", "laps", "roll_off"), 0),
            **dict.fromkeys(("grappler", "tactic", "pressed")),
            **dict.fromkeys(("lashed_to", "hooked"), ()),
            "conditions": without(piece.conditions, VehicleCondition.HELD),
            "team": piece.team_without(Condition.HELD).team,
            "banks": tuple(replace(bank, ready_in=0) for bank in piece.banks),
        }
    return replace(piece, **fields)


def _shelved(figures: dict[str, Any]) -> Portable:
    thing = at_rest(read_figures(figures))
    rolled: dict[str, Any] = {"initiative": 0} if getattr(thing, "initiative", None) else {}
    return replace(thing, name=thing.title, **rolled)


def pack(figures: dict[str, Any], aboard: list[dict[str, Any]] | None, as_is: bool) -> Kit:
    """From figures as a view has them. Refuses those that do not fit together."""
    thing = replace(_shelved(figures), hidden=False)
    if aboard and not isinstance(thing, Vehicle):
        raise Refusal("figures", "Only a vehicle has anyone aboard.")
    if isinstance(thing, Vehicle) and aboard is not None:
        kit = _loaded(thing, sorted(map(_shelved, aboard), key=lambda one: one.title))
    else:
        kit = Kit(replace(relinked(thing, lambda _: None), id=_DECK))
    kit = moved(kit, Pose(0, 0, Facing.NORTH))
    board = _board(kit)
    for one in kit.aboard or ():
        board.check(one)
    kit = kit if as_is else renewed(kit)
    _board(kit).check(kit.thing)
    return kit


def _loaded(vehicle: Vehicle, things: list[Portable]) -> Kit:
    if vehicle.destroyed and things:
        raise Refusal("figures", "Nobody can be aboard a vehicle that is destroyed.")
    people = {one.id: f"load-{n:03}" for n, one in enumerate(things) if isinstance(one, Creature)}
    load = []
    for number, one in enumerate(things):
        if isinstance(one, Vehicle):
            raise Refusal("figures", "Only creatures and cargo can be aboard a vehicle.")
        x, y, _, _ = one.rect if one.rect.overlaps(vehicle.hull) else onto(vehicle.hull, one.rect)
        placed: dict[str, Any] = {"id": f"load-{number:03}", "x": x, "y": y, "aboard": _DECK}
        load.append(replace(relinked(one, people.get), **placed))
    return Kit(replace(relinked(vehicle, people.get), id=_DECK), tuple(load))


def _board(kit: Kit) -> Board:
    return Board(Setting(), {one.id: one for one in (kit.thing, *(kit.aboard or ()))})


def moved(kit: Kit, pose: Pose) -> Kit:
    if not isinstance(kit.thing, Vehicle):
        return alike(kit, x=pose.x, y=pose.y)
    play = Play(_board(kit))
    vehicle = play.carry(kit.thing, pose)
    return Kit(vehicle, kit.aboard and tuple(play.now(one) for one in kit.aboard))


def alike(kit: Kit, **fields: Any) -> Kit:
    """Sets what a mount and its rider share."""
    aboard = kit.aboard and tuple(replace(one, **fields) for one in kit.aboard)
    return Kit(replace(kit.thing, **fields), aboard)


def renewed(kit: Kit) -> Kit:
    """Everything and everyone whole, and each still at her post."""
    thing = as_new(kit.thing)
    if not (isinstance(thing, Vehicle) and isinstance(kit.thing, Vehicle)):
        return Kit(thing)
    aboard = kit.aboard and tuple(map(_healed, kit.aboard))
    banks = tuple(replace(bank, broken=0) for bank in kit.thing.banks)
    thing = replace(thing, driver=kit.thing.driver, banks=banks)
    # A team that is harnessed anew stands in front of the origin.
    return moved(Kit(thing, aboard), Pose(0, 0, Facing.NORTH))


def _healed(one: Creature | Object) -> Creature | Object:
    kept = (name for name in ("aboard", "mount", "hidden") if hasattr(one, name))
    return replace(as_new(one), **{name: getattr(one, name) for name in kept})
