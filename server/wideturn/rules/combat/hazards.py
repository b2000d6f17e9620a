"""What a hazard does to a creature or a rig in it. Those who are carried into it are spared."""

from msgspec.structs import replace

from wideturn.rules.combat.attacks import energy_kind
from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.damage import hurt
from wideturn.rules.combat.defences import defences
from wideturn.rules.combat.saves import reflex_save, saves_against
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check, Dice, Term, terms, total
from wideturn.rules.engine.happenings import Caught, Freed, HeldFast
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.attack import read_damage
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Condition, Creature
from wideturn.rules.model.fields import without
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.parts import WHOLE, Aim, PartName
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.size import Size
from wideturn.rules.model.space import at_altitude, hazards_in
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition

Victim = Creature | Vehicle


def saves(board: Board, piece: Victim, hazard: Hazard) -> list[Check]:
    """One for each puller, or else its own."""
    if isinstance(piece, Creature):
        bonuses = [piece.reflex]
    else:
        bonuses = [one.reflex for one in piece.pullers] or [defences(board, piece).saves]
    return [reflex_save(bonus, Term("The hazard", hazard.dc)) for bonus in bonuses]


def can_stop(piece: Victim, hazard: Hazard) -> bool:
    return hazard.holds or _trips(piece, hazard)


def _trips(piece: Victim, hazard: Hazard) -> bool:
    """Only what goes on its own feet can."""
    return hazard.trips and bool(not piece.mount if isinstance(piece, Creature) else piece.pullers)


def enter(play: Play, piece: Victim, squares: Rect, met: set[str]) -> None:
    """Those on these squares act on it, but for the ones that this move has `met`."""
    for area in hazards_in(play.board, squares, _altitude(play.board, piece)):
        if area.id not in met:
            met.add(area.id)
            catch(play, area, play.now(piece))


def land(play: Play, piece: Thing, came_from: Rect | None = None) -> None:
    """After a leap, a throw or a push. It `came_from` nowhere if it was not on the ground."""
    if isinstance(piece := play.now(piece), Victim) and _is_exposed(piece):
        before = hazards_in(play.board, came_from, piece.altitude) if came_from else []
        enter(play, piece, piece.rect, {area.id for area in before})


def spring(play: Play, area: Object) -> None:
    """On whatever is there when it is placed."""
    board = play.board
    for piece in sorted(board.near(area.rect.grown(Size.COLOSSAL.space)), key=lambda one: one.id):
        if isinstance(piece, Victim) and _is_exposed(piece):
            squares = board.space(piece) if isinstance(piece, Creature) else piece.rect
            if squares.overlaps(area.rect) and at_altitude(area, _altitude(board, piece)):
                catch(play, area, play.now(piece))


def _is_exposed(piece: Victim) -> bool:
    return not (piece.dead if isinstance(piece, Creature) else piece.destroyed)


def _altitude(board: Board, piece: Victim) -> int:
    return board.altitude(piece) if isinstance(piece, Creature) else piece.altitude


def catch(play: Play, area: Object, piece: Victim) -> None:
    hazard = area.hazard
    if not (hazard and (hazard.damage or can_stop(piece, hazard))):
        return
    if not play.board.hides(piece):
        play.change(area, hidden=False)
    with play.because(play.tell(Caught(Rule.HAZARD, piece.id, area.id))):
        _suffer(play, hazard, piece)


def _suffer(play: Play, hazard: Hazard, piece: Victim) -> None:
    dice, parts = _damage(play, hazard, piece)
    team = piece.pullers if isinstance(piece, Vehicle) else ()
    for number, check in enumerate(saves(play.board, piece, hazard)):
        saved = saves_against(play, Rule.HAZARD, piece, check, team[number] if team else None)
        if full := total(parts):
            aim = Aim(PartName.PULLER, number) if team else WHOLE
            halved = terms(("Saved", full // 2 - full, saved))
            kind = energy_kind(hazard.energy)
            hurt(play, Rule.HAZARD, piece, *parts, *halved, aim=aim, kind=kind, dice=dice)
        if not saved:
            _ensnare(play, play.now(piece), number, hazard)
    follow_changes(play)


def _damage(play: Play, hazard: Hazard, piece: Victim) -> tuple[Dice | None, tuple[Term, ...]]:
    number, sides, bonus = read_damage(hazard.damage or "0")
    if not number:
        return None, terms(("Damage", bonus, bonus))
    dice = Dice(number, sides)
    rolled = play.roll(Purpose.DAMAGE, dice, piece, "the hazard's damage")
    return dice, (Term(str(dice), rolled), *terms(("Damage bonus", max(bonus, 1 - rolled), bonus)))


def _ensnare(play: Play, piece: Victim, number: int, hazard: Hazard) -> None:
    if hazard.holds:
        if not piece.held:
            play.tell(HeldFast(Rule.HAZARD, piece.id))
        _set_held(play, piece, number, True)
    if _trips(piece, hazard):
        if isinstance(piece, Creature):
            play.knock_prone(Rule.HAZARD, piece)
        else:
            set_puller(play, piece, number, Condition.PRONE)


def set_puller(
    play: Play, vehicle: Vehicle, number: int, condition: Condition, on: bool = True
) -> None:
    team = list((vehicle := play.now(vehicle)).team)
    conditions = without(team[number].conditions, condition) + (condition,) * on
    team[number] = replace(team[number], conditions=conditions)
    play.change(vehicle, team=tuple(team))


def _set_held(play: Play, piece: Victim, number: int, on: bool) -> None:
    piece = play.now(piece)
    if isinstance(piece, Creature):
        play.change(
            piece, conditions=without(piece.conditions, Condition.HELD) + (Condition.HELD,) * on
        )
        return
    if piece.pullers:
        set_puller(play, piece, number, Condition.HELD, on)
    if not (on and piece.pullers):
        piece = play.now(piece)
        play.change(
            piece,
            conditions=without(piece.conditions, VehicleCondition.HELD)
            + (VehicleCondition.HELD,) * on,
        )


def struggle(play: Play, piece: Victim) -> None:
    """The held save again. With nothing there to hold them, they are free."""
    areas = hazards_in(play.board, piece.rect, _altitude(play.board, piece))
    there = (area.hazard for area in areas)
    holding = max((one for one in there if one and one.holds), key=lambda one: one.dc, default=None)
    team = piece.pullers if isinstance(piece, Vehicle) else ()
    checks = saves(play.board, piece, holding) if holding else []
    for number, puller in enumerate(team or [None]):
        stuck = puller is None or Condition.HELD in puller.conditions
        if not (stuck and checks) or saves_against(
            play, Rule.HAZARD, piece, checks[number], puller
        ):
            _set_held(play, piece, number, False)
    if not play.now(piece).held:
        play.tell(Freed(Rule.HAZARD, piece.id))
