"""Ships that sail themselves under the naval rules."""

import pytest

from tests.rules.naval.sea import BALLISTAE, Sea, ship
from wideturn.rules.engine.events import Met
from wideturn.rules.engine.happenings import Fired, RanAground
from wideturn.rules.engine.questions import Topic
from wideturn.rules.engine.sea_events import MadeFast, Repositioned
from wideturn.rules.model.grid import Facing
from wideturn.rules.turn.acts.ships import Grapple
from wideturn.simulation import play_out

LEE = {"kind": "stop", "side": "A", "pieces": ["B"], "rounds": 12}


def events_of(*ships, goal=LEE, ground=(), **options):
    """Both pilots are good enough to make most checks."""
    sea = Sea(*ships, setting={"objective": goal, "ground": ground}, **options)
    for one in ships:
        sea.edit(one["driver"], driving=18)
    played = list(play_out(sea.game, "0"))
    return played[-1].game, [event for one in played for event in one.events]


@pytest.mark.parametrize("wind", list(Facing))
def test_she_reaches_a_goal_behind_an_island_from_any_quarter(wind):
    area = {"x": 0, "y": -66, "width": 12, "height": 12}
    island = {"x": -12, "y": -36, "width": 36, "height": 12, "kind": "sand"}
    goal = {"kind": "reach", "area": area, "rounds": 25}
    sailer = ship("A", 0, 0, tactic={"kind": "reach", "area": area})
    game, events = events_of(sailer, goal=goal, ground=[island], wind=wind)
    assert game.clock.score.ending.met
    assert not [one for one in events if isinstance(one, RanAground)]


@pytest.mark.parametrize(
    ("kind", "told"), [("alongside", MadeFast), ("pursue", Fired), ("ram", Met)]
)
def test_she_comes_to_blows_as_her_tactic_says(kind, told):
    hunter = ship("A", 0, 8, tactic={"kind": kind, "target": "B"}, banks=[BALLISTAE])
    _, events = events_of(hunter, ship("B", 9, 0, tactic={"kind": "halt"}), wind="east")
    assert any(isinstance(one, told) for one in events)
    assert any(isinstance(one, Repositioned) and one.subject == "A" for one in events)


def test_she_runs_before_the_wind():
    runner = ship("A", 0, 0, tactic={"kind": "flee", "target": "B"})
    game, _ = events_of(runner, ship("B", -4, 0, tactic={"kind": "halt"}), wind="east")
    assert (game.board.thing("A").facing, game.board.thing("A").speed) == ("east", 180)


def test_she_takes_to_her_oars_to_go_into_the_wind():
    area = {"x": 0, "y": -60, "width": 6, "height": 6}
    galley = ship("A", 0, 0, "galley", tactic={"kind": "reach", "area": area})
    game, _ = events_of(galley, goal={"kind": "reach", "area": area, "rounds": 8}, wind="south")
    assert game.clock.score.ending.met


def test_boarders_who_have_swapped_ships_go_back_to_fight():
    sword = {"name": "Sword", "bonus": 20, "damage": "50"}
    hands = [
        {"id": id, "aboard": deck, "side": side, "attacks": [sword], "tactic": "attack"}
        for id, deck, side in (("ours", "B", "A"), ("theirs", "A", "B"))
    ]
    lashed = ship("A", 0, 0, speed=0), ship("B", 1, 0, speed=0)
    sea = Sea(*lashed, hands=hands)
    sea.choices[Topic.GRAPPLE] = ["yes"]
    sea.do(Grapple("A", "B"), 20)
    sea.next_round()
    for pilot in "ab":
        sea.edit(pilot, hp=-1)
    board = list(play_out(sea.game, "0"))[-1].game.board
    assert min(board.thing(id).hp for id in ("ours", "theirs")) < 0
