"""How far each pursuer is behind."""

from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.foes import foes
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.tactic import Conduct, Flee
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.standstill import is_stopped


def gaps(board: Board) -> list[tuple[str, str, int]]:
    """Each pursuer that is still going, its quarry, and the feet between them.

    A pursuer is a vehicle whose tactic is after another, one that another flees, or a rider who
    gives chase.
    """
    riders = [one for one in board.every(Creature) if one.mount]
    found = [chase for one in riders if (chase := _riders_gap(board, one))]
    for one in board.every(Vehicle):
        other = board.things.get(getattr(one.tactic, "target", ""))
        other = board.carrier(other) if isinstance(other, Creature) else other
        if isinstance(other, Vehicle) and other is not one:
            pursuer, quarry = (other, one) if isinstance(one.tactic, Flee) else (one, other)
            if not is_stopped(board, pursuer):
                ends = (ship.hull if ship.berth else ship.rect for ship in (one, other))
                gap = Gap.between(next(ends), next(ends), one.altitude - other.altitude)
                found.append((pursuer.id, quarry.id, gap.feet(board.options)))
    return found


def _riders_gap(board: Board, rider: Creature) -> tuple[str, str, int] | None:
    """To the nearest vehicle of her foes, or of those that the goal names."""
    if not (rider.tactic in (Conduct.PURSUE, Conduct.ALONGSIDE) and rider.mount and rider.can_act):
        return None
    fleet = [foe for foe in foes(board, rider) if isinstance(foe, Vehicle)]
    named = getattr(board.setting.objective, "pieces", ())
    fleet = [one for one in fleet if one.id in named] or fleet
    found = [(rider.id, one.id, gap_to(board, rider, one).feet(board.options)) for one in fleet]
    return min(found, key=lambda gap: gap[2], default=None)
