import random
from dataclasses import replace

import pytest

from tests.rules.chance import some_leg, some_steps
from tests.rules.drawing import draw, take_turn
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import SWERVES, TURNS, Facing, Pose, Rect, Step
from wideturn.rules.model.scene import Diagonals

OTHER_SIDE = dict(zip(SWERVES + TURNS, SWERVES[::-1] + TURNS[::-1], strict=True))


def rotated(rect, facing=Facing.NORTH):
    return Rect(-rect.y - rect.height, rect.x, rect.height, rect.width), facing.right


def mirrored(rect, facing=Facing.NORTH):
    return rect._replace(x=-rect.x - rect.width), facing.opposite if facing.vector[0] else facing


@pytest.mark.parametrize(("image", "sides"), [(rotated, {}), (mirrored, OTHER_SIDE)])
def test_the_four_facings_and_the_two_sides_mirror_one_another(image, sides):
    rng = random.Random(1)
    for _ in range(300):
        leg = some_leg(rng)
        rect, facing = image(leg.rig.rect(leg.pose), leg.pose.facing)
        twin = replace(
            leg,
            pose=Pose(rect.x, rect.y, facing),
            solids=tuple(image(block)[0] for block in leg.solids),
            difficult=tuple(image(block)[0] for block in leg.difficult),
        )
        steps = some_steps(rng, leg)
        twin_strides = twin.follow(sides.get(step, step) for step in steps)
        for own, other in zip(leg.follow(steps), twin_strides, strict=True):
            pose, twin_pose = own.after.pose, other.after.pose
            seen = image(leg.rig.rect(pose), pose.facing)
            assert seen == (leg.rig.rect(twin_pose), twin_pose.facing)
            if area := leg.area(own):
                assert image(area)[0] == twin.area(other)


def test_a_path_spends_exactly_its_distance():
    rng = random.Random(2)
    for _ in range(500):
        leg = some_leg(rng, clutter=0)
        steps = [stride.step for stride in leg.follow(some_steps(rng, leg))]
        swerves = sum(step in SWERVES for step in steps)
        dear = swerves // 2 if leg.options.diagonals is Diagonals.ALTERNATING else 0
        feet = 5 * (steps.count(Step.STRAIGHT) + swerves + dear)
        if leg.turn_ends_move and steps and steps[-1] in TURNS:
            assert feet <= leg.distance
        else:
            assert feet == leg.distance


def test_no_swerve_cuts_a_solid_corner():
    board = draw("# .\nW .\nW .", W={"speed": 5})
    with pytest.raises(Refusal, match="solid corner"):
        take_turn(board, path=["right"])


def test_a_hidden_object_bars_no_swerve():
    board = draw("# .\nW .\nW .", W={"speed": 5}, **{"#": {"hidden": True}})
    assert take_turn(board, path=["right"]).at("W") == (1, 0)
