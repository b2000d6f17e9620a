import pytest

from tests.rules.drawing import draw, take_turn
from tests.rules.playing import Encounter
from wideturn.rules.driving.wind import top_speed
from wideturn.rules.engine.happenings import LostWay
from wideturn.rules.model.fields import Refusal

SAILS = {"propulsion": ["air_current"], "max_speed": 90, "driver": {"driving": 20}}


@pytest.mark.parametrize(
    ("wind", "fields", "most"),
    [
        (None, {}, 90),
        ("north", {}, 90),
        ("east", {}, 45),
        ("south", {"hp": 10}, 20),
        ("south", {"propulsion": ["air_current", "water_current"]}, 45),
        ("south", {"propulsion": ["air_current", "pushed"]}, 90),
    ],
)
def test_only_what_the_wind_alone_drives_is_slower_off_it(wind, fields, most):
    board = draw(W=SAILS | fields, options={"wind": wind})
    assert top_speed(board, board.thing("W")) == most


def test_a_turn_off_the_wind_keeps_its_speed_until_the_next_turn_begins():
    board = draw(W=SAILS | {"speed": 90}, options={"wind": "north"})
    turn = take_turn(board, "turn", path=["turn_left"], rolls={"check": [20]})
    assert (turn["W"].facing, turn["W"].speed) == ("west", 90)
    game = Encounter(
        "W W . a\nW W . .",
        W=SAILS | {"speed": 90, "initiative": 1},
        a={"initiative": 5},
        options={"wind": "west"},
    )
    assert game["W"].speed == 90
    assert game.turns(2) == "a, W"
    assert (game["W"].speed, game.happenings) == (45, [LostWay])


def test_a_mode_is_allowed_by_the_speed_that_the_wind_leaves():
    modes = [{"name": "Oars", "propulsion": ["pushed"], "max_speed": 45, "acceleration": 15}]
    ship = SAILS | {"speed": 90, "modes": modes}
    assert take_turn(draw(W=ship, options={"wind": "east"}), mode="oars")["W"].speed == 45
    with pytest.raises(Refusal, match="must slow to 45"):
        take_turn(draw(W=ship, options={"wind": "north"}), mode="oars")


@pytest.mark.parametrize(("hp", "speed"), [(50, 90), (49, 20)])
def test_breaking_slows_it_at_once_to_what_the_wind_allows(hp, speed):
    game = Encounter(W=SAILS | {"speed": 90}, options={"wind": "west"})
    assert game.edit("W", hp=hp)["W"].speed == speed
