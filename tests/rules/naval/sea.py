"""Ships on sea squares, in a whole game with no table."""

from collections import deque

import msgspec
from msgspec.structs import replace

from tests.rules.playing import Encounter
from wideturn.library.ships import build_ship
from wideturn.rules.combat.damage import DamageKind, Wound, hurt
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.modes import in_mode
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.questions import Choice
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Scene
from wideturn.rules.model.terms import Term
from wideturn.rules.model.variant import Rules
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn import game
from wideturn.rules.turn.deeds import Drive, EndTurn
from wideturn.rules.turn.invariants import violations

BALLISTAE = {"kind": "light_ballista", "count": 3, "side": "starboard", "bonus": 10}


def ship(id, x, y, kind="sailing_ship", mode=0, **fields):
    """In sea squares. Her pilot has +10, and is named after her."""
    design = build_ship(kind)
    design = msgspec.to_builtins(in_mode(design, design.modes[mode]) if mode else design)
    place = {"x": 6 * x, "y": 6 * y, "berth": {}, "speed": 30, "driver": id.lower()}
    return design | {"id": id, "name": "", "side": id, **place, **fields}


class Sea(Encounter):
    """The first ship has the turn. Choices are answered from `choices`, by topic."""

    def __init__(self, *ships, hands=(), setting=None, **options):
        fleet = {one["id"]: read(one, Vehicle) for one in ships}
        people = []
        for number, one in enumerate(fleet.values()):
            x, y, _, _ = one.driving_seat
            people.append(
                {
                    "id": one.driver,
                    "x": x,
                    "y": y,
                    "driving": 10,
                    "aboard": one.id,
                    "initiative": 20 - 5 * number,
                }
            )
        for hand in hands:
            x, y, _, _ = fleet[hand["aboard"]].hull
            people.append({"x": x + 1, "y": y + 4, "initiative": 1, **hand})
        people = [{"hp": 20, "side": fleet[one["aboard"]].side, **one} for one in people]
        scene = {"terrain": "water", "options": {"rules": "naval", **options}, **(setting or {})}
        self.game = game.new_game(read(scene | {"vehicles": ships, "creatures": people}, Scene))
        self.dice, self.events, self.asked, self.choices, self.steps = deque(), [], [], {}, ()

    def oracle(self, board, question):
        answer = super().oracle(board, question)
        if isinstance(question, Choice) and self.choices.get(question.topic):
            return self.choices[question.topic].pop(0)
        return {"steps": self.steps} if isinstance(question, Path) else answer

    def take(self, played):
        assert violations(played.game) == []
        return super().take(played)

    def hold(self):
        return self.do(
            Drive(Declaration(vehicle=self.turn, action=Action.KEEP_GOING, hold_course=True), True)
        )

    def next_round(self, *dice):
        """The dice are for the end of the last turn."""
        round = self.game.clock.round
        while self.game.clock.round == round:
            self.do(EndTurn(), *dice)
        return self

    def harm(self, id, amount, kind="exact", *dice):
        wound = Wound(DamageKind(kind), (Term("Damage", amount),))
        return self.amend(lambda play: hurt(play, "gm", self[id], wound), *dice)

    def play_by(self, rules):
        def change(play):
            options = replace(play.board.options, rules=Rules(rules))
            play.board.setting = replace(play.board.setting, options=options)

        return self.amend(change)
