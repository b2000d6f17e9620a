"""All that runs out as the rounds pass. Effects and hazards go by the place in the order where
they began, dying and bleeding by her own, and whatever a vehicle counts by the top of the round.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from wideturn.rules.combat.consequences import rounds_afloat, sink
from wideturn.rules.combat.effects import bearers, change_effects, end_effect, puller_name
from wideturn.rules.combat.hazards import clear_away
from wideturn.rules.combat.mooring import make_fast
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import Dropped, Faded
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import BLEEDING, Effect, in_force, key_of
from wideturn.rules.model.fields import MAX_ALTITUDE
from wideturn.rules.model.grid import halve
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.parts import Aim
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.turn_state import Place, Timer
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.initiative import turn_of

_DYING = " dying"
"""In place of an effect's key, none of which starts with a space."""
_ON_HER_TURN = (_DYING, key_of(BLEEDING))


def _timed(board: Board) -> Iterator[tuple[str, str, str]]:
    """What each timer is of."""
    dying = board.options.dying
    for thing in board.things.values():
        if dying and type(thing) is Creature and thing.hp < 0 and _is_slipping(thing):
            yield thing.id, "", _DYING
        if type(thing) is Object:
            if thing.rounds or (thing.hazard and (thing.hazard.rounds or thing.hazard.repeats)):
                yield thing.id, "", ""
        elif (type(thing) is Creature and thing.effects) or type(thing) is Vehicle:
            for _, bearer in bearers(thing):
                for effect in bearer.effects:
                    if effect.rounds or effect.repeats:
                        yield thing.id, puller_name(bearer), effect.key


def _is_slipping(creature: Creature) -> bool:
    return creature.initiative is not None and creature.state == "dying"


def _new_timer(board: Board, of: tuple[str, str, str], place: Place | None) -> Timer:
    turn = turn_of(board, of[0]) if of[2] in _ON_HER_TURN else None
    return Timer(*of, turn.rank if turn else place)


def start_timers(play: Play, place: Place | None) -> None:
    """Time stands still during a turn, so whatever has no timer yet began at this place."""
    if not ((timed := dict.fromkeys(_timed(play.board))) or play.clock.timers):
        return
    running = {timer.of: timer for timer in play.clock.timers}
    timers = tuple(running.get(of) or _new_timer(play.board, of, place) for of in timed)
    if timers != play.clock.timers:
        play.clock = replace(play.clock, timers=timers)


def pass_time(play: Play, to: Place | None) -> bool:
    """On to this place, or to the end of the round. Says whether anything lost a round."""
    since = play.clock.place
    if since and to and to <= since:
        return False
    due = [
        (timer.place, timer.of)
        for timer in play.clock.timers
        if timer.place and not (since and timer.place <= since) and not (to and to < timer.place)
    ]
    play.clock = replace(play.clock, place=to or max([one for one, _ in due], default=since))
    for _, of in sorted(due):
        _lose_a_round(play, *of)
    return bool(due)


def pass_round(play: Play) -> None:
    """As a new one begins, powers recharge, engines are loaded, and wrecks sink or drop."""
    for timer in play.clock.timers:
        if timer.place is None:
            _lose_a_round(play, *timer.of)
    for caster in [one for one in play.board.every(Creature) if one.powers]:
        if any(one.ready_in for one in caster.powers):
            powers = (replace(one, ready_in=max(one.ready_in - 1, 0)) for one in caster.powers)
            play.change(caster, powers=tuple(powers))
    for vehicle in list(play.board.every(Vehicle)):
        if any(bank.ready_in for bank in vehicle.banks):
            banks = (replace(bank, ready_in=max(bank.ready_in - 1, 0)) for bank in vehicle.banks)
            play.change(vehicle, banks=tuple(banks))
        make_fast(play, vehicle)
        if vehicle.dousing and not play.now(vehicle).speed:
            play.change(vehicle, dousing=False)
        if vehicle.burning is not None:
            play.owe(Aftermath.BURN, vehicle)
        if vehicle.sinking:
            sink(play, vehicle, rounds_afloat(vehicle) - 1)
        elif vehicle.falling:
            _drop(play, vehicle)


def _drop(play: Play, wreck: Vehicle) -> None:
    feet = min(halve(wreck.max_speed), wreck.altitude)
    fell = min(wreck.fell + feet, MAX_ALTITUDE)
    wreck = play.change(wreck, altitude=wreck.altitude - feet, fell=fell)
    play.tell(Dropped(Rule.FALLING, wreck.id, wreck.altitude))
    if not wreck.altitude:
        play.owe(Aftermath.FALL, wreck, fell)


def _lose_a_round(play: Play, id: str, puller: str, key: str) -> None:
    match play.board.things.get(id):
        case Object(hazard=Hazard(rounds=1)) | Object(rounds=1) as area:
            # The sections of a wall go together, and the last one tells of it.
            others = (one for one in play.board.every(Object) if one.rounds == 1 and one.id != id)
            if not (area.solid and any(one.name == area.name for one in others)):
                play.tell(Faded(Rule.HAZARD, id))
            clear_away(play, area)
        case Object(rounds=int(rounds), hazard=None) as wall:
            play.change(wall, rounds=rounds - 1)
        case Object(hazard=Hazard() as hazard) as area:
            play.change(area, hazard=replace(hazard, rounds=hazard.rounds and hazard.rounds - 1))
            if hazard.repeats:
                play.owe(Aftermath.SPRING, area)
        case Creature() as creature if key == _DYING:
            play.owe(Aftermath.DYING, creature)
        case Creature() | Vehicle() as piece:
            for aim, bearer in bearers(piece):
                found = [one for one in in_force(bearer.effects) if one.key == key]
                if found and puller_name(bearer) == puller:
                    _wear_off(play, piece, aim, found[0], puller)


def _wear_off(play: Play, piece: Actor, aim: Aim, effect: Effect, puller: str) -> None:
    if effect.rounds == 1:
        end_effect(play, piece, aim, effect.key)
        return
    if effect.rounds:
        shorter = replace(effect, rounds=effect.rounds - 1)
        change_effects(
            play, piece, aim, lambda own: (shorter if one is effect else one for one in own)
        )
    if effect.repeats:
        play.owe(Aftermath.RECUR, piece, effect=effect.key, puller=puller)
