"""A fall: of a creature, of cargo, or of a wreck with all aboard."""

from wideturn.rules.combat.aboard import decks_at, get_down, set_down
from wideturn.rules.combat.damage import hurt, impact
from wideturn.rules.combat.saves import acrobatics, riding
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check, Dice
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.happenings import Fell, Floated, Unseated
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import in_force
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Actor, Terrain, Thing
from wideturn.rules.model.terms import Term
from wideturn.rules.model.vehicle import Vehicle

SOFTEN_DC = 15
RIDE_DC = 15
_WATER_TAKES, _MOST_DICE = 20, 20


def borne_at(board: Board, load: Creature | Object) -> int:
    """The speed of whatever she rides."""
    deck, mount = board.carrier(load), board.mount_of(load) if isinstance(load, Creature) else None
    return max(deck.speed if deck else 0, mount.pace if mount else 0)


def fall_from(board: Board, load: Creature | Object) -> int:
    """The feet that getting off whatever she rides counts as."""
    deck = board.carrier(load)
    return (deck.altitude if deck else 0) + fall_at(borne_at(board, load))


def fall_at(speed: int) -> int:
    return 10 * (speed // 30)


def fall_dice(board: Board, place: Rect, feet: int, deck: Vehicle | None = None) -> int:
    """How many d6 it deals unless it is softened."""
    splash = deck is None and board.setting.terrain_at(place) is Terrain.WATER
    return max(feet - _WATER_TAKES * splash, 0) // 10


def falls_safely(thing: Thing) -> bool:
    if isinstance(thing, Creature) and thing.can_fly:
        return True
    return isinstance(thing, Actor) and any(one.safe_falls for one in in_force(thing.effects))


def fall(play: Play, thing: Actor | Object, feet: int) -> None:
    """Deals the fall's damage. The caller has already put it where it lands."""
    board, thing = play.board, play.now(thing)
    deck = None if isinstance(thing, Vehicle) else board.carrier(thing)
    if feet > 0:
        _suffer(play, thing, feet, fall_dice(board, thing.rect, feet, deck))


def come_down(play: Play, creature: Creature, gently: bool) -> None:
    """Out of the air, onto any deck below. A rider falls by herself."""
    if not creature.aloft or creature.can_fly or creature.mount:
        return
    if rider := play.board.rider_of(creature):
        play.tell(Unseated(Rule.FLIGHT, rider.id))
        get_down(play, rider)
    below = [
        one for one in decks_at(play.board, creature.rect) if one.altitude <= creature.altitude
    ]
    deck = below[-1] if below else None
    play.change(creature, altitude=0)
    set_down(play, Rule.FLIGHT, creature, creature.rect, deck)
    if gently:
        play.tell(Floated(Rule.FLIGHT, creature.id))
    else:
        fall(play, creature, creature.altitude - (deck.altitude if deck else 0))


def crash(play: Play, wreck: Vehicle, feet: int) -> None:
    """A flyer has reached the ground. Those aboard have fallen as far, and into any water too."""
    number, load = fall_dice(play.board, wreck.hull, feet), play.board.load(wreck)
    if not falls_safely(wreck):
        for one in (wreck, *(one for one in load if isinstance(one, Creature) or one.portable)):
            _suffer(play, play.now(one), feet, number)


def _suffer(play: Play, thing: Actor | Object, feet: int, number: int) -> None:
    if not number or falls_safely(thing):
        return
    fell = play.tell(Fell(Rule.JUMP, thing.id, feet))
    with play.because(play.cause or fell):
        if isinstance(thing, Creature) and thing.can_act:
            check = Check(acrobatics(thing), (Term("A fall", SOFTEN_DC),))
            rolled = play.decide(play.d20(Purpose.CHECK, check, thing, "softening the fall"))
            number -= play.tell(Tried(Rule.JUMP, thing.id, Attempt.SOFTEN_FALL, rolled)).success
        if number and _hurt_by_fall(play, Rule.JUMP, thing, number) and isinstance(thing, Creature):
            play.knock_prone(Rule.JUMP, thing)


def _hurt_by_fall(play: Play, rule: str, thing: Thing, number: int) -> int:
    dice = Dice(min(number, _MOST_DICE), 6)
    damage = play.roll(Purpose.FALL, dice, thing, f"{thing.title}'s fall")
    return hurt(play, rule, thing, impact(Term(str(dice), damage)), dice=dice)


def unseat(play: Play, rider: Creature) -> None:
    """Her mount has fallen."""
    if not (rider.mount and play.board.get(Creature, rider.mount).fallen):
        return
    with play.because(play.tell(Unseated(Rule.MOUNT, rider.id, rider.mount))):
        get_down(play, rider)
        if falls_safely(rider) or rider.aloft:
            return
        check = Check(riding(rider), (Term("A falling mount", RIDE_DC),))
        rolled = play.d20(Purpose.CHECK, check, rider, "the Ride check")
        if not play.tell(Tried(Rule.MOUNT, rider.id, Attempt.RIDE, rolled)).success:
            _hurt_by_fall(play, Rule.MOUNT, rider, 1)
