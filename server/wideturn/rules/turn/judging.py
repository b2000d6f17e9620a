"""Keeping the score of a game, and ending it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from wideturn.rules.engine import sea_book
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Deed
from wideturn.rules.engine.events import Hurt, Told
from wideturn.rules.engine.happenings import Ended, PlayedOn, Retyped
from wideturn.rules.engine.play import Play
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.objective import Arrive, Cause, Ending, Losses, Score, StopThem, WinRace
from wideturn.rules.model.terms import total
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn import racing
from wideturn.rules.turn.rounds import is_fresh
from wideturn.rules.turn.standstill import fallen_side
from wideturn.rules.turn.verdicts import (
    HEROES,
    Verdict,
    all_down,
    is_same_side,
    note_arrivals,
    out_of_time,
    party_of,
    race_verdict,
    reach_verdict,
    runners,
    stop_verdict,
)


def judge(play: Play, events: Sequence[Told] = ()) -> None:
    """`events` are those since it last judged. A goal ends once, and a new one starts afresh.
    Nothing is judged until someone has played.
    """
    board, objective = play.board, play.board.setting.judged
    if is_fresh(play.clock):
        if not _is_called(play.clock):
            play.clock = replace(play.clock, score=None)
        return
    if objective is None:
        _judge_with_no_goal(play)
        return
    if not events and play.judged == (board.setting, play.clock.round, play.clock.score):
        return
    tally(play, events)
    score = play.clock.score
    assert score
    if score.ending is None or _may_yet_arrive(score):
        match objective:
            case Arrive():
                own = {one.id: one for one in runners(board, objective)}
                score = note_arrivals(board, objective, own, score, events)
                verdict = reach_verdict(board, objective, own, score, events)
            case WinRace():
                score = racing.keep_order(board, score, play.clock.round)
                run = racing.is_run(board, score, play.clock.round)
                verdict = race_verdict(board, score) if run else None
            case StopThem():
                verdict = stop_verdict(board, objective)
        if objective.rounds and objective.rounds < play.clock.round:
            verdict = out_of_time(board, score)
        if verdict and (verdict.met or score.ending is None):
            score = _end(play, score, verdict)
    play.clock = replace(play.clock, score=score)
    play.judged = board.setting, play.clock.round, score


def _judge_with_no_goal(play: Play) -> None:
    """The party's fall needs none. After playing on, it counts again once someone has been up."""
    clock, ending = play.clock, ending_of(play.clock)
    verdict = all_down(play.board, HEROES)
    if ending and ending.cause is Cause.ALL_DOWN and (verdict or clock.is_over):
        return
    if _is_called(clock) and (clock.is_over or not verdict):
        return
    score = None
    if verdict:
        seen = (one.id for one in fallen_side(play.board, HEROES) if not play.board.hides(one))
        score = _end(play, Score(StopThem(pieces=tuple(seen), side=verdict.winner)), verdict)
    play.clock = replace(play.clock, score=score)


def _may_yet_arrive(score: Score) -> bool:
    """The table has played on from a standstill, and the GM may have put right what caused it."""
    stood = score.ending is not None and score.ending.cause is Cause.STOPPED
    return stood and score.played_on and isinstance(score.objective, Arrive)


def call_the_race(play: Play) -> None:
    """Whoever is still out does not finish."""
    score = play.clock.score
    assert score
    play.clock = replace(play.clock, score=_end(play, score, race_verdict(play.board, score)))


def call_a_victory(play: Play, won: StopThem) -> None:
    """A round in which nobody has played yet does not count."""
    clock = play.clock
    score = clock.score or Score(play.board.setting.judged or won)
    rounds = clock.round if clock.done or clock.efforts else max(clock.round - 1, 1)
    ships = (one for one in play.board.every(Vehicle) if one.prize and not one.hidden)
    ours = (one for one in ships if is_same_side(one.side, won.side))
    prizes = (f"{one.title} is taken as a prize." for one in ours)
    verdict = Verdict(True, Cause.CALLED, won.side, " ".join(("Every foe is down.", *prizes)))
    play.clock = replace(clock, score=_end(play, score, verdict, rounds))


def _is_called(clock: TurnState) -> bool:
    """Such a result needs no goal, and nobody to have played."""
    ending = ending_of(clock)
    return bool(ending and ending.cause is Cause.CALLED and (clock.is_over or not is_fresh(clock)))


def _end(play: Play, score: Score, verdict: Verdict, rounds: int = 0) -> Score:
    """A race has taken as long as its winner did."""
    rounds = rounds or min(play.clock.round, score.objective.rounds or play.clock.round)
    rounds = score.finishers[0][1] if score.finishers else rounds
    met, cause, winner, what, advice = verdict
    order = tuple(racing.placings(play.board, score))
    ending = Ending(met, cause, winner, rounds, score.damage, score.blows, what, advice, order)
    prize = cause is Cause.TAKEN and any(
        one.prize and not one.hidden for one in play.board.every(Vehicle)
    )
    play.tell(Ended(sea_book.PRIZE if prize else Rule.GOAL, "", ending))
    return replace(score, ending=ending, played_on=False)


def tally(play: Play, events: Sequence[Told]) -> None:
    """Adds the damage of these events to the score. It carries over to a goal that is changed."""
    objective, score = play.board.setting.judged, play.clock.score
    if objective is None:
        return
    if score is None or (score.ending and score.objective != objective):
        score = Score(objective)
    elif score.objective != objective:
        score = Score(objective, score.damage, score.blows)
    wounds = [event for event in events if isinstance(event, Hurt)]
    typed = [(event.subject, event.lost) for event in events if isinstance(event, Retyped)]
    if (score.ending is None or score.played_on) and (wounds or typed):
        lost = [(one.subject, one.seen_amount) for one in wounds]
        dealt = [(one.subject, total(one.parts)) for one in wounds]
        damage = _tally(play, score.damage, lost + typed)
        score = replace(score, damage=damage, blows=_tally(play, score.blows, dealt + typed))
    play.clock = replace(play.clock, score=score)


class PlayOn(Deed, frozen=True):
    """The result stands, and the game goes on."""

    def do(self, play: Play) -> None:
        if not (play.clock.score and play.clock.is_over):
            raise Refusal("goal", "There is no result to play on from.")
        play.clock = replace(play.clock, score=replace(play.clock.score, played_on=True))
        play.tell(PlayedOn(Rule.GOAL, ""))


def ending_of(clock: TurnState) -> Ending | None:
    return clock.score.ending if clock.score else None


def _tally(play: Play, damage: Losses, wounds: Iterable[tuple[str, int]]) -> Losses:
    """A piece counts as it was before the deed. Everyone sees this, so the hidden do not count."""
    lost = Counter(dict(damage))
    for id, amount in wounds:
        if amount > 0:
            thing = play.originals.get(id) or play.board.things.get(id)
            if thing and not play.board.hides(thing) and (party := party_of(play.board, thing)):
                lost[next((one for one in lost if is_same_side(one, party)), party)] += amount
    return tuple(lost.items())
