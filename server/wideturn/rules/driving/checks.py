"""The driver: whether she can drive, what she adds, and the DC that she faces."""

import re

from msgspec.structs import replace

from wideturn.rules.engine.dice import Check
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.fields import first_reason, without
from wideturn.rules.model.modifiers import Stat
from wideturn.rules.model.parts import is_plural
from wideturn.rules.model.terms import Term, terms
from wideturn.rules.model.vehicle import Propulsion, Travels, Vehicle, VehicleCondition

_HARD_TO_DRIVE = (Propulsion.ALCHEMICAL, Propulsion.AIR_CURRENT, Propulsion.WEIRD_CURRENT)
_SAILS_AND_OARS = frozenset({Propulsion.AIR_CURRENT, Propulsion.PUSHED})
_TURN_DC = {4: 20, 3: 10, 2: 5}
_SKILL = re.compile("sailor|driver|handle animal", re.IGNORECASE)
"""Those that a stat block's driving skill is taken from."""


def drivers_modifier(driver: Creature | None, use_wisdom: bool = False) -> tuple[Term, ...]:
    """Her skill or Wisdom, with what her conditions and effects do to it. Nothing for no driver."""
    if driver is None:
        return ()
    by_wisdom = use_wisdom or driver.driving is None
    own = Term("Wisdom", driver.wisdom) if by_wisdom else Term("Driving skill", driver.driving or 0)
    return own, *driver.modifiers(Stat.SKILLS)


def driving_skill(vehicle: Vehicle) -> str:
    """The skills that the book names for a vehicle of its sort, if any."""
    moved_by, afloat = vehicle.moved_by, vehicle.travels is Travels.WATER
    skills = (
        (moved_by(Propulsion.ALCHEMICAL), "Knowledge (arcana) or Craft (alchemy)"),
        (moved_by(Propulsion.PULLED), "Handle Animal or Profession (driver)"),
        (vehicle.berth and moved_by(Propulsion.AIR_CURRENT), "Profession (sailor)"),
        (afloat and not (vehicle.crew_needed or vehicle.berth), "Survival"),
        (afloat and moved_by(Propulsion.AIR_CURRENT), "Profession (sailor) or Knowledge (nature)"),
        (moved_by(Propulsion.PUSHED), "Diplomacy or Intimidate"),
        (vehicle.all_sail, "Fly or Acrobatics"),
    )
    return first_reason(*skills) or ""


def is_untrained(driver: Creature, use_wisdom: bool) -> bool:
    return use_wisdom or driver.driving is None or not driver.trained


def why_undrivable(board: Board, vehicle: Vehicle) -> str | None:
    return why_unfit(vehicle, vehicle.driver is not None, board.driver(vehicle) is not None)


def why_unfit(vehicle: Vehicle, has_driver: bool = True, who_can_act: bool = True) -> str | None:
    unsteered = VehicleCondition.DEVICE_DESTROYED in vehicle.conditions
    adrift = VehicleCondition.PROPULSION_DESTROYED in vehicle.conditions and not vehicle.current
    return first_reason(
        (vehicle.wrecked, f"It is {vehicle.state}"),
        (VehicleCondition.PRONE in vehicle.conditions, "It is overturned"),
        (not has_driver, "It has no driver"),
        (not who_can_act, "Its driver cannot act"),
        (vehicle.crew * 2 < vehicle.crew_needed, "It has less than half its crew"),
        (unsteered, _destroyed(vehicle.steered_by) if unsteered else ""),
        (adrift, _destroyed(vehicle.driven_on_by) if adrift else ""),
        (vehicle.team_gone, "It has no team"),
        (vehicle.held, "It is held fast"),
        (vehicle.lashed_to, "It is grappled"),
        (vehicle.dousing, "Its crew are fighting the fire"),
        (vehicle.team_down, _team_plight(vehicle)),
        (vehicle.runaway and vehicle.speed > 0, "It is out of control until it stops"),
    )


def _destroyed(part: str) -> str:
    return f"Its {part} {'are' if is_plural(part) else 'is'} destroyed"


def _team_plight(vehicle: Vehicle) -> str:
    plights = dict.fromkeys(one.plight for one in vehicle.pullers) if vehicle.team_down else ()
    return f"Its team is down ({', '.join(filter(None, plights))})"


