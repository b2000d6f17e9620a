"""What anyone can see of a thing. The rest are its figures, which stand-ins replace."""

from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from wideturn.rules.model.anywhere import PIECES_KEPT, at_origin, moved_to
from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature, Puller
from wideturn.rules.model.effect import Effect
from wideturn.rules.model.fields import MAX_SPEED
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.parts import Part, Parts
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle

T = TypeVar("T", bound=Thing | Puller | Part)

_IN_PLAIN_SIGHT = frozenset(
    {
        *("id", "name", "kind", "colour", "side", "size", "conditions", "x", "y", "altitude"),
        *("facing", "width", "length", "team_length", "propulsion", "travels", "speed", "ram"),
        *("driver", "grappler", "aboard", "sinks_in", "laps", "height", "solid", "rises"),
        *("start", "end", "door", "open", "mount", "legs", "pace", "lashed_to", "hazard", "space"),
        *("berth", "hull_size", "hooked", "burning", "prize", "sunk", "current"),
        *("covers", "rounds", "row", "stable", "shooting"),
    }
)
"""A field that is not listed is a secret, so a new one is safe until it is thought about."""
_OF_THE_LIVING = _IN_PLAIN_SIGHT - {"speed"}

_SHOWN_BY_PLAY = frozenset(
    {"npc", "initiative", "initiative_bonus", "roll_off", "group", "portrait", "sort"}
    | {"harnesses", "all_sail", "stalled", "runaway", "new_driver"}
)
"""Never sent, but the turn order, the pictures and a ranger's odds follow from them."""

_FULL = 100_000
"""So many hit points that whoever does not know better expects a wall to stand."""
_HIT_POINTS = {"sound": _FULL, "damaged": _FULL - 1, "broken": 1, "wrecked": 0}
_HIT_POINTS |= {"disabled": 0, "dying": -1, "stable": -1}


def in_plain_sight(kind: type) -> frozenset[str]:
    """A vehicle's speed is how fast it is going, and a creature's how fast it could."""
    return _OF_THE_LIVING if kind in (Creature, Puller) else _IN_PLAIN_SIGHT


@cache
def _kept(fields: tuple[str, ...], seen: frozenset[str]) -> frozenset[str]:
    return (seen | _SHOWN_BY_PLAY).intersection(fields)


def _afflictions(thing: Body | Vehicle) -> dict[str, Any]:
    """Anyone sees an effect's name and rounds, and the conditions that have taken hold."""
    effects = tuple(Effect(name=one.name, rounds=one.rounds) for one in thing.effects)
    return {"effects": effects} | (
        {"conditions": thing.all_conditions} if isinstance(thing, Body) else {}
    )


def stand_in(thing: T) -> T:
    """It looks the same, and has figures that depend on nothing else."""
    if isinstance(thing, Vehicle | Creature):
        return cast(T, moved_to(_kept_stand_in(at_origin(thing)), thing.x, thing.y))
    return _new_stand_in(thing)


@lru_cache(PIECES_KEPT)
def _kept_stand_in(piece: Vehicle | Creature) -> Vehicle | Creature:
    return _new_stand_in(piece)


def _new_stand_in(thing: T) -> T:
    kept = _kept(thing.__struct_fields__, in_plain_sight(type(thing)))
    fields: dict[str, Any] = {name: getattr(thing, name) for name in kept}
    if isinstance(thing, Body | Vehicle):
        fields |= _afflictions(thing)
    state = thing.state if not isinstance(thing, Puller) else "dying" if thing.hp < 0 else "sound"
    if isinstance(thing, Vehicle):
        power, device, oars = thing.parts.propulsion, thing.parts.device, thing.parts.oars
        fields |= {
            "max_speed": MAX_SPEED,
            "acceleration": FEET,
            "crew": min(thing.crew, 1),
            "banks": tuple(
                replace(bank, bonus=0, laid_on=None, correction=0) for bank in thing.banks
            ),
            "team": tuple(map(stand_in, thing.team)),
            "parts": Parts(
                propulsion=power and stand_in(power),
                device=device and stand_in(device),
                oars=oars and stand_in(oars),
            ),
        }
    return type(thing)(**fields, max_hp=_FULL, hp=_HIT_POINTS.get(state, -_FULL))
