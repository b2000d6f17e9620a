"""A creature's fall."""

from wideturn.rules.combat.damage import hurt
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check, Dice, Term
from wideturn.rules.engine.events import Attempt, Happening, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Terrain
from wideturn.rules.model.vehicle import Vehicle

SOFTEN_DC = 15
_WATER_TAKES, _MOST_DICE = 20, 20


def fall_from(vehicle: Vehicle) -> int:
    """The feet that getting off it counts as."""
    return vehicle.altitude + 10 * (vehicle.speed // 30)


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
    play.note(Rule.JUMP, creature, Happening.FALLS, figure=feet)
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
