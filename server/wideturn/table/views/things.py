"""A thing as it is sent: the scene's fields that the audience knows, and what follows from them."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from wideturn.library.armament import room_left
from wideturn.rules.combat.broadsides import arc
from wideturn.rules.combat.defences import Defences, creature_ac, creature_cmd, defences
from wideturn.rules.combat.saves import saving_throw
from wideturn.rules.driving.wind import top_speed
from wideturn.rules.model.anywhere import PIECES_KEPT, at_origin
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import SaveKind, in_force
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.parts import PartName
from wideturn.rules.model.scene import Actor, Options, Setting, Thing
from wideturn.rules.model.siege import Bank, Engine, Side
from wideturn.rules.model.size import Size
from wideturn.rules.model.terms import Term
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.acts.reins import grappler
from wideturn.rules.turn.amending import righted
from wideturn.secrecy.figures import in_plain_sight
from wideturn.secrecy.known import Known
from wideturn.table.commands.seating import is_free
from wideturn.table.seats import Roster
from wideturn.table.views.portraits import portrait_name

_NEVER_SENT = frozenset({"note", "group", "tactic", "roll_off"})
"""To players, even of their own pieces. The last two could tell of hidden ones."""
_FETCHED = frozenset({"stat_block", "included", "portrait"})
"""Too large to send with every move, so a page asks for them when it needs them."""


class Mark(Struct, frozen=True, omit_defaults=True):
    """A condition or an effect, as anyone sees it."""

    name: str
    condition: Condition | None = None
    rounds: int | None = None


class Figures(Struct, frozen=True):
    """What a creature's figures come to, with her conditions and effects."""

    ac: tuple[Term, ...]
    touch_ac: tuple[Term, ...]
    cmd: tuple[Term, ...]
    fortitude: tuple[Term, ...]
    reflex: tuple[Term, ...]
    will: tuple[Term, ...]
    speed: int
    temporary_hp: int


class PullerLooks(Struct, frozen=True):
    kind: str
    name: str
    down: bool
    marks: list[Mark]
    plight: str = ""
    """Why it is down."""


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
    """For the GM, and for its own player: the others do not see it."""


class ActorLooks(Looks, frozen=True, kw_only=True):
    seat: str | None = None
    free: bool = False
    """A player may take it."""
    marks: list[Mark]


class CreatureLooks(ActorLooks, frozen=True, kw_only=True):
    now: Figures | UnsetType = UNSET
    """Only while a condition or an effect is on her."""
    pasted: bool | UnsetType = UNSET
    """She has a `stat_block`, which the `whole` query gives."""
    portrait_name: str | UnsetType = UNSET
    """By which her portrait is fetched."""


class VehicleLooks(ActorLooks, frozen=True, kw_only=True):
    size: Size
    hull: Rect
    pullers: list[PullerLooks]
    fittings: list[PartLooks]
    adrift: list[Literal["sinking", "falling"]]
    battery: list[BankLooks]
    sits_out: bool | UnsetType = UNSET
    """Control has changed hands, so it does not move on its next turn, or did not this round."""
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
    Creature: _view_of(Creature, CreatureLooks),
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


def looks(thing: Thing, figures: bool = True, rect: Rect | None = None) -> ThingView:
    """Of a thing that is on no table."""
    return _merged(thing, _derived(thing, rect or thing.rect), figures)


def _merged(
    thing: Thing, derived: Looks, figures: bool, unsent: frozenset[str] = frozenset()
) -> ThingView:
    fields = msgspec.structs.asdict(thing)
    if not figures or unsent:
        shown = fields.keys() - unsent if figures else in_plain_sight(type(thing))
        fields = {name: value for name, value in fields.items() if name in shown}
    view: ThingView = VIEWS[type(thing)](
        **fields | msgspec.structs.asdict(derived) | {"name": thing.title}
    )
    return view


def _derived(thing: Thing, rect: Rect) -> Looks:
    if isinstance(thing, Creature):
        return CreatureLooks(rect=rect, state=thing.state, marks=_marks(thing))
    if not isinstance(thing, Vehicle):
        return Looks(rect=rect, state=thing.state)
    parts = thing.parts.fitted.items()
    return VehicleLooks(
        rect=rect,
        state=thing.state,
        marks=_marks(thing),
        size=thing.size,
        hull=thing.hull,
        pullers=[
            PullerLooks(one.kind, one.name, one.down, _marks(one), one.plight)
            for one in thing.pullers
        ],
        fittings=[PartLooks(name, part.name, part.state) for name, part in parts],
        battery=[_bank_looks(thing, bank) for bank in thing.banks],
        adrift=["sinking"] if thing.sinking else ["falling"] if thing.falling else [],
    )


