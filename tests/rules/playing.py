"""A whole game on a drawn board, with no table."""

from collections import deque

import msgspec

from tests.rules.drawing import Watched, draw, tame
from wideturn.rules.collision.resting import Rest
from wideturn.rules.driving.actions import Declaration
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.questions import Roll
from wideturn.rules.model.course import Course
from wideturn.rules.model.reading import read
from wideturn.rules.turn import amending, game
from wideturn.rules.turn.actions_left import actions_left
from wideturn.rules.turn.deeds import Drive, EndTurn


def initiatives(**figures):
    return {id: {"initiative": initiative} for id, initiative in figures.items()}


def rider(id="r", x=1, y=1, **figures):
    return {"id": id, "x": x, "y": y, "hp": 50, "aboard": "W", "driving": 10, **figures}


def edited(thing, **fields):
    return read(msgspec.to_builtins(thing) | fields, type(thing))


class Encounter(Watched):
    """Rolls come from `dice`, and then are tame. Every other question gets its default."""

    def __init__(self, picture="W W\nW W", **changes):
        self.game = game.new_game(draw(picture, **changes).scene())
        self.dice, self.events, self.asked = deque(), [], []

    @property
    def board(self):
        return self.game.board

    @property
    def turn(self):
        return self.game.clock.turn

    def oracle(self, board, question):
        self.asked.append(question)
        match question:
            case Roll():
                return self.dice.popleft() if self.dice else tame(question.dice)
            case Path():
                return Course()
            case Rest():
                return question.places[0]
        return question.options[0].value

    def take(self, played):
        self.game, self.events, self.decision = played.game, played.events, played.decision
        return self

    def do(self, deed, *dice):
        self.dice = deque(dice)
        return self.take(game.apply(self.game, deed, self.oracle))

    def drive(self, action="keep_going", *dice, keep_turn=False):
        declared = read({"vehicle": self.turn, "action": action}, Declaration)
        return self.do(Drive(declared, keep_turn), *dice)

    def amend(self, change, *dice):
        self.dice = deque(dice)
        return self.take(game.amend(self.game, change, self.oracle))

    def edit(self, id, *dice, **fields):
        after = edited(self[id], **fields)
        return self.amend(lambda play: amending.alter(play, self[id], after), *dice)

    def turns(self, count):
        """Whose they are, this one first. All but the last are ended."""
        keys = [self.turn, *(self.do(EndTurn()).turn for _ in range(count - 1))]
        return ", ".join(keys)

    def left(self, id):
        """Standard, move and swift, and feet."""
        effort = self.game.clock.spent_by(id)
        return msgspec.structs.astuple(actions_left(effort, self[id]))[:4]
