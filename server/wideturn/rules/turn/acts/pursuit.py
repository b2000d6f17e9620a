"""Sail ho! The chase from the horizon, and where it leaves the two ships."""

from msgspec.structs import replace

from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.foes import foe_ships
from wideturn.rules.combat.mooring import berths_near, has_room
from wideturn.rules.combat.upper_hand import HORIZON, opposed_roll, why_unsailed
from wideturn.rules.engine import sea_book
from wideturn.rules.engine.dice import Dice
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.engine.sea_events import Chased, SetOut
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, first_reason
from wideturn.rules.model.grid import COMPASS, Facing, Pose
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.variant import SEA_FEET, SEA_SQUARE
from wideturn.rules.model.vehicle import Propulsion, Vehicle
from wideturn.rules.turn.act import Offer, VehicleAct
from wideturn.rules.turn.preparing import Start
from wideturn.rules.turn.rounds import is_fresh, start_round

_MOST_SERIES = 10
_BERTHS_TRIED = 400


class SailHo(VehicleAct, frozen=True):
    """If the quarry is caught, a new round begins."""

    target: Id

    rule = sea_book.PURSUIT
    cost = ActionsSpent(tries=1)
    leads = True

    def vet(self, board: Board, clock: TurnState) -> None:
        """It takes hours or days, so it is nobody's turn."""

    def ships(self, board: Board) -> tuple[Vehicle, Vehicle]:
        return self.vehicle(board), board.get(Vehicle, self.target)

    def is_over_the_horizon(self, board: Board) -> bool:
        return gap_to(board, *self.ships(board)).feet(board.options) > HORIZON

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        ship, quarry = self.ships(board)
        if not (ship.berth and quarry.berth) or ship.id == quarry.id:
            return "A pursuit takes two ships under the naval rules"
        reason = why_unsailed(board, ship)
        return first_reason(
            (reason, f"{ship.title} cannot give chase. {reason}"),
            (quarry.wrecked, f"{quarry.title} is {quarry.state}"),
            (quarry.lashed_to or quarry.hooked or ship.hooked, "A grappled ship cannot be set out"),
        )

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        """It is offered to a pilot when every foe is far off."""
        if (ship := board.driven_by(creature)) is None or not ship.berth:
            return []
        sails = [cls(ship.id, one.id) for one in foe_ships(board, ship)]
        far = all(one.is_over_the_horizon(board) for one in sails)
        return [offer for one in sails for offer in one.if_allowed(board, clock) if far]

    def carry_out(self, play: Play) -> None:
        if play.clock.preparing:
            Start().do(play)
        ship, quarry = self.ships(play.board)
        caught, rolls = _chase(play, ship, quarry)
        with play.because(play.tell(Chased(self.rule, ship.id, quarry.id, caught))):
            for tried in rolls:
                play.tell(tried)
        if caught:
            _set_out(play, play.now(ship), play.now(quarry))
            clock = play.clock
            start_round(play, clock.round + (not is_fresh(replace(clock, efforts=()))))


def _chase(play: Play, ship: Vehicle, quarry: Vehicle) -> tuple[bool, list[Tried]]:
    """The best of three, and again if neither wins two. One that cannot sail is caught."""
    told: list[Tried] = []
    if why_unsailed(play.board, quarry):
        return True, told
    for _ in range(_MOST_SERIES):
        leads = []
        for number in (1, 2, 3):
            prompt = f"the pursuit ({number} of 3)"
            ours, theirs = (opposed_roll(play, one, prompt) for one in (ship, quarry))
            leads.append(lead := ours.total - theirs.total)
            for one, rolled, won in ((ship, ours, lead > 0), (quarry, theirs, lead < 0)):
                judged = replace(rolled, verdict=won)
                told.append(Tried(sea_book.PURSUIT, one.id, Attempt.OPPOSE, judged))
            for caught, wins in ((True, (n > 0 for n in leads)), (False, (n < 0 for n in leads))):
                if sum(wins) == 2:
                    return caught, told
    return False, told


def _set_out(play: Play, ship: Vehicle, quarry: Vehicle) -> None:
    """The quarry stays about where she is."""

    def roll(sides: int, what: str) -> int:
        return play.roll(Purpose.PLACE, Dice(1, sides), ship, what)

    board = play.board
    heading = [*Facing][roll(4, "the ships' heading") - 1]
    bearing, (dx, dy) = [*COMPASS.items()][roll(8, "the pursuer's bearing") - 1]
    apart = (roll(4, "the distance") + 2) * SEA_SQUARE
    wind = board.options.wind
    if any(one.moved_by(Propulsion.AIR_CURRENT) for one in (ship, quarry)):
        wind = [*Facing][roll(4, "the wind") - 1]
    board.setting = replace(board.setting, options=replace(board.options, wind=wind))

    def beside(at: int, side: int, own: int, way: int) -> int:
        return {-1: at - apart - own, 0: at, 1: at + side + apart}[way]

    x, y, width, height = (
        quarry := _put_near(play, quarry, Pose(quarry.x, quarry.y, heading))
    ).rect
    own = ship.rig.rect(quarry.pose)
    pose = Pose(beside(x, width, own.width, dx), beside(y, height, own.height, dy), heading)
    ship = _put_near(play, ship, pose)
    # Hull to hull, as every other range is: the dice count the water between their berths.
    feet = gap_to(play.board, ship, quarry).feet(play.board.options)
    told = quarry.id, feet, bearing.replace("_", "-"), heading, wind or ""
    play.tell(SetOut(sea_book.PURSUIT, ship.id, *told))


def _put_near(play: Play, ship: Vehicle, wanted: Pose) -> Vehicle:
    """On the nearest open water, under way and with her engines loaded."""
    poses = berths_near(replace(ship, x=wanted.x, y=wanted.y, facing=wanted.facing), _BERTHS_TRIED)
    pose = next((one for one in poses if has_room(play.board, ship, ship.rig.rect(one))), ship.pose)
    banks = tuple(replace(bank, ready_in=0) for bank in ship.banks)
    return play.change(play.carry(ship, pose), speed=SEA_FEET, banks=banks, runaway=False)
