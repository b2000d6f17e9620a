"""Ships that sail themselves under the naval rules."""

import pytest

from tests.rules.naval.sea import BALLISTAE, Sea, ship
from wideturn.rules.engine.events import Met
from wideturn.rules.engine.happenings import Fired, RanAground
from wideturn.rules.engine.questions import Topic
from wideturn.rules.engine.sea_events import MadeFast, Repositioned
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.tactic import Halt
from wideturn.rules.turn.acts.ships import Fire, Grapple
from wideturn.rules.turn.deeds import EndTurn
from wideturn.simulation import play_out
from wideturn.tactics.driver import Driver
from wideturn.tactics.propose import propose
from wideturn.tactics.ships import task_for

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


@pytest.mark.parametrize(("y", "round_about"), [(-12, False), (12, True)])
def test_she_says_so_when_her_way_to_a_foe_first_takes_her_further_off(y, round_about):
    hunter = ship("A", 0, 0, tactic={"kind": "alongside", "target": "B"}, speed=90)
    reason = propose(Sea(hunter, ship("B", 0, y, speed=0)).game).reason
    assert "to close with B" in reason
    assert ("on her way round" in reason) is round_about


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


def proposals(sea, rounds=1):
    """Each with the events that came of it."""
    game, found = sea.game, []
    for played in play_out(game, "0"):
        if game.clock.round >= sea.game.clock.round + rounds:
            break
        found.append((propose(game, hint=True), played.events))
        game = played.game
    return found


def test_she_does_not_turn_into_a_ship_that_lies_beside_her():
    goal = {"kind": "reach", "area": {"x": 60, "y": 0, "width": 6, "height": 6}}
    sea = Sea(ship("A", 0, 0, tactic=goal), ship("B", 1, -1, speed=0, side="A"))
    sea.edit("a", driving=40)
    assert not [one for _, events in proposals(sea) for one in events if isinstance(one, Met)]


def test_she_does_not_ram_the_ship_that_she_has_grappled():
    hunter = ship("A", 0, 0, speed=60, tactic={"kind": "ram", "target": "B"}, hooked=["B"])
    sea = Sea(hunter, ship("B", 1, -3, hooked=["A"], hp=100))
    sea.edit("A", hooked=("B",), lashed_to=(), speed=60)
    decision = Driver("A").choose(sea.game.board)
    assert decision.reason == "stays her course before the grapples halt her next round"
    assert (
        not sea.game.board.thing("A")
        .rig.rect(decision.end)
        .overlaps(sea.game.board.thing("B").rect)
    )


def test_she_tells_of_no_turn_that_she_cannot_make():
    goal = {"kind": "reach", "area": {"x": 60, "y": 0, "width": 6, "height": 6}}
    sea = Sea(ship("A", 0, 0, speed=90, tactic=goal))
    sea.edit("a", driving=5)
    assert "hard to" not in Driver("A").choose(sea.game.board).reason


def test_when_her_grapples_miss_she_keeps_up_with_her_quarry():
    hunter = ship("A", 0, 0, speed=0, tactic={"kind": "alongside", "target": "B"})
    sea = Sea(hunter, ship("B", 1, 0, speed=60))
    sea.edit("a", driving=18)
    assert Driver("A").choose(sea.game.board).reason.startswith("goes full ahead")


def grappled(*hands):
    sea = Sea(ship("A", 0, 0, speed=0), ship("B", 1, 0, speed=0), hands=hands)
    sea.choices[Topic.GRAPPLE] = ["yes"]
    sea.do(Grapple("A", "B"), 20)
    sea.next_round()
    return sea


SWORD = {"name": "Sword", "bonus": 0, "damage": "3"}
BOW = {"name": "Bow", "bonus": 0, "damage": "1", "range": 100}


@pytest.mark.parametrize(("attacks", "boardings"), [([SWORD, BOW], 1), ([BOW], 0)])
def test_a_boarder_crosses_once_and_an_archer_not_at_all(attacks, boardings):
    sea = grappled({"id": "h", "aboard": "A", "attacks": attacks, "tactic": "attack", "speed": 60})
    told = [one.reason for one, _ in proposals(sea, 2) if one and one.who == "h"]
    assert told.count("boards B") + told.count("boards A") == boardings


def test_a_boarder_makes_for_a_foe_at_the_far_end_of_the_deck():
    hand = {"id": "h", "aboard": "B", "side": "A", "speed": 10, "tactic": "attack"}
    told = proposals(grappled(hand | {"attacks": [SWORD, BOW]}))
    assert next(one.reason for one, _ in told if one and one.who == "h") == "closes on b"


def test_a_boarder_leaves_the_wheel_of_a_grappled_foe_and_fights():
    hand = {"attacks": [SWORD], "tactic": "attack", "driving": 30}
    sea = grappled(
        {"id": "h", "aboard": "B", "side": "A", "initiative": 3, **hand},
        {"id": "mate", "aboard": "B", "attacks": [SWORD], "initiative": 2},
    )
    sea.edit("b", hp=-1)
    told = [one.reason for one, _ in proposals(sea) if one and one.who == "h"]
    assert told[0] == "strikes at mate"


def test_she_calls_her_crew_to_a_fire_once_a_turn():
    sea = Sea(ship("A", 0, 0, burning=9, tactic={"kind": "halt"}))
    sea.do(propose(sea.game).deed, 1)
    assert sea["A"].burning
    assert propose(sea.game).deed == EndTurn()


@pytest.mark.parametrize("wind", [None, "north", "east", "west"])
@pytest.mark.parametrize("gap", [2, 3])
def test_from_rest_she_gets_under_way_to_close_with_a_ship_abeam(wind, gap):
    hunter = ship("A", 0, 0, speed=0, tactic={"kind": "alongside", "target": "B"})
    sea = Sea(hunter, ship("B", 1 + gap, 0, speed=0), wind=wind)
    assert Driver("A").choose(sea.game.board).reason.startswith("goes full ahead")


def test_she_tells_of_no_change_of_speed_that_she_cannot_make():
    hunter = ship("A", 0, 0, speed=30, tactic={"kind": "alongside", "target": "B"})
    sea = Sea(hunter, ship("B", 1, 0, speed=0))
    sea.edit("a", driving=-5)
    assert "30 ft" not in Driver("A").choose(sea.game.board).reason


@pytest.mark.parametrize(("side", "fires"), [("B", True), ("A", False)])
def test_her_crew_hold_their_fire_once_a_boarding_has_begun(side, fires):
    sea = grappled({"id": "h", "aboard": "B", "side": side})
    sea.edit("A", banks=[BALLISTAE | {"side": one} for one in ("port", "starboard")])
    task = task_for(sea.game.board, sea.game.clock, sea["A"], Halt(), ())
    assert isinstance(task and task[0], Fire) is fires


@pytest.mark.parametrize("wind", ["east", "west"])
def test_she_comes_about_away_from_the_wind_if_either_way_will_do(wind):
    hunter = ship("A", 0, 0, tactic={"kind": "alongside", "target": "B"})
    _, events = events_of(hunter, ship("B", 0, 12, speed=0, tactic={"kind": "halt"}), wind=wind)
    own = [one for one in events if isinstance(one, Repositioned) and one.subject == "A"]
    assert own
    assert not any(one.into_irons for one in own)
