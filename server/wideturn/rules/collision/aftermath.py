"""What hits have left owing: a flyer's stall, a sudden stop, getting out of a ruin."""

from wideturn.rules.collision.sudden_stop import sudden_stop
from wideturn.rules.combat.aboard import set_down
from wideturn.rules.combat.consequences import follow_up
from wideturn.rules.combat.falling import fall
from wideturn.rules.driving.checks import modifier
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check, Term
from wideturn.rules.engine.events import Attempt, Happening, Tried
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.vehicle import Vehicle

FLY_DC = 25


def settle(play: Play, mover: Vehicle | None = None) -> None:
    """In mid-move, the mover's own stop waits for the end of its step, and ruins for the move's."""
    if not play.owed:
        return
    for what in Aftermath:
        for owed in [owed for owed in play.owed if owed.what is what]:
            if mover and (what is Aftermath.ABANDON or owed == (Aftermath.STOP, mover.id)):
                continue
            vehicle, speed = play.board.get(Vehicle, owed.vehicle), play.owed.pop(owed)
            if what is Aftermath.STALL:
                _stall(play, vehicle)
            elif what is Aftermath.ABANDON:
                _abandon(play, vehicle)
            elif speed:
                sudden_stop(play, vehicle, speed)


def takes_dice(play: Play) -> bool:
    """Whether settling what is owed may ask anything."""
    return any(
        speed if owed.what is Aftermath.STOP else play.board.get(Vehicle, owed.vehicle).altitude
        for owed, speed in play.owed.items()
    )


def _stall(play: Play, vehicle: Vehicle) -> None:
    if driver := play.board.driver(vehicle):
        check = Check((modifier(driver),), (Term("Overturned in the air", FLY_DC),))
        rolled = play.d20(Purpose.CHECK, check, vehicle, "staying aloft")
        play.tell(Tried(Rule.FALLING, driver.id, Attempt.STAY_ALOFT, rolled))
        if rolled.success:
            return
    play.change(vehicle, stalled=True)
    follow_up(play, vehicle)


def _abandon(play: Play, ruin: Vehicle) -> None:
    for rider in play.board.aboard(ruin):
        play.note(Rule.DAMAGE, rider, Happening.LANDS_OFF)
        set_down(play, Rule.DAMAGE, rider, rider.rect, None)
        fall(play, rider, ruin.altitude)
