import random
from dataclasses import replace

from tests.rules.chance import some_blocks, some_leg, some_strides, some_walls
from wideturn.rules.collision.targets import Sweep, rams
from wideturn.rules.driving.steps import Leg
from wideturn.rules.model.grid import SWERVES, Facing, Pose, Rect, Rig, Step
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Options
from wideturn.rules.planning.reach import Reach
from wideturn.rules.planning.route import ends_near, route


def end_of(leg, strides):
    return strides[-1].after.pose if strides else leg.pose


def every_path(leg, strides=()):
    legal = leg.next_strides(strides[-1].after if strides else leg.start)
    if all(stride.step is not Step.STRAIGHT for stride in legal):
        yield strides
    for stride in legal:
        yield from every_path(leg, (*strides, stride))


def test_every_reachable_pose_has_a_legal_route_also_from_part_way():
    rng = random.Random(5)
    for _ in range(100):
        leg = some_leg(rng)
        taken = some_strides(rng, leg)[: rng.choice([0, 2])]
        reach = Reach(leg, taken[-1].after if taken else None)
        for pose in reach.ends():
            steps = [stride.step for stride in taken] + route(reach, [pose])
            strides = leg.follow(steps)
            assert (end_of(leg, strides), len(strides)) == (pose, len(steps))


def test_on_an_empty_board_a_route_swerves_only_where_it_must():
    rng = random.Random(6)
    for _ in range(100):
        leg = some_leg(rng, clutter=0, squares=12)
        reach = Reach(leg)
        for pose in Reach(replace(leg, may_swerve=False)).ends():
            assert not set(route(reach, [pose])) & set(SWERVES)


def test_a_route_hits_no_more_than_the_best_of_all_paths():
    def hits(leg, strides, targets):
        met = [t for t in targets if any(Sweep.of(leg, stride).meets(t) for stride in strides)]
        return sum(target.solid for target in met), len(met)

    rng = random.Random(7)
    for _ in range(150):
        leg = some_leg(rng, clutter=0, squares=5)
        targets = [
            Object(id=str(n), hp=1, solid=rng.random() < 0.4, **block._asdict())
            for n, block in enumerate(some_blocks(rng, 14))
            if not block.overlaps(leg.rig.rect(leg.pose))
        ]
        leg = replace(leg, solids=tuple(target.rect for target in targets if target.solid))
        reach, scores = Reach(leg), {}
        for strides in every_path(leg):
            scores.setdefault(end_of(leg, strides), []).append(hits(leg, strides, targets))
        for pose, found in scores.items():
            assert hits(leg, leg.follow(route(reach, [pose], targets)), targets) == min(found)


def test_a_square_out_of_reach_gives_the_nearest_end():
    start = Pose(0, 0, Facing.NORTH)
    leg = Leg(rig=Rig(1, 2), pose=start, distance=10, options=Options(), may_swerve=True)
    assert ends_near(Reach(leg), Rect(1, -2)) == [(1, -2, Facing.NORTH)]
    assert ends_near(Reach(leg), Rect(-40, 0)) == [(-1, -2, Facing.NORTH)]


def test_a_tap_on_an_unshaded_square_never_rams(monkeypatch):
    monkeypatch.setattr("wideturn.rules.planning.route._PATIENCE", 3)
    rng, taps = random.Random(8), 0
    for _ in range(150):
        leg = replace(some_leg(rng, clutter=3), walls=some_walls(rng, 6))
        reach = Reach(leg)
        for pose in reach.clear_of_solids.ends():
            square = Rect(*leg.rig.nose(pose, leg.backward)[:2])
            steps = route(reach, ends_near(reach, square), leg.walls)
            assert not any(rams(leg, stride) for stride in leg.follow(steps)), leg
            taps += 1
    assert taps > 500
