"""One ship running into another, or along her oars."""

from msgspec.structs import replace

from wideturn.rules.collision.aftermath import settle
from wideturn.rules.collision.maneuver import DECISIVE
from wideturn.rules.collision.move import Move
from wideturn.rules.collision.ram import prow_damage, ramming_dice, recoil
from wideturn.rules.combat.aboard import lash
from wideturn.rules.combat.damage import bludgeoning, hurt
from wideturn.rules.combat.defences import ship_maneuver
from wideturn.rules.combat.mooring import close_decks
from wideturn.rules.driving.steps import Stride
from wideturn.rules.engine import sea_book
from wideturn.rules.engine.events import Attempt, Maneuver, Met, Tried
from wideturn.rules.engine.questions import NO, YES, Choice, Option, Purpose, Topic
from wideturn.rules.engine.sea_events import MadeFast
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import FEET, TURNS, Rect, Step
from wideturn.rules.model.terms import Term, terms
from wideturn.rules.model.variant import SEA_FEET, SEA_SQUARE
from wideturn.rules.model.vehicle import Propulsion, Vehicle, VehicleCondition

STOPS_HER = 10
"""The margin at which a ram stops its target too."""
HOW_TO_RAM = f"to ram, run {SEA_FEET} ft and on into her"
_ROLLED = (
    f"beat it by {DECISIVE} to double the damage, and by {STOPS_HER} to "
    "lock together too; a miss deals none"
)


def is_lined_up(ship: Vehicle, foe: Vehicle) -> bool:
    """Whether it lies dead ahead, or beyond her bow and one swerve aside, about a move away."""
    x, ahead, width, _ = ship.rig.locate(ship.pose, foe.rect)
    aside = max(x - ship.rig.width, -x - width)
    if not 0 <= ahead * FEET <= ship.speed + 2 * SEA_FEET:
        return False
    return aside < 0 or (aside < SEA_SQUARE and ahead >= SEA_SQUARE)


def ram_ship(move: Move, target: Vehicle, wide: bool) -> None:
    """With a run behind her, the pilot may roll for it. Otherwise it is a plain collision."""
    play, ship, rule = move.play, move.vehicle, sea_book.RAMMING
    rolled = None
    if move.driver and move.steps and not (wide or move.leg.backward or target.hidden):
        check = ship_maneuver(play.board, ship, target, move.use_wisdom)
        options = (
            Option(YES, "Ram her", effect=_ROLLED, maneuver=check),
            Option(NO, "Just run into her", effect="no roll, plain damage"),
        )
        if _wants_to(move, target, Topic.RAM, f"{target.title} is in her path.", options):
            rolled = play.d20(Purpose.MANEUVER, check, ship, f"ramming {target.title}", target)
    met = play.tell(Met(rule, ship.id, target.id, Maneuver.RAM, rolled))
    if rolled and not rolled.success:
        return
    margin, dice = met.margin or 0, ramming_dice(ship)
    damage = play.roll(Purpose.DAMAGE, dice, ship, f"the damage to {target.title}", target)
    parts = terms((str(dice), damage, True), ("Doubled", damage, margin >= DECISIVE))
    if move.uses_ram:
        parts += (prow_damage(move, target),)
    with play.because(met):
        hurt(play, rule, target, bludgeoning(*parts), dice=dice)
        if share := recoil(move, target, damage):
            hurt(play, rule, ship, bludgeoning(Term("Half the ramming damage", share)))
        if margin >= STOPS_HER and not (play.now(ship).wrecked or play.now(target).wrecked):
            close_decks(play, ship, target)
            lash(play, ship, target)
            play.tell(MadeFast(rule, ship.id, target.id))
        settle(play, ship)


def shorn_by(board: Board, ship: Vehicle, strides: list[Stride]) -> list[Vehicle]:
    """The ships under sound oars whose whole length her bow has just run."""
    bow = Rect(0, -SEA_SQUARE, SEA_SQUARE, SEA_SQUARE)

    def is_abeam(other: Vehicle, stride: Stride) -> bool:
        x, y, width, height = other.rig.locate(other.pose, ship.rig.place(stride.after.pose, bow))
        in_line = stride.after.pose.facing in (other.facing, other.facing.opposite)
        beside = x in (-width, other.rig.width) and -other.rig.length <= y <= -height
        return in_line and beside and stride.step not in TURNS

    def is_run(other: Vehicle) -> bool:
        run = strides[-(squares := other.rig.length // SEA_SQUARE) :]
        straight = all(stride.step is Step.STRAIGHT for stride in run[1:])
        return len(run) == squares and straight and all(is_abeam(other, one) for one in run)

    others = (one for one in board.every(Vehicle) if one.id != ship.id and one.berth)
    rowed = (one for one in others if one.moved_by(Propulsion.PUSHED) and _has_oars_left(one))
    seen = (one for one in rowed if not (one.hidden or one.wrecked or one.is_ally_of(ship)))
    return sorted(filter(is_run, seen), key=lambda one: one.id) if ship.berth else []


def _has_oars_left(ship: Vehicle) -> bool:
    if oars := ship.parts.oars:
        return oars.state in ("sound", "damaged")
    return VehicleCondition.PROPULSION_BROKEN not in ship.conditions


def shear(move: Move) -> None:
    """After a step. Each ship is offered once a move."""
    play, ship, rule = move.play, move.vehicle, sea_book.SHEARING
    if not (move.driver and ship.berth) or move.leg.backward:
        return
    for target in shorn_by(play.board, ship, move.strides):
        if target.id in move.passed:
            continue
        move.passed.add(target.id)
        check = ship_maneuver(play.board, ship, target, move.use_wisdom)
        options = Option(YES, "Shear her oars", maneuver=check), Option(NO, "Pass her by")
        prompt = f"{ship.title} runs the length of {target.title}."
        if not _wants_to(move, target, Topic.SHEAR, prompt, options):
            continue
        rolled = play.d20(Purpose.MANEUVER, check, ship, f"shearing {target.title}", target)
        tried = play.tell(Tried(rule, ship.id, Attempt.SHEAR, rolled, target.id, defence="CMD"))
        if not tried.success:
            continue
        with play.because(tried):
            if oars := target.parts.oars:
                shorn = replace(oars, hp=oars.max_hp // 2)
                play.change(target, parts=replace(target.parts, oars=shorn))
            else:
                broken = (*target.conditions, VehicleCondition.PROPULSION_BROKEN)
                play.change(target, conditions=broken)
            settle(play, ship)


def _wants_to(
    move: Move, target: Vehicle, topic: Topic, prompt: str, options: tuple[Option, ...]
) -> bool:
    question = Choice(
        who=move.start.id, about=(target.id,), prompt=prompt, topic=topic, options=options
    )
    return move.play.ask(question) == YES
