"""What follows when a thing is hurt or changed: breaking, slowing, sinking, losing the reins."""

from collections.abc import Callable

from msgspec.structs import replace

from wideturn.rules.combat.aboard import cast_off, drop_reins, get_down, hook, lash
from wideturn.rules.combat.prizes import follow_officer
from wideturn.rules.driving.wind import top_speed
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import (
    BeganToFall,
    ChangedState,
    PartChangedState,
    Sank,
    Sinking,
    Slowed,
    TeamFell,
    TeamLost,
    Unseated,
)
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.part_conditions import with_part_conditions
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Travels, Vehicle, VehicleCondition

ROUNDS_TO_SINK = 10


def follow_changes(play: Play) -> None:
    """Applies and tells what follows from each change since last time. What takes dice is owed.

    `settle` begins with this, and every deed and edit ends with `settle`.
    """
    while play.unfollowed:
        id = next(iter(play.unfollowed))
        _follow(play, play.unfollowed[id])
        del play.unfollowed[id]


def _follow(play: Play, before: Thing) -> None:
    after = play.now(before)
    # A ship that has gone under has said so.
    sank = isinstance(before, Vehicle) and before.sinks_in == 1 and after.state == "destroyed"
    if after.state not in (before.state, "sound", "damaged") and not sank:
        rule = Rule.DYING if isinstance(after, Creature) else Rule.DAMAGE
        play.tell(ChangedState(rule, after.id, after.state))
    elif isinstance(after, Creature) and before.hp < 0 < after.hp and not after.helpless:
        play.tell(ChangedState(Rule.DYING, after.id, "conscious again"))
    if isinstance(after, Creature) and after.hp < 0:
        drop_reins(play, Rule.REINS, after)
        if after.mount:
            play.tell(Unseated(Rule.MOUNT, after.id))
            get_down(play, after)
    if (
        isinstance(before, Creature)
        and isinstance(after, Creature)
        and after.beaten > before.beaten
    ):
        follow_officer(play, after)
    if isinstance(before, Creature):
        _stay_aloft(play, before, play.now(before))
    if isinstance(before, Vehicle) and isinstance(after, Vehicle):
        after = _parts_and_team(play, before, after)
        _slow_and_sink(play, before, after)
        _grapples(play, before, after)
        _note_aftermath(play, before, play.now(after))


def _stay_aloft(play: Play, before: Creature, after: Creature) -> None:
    """One whom the GM has put at a height stands on something, and stays there."""
    if after.aloft and (before.can_fly or before.mount) and not (after.can_fly or after.mount):
        spell_ended = before.can_fly and after.can_act
        play.owe(Aftermath.FALL, after, 0 if spell_ended else after.altitude)


def _parts_and_team(play: Play, before: Vehicle, after: Vehicle) -> Vehicle:
    after = with_part_conditions(after, before)
    old, new = before.parts, after.parts
    for was, now in (
        (old.propulsion, new.propulsion),
        (old.device, new.device),
        (old.oars, new.oars),
    ):
        if was and now and now.state != was.state and now.state in ("broken", "destroyed"):
            play.tell(PartChangedState(Rule.PARTS, after.id, now.name, now.state))
    if after.team_down and not before.team_down:
        stuck = tuple((one.name, one.plight) for one in after.pullers if one.down)
        play.tell(TeamFell(Rule.TEAM, after.id, stuck))
    if after.team_gone and after.team_length:
        play.tell(TeamLost(Rule.CUT_LOOSE, after.id))
        after = after.with_team_length(0)
    if after.stalled and VehicleCondition.PRONE not in after.conditions:
        after = replace(after, stalled=False)
    return play.put(after)


def _grapples(play: Play, before: Vehicle, after: Vehicle) -> None:
    """Both ships know of a grapple. It does not outlast a wreck, or a speed that the GM types."""
    parted = after.wrecked or after.speed
    cast_off(play, after, *(id for id in before.lashed_to if parted or id not in after.lashed_to))
    for id in after.lashed_to:
        if id not in before.lashed_to:
            lash(play, after, play.board.get(Vehicle, id))
    cast_off(
        play, after, *(id for id in before.hooked if after.wrecked or id not in after.grapples)
    )
    for id in after.hooked:
        if id not in before.hooked:
            hook(play, after, play.board.get(Vehicle, id))


def _slow_and_sink(play: Play, before: Vehicle, after: Vehicle) -> None:
    # Unless it has just broken, the wind does not slow it until its turn begins.
    most = top_speed(play.board, after) if after.top_speed < before.top_speed else after.top_speed
    if after.speed > most:
        play.change(after, speed=most)
        if not after.wrecked:
            play.tell(Slowed(Rule.DAMAGE, after.id, most))
    if not after.sinking:
        if after.sinks_in is not None:
            play.change(after, sinks_in=None)
    elif not before.sinking:
        sink(play, after, ROUNDS_TO_SINK)
    elif before.hp - after.hp >= after.variant.hastens_sinking:
        sink(play, after, rounds_afloat(after) - 1)
    if after.sunk and not after.wrecked:
        play.change(after, sunk=False)
    if after.destroyed:
        play.change(after, burning=None)
    if after.fell and not after.falling:
        play.change(after, fell=0)
    if after.falling and not before.falling:
        play.tell(BeganToFall(Rule.FALLING, after.id))


def _note_aftermath(play: Play, before: Vehicle, after: Vehicle) -> None:
    def newly(fault: Callable[[Vehicle], bool]) -> bool:
        return fault(after) and not fault(before)

    overturns = newly(lambda vehicle: VehicleCondition.PRONE in vehicle.conditions)
    if overturns and after.travels is Travels.AIR and after.altitude and not after.falling:
        play.owe(Aftermath.STALL, before)
    if (
        overturns
        or newly(lambda vehicle: vehicle.wrecked)
        or newly(lambda vehicle: vehicle.destroyed)
        or newly(lambda vehicle: VehicleCondition.HELD in vehicle.conditions)
        or _fallen(after) > _fallen(before)
        or newly(lambda vehicle: VehicleCondition.PROPULSION_DESTROYED in vehicle.conditions)
    ):
        play.owe(Aftermath.STOP, before)
    if after.destroyed and play.board.load(after):
        play.owe(Aftermath.ABANDON, before)


def _fallen(vehicle: Vehicle) -> int:
    return sum(puller.down for puller in vehicle.pullers)


def rounds_afloat(ship: Vehicle) -> int:
    return ROUNDS_TO_SINK if ship.sinks_in is None else ship.sinks_in


def sink(play: Play, ship: Vehicle, rounds: int) -> None:
    if rounds > 0:
        play.change(ship, sinks_in=rounds)
        play.tell(Sinking(Rule.SINKING, ship.id, rounds))
    else:
        play.change(ship, sinks_in=None, hp=-ship.squares, sunk=bool(ship.berth))
        play.tell(Sank(Rule.SINKING, ship.id))
