"""What a ship's cards say of the foe that she is closing with."""

from msgspec.structs import replace

from wideturn.rules.collision.ship_to_ship import HOW_TO_RAM, is_lined_up
from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.foes import ship_ranges
from wideturn.rules.driving.checks import why_undrivable
from wideturn.rules.driving.steps import Leg
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Pose
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.reach import Reach
from wideturn.rules.turn.acts.ships import is_in_hook_range
from wideturn.table.views.cards import Amount


def pilots_tip(board: Board, ship: Vehicle) -> str | None:
    near = any(is_lined_up(ship, board.get(Vehicle, id)) for id in ship_ranges(board, ship))
    return HOW_TO_RAM if near and not (ship.grapples or why_undrivable(board, ship)) else None


def with_gap(board: Board, ship: Vehicle, foe: Vehicle, leg: Leg, choice: Amount) -> Amount:
    """Where the move leaves her, if the foe lay still."""

    def at(pose: Pose) -> Vehicle:
        return replace(ship, **pose._asdict())

    strides = leg.follow(())
    straight = at(strides[-1].after.pose if strides else ship.pose)
    if foe.id in ship.hooked:
        return choice  # Wherever either goes, the ropes haul them together next round.
    if is_in_hook_range(board, straight, foe):
        return replace(choice, outlook="ends alongside")
    ends = Reach(leg).clear_of_solids.ends()
    swerves = any(is_in_hook_range(board, at(pose), foe) for pose in ends)
    gap = f"ends {gap_to(board, straight, foe).feet(board.options)} ft off"
    return replace(choice, outlook="swerve alongside" if swerves else None, then=gap)
