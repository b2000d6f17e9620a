"""Races, chases and rams, and the questions that come up in a move."""

import pytest
from msgspec.structs import replace

from tests.rules.drawing import draw, take_turn
from tests.tactics.runs import Run, add, block, reach
from tests.tactics.test_reach import SURE, box
from wideturn.rules.engine.questions import Choice, Option, Topic
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Scene
from wideturn.tactics.driver import Driver

NIMBLE = {"facing": "east", "driver": SURE, "max_speed": 45, "acceleration": 15}
TEMPERS = pytest.mark.parametrize("temper", ["careful", "reckless"])


def chase(kind, temper="careful", speed=15, target="Q", wagon=(), **scene):
    return Run(
        draw(
            """
            . . . . . . . . . . . . Q Q Q
            . . . . . . . . . . . . Q Q Q
            . . . . . . . . . . . . . . .
            . . . . . . . . . . . . . . .
            W W W . . . . . . . . . . . .
            W W W . . . . . . . . . . . .
            """,
            W=NIMBLE | {"tactic": {"kind": kind, "target": target, "temper": temper}} | dict(wagon),
            Q={"facing": "east", "speed": speed, "max_hp": 1000},
            **scene,
        )
    )


def rounds(run, count):
    """Q holds its course."""
    for _ in range(count):
        if run["Q"].speed:
            run.board = take_turn(run.board, vehicle="Q").board
        run.turn()


@TEMPERS
def test_a_pursuer_closes_up_and_stays_behind(temper):
    run = chase("pursue", temper)
    rounds(run, 5)
    for _ in range(3):
        rounds(run, 1)
        assert run["W"].rect.overlaps(run["Q"].rect.grown(3))
        assert run["W"].x < run["Q"].x
    assert (run["W"].speed, run.met) == (15, [])


@TEMPERS
@pytest.mark.parametrize("speed", [0, 15])
def test_it_comes_alongside_at_the_same_speed(temper, speed):
    run = chase("alongside", temper, speed)
    rounds(run, 8)
    own, other = run["W"], run["Q"]
    assert own.rect.overlaps(Rect(other.x, other.y - 1, 3, 4))
    assert (own.speed, run.met) == (speed, [])


@TEMPERS
@pytest.mark.parametrize("target", ["Q", "Q's driver"])
def test_it_rams_a_moving_target(temper, target):
    run = chase("ram", temper, target=target)
    rounds(run, 4)
    assert "Q" in run.met


def test_it_draws_clear_and_rams_again():
    run = chase("ram", speed=0, wagon={"ram": True})
    run.until(lambda: run.met, 4)
    run.until(lambda: not run["W"].rect.overlaps(run["Q"].rect), 3)
    run.met.clear()
    run.until(lambda: run.met, 8)


def test_it_rams_a_solid_gate():
    run = chase("ram", speed=0, target="gate", objects=[block("gate", 9, 8, 1, 2)])
    run.until(lambda: run.met == ["gate"], 5)


@TEMPERS
def test_it_flees_round_the_corner_and_not_into_the_dead_end(temper):
    walls = [*box(-20, 0, 46, 50), block("houses", -20, 6, 40, 44)]
    wagon = NIMBLE | {"tactic": {"kind": "flee", "target": "q", "temper": temper}}
    run = Run(draw("q . . . . . W W W\n. . . . . . W W W", W=wagon, objects=walls))
    run.until(lambda: run["W"].y > 35, 10)
    assert not run.met


def test_with_its_target_out_of_sight_it_stops_short_of_the_wall():
    run = chase("pursue", target="gone", wagon={"speed": 45}, objects=[block("#", 18, -9, 1, 30)])
    run.until(lambda: not run["W"].speed, 4)
    assert run.reasons[0].endswith("to stop: it has no target in sight")
    assert not run.met


def test_a_flyer_climbs_to_its_target():
    run = chase("pursue", speed=0, wagon={"travels": "air", "altitude": 20})
    run.board.put(replace(run["Q"], altitude=50))
    run.until(lambda: run["W"].altitude == 50, 6)


def racing(temper="careful", **scene):
    line = {"x": 8, "y": 0, "height": 6, "facing": "east", "laps": scene.pop("laps")}
    wagon = NIMBLE | {"x": 9, "y": 2, "tactic": {"kind": "race", "temper": temper}}
    return draw("W W\nW W", W=wagon | scene.pop("W", {}), race=line, **scene)


@TEMPERS
def test_a_racer_goes_round_the_right_way_and_then_pulls_up(temper):
    run = Run(racing(temper, laps=2, objects=[*box(0, 0, 30, 14), block("spine", 6, 6, 18, 2)]))
    run.until(lambda: run["W"].laps == 2, 16)
    run.until(lambda: not run["W"].speed, 5)
    assert (run["W"].laps, run.met) == (2, [])


def test_with_no_outer_wall_a_racer_goes_round_the_wall_and_not_the_end_of_the_line():
    run, south = Run(racing(laps=1, objects=[block("spine", 0, 6, 18, 1)])), []
    run.until(lambda: south.append(run["W"].y > 6) or run["W"].laps == 1, 12)
    assert any(south)
    assert "the finish line" in run.reasons[-1]


def test_a_race_along_one_street_ends_at_the_line():
    run = Run(racing(laps=1, W={"x": -18}, objects=box(-20, 0, 60, 6)))
    run.until(lambda: run["W"].laps == 1, 4)
    assert run["W"].facing is Facing.EAST


