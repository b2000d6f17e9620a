from itertools import product

import pytest

from tests.rules.drawing import DRIVER, draw, take_turn
from wideturn.rules.driving.turning import turned, turning_area
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Facing, Pose, Rig

WIDE = {"wide_turns": True}
CORNER = """
    a . . .
    . . . .
    . . . .
    b . . .
    . . W W
    . . W W
    . . W W
    . . W W
"""


def test_a_turn_ends_inside_its_area_and_beside_the_old_place():
    for width, extra, facing, left in product(range(1, 5), range(6), Facing, (True, False)):
        rig, pose = Rig(width, width + extra), Pose(3, -2, facing)
        area, old = turning_area(rig, pose, left), rig.rect(pose)
        standard, wide = (rig.rect(turned(rig, pose, left, wide)) for wide in (False, True))
        assert area.contains(wide)
        assert area.contains(standard)
        assert not area.overlaps(old)
        assert standard.overlaps(old.moved(*facing.vector))
        assert wide.joined(standard) == area
        assert (wide == standard) == (extra == 0)


def test_a_standard_turn_meets_only_its_new_squares_and_carries_the_driver_round():
    turn = take_turn(draw(CORNER, W={"speed": 5}), "turn", path=["turn_left"])
    assert {target for target, _ in turn.contacts} == {"b"}
    assert turn["W"].pose == (-1, 2, Facing.WEST)
    assert turn.at(DRIVER) == (-1, 3)


def test_a_wide_turn_meets_its_whole_area_in_the_drivers_order():
    board = draw(CORNER, W={"speed": 25}, options=WIDE)
    turn = take_turn(board, "turn", path=["turn_left"], sequence=["b"])
    assert turn.contacts == [("b", "overrun"), ("a", "overrun")]
    assert (turn["W"].pose, turn["W"].speed) == ((0, 0, Facing.WEST), 25)


def test_the_gm_lays_a_stopped_vehicle_clear_of_solid_objects():
    board = draw(CORNER.replace("a", "#"), W={"speed": 5}, options=WIDE)
    with pytest.raises(Refusal, match="clear of solid objects"):
        take_turn(board, "turn", path=["turn_left"], rest={"x": 0, "y": 0, "facing": "west"})
    turn = take_turn(board, "turn", path=["turn_left"], rest={"x": 0, "y": 1, "facing": "west"})
    assert (turn["W"].pose, turn["W"].speed) == ((0, 1, Facing.WEST), 0)


def test_with_no_resting_place_it_stays_where_the_turn_began():
    turn = take_turn(
        draw("# .\n. .\nW W\nW W", W={"speed": 5}, options=WIDE), "turn", path=["turn_left"]
    )
    assert (turn["W"].pose, turn["W"].speed) == ((0, 2, Facing.NORTH), 0)
