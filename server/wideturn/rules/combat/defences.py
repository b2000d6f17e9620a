"""How hard a thing is to hit."""

from msgspec import Struct

from wideturn.rules.combat.damage import victim_of
from wideturn.rules.combat.saves import vehicle_save
from wideturn.rules.driving.checks import drivers_modifier
from wideturn.rules.engine.dice import Check
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import SaveKind
from wideturn.rules.model.modifiers import Stat, Style
from wideturn.rules.model.parts import Aim, Oars, PropulsionPart
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.terms import Term, terms, total
from wideturn.rules.model.vehicle import Vehicle

COVER = 2
OARS_AC = 12


def _with_driver(driver: Creature | None) -> tuple[Term, ...]:
    own = drivers_modifier(driver)
    return (Term("Its driver", own[0].value), *own[1:]) if own else ()


def vehicle_cmd(board: Board, vehicle: Vehicle) -> tuple[Term, ...]:
    at_rest = vehicle.variant.cmd_at_rest
    return (
        Term("Base", 10),
        Term("Vehicle's CMB", vehicle.base_cmb),
        *_with_driver(board.driver(vehicle)),
        *terms(("Broken", -2, vehicle.broken), ("At rest", at_rest, at_rest and not vehicle.speed)),
        *vehicle.modifiers(Stat.AC, style=Style.MELEE, touch=True),
    )


def ship_maneuver(
    board: Board, vehicle: Vehicle, other: Vehicle, use_wisdom: bool = False
) -> Check:
    """The check to grapple a ship, to ram it or to shear its oars."""
    variant = vehicle.variant
    short = variant.short_handed and vehicle.crew < vehicle.crew_needed
    bonus = (
        Term("Vehicle's CMB", vehicle.base_cmb),
        *drivers_modifier(board.driver(vehicle), use_wisdom),
        *vehicle.modifiers(Stat.ATTACK, style=Style.MELEE),
        *terms(
            ("Short of crew", variant.short_handed, short),
            ("Broken hull", -2, vehicle.broken and variant.hinders_roll),
        ),
    )
    return Check(bonus, vehicle_cmd(board, other), naturals=True)


def _defence(body: Body, printed: Term, style: Style | None, touch: bool) -> tuple[Term, ...]:
    lost = terms(("Off guard", -body.nimbleness, body.off_guard and body.nimbleness))
    return printed, *lost, *body.modifiers(Stat.AC, style=style, touch=touch)


def creature_cmd(body: Body) -> tuple[Term, ...]:
    return _defence(body, Term("CMD", body.cmd), Style.MELEE, touch=True)


def on_more_legs(creature: Creature) -> tuple[Term, ...]:
    """What they add to her CMD against being knocked down."""
    more = max(creature.legs - 2, 0)
    return terms((f"{creature.legs} legs", 2 * more, more))


def creature_maneuver(creature: Creature, foe: Creature, more: tuple[Term, ...]) -> Check:
    bonus = Term("CMB", creature.cmb), *more, *creature.modifiers(Stat.ATTACK, style=Style.MELEE)
    return Check(bonus, creature_cmd(foe), naturals=True)


def creature_ac(body: Body, style: Style | None, touch: bool) -> tuple[Term, ...]:
    printed = Term("Touch AC", body.touch_ac) if touch else Term("AC", body.ac)
    return _defence(body, printed, style, touch)


def hull_ac(board: Board, vehicle: Vehicle, style: Style | None, touch: bool) -> tuple[Term, ...]:
    own = terms(
        ("Hull", vehicle.hull_class.ac if vehicle.ac is None else vehicle.ac, True),
        ("Broken", -2, vehicle.broken),
        ("At rest", -7, not vehicle.speed),
    )
    driver = () if touch else _with_driver(board.driver(vehicle))
    return own + driver + vehicle.modifiers(Stat.AC, style=style, touch=touch)


def armour_class(board: Board, attack: Attack, target: Thing, aim: Aim) -> tuple[Term, ...]:
    """Before any cover."""
    victim = victim_of(target, aim)
    if isinstance(victim, Vehicle | PropulsionPart | Oars):
        vehicle = board.get(Vehicle, target.id)
        own = OARS_AC if isinstance(victim, Oars) else vehicle.variant.sails_ac
        if isinstance(victim, Vehicle) or own is None:
            return hull_ac(board, vehicle, attack.style, attack.touch)
        return Term(victim.name, own), *(
            () if attack.touch else _with_driver(board.driver(vehicle))
        )
    if isinstance(victim, Body):
        return creature_ac(victim, attack.style, attack.touch)
    return (Term("AC", victim.ac),)


class Defences(Struct, frozen=True):
    ac: int
    touch_ac: int
    saves: int
    cmd: int
    cover: str = f"Partial cover for those aboard: +{COVER} AC, +1 Reflex"


def defences(board: Board, vehicle: Vehicle) -> Defences:
    saves = total(vehicle_save(board, vehicle, SaveKind.REFLEX))
    ac, touch_ac = (total(hull_ac(board, vehicle, None, touch)) for touch in (False, True))
    return Defences(ac, touch_ac, saves, total(vehicle_cmd(board, vehicle)))
