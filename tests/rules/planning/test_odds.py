"""Each figure is compared with playing every face of the dice through the engine."""

from collections import Counter
from itertools import product
from statistics import mean

import pytest

from tests.rules.drawing import draw, take_turn
from wideturn.rules.driving.actions import Action, Declaration, check_for
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.dice import D20
from wideturn.rules.engine.events import Acted, Met, Slid, Stopped
from wideturn.rules.engine.questions import Roll
from wideturn.rules.model.course import Course
from wideturn.rules.planning import odds

D8 = range(1, 9)


def leg_played(turn):
    return next(question.leg for question in turn.asked if isinstance(question, Path))


def forecasts(board, action="keep_going", steps=(), bull_rush=()):
    vehicle = board.thing("W")
    leg = odds.prospect(board, vehicle, Declaration(vehicle="W", action=Action(action)), True).leg
    move = odds.dry_run(board, vehicle, leg, controlled=True)
    move.course = Course(bull_rush=bull_rush)
    return odds.survey(move, leg.follow(steps))


@pytest.mark.parametrize("action", [Action.ACCELERATE, Action.KEEP_GOING, Action.TURN])
def test_the_chance_of_a_check_and_where_each_result_leads(action):
    board, declared = draw(W={"speed": 50}), Declaration(vehicle="W", action=action)
    turns = [take_turn(board, action, rolls={"check": [die]}) for die in D20]
    results = [turn.told(Acted)[0].success for turn in turns]
    assert check_for(board, board.thing("W"), declared).chance == mean(results)
    for turn, success in zip(turns, results, strict=True):
        assert odds.prospect(board, board.thing("W"), declared, success).leg == leg_played(turn)


@pytest.mark.parametrize("feats", [[], ["expert_driver"]])
def test_each_slide_with_its_chance(feats):
    board = draw("o\n.\nW\nW", W={"speed": 10, "driver": {"feats": feats}})
    turns = [take_turn(board, "decelerate", rolls={"slide": [die]}) for die in range(1, 5)]
    played = Counter((turn.told(Slid)[0].feet, bool(turn.contacts)) for turn in turns)
    declared = Declaration(vehicle="W", action=Action.DECELERATE)
    slides = odds.prospect(board, board.thing("W"), declared, True).slides
    assert {(slide.feet, slide.hits): slide.chance * 4 for slide in slides} == played


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize(
    ("mark", "figures"),
    [
        ("o", {"cmd": 18, "legs": 4}),
        ("o", {"cmd": 60}),
        ("o", {"conditions": ["helpless"]}),
        ("*", {"hardness": 5}),
    ],
)
def test_an_overruns_chance_and_damage(mark, figures, wide):
    board = draw(
        f". {mark}\nW W\nW W", W={"speed": 5}, options={"wide_turns": wide}, **{mark: figures}
    )
    order = {"action": "turn", "path": ["turn_left"] * wide}
    hits, losses = [], []
    for die in D20:
        turn = take_turn(board, **order, rolls={"maneuver": [die]})
        hits.append(turn.told(Met)[0].rolled.success)
        rolled = [
            q.dice.number for q in turn.asked if isinstance(q, Roll) and q.purpose == "damage"
        ]
        totals = Counter(map(sum, product(D8, repeat=sum(rolled))))
        lost = 0
        for damage, ways in totals.items():
            after = take_turn(board, **order, rolls={"maneuver": [die], "damage": [damage]})
            lost += ways * (board.thing(mark).hp - after[mark].hp)
        losses.append(lost / totals.total())
    leg = leg_played(turn)
    steps = leg.follow(turn.order.path)
    (found,) = odds.survey(odds.dry_run(board, board.thing("W"), leg, True), steps)
    assert (found.hit, found.dealt) == pytest.approx((mean(hits), mean(losses)))


def test_a_bull_rushs_chance():
    board = draw("o\nW\nW", W={"speed": 5}, o={"cmd": 20, "legs": 4})
    turns = [take_turn(board, bull_rush=True, rolls={"maneuver": [die]}) for die in D20]
    (found,) = forecasts(board, bull_rush=("o",))
    assert found.hit == mean(turn.at("o") != (0, 0) for turn in turns)


@pytest.mark.parametrize("figures", [{}, {"ram": True}, {"hardness": 1, "hp": 2}])
def test_a_rams_damage_both_ways_and_the_chance_of_a_stop(figures):
    board = draw("#\nW\nW", W={"speed": 5} | figures, **{"#": {"hp": 4, "hardness": 2}})
    turns = [take_turn(board, rolls={"check": [20], "damage": [die]}) for die in D8]
    (found,) = forecasts(board)
    assert found.dealt == mean(4 - turn["#"].hp for turn in turns)
    assert found.taken == mean(board.thing("W").hp - turn["W"].hp for turn in turns)
    assert found.stands == mean(turn.at("W") == (0, 1) for turn in turns)
    assert found.wrecks == mean(turn["W"].wrecked for turn in turns)


def test_the_chance_that_the_team_falls():
    team = {"propulsion": ["pulled"], "team": [{"hp": 1, "reflex": 3}], "hardness": 1}
    board = draw("o o\no o\nW W\nW W", W={"speed": 5} | team)
    stops = [
        bool(take_turn(board, balk=["force"], rolls=rolls).told(Stopped))
        for damage, save in product(D8, D20)
        for rolls in [{"force": [20], "damage": [damage], "save": [save]}]
    ]
    (found,) = forecasts(board)
    assert found.balks
    assert found.team_falls == pytest.approx(mean(stops))


def test_the_number_of_contacts():
    board = draw(". o\nW W\nW W", W={"speed": 25}, o={"cmd": 60})
    (found,) = forecasts(board)
    assert found.contacts == take_turn(board).contacts.count(("o", "overrun")) == 2


@pytest.mark.parametrize("speed", [5, 25, 30, 100])
def test_the_turn_dc_and_the_stopping_distance(speed):
    start = draw(W={"speed": speed})
    played = []
    for die in (1, 4):
        board = start
        while board.thing("W").speed:
            board = take_turn(board, "decelerate", rolls={"slide": [die]}).board
        played.append(-5 * board.thing("W").y)
    assert odds.stopping_distance(start, start.thing("W"), speed) == tuple(played)
    check = take_turn(start, "turn").told(Acted)[0].rolled.check
    assert odds.turn_dc(start, start.thing("W"), speed) == check.dc


def test_a_joint_of_two_walls_is_two_rams():
    board = draw("# %\nW W\nW W", W={"speed": 25})
    rammed = [(found.target.id, found.maneuver) for found in forecasts(board)]
    assert rammed == take_turn(board).contacts == [("#", "ram"), ("%", "ram")]


def test_a_ram_along_a_ship_counts_every_step():
    board = draw("S\nS\nS\nS\nW\nW", W={"speed": 20}, S={"max_hp": 900})
    turns = [take_turn(board, rolls={"damage": [die] * 4}) for die in D8]
    (found,) = forecasts(board)
    assert found.dealt == mean(900 - turn["S"].hp for turn in turns) == 18
    assert found.taken == mean(100 - turn["W"].hp for turn in turns)
