"""A sudden stop, and what it does to those aboard."""

from wideturn.rules.collision.targets import targets_for
from wideturn.rules.combat.aboard import set_down
from wideturn.rules.combat.damage import hurt
from wideturn.rules.combat.falling import fall
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check, Dice, Term
from wideturn.rules.engine.events import Attempt, Happening, Shifted, Stopped, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.space import blocks, is_solid
from wideturn.rules.model.vehicle import Vehicle

SAVE_DC = 20


def sudden_stop(play: Play, vehicle: Vehicle, speed: int) -> None:
    vehicle = play.change(vehicle, speed=0)
    play.tell(Stopped(Rule.SUDDEN_STOP, vehicle.id, speed))
    if speed:
        for rider in play.board.aboard(vehicle):
            _throw(play, vehicle, rider, speed // 2 // FEET)


def _throw(play: Play, vehicle: Vehicle, rider: Creature, squares: int) -> None:
    rule, (dx, dy) = Rule.SUDDEN_STOP, vehicle.facing.vector
    lane = rider.rect.joined(rider.rect.moved(dx * squares, dy * squares))
    solids = targets_for(vehicle, filter(is_solid, play.board.near(lane)))
    place, flown = rider.rect, 0
    while flown < squares and not any(blocks(solid, place, dx, dy) for solid in solids):
        place, flown = place.moved(dx, dy), flown + 1
    play.change(rider, x=place.x, y=place.y)
    play.tell(Shifted(rule, rider.id, place, flown * FEET))

    dice = Dice(1 + squares - flown, 6)
    damage = play.roll(Purpose.STOP_DAMAGE, dice, rider, f"{rider.title}'s damage from the stop")
    hurt(play, rule, rider, Term(str(dice), damage), dice=dice)

    save = Check((Term("Reflex", rider.reflex),), (Term("Sudden stop", SAVE_DC),), naturals=True)
    rolled = play.d20(Purpose.SAVE, save, rider, f"{rider.title}'s Reflex save")
    play.tell(Tried(rule, rider.id, Attempt.REFLEX, rolled))
    if not rolled.success:
        play.knock_prone(rule, rider)

    if not place.overlaps(vehicle.hull):
        play.note(rule, rider, Happening.LANDS_OFF)
        set_down(play, rule, rider, place, None)
        fall(play, rider, vehicle.altitude)
