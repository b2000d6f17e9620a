"""Vehicles that drive themselves for some rounds, with seeded dice."""

import random

from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.rules.collision.drive import drive
from wideturn.rules.engine.events import Met
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Roll
from wideturn.rules.model import reading
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.tactic import Tactic
from wideturn.tactics.driver import Driver


def reach(x, y, width=1, height=1, temper="careful"):
    area = {"x": x, "y": y, "width": width, "height": height}
    return {"kind": "reach", "area": area, "temper": temper}


def block(id, x, y, width=1, height=1, **fields):
    shape = {"x": x, "y": y, "width": width, "height": height}
    return {"id": id, "hp": 900, "hardness": 8, "solid": True} | shape | fields


def add(board, id, kind, x, y, facing, skill, tactic=None, **fields):
    """One of the catalogue's vehicles, with a driver."""
    place = {"x": x, "y": y, "facing": reading.read(facing, Facing)}
    tactic = tactic and reading.read(tactic, Tactic)
    vehicle = catalogue.build_vehicle(kind)
    board.put(replace(vehicle, id=id, driver=f"{id}'s driver", tactic=tactic, **place, **fields))
    board.put(Creature(id=f"{id}'s driver", x=x, y=y, hp=50, driving=skill, aboard=id))
    return board


class Run:
    def __init__(self, board, seed=0):
        self.board = board if isinstance(board, Board) else Board.of(board)
        self.rng = random.Random(seed)
        self.decisions, self.met = [], []

    def __getitem__(self, id):
        return self.board.things[id]

    def turn(self, id="W"):
        driver = Driver(id)

        def ask(question):
            if isinstance(question, Roll):
                number, sides = question.dice
                return sum(self.rng.randint(1, sides) for _ in range(number))
            return driver.answer(play.board, question)

        self.decisions.append(decision := driver.choose(self.board))
        play = Play(self.board, ask)
        drive(play, decision.declared)
        self.met += [event.target for event in play.events if isinstance(event, Met)]
        self.board = play.board
        return decision

    def until(self, done, most=30, ids="W"):
        """The rounds that it took."""
        for rounds in range(1, most + 1):
            for id in ids:
                self.turn(id)
                if done():
                    return rounds
        raise AssertionError(f"Not done in {most} rounds: {self.reasons}")

    def to_the_area(self, most=30, id="W"):
        return self.until(lambda: self[id].rect.overlaps(self[id].tactic.area.rect), most, [id])

    @property
    def reasons(self):
        return [decision.reason for decision in self.decisions]

    @property
    def actions(self):
        return [decision.declared.action for decision in self.decisions]
