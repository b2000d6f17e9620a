"""Seeded brawls in which everyone plays by a tactic."""

import random

import pytest

from tests.rules.drawing import draw
from tests.tactics.runs import block
from tests.tactics.test_casters import spell
from tests.tactics.test_propose import BOW, SWORD
from wideturn.library.spells import STOCK
from wideturn.rules.engine.happenings import WentOver
from wideturn.rules.model.tactic import Conduct
from wideturn.rules.turn.game import new_game
from wideturn.simulation import play_out

PICTURE = """
    W W W . . a . . C C C
    W W W . . . . . C C C
    . . . . b . c . . . .
"""
ROUNDS = 5


def brawl(rng):
    def person(side):
        return {
            "side": side,
            "hp": rng.randint(1, 20),
            "speed": rng.choice((0, 5, 30, 30)),
            "tactic": rng.choice(list(Conduct)),
            "attacks": rng.sample([SWORD, BOW], rng.randint(0, 2)),
            "driving": rng.choice((None, 14)),
            "acrobatics": 9,
            "cmb": 5,
            "initiative": rng.randint(1, 20),
            "hidden": rng.random() < 0.2,
            "conditions": rng.choice(([], [], [], ["prone"], ["dazed"])),
            "size": rng.choice(("medium", "medium", "large")),
            "fly": rng.choice((0, 0, 0, 40)),
            "powers": [spell(name, uses=1) for name in rng.sample([*STOCK], rng.choice((0, 4)))],
        }

    def wagon(side, target):
        kind = rng.choice(("pursue", "alongside", "ram", "flee"))
        return {
            "facing": rng.choice(("east", "west")),
            "speed": rng.choice((0, 10, 20)),
            "max_speed": 20,
            "acceleration": 10,
            "max_hp": 25,
            "driver": person(side) | {"size": "medium"},
            "tactic": {
                "kind": kind,
                "target": target,
                "temper": rng.choice(("careful", "reckless")),
            },
        } | rng.choice(({}, {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 6}]}))

    far_off = {"x": 500, "y": 500}
    return draw(
        PICTURE,
        W=wagon("West", "C"),
        C=wagon("East", "W"),
        **{id: person(rng.choice(("West", "East"))) for id in "abc"},
        creatures=[{"id": "r", "x": 9, "y": 1, "aboard": "C", **person("East")}],
        objects=[block("rock", rng.randint(0, 10), -2, 2, 2, hidden=rng.random() < 0.3)],
        options={"wide_turns": rng.random() < 0.5},
        objective={"kind": "reach", "area": far_off, "side": "Nobody", "rounds": ROUNDS},
    ).scene()


@pytest.mark.parametrize("seed", range(6))
def test_no_proposal_is_refused_or_more_than_a_turn_allows_and_every_turn_ends(seed):
    for deeds, played in enumerate(play_out(new_game(brawl(random.Random(seed))), str(seed))):
        told = [type(event) for event in played.events]
        assert WentOver not in told
        assert deeds < 40 * ROUNDS
    assert played.game.clock.is_over
