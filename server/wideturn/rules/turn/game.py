"""A whole game, and the ways to move it on. Each gives the next game, and leaves this one be."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from msgspec.structs import replace

from wideturn.rules.collision.aftermath import settle, takes_dice
from wideturn.rules.collision.thrown import gather_the_thrown
from wideturn.rules.combat.aboard import set_down, unload
from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.mooring import keep_berths
from wideturn.rules.driving.currents import keep_currents
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Deed
from wideturn.rules.engine.dice import Dice
from wideturn.rules.engine.events import Hurt, RolledInitiative, Stepped, Stopped, Told
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Question
from wideturn.rules.engine.run import Answers, Oracle, run
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Record, Refusal
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Actor, Scene, Thing
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.after_the_fight import set_combat
from wideturn.rules.turn.deeds import Deeds, EndTurn, Settle
from wideturn.rules.turn.first_turn import make_all_ready
from wideturn.rules.turn.initiative import follow_driver, gather_groups, turn_of, turn_order
from wideturn.rules.turn.judging import judge, tally
from wideturn.rules.turn.mending import keep_true
from wideturn.rules.turn.naming import close_gaps
from wideturn.rules.turn.preparing import enlist, has_initiatives, waive_accidents
from wideturn.rules.turn.rounds import (
    able,
    actors,
    begin_turn,
    carry_on,
    current_turn,
    find_next_turn,
    is_fresh,
)


class RealRoll(NamedTuple):
    """What someone's own dice showed."""

    dice: Dice
    total: int
    after: int = 0
    """How many of the events that are still to be given out came before it."""
    bonus: int | None = None
    """That of its check, which tells it from another's die that shows the same."""


class Pending(Record, frozen=True, omit_defaults=True):
    """A deed that waits for an answer. It runs again from its start for each new one."""

    deed: Deeds
    answers: Answers = ()
    told: int = 0
    """How many of its events have been given out."""
    verdict: bool | None = None
    sketch: Course | None = None
    """The path that is being drawn, which is no answer yet."""
    real: tuple[RealRoll, ...] = ()
    """Of its answers, those from real dice that no event has told of yet."""
    later_verdicts: tuple[bool | None, ...] = ()
    """`verdict` is the GM's call on its first check, and these on any that decide it anew."""

    @property
    def verdicts(self) -> tuple[bool | None, ...]:
        return self.verdict, *self.later_verdicts


class Game(NamedTuple):
    board: Board
    clock: TurnState
    """Both as they stood when any pending deed began."""
    pending: Pending | None = None


class Decision(Record, frozen=True):
    """A deed's own check, and the deed as it would go on with the other result."""

    success: bool
    otherwise: Pending
    what: str = ""
    """Such as "the leap"."""


class Outcome(NamedTuple):
    game: Game
    events: list[Told]
    """The new ones."""
    board: Board
    """As people see it, part-way through any pending deed."""
    question: Question[Any] | None = None
    decision: Decision | None = None
    untold: Sequence[Told] = ()
    """The events of a pending deed that are held back until it is over."""


UNDER_WAY = "A move is under way. Finish it, or undo it, first."


def perform(play: Play, deed: Deed) -> None:
    """A deed and all that follows from it, whoever's turn it is."""
    deed.do(play)
    settle(play)
    judge(play, play.events)


def _perform_in_play(play: Play, deed: Deed) -> None:
    """An order of `resolve` ends where the thrown come down. A game goes on from there."""
    perform(play, deed)
    gather_the_thrown(play, play.events)


def new_game(scene: Scene) -> Game:
    """Started, with the initiatives that the scene has."""
    play = Play(Board.of(scene))
    for vehicle in list(play.board.every(Vehicle)):
        follow_driver(play, vehicle)
        for rider in play.board.load(vehicle):
            if isinstance(rider, Object):
                if vehicle.destroyed:
                    unload(play, rider)
                continue
            if vehicle.destroyed:
                set_down(play, Rule.DAMAGE, rider, rider.rect, None)
            play.unfollowed.setdefault(rider.id, rider)
    follow_changes(play)
    gather_groups(play)
    keep_true(play, play.board)
    close_gaps(play)
    enlist(
        play, (one for one in play.board.every(Creature) if one.tactic and one.initiative is None)
    )
    play.clock = TurnState(preparing=False)
    order = turn_order(play.board)
    first = [turn for turn in order if able(turn, play.clock)] or [
        t for t in order if t.vehicle or actors(t, play.clock)
    ]
    if first:
        play.clock = replace(play.clock, turn=first[0].key, serial=1)
    return Game(play.board, play.clock)


def open_scene(scene: Scene) -> Game:
    """As a table opens it: started if it has initiatives, and otherwise in preparation."""
    game = new_game(scene)
    return game if has_initiatives(game.board) else in_preparation(game)


def in_preparation(game: Game) -> Game:
    """The board as it stands, with no rounds and no score."""
    play = Play(game.board)
    make_all_ready(play)
    if game.clock.driving_on:
        set_combat(play.board, True)
    return Game(play.board, TurnState(serial=game.clock.serial + 1, preparing=True))


def apply(game: Game, deed: Deeds, oracle: Oracle | None = None) -> Outcome:
    """Does a deed, and plays on until someone has a turn or a question to answer."""
    if game.pending:
        raise Refusal("under_way", UNDER_WAY)
    deed.vet(game.board, game.clock)
    return resume(Game(game.board, game.clock, Pending(deed)), oracle)


def answer(
    game: Game, question: Question[Any], value: object, oracle: Oracle | None = None
) -> Outcome:
    assert game.pending
    answers = (*game.pending.answers, (question.key, value))
    pending = replace(game.pending, answers=answers, sketch=None)
    play = Play(game.board, clock=game.clock)
    play.answering = question
    return _advance(play, pending, oracle)


