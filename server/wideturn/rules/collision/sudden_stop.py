"""A sudden stop, and what it does to those aboard."""

from wideturn.rules.collision.targets import CLEARANCE, blocks, is_solid, targets_for
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check, Dice, Term
from wideturn.rules.engine.events import Hurt, Shifted, Stopped, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.vehicle import Vehicle

SAVE_DC = 20


def sudden_stop(play: Play, vehicle: Vehicle, speed: int) -> None:
    vehicle = play.change(vehicle, speed=0)
    play.tell(Stopped(Rule.SUDDEN_STOP, vehicle.id, speed))
    if speed:
        for rider in play.board.aboard(vehicle):
            _throw(play, vehicle, rider, speed // 2 // FEET)


def _throw(play: Play, vehicle: Vehicle, rider: Creature, squares: int) -> None:
    dx, dy = vehicle.facing.vector
    lane = rider.rect.joined(rider.rect.moved(dx * squares, dy * squares))
    solids = [t for t in targets_for(vehicle, play.board.near(lane)) if is_solid(t)]
    place, flown = rider.rect, 0
    while flown < squares and not any(blocks(solid, place, dx, dy) for solid in solids):
        place, flown = place.moved(dx, dy), flown + 1
    play.change(rider, x=place.x, y=place.y)
    play.tell(Shifted(Rule.SUDDEN_STOP, rider.id, place, flown * FEET))

    dice = Dice(1 + squares - flown, 6)
    damage = play.roll(Purpose.STOP_DAMAGE, dice, rider, f"{rider.title}'s damage from the stop")
    was, rider = rider.state, play.change(rider, hp=rider.hp - damage)
    play.tell(Hurt(Rule.SUDDEN_STOP, rider.id, (Term(str(dice), damage),), damage, dice))
    if rider.hp < 0 and rider.state != was:
        play.note(Rule.SUDDEN_STOP, rider, f"is {rider.state}")

    save = Check((Term("Reflex", rider.reflex),), (Term("Sudden stop", SAVE_DC),), naturals=True)
    rolled = play.d20(Purpose.SAVE, save, rider, f"{rider.title}'s Reflex save")
    play.tell(Tried(Rule.SUDDEN_STOP, rider.id, "Reflex save", rolled))
    if not rolled.success:
        play.knock_prone(Rule.SUDDEN_STOP, rider)

    overboard = not place.overlaps(vehicle.hull)
    if overboard:
        play.change(rider, aboard=None, altitude=0, hidden=play.board.hides(rider))
        fall = f" and falls {vehicle.altitude} ft" if vehicle.altitude > CLEARANCE else ""
        play.note(Rule.SUDDEN_STOP, rider, f"lands off the vehicle{fall}")
    if vehicle.driver == rider.id and (overboard or rider.hp < 0):
        play.change(vehicle, driver=None)
        play.note(Rule.SUDDEN_STOP, vehicle, "has no driver")
