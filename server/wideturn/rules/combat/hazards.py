"""What a hazard does to a creature or a rig in it. Those who are carried into it are spared."""

import math

from msgspec.structs import replace

from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.damage import DamageKind, Saved, Wound, aims_at_bodies, hurt, roll_damage
from wideturn.rules.combat.effects import bearer_of, give_effect, set_condition, throw_down
from wideturn.rules.combat.saves import saves, saving_throw
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import Caught, Freed, HeldFast
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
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


def save_chances(board: Board, piece: Actor, hazard: Hazard) -> list[float]:
    """One for each puller, or else its own."""
    if hazard.dc is None:
        return [0]
    dc = Term("The hazard", hazard.dc)
    savers = (bearer_of(piece, aim) for aim in aims_at_bodies(piece))
    return [saving_throw(board, one, hazard.save, dc).chance for one in savers]


def _saves(play: Play, piece: Actor, aim: Aim, hazard: Hazard, why: str) -> bool:
    if hazard.dc is None:
        return False
    dc = Term("The hazard", hazard.dc)
    return saves(play, Rule.HAZARD, piece, hazard.save, dc, aim=aim, why=why)


def can_stop(piece: Actor, hazard: Hazard) -> bool:
    return hazard.holds or _trips(piece, hazard)


def _trips(piece: Actor, hazard: Hazard) -> bool:
    """Only what goes on its own feet can."""
    afoot = not (piece.mount or piece.aloft) if isinstance(piece, Creature) else piece.pullers
    return hazard.trips and bool(afoot)


def enter(play: Play, piece: Actor, squares: Rect, met: set[str]) -> None:
    """Those on these squares act on it, but for the ones that this move has `met`."""
    for area in _hazards_at(play.board, piece, squares):
        if area.id not in met:
            met.add(area.id)
            catch(play, area, play.now(piece))


def land(play: Play, piece: Thing, came_from: Rect | None = None) -> None:
    """After a leap, a throw or a push, which tears her from what she leaves behind. She
    `came_from` nowhere if she was not on the ground.
    """
    if isinstance(piece := play.now(piece), Actor) and _is_exposed(piece):
        before = hazards_in(play.board, came_from, piece.altitude) if came_from else []
        if piece.held and not any(area.touches(piece.rect) for area in before):
            _set_free(play, piece)
        enter(play, piece, piece.rect, {area.id for area in before})


def spring(play: Play, area: Object) -> None:
    """A hazard that has just been placed acts on whatever is there."""
    board = play.board
    for piece in sorted(board.near(area.rect.grown(Size.COLOSSAL.space)), key=lambda one: one.id):
        if isinstance(piece, Actor) and _is_exposed(piece):
            squares = board.space(piece) if isinstance(piece, Creature) else piece.rect
            if area.aboard:
                level = area.aboard == (piece.aboard if isinstance(piece, Creature) else piece.id)
            else:
                level = at_altitude(area, _altitude(board, piece))
            if level and area.touches(squares):
                catch(play, area, play.now(piece))


def _is_above(piece: Actor, area: Object) -> bool:
    """In the saddle, in the air, or on a deck that stands over it."""
    if isinstance(piece, Vehicle):
        return piece.id != area.aboard and piece.altitude > area.altitude
    flies = piece.aloft and piece.altitude > area.altitude
    return bool(piece.mount or flies or piece.aboard != area.aboard)


def _is_exposed(piece: Actor) -> bool:
    return not (piece.dead if isinstance(piece, Creature) else piece.destroyed)


def _altitude(board: Board, piece: Actor) -> int:
    return board.altitude(piece) if isinstance(piece, Creature) else piece.altitude


def _hazards_at(board: Board, piece: Actor, squares: Rect) -> list[Object]:
    deck = board.carrier(piece) if isinstance(piece, Creature) else None
    return hazards_in(board, squares, _altitude(board, piece), deck)


