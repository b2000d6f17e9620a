"""How hard a thing is to hit."""

from msgspec import Struct

from wideturn.rules.combat.damage import victim_of
from wideturn.rules.driving.checks import modifier
from wideturn.rules.engine.dice import Term, terms, total
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature, Puller
from wideturn.rules.model.parts import Aim, Power
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle

COVER = 2


def vehicle_cmd(board: Board, vehicle: Vehicle) -> tuple[Term, ...]:
    driver = board.driver(vehicle)
    return terms(
        ("Base", 10, True),
        ("Vehicle's CMB", vehicle.base_cmb, True),
        ("Its driver", modifier(driver).value if driver else 0, driver),
        ("Broken", -2, vehicle.broken),
    )


def creature_cmd(creature: Creature) -> tuple[Term, ...]:
    return terms(("CMD", creature.cmd, True), ("Prone", -4, creature.prone))


def hull_ac(board: Board, vehicle: Vehicle, touch: bool) -> tuple[Term, ...]:
    driver = board.driver(vehicle)
    return terms(
        ("Hull", vehicle.hull_class.ac if vehicle.ac is None else vehicle.ac, True),
        ("Broken", -2, vehicle.broken),
        ("At rest", -7, not vehicle.speed),
        ("Its driver", modifier(driver).value if driver else 0, driver and not touch),
    )


def armour_class(
    board: Board, attacker: Creature | Vehicle, attack: Attack, target: Thing, aim: Aim
) -> tuple[Term, ...]:
    victim = victim_of(target, aim)
    if isinstance(victim, Vehicle | Power):
        return hull_ac(board, board.get(Vehicle, target.id), attack.touch)
    if not isinstance(victim, Creature | Puller):
        return (Term("AC", victim.ac),)
    own = Term("Touch AC", victim.touch_ac) if attack.touch else Term("AC", victim.ac)
    if isinstance(victim, Puller):
        return (own,)
    deck = attacker.id if isinstance(attacker, Vehicle) else attacker.aboard
    return own, *terms(
        ("Cover", COVER, victim.aboard not in (None, deck)),
        ("Prone", 4 if attack.range else -4, victim.prone),
    )


class Defences(Struct, frozen=True):
    ac: int
    touch_ac: int
    saves: int
    cmd: int
    cover: str = f"Partial cover for those aboard: +{COVER} AC, +1 Reflex"


def defences(board: Board, vehicle: Vehicle) -> Defences:
    driver = board.driver(vehicle)
    saves = vehicle.base_save + (modifier(driver).value // 2 if driver else 0) - 2 * vehicle.broken
    ac, touch_ac = (total(hull_ac(board, vehicle, touch)) for touch in (False, True))
    return Defences(ac, touch_ac, saves, total(vehicle_cmd(board, vehicle)))
