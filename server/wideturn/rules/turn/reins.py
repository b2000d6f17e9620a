"""Taking the reins, and fighting for them."""

from itertools import islice
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.defences import creature_cmd
from wideturn.rules.driving.actions import TAKEN, ten_is_enough
from wideturn.rules.driving.checks import driving_check
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Act
from wideturn.rules.engine.dice import Check, Rolled, terms
from wideturn.rules.engine.events import Attempt, Happening, Shifted, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import Clock
from wideturn.rules.model.creature import DRIVER_FEATS, Creature, Feat
from wideturn.rules.model.fields import Modifier, Refusal
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.space import onto, rings
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.actions_left import spend
from wideturn.rules.turn.initiative import follow_driver, turn_of
from wideturn.rules.turn.rounds import actors, mark_done

PIN_BONUS = 5


class BidForReins(Act, frozen=True):
    """The skill and the driver's feats belong to a kind of vehicle, so she states them anew."""

    driving: Modifier | None = None
    feats: Annotated[tuple[Feat, ...], Meta(max_length=2)] = ()

    def brings_skill(self, play: Play, creature: Creature) -> Creature:
        feats = tuple(feat for feat in DRIVER_FEATS if feat in self.feats)
        if self.driving != creature.driving or set(feats) - set(creature.feats):
            play.note(Rule.REINS, creature, Happening.BRINGS_SKILL, **_stated(self.driving, feats))
        others = tuple(feat for feat in creature.feats if feat not in DRIVER_FEATS)
        return play.change(creature, driving=self.driving, feats=others + feats)


def _stated(driving: int | None, feats: tuple[Feat, ...]) -> dict[str, Any]:
    return {"figure": driving, "word": " and ".join(feat.label.title() for feat in feats)}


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


def _refuse(reason: str | None) -> None:
    if reason:
        raise Refusal("reins", f"{reason}.")


def _take_over(play: Play, creature: Creature) -> None:
    """It moves neither in what is left of her turn, nor in her next."""
    vehicle, clock = play.board.get(Vehicle, creature.aboard or ""), play.clock
    if creature.id in clock.done or clock.has_begun(creature.id):
        mark_done(play, vehicle.id)
    if creature.is_foe_of(vehicle):
        play.change(vehicle, tactic=None)
    play.change(vehicle, driver=creature.id, new_driver=True, runaway=False, grappler=None)
    follow_driver(play, vehicle)
    play.note(Rule.REINS, creature, Happening.TAKES_REINS, other=vehicle.id)
    if clock.turn == vehicle.id:
        # The turn under way is the last driver's, and the vehicle's goes with the new one.
        former = turn_of(play.board, vehicle.driver or "")
        keeps_it = former and actors(former, clock)
        play.clock = replace(play.clock, turn=former.key if former and keeps_it else None)


class TakeReins(BidForReins, frozen=True):
    def do(self, play: Play) -> None:
        board, creature = play.board, self.actor(play.board)
        _refuse(why_not_drive(board, creature))
        spend(play, creature, tries=1)
        creature = self.brings_skill(play, creature)
        vehicle = board.get(Vehicle, creature.aboard or "")
        if board.driver(vehicle) is None and (check := driving_check(board, vehicle, creature)):
            if ten_is_enough(board, check):
                rolled = Rolled(check, TAKEN, "Taking 10")
            else:
                rolled = play.d20(Purpose.CHECK, check, creature, "taking control", vehicle)
            rolled = play.decide(rolled)
            play.tell(Tried(Rule.REINS, creature.id, Attempt.TAKE_REINS, rolled, vehicle.id))
            if not rolled.success:
                return
        _take_over(play, creature)


def grappler(board: Board, vehicle: Vehicle) -> Creature | None:
    """Whoever has hold of its driver, for as long as she is fit and within reach."""
    holder, driver = board.things.get(vehicle.grappler or ""), board.driver(vehicle)
    if not (isinstance(holder, Creature) and driver and holder.aboard == vehicle.id):
        return None
    within_reach = gap_to(board, holder, driver).reach <= holder.reach
    return holder if holder.can_act and within_reach else None


def why_not_seize(board: Board, clock: Clock, creature: Creature) -> str | None:
    if reason := why_not_drive(board, creature):
        return reason
    driver = board.driver(board.get(Vehicle, creature.aboard or ""))
    if driver is None:
        return "Nobody is driving"
    if gap_to(board, creature, driver).reach > creature.reach:
        return f"{driver.title} is out of reach"
    return "The next try is on a later turn" if clock.effort(creature.id).tries else None


def grapple_check(creature: Creature, foe: Creature, pinning: bool = False) -> Check:
    bonus = terms(
        ("CMB", creature.cmb, True),
        ("Has a hold", PIN_BONUS, pinning),
        ("Prone", -4, creature.prone),
    )
    return Check(bonus, creature_cmd(foe), naturals=True)


def _grapple(play: Play, creature: Creature, foe: Creature, attempt: Attempt) -> bool:
    check = grapple_check(creature, foe, attempt is Attempt.PIN)
    prompt = f"the struggle with {foe.title}"
    rolled = play.decide(play.d20(Purpose.MANEUVER, check, creature, prompt, foe))
    play.tell(Tried(Rule.SEIZE, creature.id, attempt, rolled, foe.id))
    return rolled.success


class Seize(BidForReins, frozen=True):
    """First a grapple, then a pin."""

    def do(self, play: Play) -> None:
        board, creature = play.board, self.actor(play.board)
        _refuse(why_not_seize(board, play.clock, creature))
        spend(play, creature, standard=1, tries=1)
        vehicle = board.get(Vehicle, creature.aboard or "")
        driver = board.get(Creature, vehicle.driver or "")
        if grappler(board, vehicle) != creature:
            if _grapple(play, creature, driver, Attempt.GRAPPLE):
                play.change(vehicle, grappler=creature.id)
        elif _grapple(play, creature, driver, Attempt.PIN):
            _shove(play, driver, vehicle)
            seat = onto(vehicle.hull, creature.rect._replace(x=driver.x, y=driver.y))
            play.change(creature, x=seat.x, y=seat.y)
            play.tell(Shifted(Rule.SEIZE, creature.id, seat, 0))
            _take_over(play, self.brings_skill(play, creature))
        else:
            play.change(vehicle, grappler=None)


def _shove(play: Play, driver: Creature, vehicle: Vehicle) -> None:
    """To a square of the deck that is next to hers, and free if any is."""
    taken = [rider.rect for rider in play.board.aboard(vehicle) if rider.id != vehicle.grappler]
    places = [place for place in islice(rings(driver.rect), 8) if place.overlaps(vehicle.hull)]
    place = min(places, key=lambda one: any(map(one.overlaps, taken)), default=driver.rect)
    play.change(driver, x=place.x, y=place.y)
    play.tell(Shifted(Rule.SEIZE, driver.id, place, FEET))


class BreakHold(Act, frozen=True):
    def do(self, play: Play) -> None:
        driver = self.actor(play.board)
        vehicle = play.board.driven_by(driver)
        if not (vehicle and (holder := grappler(play.board, vehicle))):
            raise Refusal("reins", f"Nobody has hold of {driver.title}.")
        spend(play, driver, standard=1)
        if _grapple(play, driver, holder, Attempt.BREAK_HOLD):
            play.change(vehicle, grappler=None)
