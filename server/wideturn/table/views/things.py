"""A thing as it is sent: the scene's fields that the audience knows, and what follows from them."""

from typing import TYPE_CHECKING, Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from wideturn.library.armament import room_left
from wideturn.rules.combat.broadsides import arc
from wideturn.rules.combat.defences import Defences, defences
from wideturn.rules.driving.wind import top_speed
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.parts import PartName
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.siege import Bank, Engine, Side
from wideturn.rules.model.size import Size
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.amending import righted
from wideturn.secrecy.figures import in_plain_sight
from wideturn.secrecy.known import Known
from wideturn.table.commands.seating import is_free
from wideturn.table.seats import Roster

_NEVER_SENT = frozenset({"note", "group", "tactic", "roll_off"})
"""To players, even of their own pieces. The last two could tell of hidden ones."""


class PullerLooks(Struct, frozen=True):
    kind: str
    name: str
    down: bool


class PartLooks(Struct, frozen=True):
    part: PartName
    name: str
    state: str


class BankLooks(Struct, frozen=True):
    name: str
    kind: Engine
    count: int
    side: Side
    range: int
    damage: str
    ready_in: int
    broken: int
    gunner: str | None
    arc: list[tuple[int, int]]


class Looks(Struct, frozen=True, kw_only=True):
    rect: Rect
    state: str
    unseen: bool | UnsetType = UNSET
    """For the GM: players do not see it."""


class ActorLooks(Looks, frozen=True, kw_only=True):
    seat: str | None = None
    free: bool = False
    """A player may take it."""


class VehicleLooks(ActorLooks, frozen=True, kw_only=True):
    size: Size
    hull: Rect
    pullers: list[PullerLooks]
    fittings: list[PartLooks]
    adrift: list[Literal["sinking", "falling"]]
    battery: list[BankLooks]
    room: list[tuple[Engine, Side, int]] | UnsetType = UNSET
    """For the GM: how many more engines of each kind would fit on each side."""
    defences: Defences | UnsetType = UNSET
    top_speed: int | UnsetType = UNSET
    thrust: int | UnsetType = UNSET
    mode: str | UnsetType | None = UNSET
    remedy: str | UnsetType | None = UNSET
    """What the GM's `right` would do for it."""


def _view_of(kind: type[Thing], looks: type[Looks]) -> Any:
    """Made from the scene's type, so that a field is declared once. Figures may be missing."""
    own, seen = msgspec.structs.fields(kind), in_plain_sight(kind)
    return msgspec.defstruct(
        f"{kind.__name__}View",
        [(f.name, f.type) if f.name in seen else (f.name, f.type | UnsetType, UNSET) for f in own],
        bases=(looks,),
        module=__name__,
        tag=kind.__name__.lower(),
        rename={f.name: f.encode_name for f in own},
        kw_only=True,
    )


VIEWS = {
    Vehicle: _view_of(Vehicle, VehicleLooks),
    Creature: _view_of(Creature, ActorLooks),
    Object: _view_of(Object, Looks),
    Wall: _view_of(Wall, Looks),
}

if TYPE_CHECKING:
    ThingView = Looks
else:
    ThingView = VIEWS[Vehicle] | VIEWS[Creature] | VIEWS[Object] | VIEWS[Wall]


def derived_fields(kind: type[Thing]) -> set[str]:
    """Those that its view has and it has not. The views of format 1 had `skills` too."""
    return {*VIEWS[kind].__struct_fields__, "skills"}.difference(kind.__struct_fields__)


def looks(thing: Thing, figures: bool = True, **more: Any) -> ThingView:
    fields = msgspec.structs.asdict(thing)
    if not figures:
        seen = in_plain_sight(type(thing))
        fields = {name: value for name, value in fields.items() if name in seen}
    fields.update({"rect": thing.rect} | more, name=thing.title, state=thing.state)
    if isinstance(thing, Vehicle):
        parts = (
            (PartName.PROPULSION, thing.parts.propulsion),
            (PartName.DEVICE, thing.parts.device),
        )
        fields.update(
            size=thing.size,
            hull=thing.hull,
            pullers=[PullerLooks(one.kind, one.name, one.down) for one in thing.pullers],
            fittings=[PartLooks(name, part.name, part.state) for name, part in parts if part],
            battery=[_bank_looks(thing, bank) for bank in thing.banks],
            adrift=["sinking"] * thing.sinking + ["falling"] * thing.falling,
        )
    view: ThingView = VIEWS[type(thing)](**fields)
    return view


def _bank_looks(vehicle: Vehicle, bank: Bank) -> BankLooks:
    seen = {
        name: getattr(bank, name)
        for name in ("name", "kind", "count", "side", "ready_in", "broken", "gunner")
    }
    return BankLooks(**seen, range=bank.make.range, damage=bank.make.damage, arc=arc(vehicle, bank))


def thing_view(known: Known, roster: Roster, id: str) -> ThingView | None:
    board = known.board
    if (thing := board.things.get(id)) is None:
        return None
    figures, more = known.has_figures(id), dict[str, Any]()
    if isinstance(thing, Vehicle | Creature):
        owner = roster.owner(board, thing)
        more.update(seat=owner.id if owner else None, free=is_free(roster, board, thing))
    if isinstance(thing, Vehicle) and figures:
        more.update(
            defences=defences(board, thing),
            top_speed=top_speed(board, thing),
            thrust=thing.thrust,
            mode=mode.name if (mode := thing.mode) else None,
            remedy=_remedy(thing),
        )
    if isinstance(thing, Vehicle) and known.is_whole:
        more["room"] = room_left(thing)
    if isinstance(thing, Creature) and thing.mount:
        more["rect"] = board.space(thing)
    if board.hides(thing):
        more["unseen"] = True
    if figures and not known.is_whole:
        more.update(dict.fromkeys(_NEVER_SENT.intersection(thing.__struct_fields__), UNSET))
    return looks(thing, figures, **more)


def _remedy(vehicle: Vehicle) -> str | None:
    if not (vehicle.conditions or vehicle.team_down) or (after := righted(vehicle)) == vehicle:
        return None
    return "Get the team up" if after.conditions == vehicle.conditions else "Right it"


def thing_views(known: Known, roster: Roster) -> dict[str, ThingView]:
    return {id: view for id in known.board.things if (view := thing_view(known, roster, id))}
