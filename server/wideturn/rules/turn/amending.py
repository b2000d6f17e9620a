"""The GM's changes to one thing, with all that must follow for the board to stay in keeping."""

from typing import TypeVar

from msgspec.structs import replace

from wideturn.rules.combat.aboard import cast_off, hand_down_tactic, set_down, unload
from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.damage import staunch
from wideturn.rules.combat.hazards import clear_away
from wideturn.rules.driving.checks import with_skill_for
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import Appeared, ChangedCondition, Retyped
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.model.berthing import charted
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal, without
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.space import onto
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition
from wideturn.rules.turn.initiative import Turn, follow_driver, roll_off, set_initiative, turn_of
from wideturn.rules.turn.rounds import is_fresh

B = TypeVar("B", bound=Body)


def alter(play: Play, before: Thing, after: Thing) -> None:
    """Refuses a change that contradicts the rest of the board."""
    board, after = play.board, _in_keeping(before, after)
    lost = before.hp - after.hp if after.max_hp == before.max_hp else 0
    board.check(after)
    if isinstance(before, Vehicle) and isinstance(after, Vehicle):
        if after.pose != before.pose:
            cast_off(play, before, *before.grapples)
            after = replace(after, lashed_to=(), hooked=())
        # They go with the hull, which a longer or a shorter team does not move.
        play.carry(before, after.with_team_length(before.team_length).pose)
    if isinstance(before, Creature) and isinstance(after, Creature):
        set_down(play, Rule.GM, before, after.rect, board.carrier(after))
        stays_hidden = play.now(before).hidden and not before.hidden
        after = replace(after, hidden=after.hidden or stays_hidden)
        if mount := board.mount_of(after):
            after = replace(after.astride(mount), hidden=after.hidden)
    play.put(after)
    if before.hidden and not after.hidden:
        play.tell(Appeared(Rule.GM, after.id))
    if isinstance(before, Creature) and isinstance(after, Creature):
        _tell_conditions(play, before, after)
    if isinstance(before, Object) and isinstance(after, Object) and not after.aboard:
        deck = board.carrier(before)
        if deck and deck.altitude:
            play.owe(Aftermath.FALL, after, deck.altitude)
    if lost:
        play.tell(Retyped(Rule.GM, after.id, lost))
    if lost < 0:
        staunch(play, after)
    elif lost and isinstance(after, Creature):
        play.change(after, stable=False)
    follow_changes(play)
    if isinstance(after, Vehicle | Creature | Object):
        _keep_aboard(play, after)
    if isinstance(before, Actor) and isinstance(after, Vehicle | Creature):
        _share_turn(play, before, play.now(after))


def _tell_conditions(play: Play, before: Creature, after: Creature) -> None:
    """Refuses one that she is immune to."""
    for condition in Condition:
        gained = condition in after.conditions
        if gained is (condition in before.conditions):
            continue
        if gained and condition in after.immune:
            raise Refusal("immune", f"{after.title} is immune to being {condition.label}.")
        if not is_fresh(play.clock):
            word = condition.hindrance.name.lower()
            play.tell(ChangedCondition(Rule.CONDITION, after.id, word, gained))


def _in_keeping(before: Thing, after: Thing) -> Thing:
    """Fields that the GM left alone follow those that she changed."""
    if after.max_hp != before.max_hp and after.hp == before.hp:
        unhurt = before.hp == before.max_hp
        after = replace(after, hp=after.max_hp if unhurt else min(after.hp, after.max_hp))
    if isinstance(after, Creature) and isinstance(before, Creature):
        after = _as_nimble(before, after)
    if isinstance(after, Object) and isinstance(before, Object) and after.aboard == before.aboard:
        after = after if after.portable or not before.portable else replace(after, aboard=None)
    if isinstance(after, Vehicle) and isinstance(before, Vehicle):
        if after.speed == before.speed:
            after = replace(after, speed=min(after.speed, after.speed_limit))
        if after.berth:
            after = charted(after)
        if len(after.team) == len(before.team):
            after = replace(after, team=tuple(map(_as_nimble, before.team, after.team)))
        if after.driver != before.driver:
            after = replace(after, runaway=False, grappler=None)
        if before.team_gone and after.team and not after.team_length:
            after = after.with_team_length(2)
    return after


def _as_nimble(before: B, after: B) -> B:
    """A new AC moves the flat-footed AC with it."""
    if after.flat_footed_ac != before.flat_footed_ac:
        return after
    return replace(after, flat_footed_ac=before.flat_footed_ac + after.ac - before.ac)


