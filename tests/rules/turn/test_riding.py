import pytest
from msgspec.structs import replace

from tests.rules.drawing import take_turn
from tests.rules.playing import Encounter
from wideturn.rules.engine.events import Attacked, Shifted, Tried
from wideturn.rules.engine.happenings import WentOver
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.fields import Refusal
from wideturn.rules.turn.acts.attacking import Strike
from wideturn.rules.turn.acts.riding import Dismount
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.deeds import EndTurn
from wideturn.tactics.propose import propose

BOW = Attack(bonus=0, damage="1", range=1000)
SWORD = Attack(bonus=0, damage="1")
HORSE = {"legs": 4, "speed": 50, "hp": 15}


def mounted(picture="h h . . . t\nh h . . . .", rider=(), **more):
    figures = {"id": "r", "x": 0, "y": 0, "hp": 20, "mount": "h", "initiative": 9} | dict(rider)
    return Encounter(
        picture, h=HORSE | {"initiative": 5} | more.pop("h", {}), creatures=[figures], **more
    )


def test_they_are_one_piece_with_one_turn_and_its_speed():
    game = mounted(t={"initiative": 1}).do(Walk("r", 0, 10))
    assert (game.at("h"), game.at("r"), game.left("r")[:2]) == ((0, 10), (0, 10), (True, True))
    assert {one.rule for one in game.told(Shifted)} == {"mount"}
    assert game.turns(3) == "r, t, r"


def test_she_mounts_by_walking_onto_it_and_dismounts_beside_it():
    game = Encounter("h h r\nh h .", h=HORSE, r={"initiative": 1}).do(Walk("r", 1, 0))
    assert (game["r"].mount, game.at("r")) == ("h", (0, 0))
    game.do(Dismount("r"))
    assert game["r"].mount is None
    assert not game["r"].rect.overlaps(game["h"].rect)


def test_a_mount_carries_one_smaller_rider():
    with pytest.raises(Refusal, match="smaller"):
        mounted(rider={"size": "large"})
    with pytest.raises(Refusal, match="only one rider"):
        mounted(t={"mount": "h"})


@pytest.mark.parametrize(("squares", "penalty"), [(10, 0), (11, -4), (20, -4), (21, -8)])
def test_she_shoots_worse_the_further_it_has_gone_this_turn(squares, penalty):
    game = mounted().do(Walk("r", 0, squares)).do(Strike("r", "t", BOW))
    assert game.told(Attacked)[0].rolled.total == 10 + penalty
    assert game.do(EndTurn()).do(Strike("r", "t", BOW)).told(Attacked)[0].rolled.total == 10


@pytest.mark.parametrize(("x", "told"), [(3, []), (0, [WentOver])])
def test_past_5_ft_she_gets_one_melee_attack(x, told):
    twice = Strike("r", "t", replace(SWORD, again=(SWORD.bonus,)))
    game = mounted(h={"x": x - (x == 3)}).do(Walk("r", 3, 0)).do(twice)
    assert game.do(twice).happenings == told


@pytest.mark.parametrize(("die", "hp"), [(15, 20), (14, 16)])
@pytest.mark.parametrize("fields", [{"hp": -1}, {"conditions": ["prone"]}])
def test_when_it_falls_she_makes_a_ride_check_or_takes_1d6(fields, die, hp):
    game = mounted().edit("h", die, 4, **fields)
    assert (game["r"].mount, game["r"].hp) == (None, hp)


def test_a_vehicle_meets_the_mount_and_not_the_rider():
    game = mounted("h h\nh h\nW W\nW W", W={"speed": 10}, h={"hp": 99})
    assert {target for target, _ in take_turn(game.board).contacts} == {"h"}


def test_a_leap_from_the_saddle_has_the_speed_of_the_latest_move():
    game = mounted("h h . W W\nh h . W W", W={"speed": 60}, h={"y": 12, "x": 1}).do(Walk("r", 1, 0))
    [leap] = game.do(Walk("r", 3, 0), 20).told(Tried)
    assert leap.rolled.check.against == (("For the gap", 5), ("No run-up", 5))
    assert (game["r"].aboard, game["r"].mount, game.at("h")) == ("W", None, (1, 0))


def test_a_mount_that_stands_through_a_turn_has_no_speed():
    game = mounted().do(Walk("r", 0, 12))
    assert [game.do(EndTurn())["h"].pace for _ in range(2)] == [60, 0]


@pytest.mark.parametrize(
    ("tactic", "at"),
    [("pursue", lambda x, y: y in (3, 4)), ("alongside", lambda x, y: x in (-2, 2) and y < 2)],
)
def test_a_tactic_rides_after_a_wagon(tactic, at):
    rider = {"tactic": tactic, "side": "Bandits"}
    game = mounted("W W . h h\nW W . h h", rider, W={"side": "Party"}, h={"y": 25})
    game.do(propose(game.game).deed)
    assert at(*game.at("h"))
    assert propose(game.game).deed == EndTurn()
