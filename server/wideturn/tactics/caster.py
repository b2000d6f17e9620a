"""Which power a creature would use, and where. Worth is in hit points, by no figure of a foe's."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wideturn.rules.combat.areas import Victim, bounds, squares_of, victims_of
from wideturn.rules.combat.concentration import is_sustained
from wideturn.rules.combat.damage import victim_of
from wideturn.rules.combat.victims import beyond_its_strength, takes_hold, works_on
from wideturn.rules.model.area import Compass
from wideturn.rules.model.attack import Energy, read_damage
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import named
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.parts import WHOLE, PartName
from wideturn.rules.model.power import AT_ONCE, Affects, Power, PowerPart, Shape
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.space import hazards_in
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.acts.casting import Cast, why_not_cast
from wideturn.rules.turn.aiming import aimed
from wideturn.rules.turn.best_aim import likely_aims
from wideturn.tactics.search.obstacles import lane

_GETS_THROUGH = 0.7
"""The share of a power that a save or a miss leaves."""
_HINDERING = 12
"""What stopping a foe for a while is worth. A whole vehicle is worth three."""
_MOST_OF_ONE = 30
"""Damage past this is wasted on most victims."""
_WORTH_A_USE = 3
_MOST_FRIENDS = 4


class WeighedCast(NamedTuple):
    worth: float
    deed: Cast
    reason: str


def best_power(
    board: Board, clock: TurnState, caster: Creature, foes: Sequence[Actor]
) -> WeighedCast | None:
    """`foes` are those worth aiming at."""
    if why_not_cast(caster):
        return None
    found = [
        spell
        for power in caster.powers
        if not power.by_hand
        if (power.harms or power.heals or power.wall) and power.affects is not Affects.OBJECTS
        if not Cast(caster.id, power).cannot_pay(board, clock)
        for deed, at in _aims(board, caster, power, foes)
        if not deed.why_not(board, clock)
        if (spell := _weighed(board, deed, at)).worth > _WORTH_A_USE
    ]
    found.sort(key=lambda one: -one.worth)
    best = next((one for one in found if not one.deed.objection(board, clock)), None)
    return best and best._replace(deed=best.deed.ways(board, clock)[0])


def _aims(
    board: Board, caster: Creature, power: Power, foes: Sequence[Actor]
) -> Iterator[tuple[Cast, Actor]]:
    if power.heals:
        hurt = [one for one in board.every(Creature) if _is_friend(caster, one) and _is_low(one)]
        hurt.sort(key=lambda one: math.dist(one.rect.centre, caster.rect.centre))
        for one in hurt[:_MOST_FRIENDS]:
            yield aimed(board, caster, power, one.rect.centre, one), one
        return
    for foe in foes:
        if power.shape is Shape.WALL:
            if isinstance(foe, Vehicle) and foe.speed:
                ahead = foe.rig.place(foe.pose, Rect(foe.width // 2, 2))
                across = Compass(foe.facing.right)
                yield Cast(caster.id, power, ahead[:2], across, altitude=foe.altitude), foe
            continue
        for deed in likely_aims(board, caster, power, foe):
            yield deed, foe


def _is_friend(caster: Creature, one: Actor) -> bool:
    return one.id == caster.id or one.is_ally_of(caster)


def _is_low(body: Body) -> bool:
    return not body.dead and 2 * body.hp <= body.max_hp


def _mean(dice: str) -> float:
    number, sides, bonus = read_damage(dice or "0")
    return number * (sides + 1) / 2 + bonus


def _weighed(board: Board, deed: Cast, at: Actor) -> WeighedCast:
    casting, power = deed.casting(board), deed.power
    caster, squares = casting.caster, squares_of(board, casting)
    worth, foes, aims = 0.0, set[str](), set[PartName]()
    victims = victims_of(board, casting, squares)
    spared = beyond_its_strength(casting, victims) if caster.npc else []
    for victim in victims:
        if isinstance(thing := victim.thing, Object) or board.hides(thing) or victim in spared:
            continue
        harm, friend = _harm(board, caster, power, victim), _is_friend(caster, thing)
        if (
            harm > 0
            and not isinstance(victim_of(*victim), Body)
            and _is_prize(board, caster, thing)
        ):
            worth -= harm
            continue
        if harm > 0 and thing.is_foe_of(caster):
            foes.add(thing.id)
            aims |= {victim.aim.part} if thing.id == at.id else set()
        elif harm > 0 and (thing.id in (caster.id, caster.mount) or not caster.reckless):
            return WeighedCast(0, deed, "")
        worth += harm if thing.is_foe_of(caster) else -harm * friend
    if isinstance(at, Creature) and at.is_foe_of(caster) and not foes & {at.id, at.mount}:
        return WeighedCast(0, deed, "")  # It would not be at whom it is said to be.
    if squares and (power.wall or (power.hazard and power.hazard.rounds != 1)):
        if _is_in_own_way(board, caster, bounds(squares)):
            return WeighedCast(0, deed, "")
        worth += 3 * _HINDERING * (power.shape is Shape.WALL)
    chance = check.chance if (check := deed.check(board)) else 1
    verb = "uses" if power.level is None else "casts"
    whom = "in the way of" if power.shape is Shape.WALL else "for" if power.heals else "at"
    more = f", to catch {len(foes)} foes" * (len(foes) > 1)
    more += f" ({AT_ONCE})" * (power.comes_early and not is_sustained(caster, power))
    name = f"the team of {at.title}" if aims == {PartName.PULLER} else at.title
    aim = f" {whom} {name}" * (at.id != caster.id)
    return WeighedCast(worth * chance, deed, f"{verb} {power.name}{aim}{more}")


def _is_prize(board: Board, caster: Creature, thing: Actor) -> bool:
    """A foe's ship that she has boarded, or is grappled with, is to be taken whole."""
    deck = board.carrier(caster)
    boarded = deck is not None and thing.id in (deck.id, *deck.grapples)
    return boarded and isinstance(thing, Vehicle) and thing.is_foe_of(caster)


