"""Taking the reins, and fighting for them."""

from itertools import islice
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.combat.aboard import hand_down_tactic
from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.defences import creature_maneuver
from wideturn.rules.driving.actions import TAKEN, ten_is_enough
from wideturn.rules.driving.checks import driving_check, with_skill_for
from wideturn.rules.engine.book import Citation, Rule, chapter_4
from wideturn.rules.engine.citations import cite
from wideturn.rules.engine.dice import Check, Rolled
from wideturn.rules.engine.events import Attempt, Shift, Shifted
from wideturn.rules.engine.happenings import BroughtSkill, TookReins
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import DRIVER_FEATS, Creature, Feat
from wideturn.rules.model.fields import Modifier
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import onto, rings
from wideturn.rules.model.tactic import Halt
from wideturn.rules.model.terms import terms
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition
from wideturn.rules.turn.act import Act, Offer, vehicle_meant
from wideturn.rules.turn.initiative import follow_driver, turn_of
from wideturn.rules.turn.openings import wounds_from_openings
from wideturn.rules.turn.rounds import actors, mark_done

PIN_BONUS = 5


_LATER = "The next try is on a later turn"
_WHY_REACH = "Get within reach first, then grapple and pin"


class BidForReins(Act, frozen=True):
    """The skill and the driver's feats belong to a kind of vehicle, so she states them anew."""

    driving: Modifier | None = None
    feats: Annotated[tuple[Feat, ...], Meta(max_length=2)] = ()

    @classmethod
    def of(cls, board: Board, creature: Creature) -> Self:
        """With the skill that she is likely to have for it, and the feats that she has now."""
        vehicle = board.carrier(creature)
        if vehicle and creature.drives != (vehicle.kind or vehicle.title):
            creature = with_skill_for(creature, vehicle)
        feats = tuple(feat for feat in creature.feats if feat in DRIVER_FEATS)
        if vehicle:
            feats = tuple(feat for feat in feats if creature.drives_with(feat, vehicle.travels))
        return cls(creature.id, creature.driving, feats)

    def vehicle(self, board: Board) -> Vehicle:
        return board.get(Vehicle, self.actor(board).aboard or "")

    def may_take_over(self, board: Board) -> bool:
        return True

    def brings_skill(self, play: Play) -> Creature:
        creature = self.actor(play.board)
        feats = tuple(feat for feat in DRIVER_FEATS if feat in self.feats)
        travels, sorts = self.vehicle(play.board).travels, creature.feats_for
        gained = [feat for feat in feats if not creature.drives_with(feat, travels)]
        if self.driving != creature.driving or gained:
            named = tuple(feat.label.title() for feat in feats)
            play.tell(BroughtSkill(Rule.REINS, creature.id, self.driving, named))
        if sorts and travels not in sorts:
            if not feats:  # Those for another sort of vehicle stay hers.
                return play.change(creature, driving=self.driving)
            creature = play.change(creature, feats_for=(*sorts, travels))
        others = tuple(feat for feat in creature.feats if feat not in DRIVER_FEATS)
        return play.change(creature, driving=self.driving, feats=others + feats)


def why_not_drive(board: Board, creature: Creature) -> str | None:
    vehicle = board.carrier(creature)
    if vehicle is None:
        return f"{creature.title} must be aboard to drive"
    if vehicle.driver == creature.id:
        return f"{creature.title} is driving already"
    if creature.mount or board.rider_of(creature):
        return "Nobody drives from the saddle"
    if creature.size.rank > vehicle.size.rank:
        return f"{creature.title} is too large to drive {vehicle.title}"
    return None


