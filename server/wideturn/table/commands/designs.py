"""Things of the GM's own design, read from their figures."""

from typing import Any, TypeVar, cast

from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.rules.combat.repertoire import rested
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import Effects, named
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.parts import Parts
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Setting, Terrain
from wideturn.rules.model.vehicle import Propulsion, Travels, Vehicle
from wideturn.table.views.things import derived_fields

Portable = Vehicle | Creature | Object
B = TypeVar("B", bound=Body)
P = TypeVar("P", bound=Portable)

_CRUISING_ALTITUDE = 100
_KINDS: dict[object, type[Portable]] = {"vehicle": Vehicle, "creature": Creature, "object": Object}


def read_figures(figures: dict[str, Any]) -> Portable:
    """As a view has them or as a scene does, and with or without a place."""
    if (kind := _KINDS.get(str(figures.get("type")))) is None:
        raise Refusal("figures", 'The field "type" is vehicle, creature or object.')
    anywhere = {"id": str(figures.get("name"))[:60] or "new", "x": 0, "y": 0}
    anywhere |= {"facing": "north"} if kind is Vehicle else {}
    derived = derived_fields(kind)
    return read(anywhere | {name: figures[name] for name in figures if name not in derived}, kind)


def from_figures(figures: dict[str, Any]) -> Portable:
    """Whole, at rest, and alone at the origin."""
    thing = read_figures(unplaced(figures))
    Board(Setting(), {}).check(thing := as_new(thing))
    return thing


def unplaced(figures: dict[str, Any]) -> dict[str, Any]:
    return {name: figures[name] for name in figures if name not in ("id", "x", "y", "facing")}


def cruising_altitude(vehicle: Vehicle, setting: Setting) -> int:
    aloft = vehicle.travels is Travels.AIR and setting.terrain is Terrain.SKY
    return _CRUISING_ALTITUDE * aloft


def as_new(thing: P) -> P:
    thing = replace(thing, hp=thing.max_hp, hidden=False)
    if isinstance(thing, Creature):
        return replace(
            _unharmed(thing),
            aboard=None,
            mount=None,
            pace=0,
            covered=0,
            shooting=False,
            powers=rested(thing.powers),
            effects=tuple(
                one for one in _lasting(thing.effects) if not named(thing.switches, one.name)
            ),
        )
    if not isinstance(thing, Vehicle):
        return replace(thing, aboard=None)
    power, device, oars = thing.parts.propulsion, thing.parts.device, thing.parts.oars
    whole = replace(
        thing,
        **_NEW,
        effects=_lasting(thing.effects),
        banks=tuple(replace(bank, gunner=None, ready_in=0, broken=0) for bank in thing.banks),
        team=tuple(map(_unharmed, thing.team)),
        parts=Parts(
            propulsion=power and replace(power, hp=power.max_hp),
            device=device and replace(device, hp=device.max_hp),
            oars=oars and replace(oars, hp=oars.max_hp),
        ),
    )
    return cast(P, with_team(whole))


def _unharmed(body: B) -> B:
    healed = replace(body, hp=body.max_hp, temporary_hp=0, effects=_lasting(body.effects))
    return replace(healed, conditions=(), unready=False, stable=False)


def _lasting(effects: Effects) -> Effects:
    """One with no rounds is part of what it is, as a magic cloak would be."""
    return tuple(one for one in effects if one.rounds is None)


_NEW: dict[str, Any] = {
    **dict.fromkeys(("speed", "laps", "harnesses", "fell"), 0),
    **dict.fromkeys(("driver", "grappler", "sinks_in", "burning", "pressed")),
    **dict.fromkeys(
        ("runaway", "new_driver", "stalled", "dousing", "aided", "prize", "sunk"), False
    ),
    **dict.fromkeys(("conditions", "lashed_to", "hooked"), ()),
}


def with_team(vehicle: Vehicle) -> Vehicle:
    """One that is pulled by nothing yet gets horses, or ponies if it has only a square for them."""
    if vehicle.team or vehicle.harnesses or not vehicle.moved_by(Propulsion.PULLED):
        return vehicle
    squares = vehicle.team_length or 2
    team = catalogue.team_of("horse" if squares > 1 else "pony", min(vehicle.width, 4))
    return replace(vehicle, team=team, harnesses=len(team)).with_team_length(squares)