def _is_in_own_way(board: Board, caster: Creature, squares: Rect) -> bool:
    own = (one for one in board.every(Vehicle) if one.is_ally_of(caster))
    ahead = (lane(one.rect, one.facing, 2 * one.speed // FEET) for one in own)
    return not caster.reckless and any(map(squares.overlaps, ahead))


def _harm(board: Board, caster: Creature, power: Power, victim: Victim) -> float:
    """Healing is below 0."""
    body = victim_of(*victim)
    parts = [one for one in power.every_part if works_on(caster, power, one, victim)]
    # The GM knows the heroes' figures, and a player does not know hers.
    if caster.npc:
        parts = [one for one in parts if takes_hold(power, one, victim)]
    if not isinstance(body, Body):
        burns = isinstance(victim.thing, Vehicle) and victim.thing.propulsion_part
        # An area takes in the sails, but a ray at the ship only scorches her hull.
        spreads = power.energy is Energy.FIRE and power.shape is not Shape.TARGETS
        share = 1 if burns and spreads else 0.1
        return share * sum(_mean(one.damage) for one in parts)
    own = isinstance(victim.thing, Actor) and _is_friend(caster, victim.thing)
    if power.heals:
        missing = body.max_hp - body.hp if own else _mean(power.heals)
        raised = _HINDERING * (own and body.hp < 0)
        return -(min(_mean(power.heals), missing) + raised) * any(parts)
    if not (own or body.can_act):
        return 0
    # A puller that falls stops its vehicle.
    weight = 1 if victim.aim == WHOLE else 1.5
    harm = sum(_of_part(one, body) for one in parts)
    harm = min(harm * power.times, _MOST_OF_ONE)
    if (hazard := power.hazard) and hazard.hinders and not hazards_in(board, victim.thing.rect):
        deck = board.carrier(body) if isinstance(body, Creature) else None
        too_narrow = deck and min(deck.width, deck.length) * FEET < 2 * power.size
        above = isinstance(body, Creature) and (body.aloft or body.mount or too_narrow)
        stops = hazard.holds or hazard.effect or hazard.trips
        if not (above and hazard.lies_low):
            harm += _GETS_THROUGH * (_mean(hazard.damage) + _HINDERING * bool(stops))
    return weight * harm


def _of_part(part: PowerPart, body: Body) -> float:
    effect, sure = part.effect, part.save is None and part.attack is None
    hinders = effect and effect.conditions and not named(body.effects, effect.name)
    return (_mean(part.damage) + _HINDERING * bool(hinders)) * (1 if sure else _GETS_THROUGH)
