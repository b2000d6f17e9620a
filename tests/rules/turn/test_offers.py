from tests.rules.drawing import DRIVER
from tests.rules.playing import Encounter, rider
from wideturn.rules.model.attack import Attack
from wideturn.rules.turn.acts.attacking import attack_offers
from wideturn.rules.turn.acts.reins import BreakHold, Seize, TakeReins
from wideturn.rules.turn.acts.team import CutLoose
from wideturn.rules.turn.acts.walking import StandUp, Walk
from wideturn.rules.turn.offers import offers, other_offers

TEAM = {"propulsion": ["pulled"], "team": [{"hp": 15}, {"hp": -1}], "team_length": 1}
PARTS = {"parts": {"device": {"ac": 14, "max_hp": 10}}}


def own(game, id):
    return [offer.deed for offer in offers(game.board, game.game.clock, game[id])]


def against(game, id, target):
    return other_offers(game.board, game.game.clock, game[id], game[target])


def test_loose_reins_are_offered_once_a_turn():
    game = Encounter(W={"driver": None}, creatures=[rider(initiative=1, conditions=["prone"])])
    assert own(game, "r") == [StandUp("r"), TakeReins("r", 10)]
    game.do(TakeReins("r", 10), 1)
    again = offers(game.board, game.game.clock, game["r"])
    assert [one.deed for one in again if one.is_open] == [StandUp("r")]


def test_a_foes_reins_are_offered_and_a_hold_can_be_broken():
    game = Encounter(W={"side": "Foes"}, creatures=[rider(side="Party"), rider("s", side="Foes")])
    assert (own(game, "r"), own(game, "s"), own(game, DRIVER)) == ([Seize("r", 10)], [], [])
    assert own(game.do(Seize("r", 10)), DRIVER) == [BreakHold(DRIVER)]


def test_a_driver_on_foot_is_offered_the_nearest_empty_seat_in_sight():
    empty = {"driver": None}
    game = Encounter("W . X . Y a", W=empty, X=empty, Y=empty | {"hidden": True}, a={"driving": 3})
    assert own(game, "a") == [Walk("a", 2, 0)]


def test_an_attack_is_offered_on_the_driver_and_each_part_that_stands():
    game = Encounter("W W a\nW W .\nW W .", W=TEAM | PARTS)
    found = attack_offers(
        game.board, game.game.clock, game["a"], game["W"], Attack(bonus=2, damage="1")
    )
    assert [(o.deed.target, o.deed.part, o.check.chance, bool(o.why_not)) for o in found] == [
        (DRIVER, "hull", 0.55, True),
        ("W", "puller", 0.6, False),
        ("W", "device", 0.45, False),
        ("W", "hull", 0.55, False),
        ("W", "wheels", 0.05, False),
    ]


def test_boarding_is_offered_to_a_free_square_with_its_dc():
    game = Encounter("a W W\n. W W\n. W W", W=TEAM | {"speed": 30})
    boarding, cutting = against(game, "a", "W")
    assert (boarding.check.dc, cutting.deed) == (10, CutLoose("a", "W", 1))
    assert game.do(boarding.deed)["a"].aboard == "W"
    assert game.at("a") != game.at(DRIVER)


def test_one_who_climbs_up_from_under_a_wagon_finds_a_free_square():
    game = Encounter("a W W\n. W W\n. W W")
    x, y = game.at(DRIVER)
    game.edit("a", x=x, y=y)
    assert game.do(Walk("a", x, y))["a"].aboard == "W"
    assert game.at("a") != game.at(DRIVER)


def test_a_deck_overhead_is_out_of_reach():
    game = Encounter("a W\n. W", W={"travels": "air", "altitude": 50})
    assert [offer.why_not for offer in against(game, "a", "W")] == ["Its deck is out of reach"]
