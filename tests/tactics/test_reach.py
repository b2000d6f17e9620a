"""Getting to an area."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median

import pytest
from msgspec.structs import replace

from tests.rules.drawing import draw
from tests.tactics.runs import Run, add, block, reach
from wideturn.rules.driving.actions import Action
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.part_conditions import with_part_conditions
from wideturn.rules.model.scene import Options, Scene
from wideturn.tactics.driver import Driver
from wideturn.tactics.search import cache, problem

SURE = {"driving": 30}
SLOW = {"max_speed": 30, "acceleration": 15}


def box(x, y, width, height):
    """Walls around these squares."""
    return [
        block("north wall", x - 1, y - 1, width + 2),
        block("south wall", x - 1, y + height, width + 2),
        block("west wall", x - 1, y, 1, height),
        block("east wall", x + width, y, 1, height),
    ]


def corner(speed=0, skill=14, temper="careful", **scene):
    """A street that runs 60 squares east, and then 20 south."""
    wagon = {"facing": "east", "speed": speed, "driver": {"driving": skill}}
    return draw(
        "W W W W\nW W W W",
        W=wagon | {"tactic": reach(54, 18, 6, 2, temper)},
        objects=[*box(0, -2, 60, 22), block("houses", 0, 4, 54, 16)],
        **scene,
    )


def street(temper="careful", width=6, things=(), wagon=(), **scene):
    """It runs 40 squares east from the wagon, which keeps to its north side."""
    wagon = {"facing": "east", "driver": SURE, **SLOW, **dict(wagon)}
    return draw(
        "W W W\nW W W",
        W=wagon | {"tactic": reach(34, 0, 6, width, temper)},
        objects=[*box(0, 0, 40, width), *things],
        **scene,
    )


def test_it_slows_for_a_corner_and_says_why():
    run = Run(corner(speed=100))
    run.to_the_area()
    assert not run.met
    assert any(reason.endswith("now: the corner is DC 40 at this speed") for reason in run.reasons)


@pytest.mark.parametrize("wide_turns", [False, True])
def test_a_typical_run_is_near_its_par(wide_turns):
    board = corner(options={"wide_turns": wide_turns})
    rounds = median(Run(board, seed).to_the_area() for seed in range(5))
    assert rounds == pytest.approx(Driver("W").par(board, Rect(54, 18, 6, 2)), abs=1.2)


def test_a_reckless_driver_brakes_later():
    def brakes(temper, x):
        board = corner(speed=70, temper=temper)
        board.put(replace(board.things["W"], x=x))
        return Driver("W").choose(board).leg.distance < 70

    spots = range(20, 44, 2)
    assert sum(brakes("reckless", x) for x in spots) < sum(brakes("careful", x) for x in spots)


def test_par_on_a_straight_road():
    # 15, 30, 30, 30, 30 and 30 ft bring its nose to the 36th square.
    assert Driver("W").par(street(width=2), Rect(34, 0, 6, 2)) == 6
    assert Driver("W").par(street(), Rect(0, 0)) == 0
    assert Driver("W").par(street(), Rect(50, 0)) is None


def test_the_ghost_is_where_a_success_leads():
    run = Run(corner(skill=40))
    while not run["W"].rect.overlaps(Rect(54, 18, 6, 2)):
        assert run.turn().end == run["W"].pose


@pytest.mark.parametrize("ends_move", [True, False])
def test_it_makes_a_wide_turn_at_a_crawl(ends_move):
    wagon = {"facing": "east", "speed": 5, "driver": SURE, "tactic": reach(0, 6, 20, 4), **SLOW}
    options = {"wide_turns": True, "wide_turn_ends_move": ends_move}
    run = Run(draw("W W W W W W W W\nW W W W W W W W", W=wagon, options=options))
    assert run.to_the_area() == 1
    assert (run["W"].facing, run.reasons) == ("south", ["turns right into its goal"])


def test_it_holds_course_without_a_roll():
    decision = Driver("W").choose(street(wagon={"speed": 30, "driver": {"driving": 10}}, width=2))
    assert decision.declared.hold_course


def test_it_takes_10_out_of_combat_and_uses_wisdom_if_that_is_better():
    driver = {"driving": -8, "wisdom": 0}
    declared = Driver("W").choose(street(wagon={"driver": driver}, options={"in_combat": False}))[0]
    assert (declared.action, declared.take_10, declared.use_wisdom) == ("accelerate", True, True)


def test_it_backs_out_of_a_dead_end():
    walls = [block("end", -1, -1, 4), block("west", -1, 0, 1, 4), block("east", 2, 0, 1, 4)]
    wagon = {"driver": SURE, "tactic": reach(0, -12, 2, 2), **SLOW}
    run = Run(draw("W W\nW W\nW W", W=wagon, objects=walls))
    run.to_the_area()
    assert run.actions[0] is Action.REVERSE
    assert not run.met


def test_it_finds_the_door_in_a_thin_wall():
    walls = [{"from": [20, 0], "to": [20, 3]}, {"from": [20, 3], "to": [20, 5], "open": True}]
    run = Run(street(walls=[*walls, {"from": [20, 5], "to": [20, 6]}]))
    run.to_the_area()
    assert not run.met


def test_it_keeps_off_difficult_ground():
    mud = {"x": 8, "y": 0, "width": 22, "height": 3, "kind": "mud", "difficult": True}
    assert Run(street(ground=[mud])).to_the_area() <= 7


@pytest.mark.parametrize(("temper", "hits"), [("careful", False), ("reckless", True)])
def test_only_a_reckless_driver_runs_people_down(temper, hits):
    crowd = [{"id": f"p{y}", "x": 20, "y": y, "hp": 500} for y in range(4)]
    run = Run(street(temper, width=4, creatures=crowd))
    for _ in range(8):
        run.turn()
    assert bool(run.met) == hits
    assert run["W"].rect.overlaps(Rect(34, 0, 6, 4)) == hits
    assert hits or run.reasons[-1] == "waits: the way is blocked"


def test_it_swerves_round_a_bystander_and_drives_through_crates():
    crates = [block(f"crate {y}", 26, y, solid=False) for y in range(6)]
    run = Run(street(things=crates, creatures=[{"id": "p", "x": 12, "y": 1, "hp": 5}]))
    run.to_the_area(8)
    assert {id[:5] for id in run.met} == {"crate"}


def test_it_takes_another_street_when_a_wagon_blocks_its_own():
    board = street(width=14, things=[block("houses", 12, 3, 14, 6)])
    run = Run(add(board, "P", "heavy_wagon", 17, 0, "east", 10))
    run.to_the_area(14)
    assert not run.met


def test_it_stops_once_it_is_there():
    run = Run(draw(W={"driver": SURE, "speed": 30, "tactic": reach(-4, -30, 10, 30), **SLOW}))
    run.until(lambda: run.reasons[-1] == "waits: it has arrived", 5)
    assert run["W"].speed == 0


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"things": [block("gate", 30, 0, 1, 6)]}, "waits: there is no way through"),
        (
            {"wagon": {"driver": {"driving": -1, "wisdom": -1}}},
            "waits: its driver cannot make the check",
        ),
        ({"wagon": {"driver": None}}, "cannot be driven: it has no driver"),
    ],
)
def test_it_says_why_it_goes_nowhere(changes, reason):
    decision = Driver("W").choose(street(**changes))
    assert (decision.declared.action, decision.reason) == (Action.UNCONTROLLED, reason)


def test_a_vehicle_needs_a_tactic_of_its_own_or_a_hint():
    with pytest.raises(Refusal, match="W has no tactic"):
        Driver("W").choose(draw())
    board = street()
    tactic = board.things["W"].tactic
    board.put(replace(board.things["W"], tactic=None))
    assert Driver("W", tactic).choose(board).declared.action is Action.ACCELERATE


def test_a_flyer_climbs_over_what_it_cannot_pass():
    walls = [wall | {"rises": 40} for wall in box(0, 0, 30, 6)]
    wagon = {"facing": "east", "driver": SURE, "travels": "air", "altitude": 10, **SLOW}
    run = Run(draw("W W W\nW W W", W=wagon | {"tactic": reach(40, 0, 6, 6)}, objects=walls))
    run.to_the_area(14)
    assert (run["W"].altitude, run.met) == (55, [])


def test_a_galley_at_full_speed_rounds_a_rock_on_open_water():
    board = Run(Scene()).board
    run = Run(add(board, "W", "galley", 0, 0, "east", 30, reach(130, -20, 20, 44), speed=180))
    run.board.put(replace(draw("#").things["#"], x=80, y=-3, width=10, height=10))
    assert run.to_the_area() <= 4
    assert not run.met


def test_a_goal_far_beyond_the_plan_still_draws_it_on():
    run = Run(draw(W={"driver": SURE, "tactic": reach(0, -900_000), **SLOW}))
    run.until(lambda: run["W"].y <= -15, 3)


def test_later_decisions_reuse_the_table_though_pieces_have_moved(monkeypatch):
    worked, work_out = [], problem.work_out
    monkeypatch.setattr(problem, "work_out", lambda *how: worked.append(1) or work_out(*how))
    cache.forget()
    run = Run(corner())
    for x in range(20, 25):
        run.board.put(Creature(id="walker", x=x, y=-2, hp=5))
        run.turn()
    assert len(worked) == 1


def test_threads_that_share_the_cache_decide_alike():
    boards = [street(wagon={"speed": speed}) for speed in (0, 15, 30)] * 2
    alone = [Driver("W").choose(board) for board in boards]
    cache.forget()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Driver("W").choose, boards)) == alone


@pytest.mark.parametrize("wide_turns", [False, True])
def test_it_does_not_turn_when_straight_on_arrives(wide_turns):
    wagon = {"facing": "east", "speed": 30, "driver": SURE, "tactic": reach(7, -9, 9, 20)}
    walls, options = [block("wall", 12, -20, 1, 40)], {"wide_turns": wide_turns}
    board = draw("W W W\nW W W", W=wagon | SLOW, objects=walls, options=options)
    decision = Driver("W").choose(board)
    assert decision.declared.action is not Action.TURN
    assert decision.end.x >= 5


@pytest.mark.parametrize(("kind", "speed"), [("keelboat", 30), ("airship", 50)])
def test_a_ship_holds_its_course_for_a_goal_dead_ahead(kind, speed):
    goal = reach(-40, -60, 80, 10)
    run = Run(add(Run(Scene()).board, "W", kind, 0, 0, "north", 45, goal, speed=speed))
    run.board.put(replace(run["W"], max_speed=speed))
    run.to_the_area()
    assert Action.TURN not in run.actions[:-1]


def test_a_turn_away_from_the_goal_says_what_it_gains():
    goal = reach(-60, -120, 120, 10)
    board = add(Run(Scene()).board, "W", "warship", 0, 0, "north", 45, goal, speed=15)
    board.put(replace(board.things["W"], max_speed=15, modes=()))
    assert "swinging round gains" in Driver("W").choose(board).reason


@pytest.mark.parametrize(("hp", "wind"), [(0, "north"), (1, "south")])
def test_with_ruined_sails_it_takes_to_its_oars(hp, wind):
    scene = Scene(options=Options(wind=Facing(wind)))
    run = Run(add(Run(scene).board, "W", "keelboat", 0, 0, "north", 40, reach(0, -20, 3, 3)))
    boat = run["W"]
    parts = replace(boat.parts, propulsion=replace(boat.parts.propulsion, hp=hp))
    run.board.put(with_part_conditions(replace(boat, parts=parts), boat))
    run.to_the_area(5)
    assert run.reasons[0] == "changes to oars, and speeds up to 15 ft toward its goal"