def catch(play: Play, area: Object, piece: Actor) -> None:
    hazard, aims = area.hazard, aims_at_bodies(piece)
    if hazard and area.aboard == piece.id:
        # On its own deck, it can only damage the hull.
        hazard, aims = replace(hazard, holds=False, trips=False, effect=None), [WHOLE]
    if hazard and hazard.lies_low and _is_above(piece, area):
        return
    breathes = isinstance(piece, Creature) or piece.pullers
    if not (hazard and (hazard.damage or can_stop(piece, hazard) or (hazard.effect and breathes))):
        return
    if not play.board.hides(piece):
        play.change(area, hidden=False)
    with play.because(play.tell(Caught(Rule.HAZARD, piece.id, area.id))):
        _suffer(play, hazard, piece, aims, "" if play.now(area).hidden else f"against {area.title}")


def _suffer(play: Play, hazard: Hazard, piece: Actor, aims: list[Aim], why: str) -> None:
    dice, parts = roll_damage(play, hazard.damage or "0", piece, "the hazard's damage")
    wound = Wound(DamageKind.of(hazard.energy, DamageKind.IMPACT), parts)
    for aim in aims:
        saved = _saves(play, piece, aim, hazard, why)
        if total(parts):
            hurt(
                play, Rule.HAZARD, piece, wound, aim=aim, saved=Saved(saved, hazard.save), dice=dice
            )
        if not saved:
            _ensnare(play, play.now(piece), aim, hazard)
    follow_changes(play)


def _ensnare(play: Play, piece: Actor, aim: Aim, hazard: Hazard) -> None:
    if hazard.effect and (isinstance(piece, Creature) or aim != WHOLE):
        give_effect(play, piece, aim, hazard.effect)
    if hazard.holds:
        _set_held(play, piece, aim, True)
        if play.now(piece).held and not piece.held:
            play.tell(HeldFast(Rule.HAZARD, piece.id))
    if _trips(piece, hazard):
        throw_down(play, Rule.HAZARD, piece, aim)


def _set_held(play: Play, piece: Actor, aim: Aim, on: bool) -> None:
    if isinstance(piece, Creature) or aim != WHOLE:
        set_condition(play, piece, aim, Condition.HELD, on)
    if isinstance(piece := play.now(piece), Vehicle) and (aim == WHOLE or not on):
        held = VehicleCondition.HELD
        play.change(piece, conditions=without(piece.conditions, held) + (held,) * on)


def holders_of(board: Board, piece: Actor) -> list[Object]:
    there = _hazards_at(board, piece, piece.rect) if piece.held else ()
    return [area for area in there if area.hazard and area.hazard.holds]


def clear_away(play: Play, area: Object) -> None:
    """Those whom nothing else holds are free at once."""
    near = (one for one in play.board.near(area.rect.grown(1)) if isinstance(one, Actor))
    held = [one for one in near if area in holders_of(play.board, one)]
    play.remove(area)
    for piece in sorted(held, key=lambda one: one.id):
        if not holders_of(play.board, piece):
            _set_free(play, piece)


def struggle(play: Play, piece: Actor) -> None:
    """Those whom a hazard holds save again. With nothing there to hold them, they are free."""
    holds = (area.hazard for area in holders_of(play.board, piece) if area.hazard)
    holding = max(holds, key=lambda one: math.inf if one.dc is None else one.dc, default=None)
    _set_free(play, piece, holding)


def _set_free(play: Play, piece: Actor, holding: Hazard | None = None) -> None:
    """From a hazard that is still `holding` her, that takes a save."""
    for aim in aims_at_bodies(piece) if piece.held else ():
        bearer = bearer_of(piece, aim)
        if any(Condition.HELD in effect.conditions for effect in bearer.effects):
            continue  # That lasts as long as the effect does.
        if not (bearer.held and holding) or _saves(play, piece, aim, holding, "to break free"):
            _set_held(play, piece, aim, False)
    if piece.held and not play.now(piece).held:
        play.tell(Freed(Rule.HAZARD, piece.id))