def resume(game: Game, oracle: Oracle | None = None) -> Outcome:
    return _advance(Play(game.board, clock=game.clock), game.pending, oracle)


def amend(game: Game, change: Callable[[Play], None], oracle: Oracle | None = None) -> Outcome:
    """The GM's hand on the board. It may roll off ties, and asks nothing else."""
    play = Play(game.board, clock=game.clock)
    was = current_turn(game.board, game.clock)
    stuck = run(play, change, (), oracle).question
    assert stuck is None
    keep_berths(play, newly=play.board.options.rules is not game.board.options.rules)
    keep_currents(play, game.board)
    keep_true(play, game.board)
    follow_changes(play)
    play.board.check_count()
    if play.clock.preparing:
        waive_accidents(play)
    if game.pending:
        return _amend_under_way(game, play)
    judge(play, play.events)
    carry_on(play, was)
    unplayed = is_fresh(play.clock) and not play.clock.preparing
    if unplayed and (_is_reordered(play) or (was and not play.clock.turn)):
        _start_at_the_top(play)
    return _advance(play, None, oracle)


def _is_reordered(play: Play) -> bool:
    def standing(thing: Thing | None) -> tuple[float, int] | None:
        if isinstance(thing, Actor) and thing.initiative:
            return thing.initiative, thing.initiative_bonus
        return None

    things = play.board.things
    # One who has rolled as she joined does not take a turn away from whoever has it.
    joined = {event.subject for event in play.events if isinstance(event, RolledInitiative)}
    changed = (
        id for id, was in play.originals.items() if standing(was) != standing(things.get(id))
    )
    return any(
        not (turn := turn_of(play.board, id)) or turn.face.id not in joined for id in changed
    )


def _start_at_the_top(play: Play) -> None:
    """Until someone has played, the first turn goes to whoever leads the order as it is typed."""
    top = next((turn for turn in turn_order(play.board) if able(turn, play.clock)), None)
    if top and top.key != play.clock.turn:
        begin_turn(play, top)


def _amend_under_way(game: Game, play: Play) -> Outcome:
    """An edit to the board of a pending deed's start. Refuses one that would rewrite its past."""
    assert game.pending
    if takes_dice(play):
        raise Refusal("under_way", UNDER_WAY)
    settle(play)
    tally(play, play.events)
    from_start = replace(game.pending, told=0)
    was = resume(game._replace(pending=from_start))
    try:
        now = resume(Game(play.board, play.clock, from_start))
    except Refusal:
        raise Refusal("under_way", UNDER_WAY) from None
    past = [*was.events, *was.untold]
    # People no longer see the start of what has been moved or hurt since.
    eventful = any(isinstance(event, Stepped | Hurt | Stopped) for event in past)
    edited = [thing for thing in play.originals.values() if thing]
    outdated = eventful and any(thing != was.board.things.get(thing.id) for thing in edited)
    asks_alike = now.question and was.question and now.question.key == was.question.key
    if outdated or [*now.events, *now.untold] != past or not asks_alike:
        raise Refusal("under_way", UNDER_WAY)
    return now._replace(game=game._replace(board=play.board, clock=play.clock), events=play.events)


def _advance(play: Play, pending: Pending | None, oracle: Oracle | None) -> Outcome:
    events, decision, first = play.events, None, True
    for deed in chain(filter(None, [pending]), _automatic_deeds(play)):
        clock, was = play.clock, current_turn(play.board, play.clock)
        play.held_back = None
        play.events, play.originals, play.verdicts, play.decided = [], {}, deed.verdicts, []
        rules = partial(_perform_in_play, deed=deed.deed)
        answers, question, decided_by = run(play, rules, deed.answers, oracle)
        told = len(play.events) if play.held_back is None else max(play.held_back, deed.told)
        events += play.events[deed.told : told]
        if first or question:
            decision = _decision(play, deed, answers[:decided_by])
        if question:
            waiting = replace(deed, answers=answers, told=told)
            paused = Game(_board_at_the_start(play), clock, waiting)
            return Outcome(paused, events, play.board, question, decision, play.events[told:])
        carry_on(play, was)
        play.events, play.answering, first = events, None, False
    return Outcome(Game(play.board, play.clock), events, play.board, None, decision)


def _automatic_deeds(play: Play) -> Iterator[Pending]:
    """The deeds that nobody chooses, up to the next turn that someone takes."""
    turns = () if play.clock.preparing else find_next_turn(play)
    for rolls_on in chain([False], turns, [False]):
        follow_changes(play)
        judge(play)
        if owed := tuple(play.owed.items()):
            yield Pending(Settle(owed))
        elif rolls_on:
            yield Pending(EndTurn())


def _decision(play: Play, pending: Pending, answers: Answers) -> Decision | None:
    if not play.decided:
        return None
    *earlier, (rolled, what) = play.decided
    checks = [getattr(event, "rolled", None) for event in play.events]
    # A hit that waits to be confirmed is not told yet.
    told = next((n for n, check in enumerate(checks) if check is rolled), len(checks))
    told = told if play.held_back is None else min(told, play.held_back)
    kept = (*pending.verdicts, *[None] * len(earlier))[: len(earlier)]
    first, *later = (*kept, not rolled.success)
    otherwise = Pending(pending.deed, answers, told, first, later_verdicts=tuple(later))
    return Decision(rolled.success, otherwise, what)


def _board_at_the_start(play: Play) -> Board:
    board = play.board.fork()
    for id, thing in play.originals.items():
        if thing is None:
            board.remove(id)
        else:
            board.put(thing)
    return board