def _keep_aboard(play: Play, changed: Vehicle | Creature | Object) -> None:
    """Whoever is aboard stands on the hull, however either has shrunk or moved."""
    board, changed = play.board, play.now(changed)
    deck = changed if isinstance(changed, Vehicle) else board.carrier(changed)
    for rider in map(play.now, board.load(deck) if deck else ()):
        if deck and deck.destroyed:
            play.owe(Aftermath.ABANDON, deck)
        elif deck and not (rider.rect.overlaps(deck.hull) or getattr(rider, "mount", None)):
            x, y, _, _ = onto(deck.hull, rider.rect)
            play.change(rider, x=x, y=y)


def _share_turn(play: Play, before: Actor, after: Vehicle | Creature) -> None:
    """A vehicle and its driver have one initiative and one side, and a group one initiative."""
    if isinstance(before, Vehicle) and before.driver != play.now(before).driver:
        hand_down_tactic(play, before)
    board = play.board
    typed = None if after.initiative == before.initiative else after.initiative
    if isinstance(after, Creature) and after.group not in ("", before.group) and typed is None:
        after = _join_group(play, after)
    vehicle = after if isinstance(after, Vehicle) else board.driven_by(after)
    if vehicle and vehicle.driver:
        driver = board.get(Creature, vehicle.driver)
        if driver.hp < 0:
            raise Refusal("scene", f"{driver.title} is in no state to drive.")
        appointed = isinstance(before, Vehicle) and before.driver != driver.id
        if (vehicle.berth or appointed) and driver.drives != (vehicle.kind or vehicle.title):
            play.put(with_skill_for(driver, vehicle))
        if after.side != before.side:
            play.change(vehicle, side=after.side)
            play.change(driver, side=after.side)
            if after is vehicle and after.npc != before.npc:
                play.change(driver, npc=after.npc)
    if typed is not None and (turn := turn_of(board, after.id)):
        retype_initiative(play, turn, typed)
    if vehicle:
        follow_driver(play, vehicle)


def _join_group(play: Play, joiner: Creature) -> Creature:
    """The group keeps its place, and what it rolled in a tie. A driver keeps her vehicle's."""
    if play.board.driven_by(joiner):
        return joiner
    initiative = group_initiative(play.board, joiner)
    alike = (one for one in _group_mates(play.board, joiner) if one.initiative == initiative)
    rolled = max((one.roll_off for one in alike), default=joiner.roll_off)
    return play.change(joiner, initiative=initiative, roll_off=rolled)


def retype_initiative(play: Play, turn: Turn, initiative: float) -> None:
    set_initiative(play, turn, initiative)
    # 0 stands for an initiative that is yet to be rolled.
    if initiative:
        roll_off(play, initiative)


def group_initiative(board: Board, joiner: Creature) -> float:
    known = [one.initiative for one in _group_mates(board, joiner) if one.initiative is not None]
    return max(known, default=joiner.initiative or 0)


def _group_mates(board: Board, joiner: Creature) -> list[Creature]:
    """The others who take her group's turn. One who is in the open knows of none who hide."""
    members = (one for one in board.every(Creature) if one.group == joiner.group)
    others = (one for one in members if one.id != joiner.id and not board.driven_by(one))
    return [one for one in others if joiner.hidden or not one.hidden]


def remove(play: Play, thing: Thing) -> None:
    """Those aboard a vehicle stay behind. `mending.py` sees to the goal and the tactics."""
    board = play.board
    if isinstance(thing, Creature):
        if on_top := board.rider_of(thing):
            play.change(on_top, mount=None)
        set_down(play, Rule.GM, thing, thing.rect, None)
        for armed in [one for one in board.every(Vehicle) if one.banks]:
            banks = (replace(b, gunner=None) if b.gunner == thing.id else b for b in armed.banks)
            play.change(armed, banks=tuple(banks))
    elif isinstance(thing, Vehicle):
        hand_down_tactic(play, thing)
        play.change(thing, driver=None)
        cast_off(play, thing, *thing.grapples)
        for rider in board.load(thing):
            if isinstance(rider, Object):
                unload(play, rider)
            else:
                set_down(play, Rule.GM, rider, rider.rect, None)
    if isinstance(thing, Object):
        clear_away(play, thing)
    else:
        play.remove(thing)
    for vehicle in list(board.every(Vehicle)):
        if vehicle.grappler == thing.id:
            play.change(vehicle, grappler=None)


def righted(vehicle: Vehicle) -> Vehicle:
    """On its wheels, and failing that with its team awake and on its feet."""
    if VehicleCondition.PRONE in vehicle.conditions:
        return replace(vehicle, conditions=without(vehicle.conditions, VehicleCondition.PRONE))
    awake = tuple(one.woken() for one in vehicle.team)
    return replace(vehicle, team=awake).team_without(Condition.PRONE)
