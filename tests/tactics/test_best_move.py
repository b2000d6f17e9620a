"""The planner's arrays against the engine's own steps, on seeded random ground."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from tests.rules.chance import some_leg
from wideturn.rules.collision.targets import Sweep
from wideturn.rules.model.grid import SWERVES, Pose, Rect, Step
from wideturn.rules.model.obstacle import Wall
from wideturn.tactics.search.best_move import BestMove
from wideturn.tactics.search.gambles import Freedom, Motion
from wideturn.tactics.search.graph import PoseGraph, sample_strides
from wideturn.tactics.search.obstacles import Ground
from wideturn.tactics.search.window import Window

WINDOW = Window(Rect(-16, -16, 33, 33))
CRASH = 5000


def rams(leg, stride):
    return any(solid.overlaps(Sweep.of(leg, stride).squares) for solid in leg.solids)


def plain_search(leg, ends):
    @cache
    def best(at):
        strides = leg.next_strides(at)
        values = [CRASH if rams(leg, stride) else best(stride.after) for stride in strides]
        if all(stride.step is not Step.STRAIGHT for stride in strides):
            values.append(ends[WINDOW.place(at.pose)])
        return min(values)

    return best(leg.start)


@pytest.mark.parametrize("seed", range(6))
def test_it_finds_the_best_end_that_the_rules_allow(seed):
    rng = random.Random(seed)
    for _ in range(25):
        leg = some_leg(rng)
        leg = replace(
            leg,
            may_swerve=leg.may_swerve or leg.may_turn or leg.backward,
            solids=tuple(s for s in leg.solids if not s.overlaps(leg.rig.rect(leg.pose))),
        )
        graph = PoseGraph(Ground(leg), WINDOW)
        ends = np.random.default_rng(seed).integers(1, 4000, graph.size, np.int16)
        best_move = BestMove(graph, places := np.flatnonzero(~graph.blocked))
        own, crash = ends[places], np.full(len(places), CRASH, np.int16)
        motion = Motion(0, leg.squares, Freedom.of(leg.may_swerve, leg.may_turn, leg.backward), 0)
        value = best_move.best([motion], {motion: own}.get, crash)[motion][
            best_move.number(leg.pose)
        ]
        assert value == plain_search(leg, ends), leg

        strides = leg.follow(best_move.steps(leg, own, crash))
        end = strides[-1].after.pose if strides else leg.pose
        assert value == (CRASH if any(rams(leg, s) for s in strides) else ends[WINDOW.place(end)])


def test_no_step_that_meets_a_thin_wall_looks_clear():
    rng, met = random.Random(0), 0
    for _ in range(12):
        ends = [tuple(rng.randint(-8, 8) / rng.choice((1, 1, 2, 3)) for _ in "xy") for _ in "ab"]
        wall = Wall(start=ends[0], end=rng.choice((ends[1], (ends[0][0], ends[1][1]))))
        leg = replace(some_leg(rng), solids=(), difficult=(), walls=(wall,))
        graph = PoseGraph(Ground(leg), WINDOW)
        for (step, backward), link in graph.links.items():
            for bare, _ in sample_strides(leg, step, backward):
                for _ in range(15):
                    pose = Pose(rng.randint(-8, 6), rng.randint(-8, 6), bare.pose.facing)
                    own = replace(bare, pose=pose)
                    meets = Sweep.of(own, own.take(own.start, step)).meets(wall)
                    barred = link.barred[WINDOW.place(pose)]
                    assert barred == meets or (barred and step in SWERVES), (wall, pose, step)
                    met += meets
    assert met > 100
