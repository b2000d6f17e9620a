"""A wide turn's contacts, one at a time. Each request plays them again from the rolls so far."""

from typing import Any, TypeVar

from wideturn.lab.bench import Bench
from wideturn.lab.diagram import View, verdict
from wideturn.lab.parameters import refuse
from wideturn.rules.collision.contacts import meet, take_wide_turn
from wideturn.rules.collision.move import Move
from wideturn.rules.collision.targets import Sweep
from wideturn.rules.engine.events import Event
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import NO, Choice, Question, Rest, Roll, Topic
from wideturn.rules.model.fields import Refusal
from wideturn.rules.planning import odds
from wideturn.table.dice import Throw
from wideturn.table.log.narration import Narrator
from wideturn.table.views.view import looks

A = TypeVar("A")


class _Undecided(Exception):
    def __init__(self, question: Rest) -> None:
        self.question = question


class _Run:
    """One playing of the turn. It throws the dice that `rolls` lacks, and adds them to it."""

    def __init__(self, bench: Bench, rolls: list[int], throw: Throw) -> None:
        self._rest, self._rolls, self._throw = bench.setup.rest, rolls, throw
        self.used = 0
        self.leg, self.stride = bench.turning(wide=True)
        self.play = Play(bench.board(), self._ask)
        driver = self.play.board.driver(bench.vehicle)
        self.move = Move(self.play, bench.vehicle, self.leg, driver, course=bench.course)

    def _ask(self, question: Question[A]) -> A:
        try:
            return question.accept(self._answer(question))
        except Refusal as why:
            name = "rest" if isinstance(question, Rest) else "rolls"
            raise refuse(name, f"does not fit. {why.message.rstrip('.')}") from None

    def _answer(self, question: Question[Any]) -> object:
        if isinstance(question, Roll):
            if self.used == len(self._rolls):
                self._rolls.append(self._throw(question.dice))
            self.used += 1
            return self._rolls[self.used - 1]
        if isinstance(question, Rest):
            if self._rest is None:
                raise _Undecided(question)
            return self._rest
        assert isinstance(question, Choice)
        # Everyone stands firm, so that the rolls bear out the chances on show.
        return NO if question.topic is Topic.STEP_ASIDE else question.options[0].value

    def told(self, events: list[Event]) -> list[str]:
        return [line.text for line in Narrator(self.play.board, lambda _: True).lines(events)]


def resolution(bench: Bench, throw: Throw) -> View:
    rolls, count = list(bench.setup.rolls), bench.setup.resolved
    run = _Run(bench, rolls, throw)
    sweep = Sweep.of(run.leg, run.stride)
    targets = run.move.area_targets(sweep)
    if count > len(targets):
        raise refuse("resolved", f"is above the {len(targets)} things in the turning area")

    contacts = []
    run.move.turning_to = run.stride.after.pose
    for target in targets[:count]:
        told = len(run.play.events)
        meet(run.move, target, wide=True)
        events = run.play.events[told:]
        sentence = Narrator(run.play.board, lambda _: True).sentence
        contacts.append(
            {
                "text": " ".join(run.told(events)),
                "details": [sentence(event).text for event in events],
            }
        )

    view: View = {"queue": [target.id for target in targets], "contacts": contacts}
    # Effects add up, so the chances of those still to come can change.
    ahead = {t.id: verdict(odds.forecast(run.move, run.play.now(t), True)) for t in targets[count:]}
    view |= {"verdicts": ahead, "places": [], "ending": []}
    if 0 < count == len(targets):
        # The engine's own turn decides the end. The same rolls lead it through the same contacts.
        told, run = len(run.play.events), _Run(bench, rolls, throw)
        try:
            take_wide_turn(run.move, run.stride, sweep.squares)
            view["ending"] = run.told(run.play.events[1 + told :])
        except _Undecided as waiting:
            rig = run.leg.rig
            view["places"] = [{"pose": p, "rect": rig.rect(p)} for p in waiting.question.places]
        # How far the driver is thrown, and so her dice, depend on the resting place.
        del rolls[run.used :]
    things = [looks(thing) for thing in run.play.board.things.values()] if count else []
    return view | {"rolls": rolls, "things": things}
