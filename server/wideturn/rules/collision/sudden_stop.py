"""A sudden stop, and what it does to those aboard."""

from functools import reduce

from wideturn.rules.collision.targets import targets_for
from wideturn.rules.combat.aboard import set_down, unload
from wideturn.rules.combat.damage import hurt, impact
from wideturn.rules.combat.falling import fall
from wideturn.rules.combat.hazards import land
from wideturn.rules.combat.saves import saves
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Dice
from wideturn.rules.engine.events import Shift, Shifted, Stopped
from wideturn.rules.engine.happenings import LandedOff
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import SaveKind
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import blocks, is_solid
from wideturn.rules.model.terms import Term
from wideturn.rules.model.vehicle import Vehicle

SAVE_DC = 20


def sudden_stop(play: Play, vehicle: Vehicle, speed: int) -> None:
    vehicle = play.change(vehicle, speed=0)
    stopped = play.tell(Stopped(Rule.SUDDEN_STOP, vehicle.id, speed))
    riders = [one for one in play.board.load(vehicle) if isinstance(one, Creature) or one.portable]
    if not (speed and vehicle.variant.throws and riders):
        return
    squares, (dx, dy) = speed // 2 // FEET, vehicle.facing.vector
    crowd = reduce(Rect.joined, (rider.rect for rider in riders))
    lane = crowd.joined(crowd.moved(dx * squares, dy * squares))
    solids = targets_for(vehicle, filter(is_solid, play.board.around(lane)))
    for rider in riders:
        if isinstance(rider, Creature) and rider.mount:
            play.change(rider, mount=None)
    with play.because(stopped):
        for rider in riders:
            _throw(play, vehicle, rider, squares, solids)


def _throw(
    play: Play, deck: Vehicle, rider: Creature | Object, squares: int, solids: list[Thing]
) -> None:
    rule, (dx, dy) = Rule.SUDDEN_STOP, deck.facing.vector
    lane = rider.rect.joined(rider.rect.moved(dx * squares, dy * squares))
    solids = [solid for solid in solids if lane.overlaps(solid.rect)]
    flown = _flight(rider.rect, dx, dy, squares, solids) if solids else squares
    place = rider.rect.moved(dx * flown, dy * flown)
    play.change(rider, x=place.x, y=place.y)
    play.tell(Shifted(rule, rider.id, Shift.THROWN, place, flown * FEET))

    dice = Dice(1 + squares - flown, 6)
    damage = play.roll(Purpose.STOP_DAMAGE, dice, rider, f"{rider.title}'s damage from the stop")
    hurt(play, rule, rider, impact(Term(str(dice), damage)), dice=dice)
    if isinstance(rider, Object):
        if not place.overlaps(deck.hull):
            play.tell(LandedOff(rule, rider.id))
            unload(play, rider, deck.altitude)
        return

    if not saves(
        play, rule, rider, SaveKind.REFLEX, Term("Sudden stop", SAVE_DC), why="in the sudden stop"
    ):
        play.knock_prone(rule, rider)

    if not place.overlaps(deck.hull):
        play.tell(LandedOff(rule, rider.id))
        set_down(play, rule, rider, place, None)
        fall(play, rider, deck.altitude)
        land(play, rider)


def _flight(start: Rect, dx: int, dy: int, squares: int, solids: list[Thing]) -> int:
    """The squares that she flies before something solid is in her way."""
    for flown in range(squares):
        if any(blocks(solid, start.moved(dx * flown, dy * flown), dx, dy) for solid in solids):
            return flown
    return squares