def unhindered(vehicle: Vehicle) -> Vehicle:
    """Rid of what its own people can get it out of: a grapple, a hold, a team that has tripped."""
    vehicle = vehicle.team_without(Condition.PRONE, Condition.HELD)
    return replace(
        vehicle,
        lashed_to=(),
        dousing=False,
        conditions=without(vehicle.conditions, VehicleCondition.HELD),
    )


def is_hard_to_drive(vehicle: Vehicle) -> bool:
    return bool(vehicle.variant.hard_propulsion) and vehicle.moved_by(*_HARD_TO_DRIVE)


def with_skill_for(creature: Creature, vehicle: Vehicle) -> Creature:
    """With the best that her stat block lists for it. One for another sort is no help."""
    wanted = _SKILL.findall(driving_skill(vehicle))
    listed = [
        (word, one.bonus) for one in creature.other_skills for word in _SKILL.findall(one.name)
    ]
    if fitting := [bonus for word, bonus in listed if word.lower() in map(str.lower, wanted)]:
        return replace(creature, driving=max(fitting))
    misfit = wanted and creature.driving in [bonus for _, bonus in listed]
    return replace(creature, driving=None) if misfit else creature


def is_wiser(driver: Creature) -> bool:
    """Whether her Wisdom serves her better than her skill."""
    return driver.driving is None or driver.wisdom > driver.driving


def troubles(vehicle: Vehicle, turning_at: int = 0) -> tuple[Term, ...]:
    """What makes the check harder, and by how much. `turning_at` is the speed, for a Turn."""
    variant = vehicle.variant
    hard = next(filter(vehicle.propulsion.__contains__, _HARD_TO_DRIVE), None)
    both = variant.sails_and_oars and _SAILS_AND_OARS.issubset(vehicle.propulsion)
    multiple = min(turning_at // vehicle.thrust, max(_TURN_DC))
    return terms(
        (
            hard.label.capitalize() if hard else "",
            variant.hard_propulsion,
            hard and is_hard_to_drive(vehicle),
        ),
        ("Sails and oars", variant.sails_and_oars, both),
        ("Short of crew", 10, vehicle.crew < vehicle.crew_needed),
        ("Broken hull", 2, vehicle.broken),
        (f"Broken {vehicle.steered_by}", 10, VehicleCondition.DEVICE_BROKEN in vehicle.conditions),
        (f"Speed {multiple}× acceleration", _TURN_DC.get(multiple, 0), multiple in _TURN_DC),
    )


def dc_terms(board: Board, vehicle: Vehicle, turning_at: int = 0) -> tuple[Term, ...]:
    base = Term("In combat", 20) if board.options.in_combat else Term("Out of combat", 5)
    if vehicle.pressed is not None:
        base = Term("A foe's Make Way", vehicle.pressed)
    return (base,) if vehicle.variant.hinders_roll else (base, *troubles(vehicle, turning_at))


def drivers_bonus(
    vehicle: Vehicle, driver: Creature, use_wisdom: bool = False, aid: int = 0, turning_at: int = 0
) -> tuple[Term, ...]:
    """All that is added to the die."""
    variant = vehicle.variant
    helpers = min(aid + vehicle.aided, variant.most_helpers)
    hindered = troubles(vehicle, turning_at) if variant.hinders_roll else ()
    skilled = driver.drives_with(Feat.SKILLED_DRIVER, vehicle.travels)
    misfit = not skilled and Feat.SKILLED_DRIVER in driver.feats
    return (
        *drivers_modifier(driver, use_wisdom),
        *vehicle.modifiers(Stat.SKILLS),
        *terms(
            ("Skilled Driver", 4, skilled),
            (f"Skilled Driver ({', '.join(driver.feats_for)} only)" if misfit else "", 0, misfit),
            ("Aid another" + " (one helper at most)" * (aid > helpers), 2 * helpers, helpers),
        ),
        *(Term(label, -value) for label, value in hindered),
    )


def driving_check(
    board: Board,
    vehicle: Vehicle,
    driver: Creature,
    *,
    turning: bool = False,
    use_wisdom: bool = False,
    aid: int = 0,
    dc_modifier: int = 0,
) -> Check | None:
    """None under magic propulsion, which always succeeds."""
    if vehicle.moved_by(Propulsion.MAGIC):
        return None
    speed = vehicle.speed if turning else 0
    against = dc_terms(board, vehicle, speed) + terms(("GM's modifier", dc_modifier, dc_modifier))
    return Check(drivers_bonus(vehicle, driver, use_wisdom, aid, speed), against)
