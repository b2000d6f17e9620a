"""What hits have left owing: a fall from the saddle, a stall, a sudden stop, and the like."""

from wideturn.rules.collision.sudden_stop import sudden_stop
from wideturn.rules.combat.aboard import set_down, unload
from wideturn.rules.combat.burning import burn, catch_fire
from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.damage import DamageKind, Wound, hurt
from wideturn.rules.combat.dying import cling_to_life
from wideturn.rules.combat.effects import recur, save_again
from wideturn.rules.combat.falling import come_down, crash, fall, unseat
from wideturn.rules.combat.hazards import land, spring, struggle
from wideturn.rules.combat.upper_hand import contest
from wideturn.rules.driving.checks import drivers_modifier
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.happenings import LandedOff, Strained
from wideturn.rules.engine.play import Aftermath, Consequence, Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.terms import Term
from wideturn.rules.model.vehicle import Vehicle

FLY_DC = 25


def settle(play: Play, mover: Vehicle | None = None) -> None:
    """In mid-move, the mover's own stop waits for the end of its step, and ruins for the move's."""

    def due() -> list[Consequence]:
        follow_changes(play)
        waits = Consequence(Aftermath.STOP, mover.id) if mover else None
        return [
            one
            for one in play.owed
            if not (mover and (one.what is Aftermath.ABANDON or one == waits))
        ]

    while found := due():
        owed = min(found, key=lambda one: [*Aftermath].index(one.what))
        with play.because(play.causes.pop(owed, None)):
            _pay(play, owed, play.owed.pop(owed))
            follow_changes(play)


def _pay(play: Play, owed: Consequence, feet: int) -> None:
    match owed.what, play.board.things.get(owed.thing):
        case Aftermath.SPRING, Object() as area:
            spring(play, area)
        case Aftermath.STRUGGLE, Creature() | Vehicle() as piece:
            struggle(play, piece)
            save_again(play, play.now(piece))
        case Aftermath.SHAKE_OFF, Creature() | Vehicle() as piece:
            save_again(play, piece, late=True)
        case Aftermath.RECUR, Creature() | Vehicle() as piece:
            recur(play, piece, owed.puller, owed.effect)
        case Aftermath.DYING, Creature(state="dying") as creature:
            cling_to_life(play, creature)
        case Aftermath.IGNITE, Vehicle() as ship:
            catch_fire(play, ship, feet)
        case Aftermath.BURN, Vehicle() as ship:
            burn(play, ship)
        case Aftermath.UPPER_HAND, _:
            contest(play)
        case Aftermath.FALL, Vehicle() as wreck:
            crash(play, wreck, feet)
        case Aftermath.FALL, Creature() as flyer:
            come_down(play, flyer, gently=not feet)
            land(play, flyer)
        case Aftermath.FALL, Object() as cargo:
            fall(play, cargo, feet)
        case Aftermath.STRAIN, Creature(hp=0) as creature:
            with play.because(play.tell(Strained(Rule.DYING, creature.id))):
                hurt(play, Rule.DYING, creature, Wound(DamageKind.EXACT, (Term("Strain", 1),)))
        case Aftermath.UNSEAT, Creature() as rider:
            unseat(play, rider)
        case Aftermath.STALL, Vehicle() as vehicle:
            _stall(play, vehicle)
        case Aftermath.STOP, Vehicle() as vehicle if feet:
            sudden_stop(play, vehicle, feet)
        case Aftermath.ABANDON, Vehicle() as vehicle:
            _abandon(play, vehicle)


def takes_dice(play: Play) -> bool:
    """Whether settling what is owed may ask anything."""

    def asks(owed: Consequence, speed: int) -> bool:
        if owed.what in (Aftermath.STALL, Aftermath.ABANDON):
            return bool(play.board.get(Vehicle, owed.thing).altitude)
        return owed.what is not Aftermath.STOP or bool(speed)

    return any(asks(*debt) for debt in play.owed.items())


def _stall(play: Play, vehicle: Vehicle) -> None:
    if driver := play.board.driver(vehicle):
        check = Check(drivers_modifier(driver), (Term("Overturned in the air", FLY_DC),))
        rolled = play.d20(Purpose.CHECK, check, vehicle, "staying aloft")
        play.tell(Tried(Rule.FALLING, driver.id, Attempt.STAY_ALOFT, rolled))
        if rolled.success:
            return
    play.change(vehicle, stalled=True)


def _abandon(play: Play, ruin: Vehicle) -> None:
    for rider in play.board.load(ruin):
        if isinstance(rider, Object):
            if rider.portable:
                unload(play, rider, ruin.altitude)
            else:
                play.remove(rider)
            continue
        play.tell(LandedOff(Rule.DAMAGE, rider.id))
        set_down(play, Rule.DAMAGE, rider, rider.rect, None)
        fall(play, rider, ruin.altitude)
