import pytest

from tests.rules.drawing import draw, take_turn
from wideturn.rules.model.fields import Refusal

FLYER = {"travels": "air", "speed": 40, "altitude": 50}


@pytest.mark.parametrize(("altitude", "met"), [(10, True), (15, False)])
def test_a_vehicle_meets_only_what_is_within_10_ft(altitude, met):
    assert bool(take_turn(draw("o\nW\nW", W=FLYER | {"altitude": altitude})).contacts) is met


@pytest.mark.parametrize(("rises", "met"), [(40, True), (35, False)])
def test_a_tall_object_is_met_up_to_10_ft_above_its_top(rises, met):
    assert bool(take_turn(draw("#\nW\nW", W=FLYER, **{"#": {"rises": rises}})).contacts) is met


@pytest.mark.parametrize(
    ("order", "squares", "altitude"),
    [
        ({"altitude": 60}, 4, 60),
        ({"altitude": 500}, 4, 70),
        ({"altitude": 0}, 8, 10),
        ({"altitude": 30, "dive_extra": 15}, 11, 30),
        ({"altitude": 0, "dive_extra": 500}, 16, 0),
    ],
)
def test_it_climbs_at_half_speed_and_dives_at_up_to_double(order, squares, altitude):
    flyer = take_turn(draw(W=FLYER), **order)["W"]
    assert (-flyer.y, flyer.altitude, flyer.speed) == (squares, altitude, 40)


def test_only_a_driven_air_vehicle_climbs():
    with pytest.raises(Refusal, match="cannot fly"):
        take_turn(draw(W={"speed": 20}), altitude=10)
    with pytest.raises(Refusal, match="cannot climb"):
        take_turn(draw(W=FLYER), "uncontrolled", altitude=60)
