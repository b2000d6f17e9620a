"""Grappling, sinking and taking a ship."""

import pytest
from msgspec.structs import replace

from tests.rules.naval.sea import Sea, ship
from wideturn.rules.engine.events import Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Topic
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.terms import total
from wideturn.rules.turn.acts.seafaring import StrikeColours
from wideturn.rules.turn.acts.ships import CutFree, Grapple
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.deeds import EndTurn


def test_grappled_ships_halt_in_the_next_round_with_their_decks_touching():
    boarder = {"id": "g", "aboard": "A", "speed": 60}
    sea = Sea(ship("A", 0, 0, "junk"), ship("B", 1, 1, "longship"), hands=[boarder])
    sea.do(Grapple("A", "B"), 10)
    assert (sea["A"].hooked, sea["B"].speed) == (("B",), 30)
    sea.drive().drive().next_round()
    assert [sea[id].speed for id in "AB"] == [0, 0]
    assert Gap.between(sea["A"].hull, sea["B"].hull).reach == 5
    while sea.turn != "g":
        sea.do(EndTurn())
    (offer,) = Walk.offered_at(sea.board, sea.game.clock, sea["g"], sea["B"])
    assert sea.do(offer.deed)["g"].off_guard
    sea.next_round()
    while sea.turn != "g":
        assert sea["g"].off_guard
        sea.do(EndTurn())
    assert (sea["g"].aboard, sea["g"].off_guard) == ("B", False)


def test_a_boarder_who_cannot_reach_the_one_she_means_is_offered_the_nearest_way_aboard():
    hands = [{"id": "g", "aboard": "A"}, {"id": "far", "aboard": "B"}]
    sea = Sea(ship("A", 0, 0, "junk"), ship("B", 1, 1, "longship"), hands=hands)
    sea.do(Grapple("A", "B"), 10).drive().drive().next_round()
    while sea.turn != "g":
        sea.do(EndTurn())
    x, y, width, length = sea["B"].hull
    far = replace(sea["far"], x=x + width - 1, y=y + length - 1)
    boarder = replace(sea["g"], x=x - 1, y=y, speed=15)
    play = Play(sea.board)
    play.put(far)
    play.put(boarder)
    (plain,) = Walk.offered_at(play.board, sea.game.clock, boarder, sea["B"])
    assert plain.is_open
    assert Walk.offered_at(play.board, sea.game.clock, boarder, far) == [plain]


def test_a_grapple_takes_touching_berths_and_no_roll_if_both_want_it():
    with pytest.raises(Refusal, match="next sea square"):
        Sea(ship("A", 0, 0), ship("B", 2, 0)).do(Grapple("A", "B"))
    sea = Sea(ship("A", 0, 0), ship("B", 1, 0))
    sea.choices[Topic.GRAPPLE] = ["yes"]
    assert (sea.do(Grapple("A", "B")).told(Tried), sea["B"].hooked) == ([], ("A",))


def test_a_ship_at_rest_is_easier_to_grapple_and_a_short_crew_worse_at_it():
    sea = Sea(ship("A", 0, 0, crew=19), ship("B", 1, 0, speed=0))
    check = Grapple("A", "B").check(sea.board)
    assert (total(check.bonus), check.dc) == (8, 21)


def test_a_ship_that_cuts_free_has_her_move():
    sea = Sea(ship("A", 0, 0, lashed_to=["B"]), ship("B", 1, 0)).next_round()
    assert "A" in sea.game.clock.done
    assert sea.do(CutFree("A", "B"), 20).drive("accelerate")["A"].speed == 30


def test_only_a_heavy_hit_hastens_a_sinking_and_only_that_destroys_her():
    sea = Sea(ship("A", 0, 0, speed=0), ship("B", 3, 0, speed=0)).harm("B", 5000)
    assert [sea.harm("B", hit)["B"].sinks_in for hit in (25, 26)] == [10, 9]
    for _ in range(9):
        assert sea["B"].state == "wrecked"
        sea.next_round()
    assert (sea["B"].state, sea["b"].aboard) == ("destroyed", None)


GOAL = {"objective": {"kind": "stop", "side": "A", "pieces": ["B"]}}


def test_a_ship_is_taken_when_her_last_officer_is_down():
    ships = ship("A", 0, 0, crew=12, lashed_to=["B"]), ship("B", 1, 0)
    sea = Sea(*ships, hands=[{"id": "mate", "aboard": "B"}], setting=GOAL).do(EndTurn())
    assert not sea.harm("b", 25)["B"].prize
    assert (sea.harm("mate", 25)["B"].side, sea["A"].crew) == ("A", 20)
    assert (sea.game.clock.score.ending.met, sea.game.clock.score.ending.cause) == (True, "taken")


def test_the_goal_is_lost_with_her_own_ship():
    sea = Sea(ship("A", 0, 0), ship("B", 3, 0), setting=GOAL).drive().do(StrikeColours("A"))
    assert (sea["A"].side, sea["A"].speed, sea.game.clock.score.ending.winner) == ("B", 0, "B")
