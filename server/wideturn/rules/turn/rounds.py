"""Whose turn it is. The next goes to the highest in the order who has not had one this round."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec.structs import replace

from wideturn.rules.combat.broadsides import can_fire
from wideturn.rules.combat.effects import may_save_again, saves_late
from wideturn.rules.combat.mooring import slide_deck
from wideturn.rules.combat.upper_hand import contenders, left_out
from wideturn.rules.driving.wind import lose_way
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import LostTurn, RoundBegan, SatOut
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.model.berth import Berth
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.first_turn import (
    catch_unready,
    is_anyone_unready,
    make_all_ready,
    make_ready,
)
from wideturn.rules.turn.initiative import Turn, key_of, turn_of, turn_order, turn_with_key
from wideturn.rules.turn.loading import load_in_spare_time
from wideturn.rules.turn.timers import pass_round, pass_time, start_timers


def current_turn(board: Board, clock: TurnState) -> Turn | None:
    return turn_with_key(board, clock.turn)


def actors(turn: Turn | None, clock: TurnState) -> list[Creature]:
    """Who is there to take it, those who can act first."""
    people = turn.people if turn else ()
    due = [one for one in people if one.id not in clock.done and one.hp >= 0]
    return sorted(due, key=attrgetter("can_act"), reverse=True)


def able(turn: Turn | None, clock: TurnState) -> list[Creature]:
    """The people of this turn who are still due, and can act."""
    return [one for one in actors(turn, clock) if one.can_act]


def is_deserted(order: list[Turn]) -> bool:
    """With nobody left who can act, turns pass only when the GM says so."""
    return not any(one.can_act for turn in order for one in turn.people)


def is_on_turn(board: Board, clock: TurnState, id: str) -> bool:
    one = board.things.get(id)
    if not isinstance(one, Creature) or id in clock.done or one.hp < 0:
        return False
    return key_of(board, one) == clock.turn is not None


def may_move(turn: Turn, clock: TurnState) -> bool:
    return turn.vehicle is not None and turn.vehicle.id not in clock.done


def is_open(turn: Turn, clock: TurnState) -> bool:
    """Whether there is anything left of it this round."""
    return may_move(turn, clock) or bool(actors(turn, clock))


def is_rolling(turn: Turn, clock: TurnState) -> bool:
    """A vehicle under way moves each round, whether or not anyone drives it."""
    return bool(turn.vehicle and turn.vehicle.speed) and may_move(turn, clock)


def _crew_has_a_shot(board: Board, turn: Turn) -> bool:
    """Siege engines need no driver, but in a boarding the crew wait for her word."""
    if not (vehicle := turn.vehicle) or vehicle.lashed_to:
        return False
    return any(can_fire(board, vehicle, bank) for bank in vehicle.banks)


def rides_along(board: Board, turn: Turn) -> bool:
    """Whether its people are only passengers of a fit driver, with no save of their own due."""

    def is_carried(one: Creature) -> bool:
        deck = board.carrier(one)
        driver = board.driver(deck) if deck and not deck.destroyed else None
        at_ease = one.can_act and not (may_save_again(one) or saves_late(one))
        return bool(at_ease and driver and driver.can_act and not one.is_foe_of(driver))

    return not turn.vehicle and all(map(is_carried, turn.people))


def is_fresh(clock: TurnState) -> bool:
    """Whether nobody has played yet."""
    return clock.round == 1 and not (clock.done or clock.efforts or clock.waiting)


def mark_done(play: Play, *ids: str) -> None:
    play.clock = replace(play.clock, done=play.clock.done.union(ids))


def begin_turn(play: Play, turn: Turn) -> None:
    """Any other that is under way is put aside, and goes on later from where it was."""
    _take_back_first_turn(play)
    make_ready(play, turn)
    clock = play.clock
    waiting = tuple((key, how) for key, how in clock.waiting if key != turn.key)
    serial = clock.serial + 1
    play.clock = replace(clock, turn=turn.key, serial=serial, waiting=waiting, prepared=None)
    if clock.openings:
        left = (pair for pair in clock.openings if not turn.includes(pair[1]))
        play.clock = replace(play.clock, openings=tuple(left))
    _follow_those_who_wait(play)
    # What is left of the turn in which she took over is not her first one after that.
    resumed = any(clock.has_begun(one.id) for one in turn.people)
    for one in () if resumed else turn.people:
        _start_afresh(play, play.now(one))
    if turn.vehicle and may_move(turn, clock):
        ship = lose_way(play, play.now(turn.vehicle))
        if ship.berth and ship.lashed_to and turn.people:
            # Her pilot has no course to choose, and goes straight to a turn of her own.
            mark_done(play, ship.id)
            play.clock = replace(play.clock, moored=(*play.clock.moored, ship.id))
        elif ship.berth not in (None, Berth()) and not ship.grapples:
            slide_deck(play, ship, replace(ship, berth=Berth()))
    if not (resumed or turn.key in dict(clock.waiting)):
        for piece in (*turn.pieces, *_mounts(play.board, turn)):
            if piece.id not in clock.done:
                _owe_saves(play, piece)
    if turn.vehicle and turn.vehicle.new_driver and not resumed:
        play.change(turn.vehicle, new_driver=False)
        mark_done(play, turn.vehicle.id)
        play.clock = replace(play.clock, sat_out=(*play.clock.sat_out, turn.vehicle.id))
        play.tell(SatOut(Rule.REINS, turn.vehicle.id, play.now(turn.vehicle).speed))


def _start_afresh(play: Play, creature: Creature) -> None:
    """Her hands are free again, and she has reined in beside any vehicle that stands there."""
    if creature.shooting:
        play.change(creature, shooting=False)
    if (mount := play.board.mount_of(creature)) and mount.pace:
        near = play.board.near(mount.rect.grown(1))
        speeds = [one.speed for one in near if isinstance(one, Vehicle) and not one.hidden]
        if speeds and not any(speeds):
            play.change(mount, pace=0)


def _take_back_first_turn(play: Play) -> None:
    """One who loses it to a new order, before anyone has played, is flat-footed again."""
    turn = current_turn(play.board, play.clock) if is_fresh(play.clock) else None
    if turn and is_anyone_unready(play.board):
        catch_unready(play, [turn])


def _owe_saves(play: Play, piece: Actor) -> None:
    if piece.hp >= 0 and may_save_again(play.now(piece)):
        play.owe(Aftermath.STRUGGLE, piece)


def _owe_late_saves(play: Play, piece: Actor) -> None:
    if piece.hp >= 0 and saves_late(piece):
        play.owe(Aftermath.SHAKE_OFF, piece)


def _lose_turns(play: Play, turn: Turn) -> bool:
    """Nobody who cannot act is asked to. Says whether there was any."""
    unable = [one for one in actors(turn, play.clock) if not one.can_act]
    for one in unable:
        assert one.worst
        play.tell(LostTurn(Rule.CONDITION, one.id, one.worst.name.lower()))
        if not play.clock.has_begun(one.id):
            _owe_saves(play, one)
        _owe_late_saves(play, one)
        if mount := play.board.mount_of(one):
            play.change(mount, pace=mount.covered, covered=0)
        mark_done(play, one.id)
        # A turn that she had put off is lost with this one.
        put_off = tuple(pair for pair in play.clock.put_off if pair[0] != one.id)
        play.clock = replace(
            play.clock, put_off=put_off, waiting=play.clock.waiting if put_off else ()
        )
        _follow_those_who_wait(play)
    return bool(unable)


def _pass_over_the_fallen(play: Play, turn: Turn) -> None:
    """One who is healed once her place has gone by waits for the next round."""
    done = play.clock.done
    fallen = [one.id for one in turn.people if one.hp < 0 and one.id not in done]
    if fallen and not is_fresh(play.clock):
        mark_done(play, *fallen)


def _mounts(board: Board, turn: Turn) -> list[Creature]:
    riders = (board.get(Creature, one.id) for one in turn.people)
    return [mount for rider in riders if (mount := board.mount_of(rider))]


def end_turn(play: Play, turn: Turn) -> None:
    waiters = dict(play.clock.put_off)
    for one in turn.people:
        if play.clock.unloaded and one.id not in waiters:
            load_in_spare_time(play, play.now(one))
    for mount in _mounts(play.board, turn):
        _owe_late_saves(play, play.change(mount, pace=mount.covered, covered=0))
    for piece in turn.pieces:
        _owe_late_saves(play, piece)
    over = {piece.id for piece in turn.pieces if piece is turn.vehicle or piece.hp >= 0}
    mark_done(play, *over)
    efforts = tuple(spent for spent in play.clock.efforts if spent.id not in over)
    place = play.clock.place or turn.rank
    readied = tuple(id for id in play.clock.readied if not turn.includes(id))
    play.clock = replace(play.clock, turn=None, efforts=efforts, place=place, readied=readied)
    if turn.people:
        # One who has stepped in is ahead of where the round had come to.
        start_timers(play, min(turn.rank, place))


def start_round(play: Play, round: int) -> None:
    if round == 1:
        _take_back_first_turn(play)
    elif play.clock.round == 1:
        make_all_ready(play)
    clock = replace(play.clock, done=frozenset(), efforts=(), reacted=(), moored=(), readied=())
    rolled_for = clock.rolled_for if round == 1 else ()
    play.clock = replace(
        clock, round=round, turn=None, place=None, rolled_for=rolled_for, sat_out=()
    )
    if ships := contenders(play.board):
        play.owe(Aftermath.UPPER_HAND, ships[0])
    elif (out := left_out(play.board, ships)) and out != clock.left_out:
        play.owe(Aftermath.UPPER_HAND, play.board.get(Vehicle, out[0][0]))


def carry_on(play: Play, was: Turn | None) -> None:
    """After a change to the board. A turn that has begun or is put off stays with whose it is."""
    if was and play.clock.turn == was.key:
        _follow_turn(play, was)
    _follow_those_who_wait(play)


def _follow_turn(play: Play, was: Turn) -> None:
    board, clock = play.board, play.clock
    last = board.things.get(clock.efforts[-1].id) if clock.efforts and not was.vehicle else None
    if isinstance(last, Creature) and last.can_act and is_on_turn(board, clock, last.id):
        return  # Which spares a look at every member of a large group.
    spenders = {spent.id for spent in clock.efforts}
    begun = [one.id for one in was.people if one.id in spenders]
    same = turn_with_key(board, was.key)
    changed_hands = same and same.vehicle and begun and not same.includes(begun[0])
    abandoned = same and was.people and not (same.people or is_rolling(same, clock))
    if (
        same
        and is_open(same, clock)
        and not (changed_hands or abandoned or _is_lost(play, was, same))
    ):
        return
    theirs = (turn_of(board, id) for id in begun or [one.id for one in actors(was, clock)])
    turn = next((turn for turn in theirs if turn and able(turn, clock)), None)
    play.clock = replace(clock, turn=turn.key if turn else None)


def _is_lost(play: Play, was: Turn, now: Turn) -> bool:
    """Whether its people could act before the change, and cannot now."""
    return bool(
        able(was, play.clock) and not (able(now, play.clock) or is_rolling(now, play.clock))
    )


def _follow_those_who_wait(play: Play) -> None:
    """Nobody waits whose turn has come, or who has fallen."""
    board, clock = play.board, play.clock
    if not clock.put_off:
        return
    acting = {one.id for one in actors(current_turn(board, clock), clock)}
    found = ((id, how, turn_of(board, id)) for id, how in clock.put_off if id not in acting)
    turns = [(id, how, turn) for id, how, turn in found if turn and board.things[id].hp >= 0]
    put_off = tuple((id, how) for id, how, _ in turns)
    waiting = {turn.key: how for _, how, turn in turns}
    play.clock = replace(clock, waiting=tuple(waiting.items()), put_off=put_off)


def find_next_turn(play: Play) -> Iterator[bool]:
    """Skips what is parked, and whoever cannot act. Pauses with True at each turn that nobody
    takes, for its vehicle to roll on, and with False wherever time's passing may leave dice owing.
    """
    while play.clock.turn is None and (order := turn_order(play.board)):
        start_timers(play, play.clock.place)
        deserted, rolled = is_deserted(order), False
        for listed in order:
            turn = turn_with_key(play.board, listed.key) if rolled else listed
            if turn is None:
                continue
            clock = play.clock
            at_peace = clock.driving_on and not play.board.options.in_combat
            if at_peace and rides_along(play.board, turn):
                continue
            attended = actors(turn, clock) or (
                may_move(turn, clock) and (deserted or _crew_has_a_shot(play.board, turn))
            )
            if not (attended or is_rolling(turn, clock)):
                _pass_over_the_fallen(play, turn)
                continue
            if attended and rolled:
                break
            if pass_time(play, turn.rank) or (not deserted and _lose_turns(play, turn)):
                yield False
                break
            begin_turn(play, turn)
            if attended:
                break
            yield True
            rolled = True
        else:
            if deserted and not any(turn.vehicle or turn.leader.hp >= 0 for turn in order):
                return
            if not rolled:
                if not pass_time(play, None):
                    start_round(play, play.clock.round + 1)
                    play.tell(RoundBegan(Rule.INITIATIVE, "", play.clock.round))
                    pass_round(play)
                yield False
