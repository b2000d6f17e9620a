"""What a hazard does to a creature or a rig in it. Those who are carried into it are spared."""

from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.damage import DamageKind, Saved, Wound, aims_at_bodies, hurt, roll_damage
from wideturn.rules.combat.effects import bearer_of, set_condition
from wideturn.rules.combat.saves import saves, saving_throw
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.happenings import Caught, Freed, HeldFast
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import SaveKind
from wideturn.rules.model.fields import without
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.parts import WHOLE, Aim
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.size import Size
from wideturn.rules.model.space import at_altitude, hazards_in
from wideturn.rules.model.terms import Term, total
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition


def hazard_saves(board: Board, piece: Actor, hazard: Hazard) -> list[Check]:
    """One for each puller, or else its own."""
    dc = Term("The hazard", hazard.dc)
    savers = (bearer_of(piece, aim) for aim in aims_at_bodies(piece))
    return [saving_throw(board, one, SaveKind.REFLEX, dc) for one in savers]


def _saves(play: Play, piece: Actor, aim: Aim, hazard: Hazard) -> bool:
    return saves(play, Rule.HAZARD, piece, SaveKind.REFLEX, Term("The hazard", hazard.dc), aim=aim)


def can_stop(piece: Actor, hazard: Hazard) -> bool:
    return hazard.holds or _trips(piece, hazard)


def _trips(piece: Actor, hazard: Hazard) -> bool:
    """Only what goes on its own feet can."""
    return hazard.trips and bool(not piece.mount if isinstance(piece, Creature) else piece.pullers)


def enter(play: Play, piece: Actor, squares: Rect, met: set[str]) -> None:
    """Those on these squares act on it, but for the ones that this move has `met`."""
    for area in hazards_in(play.board, squares, _altitude(play.board, piece)):
        if area.id not in met:
            met.add(area.id)
            catch(play, area, play.now(piece))


def land(play: Play, piece: Thing, came_from: Rect | None = None) -> None:
    """After a leap, a throw or a push. It `came_from` nowhere if it was not on the ground."""
    if isinstance(piece := play.now(piece), Actor) and _is_exposed(piece):
        before = hazards_in(play.board, came_from, piece.altitude) if came_from else []
        enter(play, piece, piece.rect, {area.id for area in before})


def spring(play: Play, area: Object) -> None:
    """On whatever is there when it is placed."""
    board = play.board
    for piece in sorted(board.near(area.rect.grown(Size.COLOSSAL.space)), key=lambda one: one.id):
        if isinstance(piece, Actor) and _is_exposed(piece):
            squares = board.space(piece) if isinstance(piece, Creature) else piece.rect
            if squares.overlaps(area.rect) and at_altitude(area, _altitude(board, piece)):
                catch(play, area, play.now(piece))


def _is_exposed(piece: Actor) -> bool:
    return not (piece.dead if isinstance(piece, Creature) else piece.destroyed)


def _altitude(board: Board, piece: Actor) -> int:
    return board.altitude(piece) if isinstance(piece, Creature) else piece.altitude


def catch(play: Play, area: Object, piece: Actor) -> None:
    hazard = area.hazard
    if not (hazard and (hazard.damage or can_stop(piece, hazard))):
        return
    if not play.board.hides(piece):
        play.change(area, hidden=False)
    with play.because(play.tell(Caught(Rule.HAZARD, piece.id, area.id))):
        _suffer(play, hazard, piece)


def _suffer(play: Play, hazard: Hazard, piece: Actor) -> None:
    dice, parts = roll_damage(play, hazard.damage or "0", piece, "the hazard's damage")
    wound = Wound(DamageKind.of(hazard.energy, DamageKind.IMPACT), parts)
    for aim in aims_at_bodies(piece):
        saved = _saves(play, piece, aim, hazard)
        if total(parts):
            hurt(play, Rule.HAZARD, piece, wound, aim=aim, saved=Saved(saved), dice=dice)
        if not saved:
            _ensnare(play, play.now(piece), aim, hazard)
    follow_changes(play)


def _ensnare(play: Play, piece: Actor, aim: Aim, hazard: Hazard) -> None:
    if hazard.holds:
        _set_held(play, piece, aim, True)
        if play.now(piece).held and not piece.held:
            play.tell(HeldFast(Rule.HAZARD, piece.id))
    if _trips(piece, hazard):
        if isinstance(piece, Creature):
            play.knock_prone(Rule.HAZARD, piece)
        else:
            set_condition(play, piece, aim, Condition.PRONE, True)


def _set_held(play: Play, piece: Actor, aim: Aim, on: bool) -> None:
    if isinstance(piece, Creature) or aim != WHOLE:
        set_condition(play, piece, aim, Condition.HELD, on)
    if isinstance(piece := play.now(piece), Vehicle) and (aim == WHOLE or not on):
        held = VehicleCondition.HELD
        play.change(piece, conditions=without(piece.conditions, held) + (held,) * on)


def struggle(play: Play, piece: Actor) -> None:
    """Those whom a hazard holds save again. With nothing there to hold them, they are free."""
    areas = hazards_in(play.board, piece.rect, _altitude(play.board, piece))
    there = (area.hazard for area in areas)
    holding = max((one for one in there if one and one.holds), key=lambda one: one.dc, default=None)
    for aim in aims_at_bodies(piece) if piece.held else ():
        bearer = bearer_of(piece, aim)
        if any(Condition.HELD in effect.conditions for effect in bearer.effects):
            continue  # That lasts as long as the effect does.
        if not (bearer.held and holding) or _saves(play, piece, aim, holding):
            _set_held(play, piece, aim, False)
    if piece.held and not play.now(piece).held:
        play.tell(Freed(Rule.HAZARD, piece.id))
