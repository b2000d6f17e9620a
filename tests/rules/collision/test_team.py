import pytest

from tests.rules.drawing import draw, take_turn
from wideturn.rules.engine.events import Slid, Stopped, Tried
from wideturn.rules.model.fields import Refusal

HORSE = {"hp": 15, "reflex": 5}
DEAD_END = """
    . .
    # #
    . .
    W W
    W W
    W W
"""
OGRE_TO_THE_LEFT = """
    o o .
    o o .
    . . .
    . W W
    . W W
    . W W
"""


def harnessed(picture, changes=(), **figures):
    pulled = {"propulsion": ["pulled"], "team_length": 1, "team": [HORSE], "speed": 20}
    return draw(picture, W=pulled | figures, **dict(changes))


def ogre_ahead(**figures):
    """The rig meets it on each of two steps."""
    return harnessed("o o\no o\nW W\nW W\nW W", speed=10, driver={"handling": 20}, **figures)


def test_the_team_may_swerve_even_after_a_failed_check():
    turn = take_turn(harnessed(OGRE_TO_THE_LEFT, speed=10), rolls={"check": [1]}, balk=["right"])
    assert turn.offers == [["right", "rein_in", "rein_in_hard", "force"]]
    assert (turn.at("W"), turn.contacts) == ((2, 1), [])


def test_reining_in_causes_no_slide_and_no_sudden_stop():
    turn = take_turn(harnessed(DEAD_END), balk=["rein_in"])
    assert (turn.at("W"), turn["W"].speed) == ((0, 2), 5)
    assert not turn.contacts + turn.told(Slid) + turn.told(Stopped)
    assert take_turn(harnessed(DEAD_END), balk=["rein_in_hard"])["W"].speed == 0


def test_reining_in_takes_off_twice_the_acceleration_at_most_and_the_team_balks_once():
    turn = take_turn(harnessed(DEAD_END, speed=40, acceleration=5), balk=["rein_in"])
    assert len(turn.offers) == 1
    assert turn.contacts == [("#", "ram")]
    assert turn.told(Stopped)[0].speed == 30


@pytest.mark.parametrize(("die", "contacts"), [(20, [("#", "ram")]), (19, [])])
def test_forcing_the_team_is_dc_30(die, contacts):
    turn = take_turn(harnessed(DEAD_END), balk=["force", "rein_in"], rolls={"force": [die]})
    assert turn.contacts == contacts


def test_the_team_is_forced_once_a_round():
    board = harnessed("% %\n# #\nW W\nW W\nW W", {"#": {"hp": 1}})
    turn = take_turn(board, balk=["force"], rolls={"force": [20]})
    assert ["force" in offer for offer in turn.offers] == [True, False]


def test_without_a_driver_the_team_swerves_if_that_helps_and_else_reins_in():
    free = {"driver": None, "speed": 35}
    turn = take_turn(harnessed(OGRE_TO_THE_LEFT, **free), "uncontrolled")
    assert (turn.at("W"), turn.contacts, turn.offers) == ((2, 1), [], [])
    turn = take_turn(harnessed(DEAD_END, **free), "uncontrolled")
    assert (turn.at("W"), turn.contacts, turn.offers) == ((0, 2), [], [])


def test_the_team_does_not_balk_inside_a_turn():
    turn = take_turn(harnessed(DEAD_END), "turn", path=["turn_right"])
    assert (turn.offers, turn.contacts) == ([], [("#", "ram")])


def test_the_team_does_not_balk_at_a_hidden_thing_which_stays_hidden():
    turn = take_turn(harnessed(DEAD_END, {"#": {"hidden": True}}))
    assert (turn.offers, turn.contacts, turn["#"].hidden) == ([], [("#", "ram")], True)


def test_a_puller_that_saves_takes_half_and_saves_once_for_each_target():
    turn = take_turn(ogre_ahead(), balk=["force"], rolls={"damage": [8, 8], "save": [6, 1]})
    (save,) = [tried for tried in turn.told(Tried) if tried.puller]
    assert save.rolled.check.dc == 11
    assert (turn["W"].hp, turn["W"].team[0].hp, turn["W"].speed) == (92, 11, 10)


def test_a_puller_that_fails_falls_and_stops_the_vehicle():
    board = ogre_ahead(hardness=3, team=[HORSE, HORSE])
    turn = take_turn(board, balk=["force"], rolls={"damage": [8], "save": [5, 6]})
    assert [(p.hp, p.conditions) for p in turn["W"].team] == [(11, ("prone",)), (13, ())]
    assert (turn["W"].hp, turn["W"].speed, turn.at("W")) == (99, 0, (0, 1))


def test_a_puller_knocked_out_stops_the_vehicle_even_if_it_saves():
    turn = take_turn(
        ogre_ahead(team=[{"hp": 1}]), balk=["force"], rolls={"damage": [8], "save": [20]}
    )
    assert len(turn.told(Stopped)) == 1


def test_hardness_that_spares_the_vehicle_spares_the_team():
    turn = take_turn(ogre_ahead(hardness=4), balk=["force"], rolls={"damage": [8, 8]})
    assert turn["W"].team[0].hp == 15


def test_a_fallen_team_cannot_be_driven():
    with pytest.raises(Refusal, match=r"team is down \(prone\)"):
        take_turn(ogre_ahead(team=[HORSE | {"conditions": ["prone"]}]))
