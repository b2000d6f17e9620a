"""Whose turn it is. The next goes to the highest in the order who has not had one this round."""

from collections.abc import Iterator

from msgspec.structs import replace

from wideturn.rules.combat.broadsides import can_fire, gunner_of
from wideturn.rules.combat.consequences import pass_round
from wideturn.rules.driving.wind import lose_way
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import RoundBegan, SatOut
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import Clock
from wideturn.rules.model.creature import Creature
from wideturn.rules.turn.initiative import Turn, turn_of, turn_order, turn_with_key


def current_turn(board: Board, clock: Clock) -> Turn | None:
    return turn_with_key(board, clock.turn)


def actors(turn: Turn | None, clock: Clock) -> list[Creature]:
    """Who is there to take it, those who can act first."""
    people = turn.people if turn else ()
    due = (one for one in people if one.id not in clock.done and one.hp >= 0)
    return sorted(due, key=lambda one: not one.can_act)


def is_on_turn(board: Board, clock: Clock, id: str) -> bool:
    return any(actor.id == id for actor in actors(current_turn(board, clock), clock))


def may_move(turn: Turn, clock: Clock) -> bool:
    return turn.vehicle is not None and turn.vehicle.id not in clock.done


def is_open(turn: Turn, clock: Clock) -> bool:
    """Whether there is anything left of it this round."""
    return may_move(turn, clock) or bool(actors(turn, clock))


def is_rolling(turn: Turn, clock: Clock) -> bool:
    """A vehicle under way moves each round, whether or not anyone drives it."""
    return bool(turn.vehicle and turn.vehicle.speed) and may_move(turn, clock)


def _crew_has_a_shot(board: Board, turn: Turn) -> bool:
    """Siege engines need no driver."""
    vehicle = turn.vehicle
    return vehicle is not None and any(
        (vehicle.crew or gunner_of(board, vehicle, bank)) and can_fire(board, vehicle, bank)
        for bank in vehicle.banks
    )


def is_fresh(clock: Clock) -> bool:
    """Whether nobody has played yet."""
    return clock.round == 1 and not (clock.done or clock.efforts or clock.waiting)


def mark_done(play: Play, *ids: str) -> None:
    play.clock = replace(play.clock, done=play.clock.done.union(ids))


def begin_turn(play: Play, turn: Turn) -> None:
    """Any other that is under way is put aside, and goes on later from where it was."""
    clock = play.clock
    waiting = tuple((key, how) for key, how in clock.waiting if key != turn.key)
    serial = clock.serial + 1
    play.clock = replace(clock, turn=turn.key, serial=serial, waiting=waiting, prepared=None)
    _follow_those_who_wait(play)
    # What is left of the turn in which she took over is not her first one after that.
    resumed = any(clock.has_begun(one.id) for one in turn.people)
    if turn.vehicle and may_move(turn, clock):
        lose_way(play, play.now(turn.vehicle))
    if not (resumed or turn.key in dict(clock.waiting)):
        for piece in (*turn.pieces, *_mounts(play.board, turn)):
            if piece.held and piece.hp >= 0:
                play.owe(Aftermath.STRUGGLE, piece)
    if turn.vehicle and turn.vehicle.new_driver and not resumed:
        play.change(turn.vehicle, new_driver=False)
        mark_done(play, turn.vehicle.id)
        play.tell(SatOut(Rule.REINS, turn.vehicle.id))


def _mounts(board: Board, turn: Turn) -> list[Creature]:
    riders = (board.get(Creature, one.id) for one in turn.people)
    return [mount for rider in riders if (mount := board.mount_of(rider))]


def end_turn(play: Play, turn: Turn) -> None:
    for mount in _mounts(play.board, turn):
        play.change(mount, pace=mount.covered, covered=0)
    over = {piece.id for piece in turn.pieces if piece is turn.vehicle or piece.hp >= 0}
    mark_done(play, *over)
    efforts = tuple(spent for spent in play.clock.efforts if spent.id not in over)
    play.clock = replace(play.clock, turn=None, efforts=efforts)


def start_round(play: Play, round: int) -> None:
    clock = replace(play.clock, done=frozenset(), efforts=(), reacted=())
    play.clock = replace(clock, round=round, turn=None)


def carry_on(play: Play, was: Turn | None) -> None:
    """After a change to the board. A turn that has begun or is put off stays with whose it is."""
    if was and play.clock.turn == was.key:
        _follow_turn(play, was)
    _follow_those_who_wait(play)


def _follow_turn(play: Play, was: Turn) -> None:
    board, clock = play.board, play.clock
    begun = [one.id for one in was.people if clock.has_begun(one.id)]
    same = turn_with_key(board, was.key)
    changed_hands = same and same.vehicle and begun and not same.includes(begun[0])
    abandoned = same and was.people and not (same.people or is_rolling(same, clock))
    if same and is_open(same, clock) and not (changed_hands or abandoned):
        return
    theirs = (turn_of(board, id) for id in begun or [one.id for one in actors(was, clock)])
    turn = next((turn for turn in theirs if turn and actors(turn, clock)), None)
    play.clock = replace(clock, turn=turn.key if turn else None)


def _follow_those_who_wait(play: Play) -> None:
    """Nobody waits whose turn has come, or who has fallen."""
    board, clock = play.board, play.clock
    if not clock.held:
        return
    acting = {one.id for one in actors(current_turn(board, clock), clock)}
    found = ((id, how, turn_of(board, id)) for id, how in clock.held if id not in acting)
    turns = [(id, how, turn) for id, how, turn in found if turn and board.things[id].hp >= 0]
    held = tuple((id, how) for id, how, _ in turns)
    waiting = {turn.key: how for _, how, turn in turns}
    play.clock = replace(clock, waiting=tuple(waiting.items()), held=held)


def find_next_turn(play: Play) -> Iterator[bool]:
    """Skips what is parked. Pauses with True at each turn that nobody takes, for its vehicle to
    roll on, and with False at each new round.
    """
    while play.clock.turn is None and (order := turn_order(play.board)):
        # With nobody left to act, turns pass only when the GM says so.
        deserted = not any(one.hp >= 0 for turn in order for one in turn.people)
        rolled = False
        for listed in order:
            turn = turn_with_key(play.board, listed.key) if rolled else listed
            if turn is None:
                continue
            if actors(turn, play.clock) or (
                may_move(turn, play.clock) and (deserted or _crew_has_a_shot(play.board, turn))
            ):
                if not rolled:
                    begin_turn(play, turn)
                break
            if is_rolling(turn, play.clock):
                begin_turn(play, turn)
                yield True
                rolled = True
        else:
            if deserted and not any(turn.vehicle for turn in order):
                return
            if not rolled:
                start_round(play, play.clock.round + 1)
                play.tell(RoundBegan(Rule.INITIATIVE, "", play.clock.round))
                pass_round(play)
                yield False
