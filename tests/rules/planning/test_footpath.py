from tests.rules.playing import Encounter
from wideturn.rules.engine.events import Shifted
from wideturn.rules.engine.happenings import Climbed
from wideturn.rules.turn.acts.walking import Walk

ON_TURN = {"initiative": 9}


def walked(game, x, y):
    """The feet that it takes, and the squares on which she is seen."""
    game.do(Walk("a", x, y))
    moves = game.told(Shifted)
    assert sum(one.feet for one in moves) == game.game.clock.spent_by("a").feet
    return game.game.clock.spent_by("a").feet, [one.rect[:2] for one in moves]


def test_a_clear_way_is_straight():
    assert walked(Encounter("a . . .\n. . . .\n. . . .", a=ON_TURN), 3, 2) == (20, [(3, 2)])


def test_she_goes_round_a_building_and_cuts_no_corner():
    game = Encounter(". # .\n. # .\na # .\n. . .", a=ON_TURN)
    assert walked(game, 2, 2) == (20, [(0, 3), (1, 3), (2, 3), (2, 2)])


def test_she_goes_round_a_thin_wall_but_through_an_open_door():
    wall = {"from": [1, -5], "to": [1, 2], "door": True}
    assert walked(Encounter("a", a=ON_TURN, walls=[wall]), 1, 0)[0] == 25
    assert walked(Encounter("a", a=ON_TURN, walls=[wall | {"open": True}]), 1, 0)[0] == 5


def test_a_hidden_wall_does_not_show_in_her_way():
    assert walked(Encounter("a # .", a=ON_TURN, **{"#": {"hidden": True}}), 2, 0) == (10, [(2, 0)])


def test_with_no_way_round_the_log_says_that_she_climbs():
    game = Encounter("a # # #\n. # # #\n. # # #", a=ON_TURN)
    assert walked(game, 2, 1) == (10, [(2, 1)])
    assert game.happenings == [Climbed]


def test_difficult_ground_costs_her_double():
    slope = {"kind": "incline", "x": 1, "y": 0, "width": 2}
    assert walked(Encounter("a", a=ON_TURN, ground=[slope]), 4, 0)[0] == 30


def test_a_way_round_leads_her_into_what_lies_on_it():
    grease = {"hazard": {"dc": 30, "trips": True}}
    game = Encounter(". # .\na # .\n. * .", a=ON_TURN, **{"*": grease}).do(Walk("a", 2, 1))
    assert (game.at("a"), game["a"].prone) == ((1, 2), True)