def balk(board, about, *values):
    options = tuple(Option(value, value) for value in values)
    question = Choice(who="W", prompt="", about=(about,), topic=Topic.BALK, options=options)
    return Driver("W").answer(board, question)


def test_a_balking_team_is_swerved_into_a_clear_lane_or_reined_in():
    picture = """
        % . .
        . . .
        . # .
        . W .
        . W .
    """
    board = draw(picture, W={"speed": 25, "tactic": reach(0, -20)})
    assert balk(board, "#", "left", "right", "rein_in", "force") == "right"
    assert balk(board, "#", "left", "rein_in", "rein_in_hard", "force") == "rein_in_hard"


def test_a_team_is_forced_on_only_at_the_target():
    board = draw("#\nW", W={"speed": 25, "tactic": {"kind": "ram", "target": "#"}})
    assert balk(board, "#", "rein_in", "force") == "force"
    assert balk(board, "%", "rein_in", "force") == "rein_in"


@pytest.mark.parametrize(("temper", "pushed"), [("careful", ("p",)), ("reckless", ())])
def test_a_careful_driver_pushes_aside_one_who_cannot_dodge(temper, pushed):
    wagon = {"speed": 50, "driver": SURE, "tactic": reach(0, -30, 3, 3, temper)}
    walls = [block("west", 0, -40, 1, 50), block("east", 2, -40, 1, 50)]
    board = draw(". p\n. W\n. W", W=wagon, p={"conditions": ["prone"]}, objects=walls)
    assert Driver("W").choose(board).course.bull_rush == pushed


@pytest.mark.parametrize("speed", [0, 25])
def test_from_far_behind_it_comes_alongside_at_a_gallop_and_stays_there(speed):
    board = add(Run(Scene()).board, "Q", "heavy_wagon", 45, 0, "east", 40, speed=speed)
    tactic = {"kind": "alongside", "target": "Q"}
    run = Run(add(board, "W", "medium_chariot", 0, 0, "east", 30, tactic, speed=25))
    rounds(run, 2)
    assert run["W"].speed == 75
    rounds(run, 8)
    assert (run["W"].facing, run["W"].speed, run.met) == (Facing.EAST, speed, [])
    assert run["W"].rect.overlaps(run["Q"].hull.grown(1))
    assert run.reasons[-1] == ("keeps pace with Heavy wagon" if speed else "stays by Heavy wagon")


def test_a_reason_says_that_it_rams_only_of_the_move_that_does():
    run = chase("ram", speed=0)
    run.until(lambda: run.met, 4)
    assert ["and rams Q" in reason for reason in run.reasons[-2:]] == [False, True]


def test_it_does_not_back_up_to_meet_a_ship_that_is_under_way():
    figures = {"width": 3, "length": 8, "acceleration": 30, "max_speed": 90}
    board = add(Run(Scene()).board, "Q", "keelboat", 13, 13, "north", 24, speed=30, **figures)
    tactic = {"kind": "alongside", "target": "Q"}
    run = Run(add(board, "W", "keelboat", 29, 11, "north", 24, tactic, **figures))
    run.turn()
    assert run.reasons[0].startswith("speeds up")
    assert run["W"].y < 11


def test_it_does_not_ride_along_on_the_ship_that_it_would_ram():
    board = add(Run(Scene()).board, "Q", "keelboat", 0, 0, "north", 30, speed=30)
    tactic = {"kind": "ram", "target": "Q"}
    run = Run(add(board, "W", "warship", 0, 0, "north", 30, tactic, speed=30))
    rounds(run, 1)
    assert run.reasons[0].endswith("to draw clear of Keelboat")


def test_one_who_is_cornered_says_so():
    wagon = {"speed": 45, "acceleration": 5, "driver": SURE, "tactic": reach(0, -30)}
    walls = [block("west", -9, -2, 9, 9), block("east", 1, -2, 1, 9), block("gate", 0, -2, 1, 1)]
    decision = Driver("W").choose(draw("W\nW", W=wagon, objects=walls))
    assert decision.reason == "has no way past gate, and will hit it"


def test_it_tells_of_no_turn_that_it_cannot_make():
    board = add(Run(Scene()).board, "W", "keelboat", 0, 0, "north", 10, reach(40, 0), speed=60)
    assert "turns" not in Driver("W").choose(board).reason


def round_an_l(x, y, speed):
    walls = [
        *(block("east", 26, -7, 1, 35), block("north", 6, -7, 20, 1)),
        *(block("west", 16, 3, 1, 25), block("south", 6, 3, 10, 1)),
    ]
    race = {"x": 7, "y": -6, "height": 9, "facing": "west", "laps": 1}
    board = Board.of(read({"objects": walls, "race": race}, Scene))
    add(board, "W", "light_chariot", x, y, "north", 14, {"kind": "race"}, speed=speed)
    if not speed:
        add(board, "R", "light_chariot", 23, 14, "north", 14, speed=50)
    return Driver("W").choose(board)


@pytest.mark.parametrize(
    ("x", "y", "speed", "why"),
    [
        (18, 24, 0, "it could reach 50 ft, but this times the bend and the traffic better"),
        (18, 22, 15, "weaving to lose ground, so that a later move fits the bend"),
        (23, 14, 50, "quicker though it must then get clear of south"),
    ],
)
def test_a_racer_says_why_she_does_what_looks_like_a_blunder(x, y, speed, why):
    assert why in round_an_l(x, y, speed).reason
