import random
from dataclasses import replace

from e2e.bench.reach import galley_turn, plain_search
from tests.rules.chance import some_leg, some_strides, some_walls
from wideturn.rules.collision.targets import rams
from wideturn.rules.driving.steps import Leg
from wideturn.rules.model.grid import Facing, Pose, Rig
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Options
from wideturn.rules.planning.reach import Reach


def test_reach_equals_a_plain_search_from_the_start_and_from_part_way():
    rng = random.Random(3)
    for _ in range(300):
        leg = some_leg(rng)
        part_way = [stride.after for stride in some_strides(rng, leg)]
        for start in (leg.start, rng.choice(part_way or [leg.start])):
            assert sorted(Reach(leg, start).ends()) == sorted(plain_search(leg, start)), leg


def test_the_noses_are_the_leading_edges_of_the_ends():
    def squares(rects):
        return {(x + i, y + j) for x, y, w, h in rects for i in range(w) for j in range(h)}

    rng = random.Random(4)
    for _ in range(100):
        leg = some_leg(rng)
        reach = Reach(leg)
        for facing, noses in reach.noses().items():
            ends = [pose for pose in reach.ends() if pose.facing is facing]
            assert squares(noses) == squares(leg.rig.nose(pose, leg.backward) for pose in ends)


def test_a_galley_at_full_speed_has_3831_places_to_end_a_turn():
    assert len(Reach(galley_turn()).ends()) == 3831


def test_the_ways_clear_of_solids_are_those_that_meet_none():
    rng = random.Random(5)
    for _ in range(600):
        leg = replace(some_leg(rng, clutter=rng.choice([0, 6])), walls=some_walls(rng, 5))
        ends, seen, frontier = set(), set(), [leg.start]
        while frontier:
            at = frontier.pop()
            if not leg.salvage(at, ()):
                ends.add(at.pose)
            for stride in leg.next_strides(at):
                if stride.after not in seen and not rams(leg, stride):
                    seen.add(stride.after)
                    frontier.append(stride.after)
        assert set(Reach(leg).clear_of_solids.ends()) == ends, leg


def test_the_ways_without_swerves_are_those_of_a_move_that_allows_none():
    rng = random.Random(6)
    for _ in range(100):
        leg = some_leg(rng)
        assert Reach(leg).without_swerves.ends() == Reach(replace(leg, may_swerve=False)).ends()


def test_thin_walls_keep_the_clear_ways_inside_a_street():
    sides = [Wall(start=(x, y), end=(x, y + 2)) for x in (0, 2) for y in range(-8, 4, 2)]
    pose = Pose(0, 0, Facing.NORTH)
    leg = Leg(rig=Rig(2, 4), pose=pose, distance=25, options=Options(), may_swerve=True)
    assert Reach(replace(leg, walls=tuple(sides))).clear_of_solids.ends() == [pose.moved(0, -5)]