def _take_over(play: Play, creature: Creature) -> None:
    """It moves neither in what is left of her turn, nor in her next."""
    vehicle, clock = play.board.get(Vehicle, creature.aboard or ""), play.clock
    if creature.id in clock.done or clock.has_begun(creature.id):
        mark_done(play, vehicle.id)
    hand_down_tactic(play, vehicle)
    ousted = play.board.driver(vehicle)
    # A ship keeps her side while a foe has her helm, but not her tactic.
    if creature.is_foe_of(vehicle) or (ousted and creature.is_foe_of(ousted)):
        # One who plays by a tactic goes on doing so, or the table would wait for the GM.
        play.change(vehicle, tactic=Halt() if creature.tactic else None)
    play.change(vehicle, driver=creature.id, new_driver=True, runaway=False, grappler=None)
    follow_driver(play, vehicle)
    play.tell(TookReins(Rule.REINS, creature.id, vehicle.id))
    if clock.turn == vehicle.id:
        # The turn under way is the last driver's, and the vehicle's goes with the new one.
        former = turn_of(play.board, vehicle.driver or "")
        keeps_it = former and actors(former, clock)
        play.clock = replace(play.clock, turn=former.key if former and keeps_it else None)


class TakeReins(BidForReins, frozen=True):
    rule = Rule.REINS
    cost = ActionsSpent(tries=1)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        return why_not_drive(board, self.actor(board))

    def check(self, board: Board) -> Check | None:
        """There is none if the reins are handed over."""
        vehicle, bidder = self.vehicle(board), replace(self.actor(board), driving=self.driving)
        return None if board.driver(vehicle) else driving_check(board, vehicle, bidder)

    def opponent(self, board: Board) -> str:
        return self.vehicle(board).id

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        vehicle = board.carrier(creature)
        if not vehicle or board.driver(vehicle) or vehicle.wrecked:
            return []
        if VehicleCondition.DEVICE_DESTROYED in vehicle.conditions:
            return []  # There is nothing left to steer with.
        found = cls.of(board, creature).if_allowed(board, clock)
        tried = clock.spent_by(creature.id).tries
        return [Offer(one.deed, _LATER) for one in found] if tried else found

    def carry_out(self, play: Play) -> None:
        board, creature = play.board, self.brings_skill(play)
        check = self.check(board)
        taken = Rolled(check, TAKEN, "Taking 10") if check and ten_is_enough(board, check) else None
        if (
            check is None
            or self.attempt(play, Attempt.TAKE_CONTROL, "taking control", taken).success
        ):
            _take_over(play, creature)


def grappler(board: Board, vehicle: Vehicle) -> Creature | None:
    """Whoever has hold of its driver, for as long as she is fit and within reach."""
    holder, driver = board.things.get(vehicle.grappler or ""), board.driver(vehicle)
    if not (isinstance(holder, Creature) and driver and holder.aboard == vehicle.id):
        return None
    within_reach = gap_to(board, holder, driver).reach <= holder.reach
    return holder if holder.can_act and within_reach else None


def _grapple_check(creature: Creature, foe: Creature, pinning: bool = False) -> Check:
    trained = Feat.IMPROVED_GRAPPLE in creature.feats
    more = terms(("Improved Grapple", 2, trained), ("Has a hold", PIN_BONUS, pinning))
    return creature_maneuver(creature, foe, more)


