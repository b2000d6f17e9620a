"""Which events tell of real dice. A spell's or a full attack's come together, once all are in."""

from collections.abc import Sequence

from wideturn.rules.engine.dice import Dice
from wideturn.rules.engine.events import (
    Acted,
    Attacked,
    Hurt,
    Met,
    RolledInitiative,
    Slid,
    Told,
    Tried,
)
from wideturn.rules.model.terms import total
from wideturn.rules.turn.game import RealRoll


def telling_of(rolls: Sequence[RealRoll], events: Sequence[Told]) -> list[Told]:
    found: dict[int, Told] = {}
    for roll in rolls:
        places = (n for n in range(roll.after, len(events)) if n not in found)
        if (place := next((n for n in places if _shows(events[n], roll)), None)) is not None:
            found[place] = events[place]
    return [*found.values()]


def still_untold(rolls: Sequence[RealRoll], told: int) -> tuple[RealRoll, ...]:
    return tuple(one._replace(after=one.after - told) for one in rolls if one.after >= told)


def _shows(event: Told, roll: RealRoll) -> bool:
    match event:
        case Acted() | Met() | Tried() | Attacked() if event.rolled and event.rolled.how == "d20":
            hers = roll.bonus in (None, total(event.rolled.check.bonus))
            return hers and (roll.dice, roll.total) == (Dice(1, 20), event.rolled.die)
        case Hurt():
            return roll.dice == event.dice
        case Slid() | RolledInitiative():
            return any(part.value == roll.total for part in event.parts)
    return False
