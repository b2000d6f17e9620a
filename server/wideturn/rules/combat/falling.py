"""A creature's fall."""

from wideturn.rules.combat.aboard import get_down
from wideturn.rules.combat.damage import hurt
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check, Dice, Term
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.happenings import Fell, Unseated
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Terrain
from wideturn.rules.model.vehicle import Vehicle

SOFTEN_DC = 15
RIDE_DC = 15
_WATER_TAKES, _MOST_DICE = 20, 20


def borne_at(board: Board, creature: Creature) -> int:
    """The speed of whatever she rides."""
    deck, mount = board.carrier(creature), board.mount_of(creature)
    return max(deck.speed if deck else 0, mount.pace if mount else 0)


def fall_from(board: Board, creature: Creature) -> int:
    """The feet that getting off whatever she rides counts as."""
    deck = board.carrier(creature)
    return (deck.altitude if deck else 0) + 10 * (borne_at(board, creature) // 30)


def fall_dice(board: Board, place: Rect, feet: int, deck: Vehicle | None = None) -> int:
    """How many d6 it deals unless it is softened."""
    splash = deck is None and board.setting.terrain_at(place) is Terrain.WATER
    return max(feet - _WATER_TAKES * splash, 0) // 10


def fall(play: Play, creature: Creature, feet: int) -> None:
    """She is already where she lands."""
    if feet <= 0:
        return
    creature = play.now(creature)
    number = fall_dice(play.board, creature.rect, feet, play.board.carrier(creature))
    if not number:
        return
    fell = play.tell(Fell(Rule.JUMP, creature.id, feet))
    with play.because(play.cause or fell):
        _hit_the_ground(play, creature, number)


def _hit_the_ground(play: Play, creature: Creature, number: int) -> None:
    if creature.can_act:
        check = Check((Term("Acrobatics", creature.acrobatics),), (Term("A fall", SOFTEN_DC),))
        rolled = play.decide(play.d20(Purpose.CHECK, check, creature, "softening the fall"))
        play.tell(Tried(Rule.JUMP, creature.id, Attempt.SOFTEN_FALL, rolled))
        number -= rolled.success
    if number:
        dice = Dice(min(number, _MOST_DICE), 6)
        damage = play.roll(Purpose.FALL, dice, creature, f"{creature.title}'s fall")
        hurt(play, Rule.JUMP, creature, Term(str(dice), damage), dice=dice)
        play.knock_prone(Rule.JUMP, creature)


def unseat(play: Play, rider: Creature) -> None:
    """Her mount has fallen."""
    if not (rider.mount and play.board.get(Creature, rider.mount).fallen):
        return
    with play.because(play.tell(Unseated(Rule.MOUNT, rider.id))):
        get_down(play, rider)
        _land_from_the_saddle(play, rider)


def _land_from_the_saddle(play: Play, rider: Creature) -> None:
    check = Check((Term("Ride", rider.ride),), (Term("A falling mount", RIDE_DC),))
    rolled = play.d20(Purpose.CHECK, check, rider, "the Ride check")
    play.tell(Tried(Rule.MOUNT, rider.id, Attempt.RIDE, rolled))
    if not rolled.success:
        dice = Dice(1, 6)
        damage = play.roll(Purpose.FALL, dice, rider, f"{rider.title}'s fall")
        hurt(play, Rule.MOUNT, rider, Term(str(dice), damage), dice=dice)