class Seize(BidForReins, frozen=True):
    rule = cite(
        "seize",
        Citation(
            "Seizing the reins",
            chapter_4("Taking Control of a Vehicle"),
            "She grapples the driver, and pins her on a later turn at +5. Each is a standard "
            "action, with her CMB against the driver's CMD. The driver is then moved 5 ft.",
            "The driver drives on meanwhile, and can roll to break the hold with her standard "
            "action. A failed pin loses the hold. Neither gets the grappled condition, so its −2 "
            "is not applied, and the pin ends once the driver is moved.",
        ),
    )
    cost = ActionsSpent(standard=1, tries=1)
    defence = "CMD"
    maneuver = True

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        if reason := why_not_drive(board, creature := self.actor(board)):
            return reason
        if (driver := board.driver(self.vehicle(board))) is None:
            return "Nobody is driving"
        if gap_to(board, creature, driver).reach > creature.reach:
            return f"{driver.title} is out of reach. {_WHY_REACH}"
        return _LATER if clock.spent_by(self.id).tries else None

    def may_take_over(self, board: Board) -> bool:
        """She has a hold, so this is the pin."""
        return grappler(board, self.vehicle(board)) == self.actor(board)

    def check(self, board: Board) -> Check:
        driver = board.get(Creature, self.opponent(board))
        return _grapple_check(self.actor(board), driver, pinning=self.may_take_over(board))

    def opponent(self, board: Board) -> str:
        return self.vehicle(board).driver or ""

    def provokes(self, board: Board, clock: TurnState) -> bool:
        return not (self.may_take_over(board) or Feat.IMPROVED_GRAPPLE in self.actor(board).feats)

    def doing(self) -> str:
        return "by grappling"

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        vehicle = board.carrier(creature)
        if not (vehicle and (driver := board.driver(vehicle))):
            return []
        wanted = creature.is_foe_of(driver) or grappler(board, vehicle) == creature
        return [cls.of(board, creature).offer(board, clock)] if wanted else []

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        vehicle = vehicle_meant(board, target)
        driver = board.driver(vehicle) if vehicle and vehicle.id == creature.aboard else None
        if driver is None or driver.id == creature.id:
            return []
        # A tap on a boarder is no wish to wrestle with her own driver.
        meant = target in (vehicle, driver) or not driver.is_ally_of(creature)
        return [cls.of(board, creature).offer(board, clock)] if meant else []

    def carry_out(self, play: Play) -> None:
        board, creature, vehicle = play.board, self.actor(play.board), self.vehicle(play.board)
        driver = board.get(Creature, self.opponent(board))
        prompt = f"the struggle with {driver.title}"
        if not self.may_take_over(board):
            check, wounds = self.check(board), wounds_from_openings(play, self.id)
            check = replace(
                check, bonus=check.bonus + terms(("Hurt as she grapples", -wounds, wounds))
            )
            rolled = play.d20(Purpose.MANEUVER, check, creature, prompt, driver)
            if self.attempt(play, Attempt.GET_HOLD, prompt, rolled).success:
                play.change(vehicle, grappler=creature.id)
        elif self.attempt(play, Attempt.PIN, prompt).success:
            _shove(play, driver, vehicle)
            seat = onto(vehicle.hull, creature.rect._replace(x=driver.x, y=driver.y))
            play.change(creature, x=seat.x, y=seat.y)
            play.tell(Shifted(self.rule, creature.id, Shift.STEPPED, seat, 0))
            _take_over(play, self.brings_skill(play))
        else:
            play.change(vehicle, grappler=None)


def _shove(play: Play, driver: Creature, vehicle: Vehicle) -> None:
    """To a square of the deck that is next to hers, and free if any is."""
    taken = [rider.rect for rider in play.board.aboard(vehicle) if rider.id != vehicle.grappler]
    places = [place for place in islice(rings(driver.rect), 8) if place.overlaps(vehicle.hull)]
    place = min(places, key=lambda one: any(map(one.overlaps, taken)), default=driver.rect)
    play.change(driver, x=place.x, y=place.y)
    play.tell(Shifted(Seize.rule, driver.id, Shift.SHOVED, place, FEET))


class BreakHold(Act, frozen=True):
    rule = Seize.rule
    cost = ActionsSpent(standard=1)
    defence = "CMD"

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        return None if self.opponent(board) else f"Nobody has hold of {self.actor(board).title}"

    def check(self, board: Board) -> Check:
        return _grapple_check(self.actor(board), board.get(Creature, self.opponent(board)))

    def opponent(self, board: Board) -> str:
        vehicle = board.driven_by(self.actor(board))
        return holder.id if vehicle and (holder := grappler(board, vehicle)) else ""

    def carry_out(self, play: Play) -> None:
        board = play.board
        prompt = f"the struggle with {board.thing(self.opponent(board)).title}"
        if self.attempt(play, Attempt.BREAK_HOLD, prompt).success:
            play.change(board.get(Vehicle, self.actor(board).aboard or ""), grappler=None)