def _marks(bearer: Body | Vehicle) -> list[Mark]:
    conditions = bearer.all_conditions if isinstance(bearer, Body) and bearer.hindrances else ()
    return [
        *(Mark(one.name, rounds=one.rounds) for one in in_force(bearer.effects)),
        *(Mark(one.hindrance.name, one) for one in conditions),
    ]


def _figures(board: Board, creature: Creature) -> Figures:
    fortitude, reflex, will = (saving_throw(board, creature, kind).bonus for kind in SaveKind)
    ac, touch_ac = (creature_ac(creature, None, touch) for touch in (False, True))
    return Figures(
        ac,
        touch_ac,
        creature_cmd(creature),
        fortitude,
        reflex,
        will,
        creature.speed_now,
        creature.temporary,
    )


def _bank_looks(vehicle: Vehicle, bank: Bank) -> BankLooks:
    return BankLooks(
        name=bank.name,
        kind=bank.kind,
        count=bank.count,
        side=bank.side,
        range=bank.make.range,
        damage=bank.make.damage,
        ready_in=bank.ready_in,
        broken=bank.broken,
        gunner=bank.gunner,
        arc=arc(vehicle, bank),
    )


def thing_view(known: Known, roster: Roster, id: str) -> ThingView | None:
    board = known.board
    if (thing := board.things.get(id)) is None:
        return None
    figures, where = known.has_figures(id), dict[str, Any]()
    if board.hides(thing) or id in known.unseen:
        where["unseen"] = True
    if not isinstance(thing, Actor):
        looks = Looks(rect=thing.rect, state=thing.state, **where)
        return _merged(thing, looks, figures, _unsent(known.is_whole))
    owner, driver = roster.owner(board, thing), None
    where.update(x=thing.x, y=thing.y, seat=owner and owner.id, free=is_free(roster, board, thing))
    if isinstance(thing, Vehicle):
        driver = at_origin(board.get(Creature, thing.driver)) if thing.driver else None
        battery = [_bank_looks(thing, bank) for bank in thing.banks]
        where.update(rect=thing.rect, hull=thing.hull, battery=battery)
        # It would give away a driver who is hidden.
        if driver and (thing.new_driver or id in known.clock.sat_out):
            where["sits_out"] = True
        if thing.grappler and not grappler(board, thing):
            where["grappler"] = None
    else:
        where["rect"] = board.space(thing)
        if thing.portrait:
            where["portrait_name"] = portrait_name(roster, board, thing)
    view = _view_anywhere(at_origin(thing), driver, board.options, figures, known.is_whole)
    return replace(view, **where)


def _unsent(gm: bool) -> frozenset[str]:
    return _FETCHED if gm else _FETCHED | _NEVER_SENT


@lru_cache(PIECES_KEPT)
def _view_anywhere(
    piece: Actor, driver: Creature | None, options: Options, figures: bool, gm: bool
) -> ThingView:
    """All that depends neither on where it is nor on whose it is."""
    board = Board(Setting(options=options), {one.id: one for one in (piece, driver) if one})
    derived = _derived(piece, piece.rect)
    if isinstance(piece, Vehicle) and isinstance(derived, VehicleLooks) and figures:
        derived = replace(
            derived,
            defences=defences(board, piece),
            top_speed=top_speed(board, piece),
            thrust=piece.thrust,
            mode=mode.name if (mode := piece.mode) else None,
            remedy=_remedy(piece),
            room=room_left(piece) if gm else UNSET,
        )
    if isinstance(piece, Creature) and isinstance(derived, CreatureLooks):
        now = _figures(board, piece) if figures and (derived.marks or piece.hindrances) else UNSET
        derived = replace(derived, now=now, pasted=True if piece.stat_block else UNSET)
    return _merged(piece, derived, figures, _unsent(gm))


def whole_view(known: Known, id: str) -> ThingView:
    """With what a table's views leave out."""
    thing = known.board.thing(id)
    unsent = frozenset() if known.is_whole else _NEVER_SENT
    return _merged(thing, _derived(thing, thing.rect), known.has_figures(id), unsent)


def _remedy(vehicle: Vehicle) -> str | None:
    if not (vehicle.conditions or vehicle.team_down) or (after := righted(vehicle)) == vehicle:
        return None
    return "Get the team up" if after.conditions == vehicle.conditions else "Right it"


def thing_views(known: Known, roster: Roster) -> dict[str, ThingView]:
    return {id: view for id in known.board.things if (view := thing_view(known, roster, id))}
