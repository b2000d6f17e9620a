import random

from e2e.bench.reach import galley_turn, plain_search
from tests.rules.chance import some_leg, some_strides
from wideturn.rules.reach import Reach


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
