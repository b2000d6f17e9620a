"""Universal VTT maps, through `wideturn import-map`."""

import json
import math
from itertools import pairwise
from random import Random

import pytest
from click.testing import CliRunner

from tests.files.samples import scene, street_map, uvtt
from wideturn.cli import main
from wideturn.files.tracing import STRAY, distance


def run(command, data):
    return CliRunner().invoke(main, [command, "-"], input=data)


def imported(data):
    result = run("import-map", data)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def walls(*lines, **more):
    found = imported(uvtt(lines, **more))["walls"]
    return sorted((tuple(wall["from"]), tuple(wall["to"])) for wall in found)


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def circle(radius, count):
    angles = (math.tau * n / count for n in range(count + 1))
    return [(5 + radius * math.cos(angle), 6 + radius * math.sin(angle)) for angle in angles]


def test_a_wagon_drives_down_a_10_ft_street_and_rams_its_end():
    street = imported(street_map())
    order = {"vehicle": "wagon", "action": "keep_going", "rolls": {"check": [20], "damage": [2]}}
    result = json.loads(
        run("resolve", json.dumps({"scene": street | scene(), "order": order})).stdout
    )
    [end] = [wall["id"] for wall in street["walls"] if wall["from"][1] == wall["to"][1]]
    assert street["map"] == {"width": 10, "height": 12}
    assert result["contacts"] == [{"target": end, "maneuver": "ram"}]
    assert [result["scene"]["vehicles"][0][field] for field in ("x", "y", "speed")] == [4, 2, 0]


def test_walls_are_measured_from_the_corner_clipped_and_cut_into_sections():
    lines = [(-5, 3), (4, 3)], [(20, 0), (20, 9)], [(10.03, 0), (10.03, 2)], [(10, 5), (14, 5)]
    assert walls(*lines, origin=(2, 12)) == [((0, 3), (2, 3)), ((2, 3), (4, 3)), ((10, 0), (10, 2))]


def test_a_wall_that_is_truly_off_the_grid_stays_there():
    assert walls([(3.25, 1), (3.25, 2.5)]) == [((3.25, 1), (3.25, 2.5))]


def test_a_line_that_is_drawn_over_again_is_one_wall():
    assert walls([(1, 3), (1, 1), (1, 2), (1, 2)], [(1, 1.5), (1, 3)]) == [((1, 1), (1, 3))]


def test_two_point_walls_in_any_order_join_up():
    pieces = [*pairwise((1 + n / 20, 1) for n in range(41))]
    Random(1).shuffle(pieces)
    assert walls(*pieces) == [((1, 1), (3, 1))]


@pytest.mark.parametrize(
    ("radius", "points", "most"), [(0.4, 60, 4), (0.5, 5000, 8), (4.5, 900, 20)]
)
def test_a_curve_of_tiny_segments_becomes_few_walls(radius, points, most):
    assert 3 <= len(walls(circle(radius, points))) <= most


@pytest.mark.parametrize("seed", range(20))
def test_walls_lie_on_the_drawn_line_and_cover_it(seed):
    random, line, angle = Random(seed), [(50, 50)], 0
    for _ in range(150):
        angle += random.gauss(0, random.choice([0.05, 1]))
        (x, y), step = line[-1], random.choice([0.01, 0.05, 0.3, 1])
        line.append((x + step * math.cos(angle), y + step * math.sin(angle)))
    found = walls(line, size=(100, 100))
    middles = [((x1 + x2) / 2, (y1 + y2) / 2) for (x1, y1), (x2, y2) in found]
    for points, segments in ((line, found), (middles, [*pairwise(line)])):
        assert max(min(distance(p, each) for each in segments) for p in points) <= STRAY + 0.02


def test_a_portal_is_a_shut_door_between_its_bounds_and_may_be_a_window():
    portals = [
        {"position": {"x": 9, "y": 9}, "bounds": spots((1, 1), (1, 2)), "closed": True},
        {"bounds": spots((1, 2), (1, 1))},
        {"bounds": spots((3, 1), (3, 2)), "closed": False},
        {"bounds": spots((30, 1), (30, 2))},
    ]
    found = imported(uvtt(portals=portals))["walls"]
    assert [(w["from"], w["door"], w.get("open"), w.get("name")) for w in found] == [
        ([1, 1], True, None, None),
        ([3, 1], True, None, "Window"),
    ]


@pytest.mark.parametrize("format", [1, 1.0, "1.0"])
def test_from_version_1_a_portal_that_is_not_closed_is_an_open_door(format):
    portals = [{"bounds": spots((3, 1), (3, 2)), "closed": False}]
    [door] = imported(uvtt(portals=portals, format=format))["walls"]
    assert (door["door"], door["open"], door.get("name")) == (True, True, None)


@pytest.mark.parametrize("lost", [math.nan, -math.inf, None, "NaN", "", 3.4e38, 10**400, [], True])
def test_a_point_with_no_position_costs_only_its_own_walls(site, lost):
    line = spots((1, 1), (2, 1), (lost, 1), (4, 1), (5, 1))
    data = uvtt(line_of_sight=[line], portals=[{"bounds": spots((1, 5), (1, lost))}])
    assert [wall["from"] for wall in imported(data)["walls"]] == [[1, 1], [4, 1]]
    [note] = site.post(data).json["notes"]
    assert note.startswith("2 points have no position")
    assert site.open(scene()).drop(data).json["notes"] == [note]
    assert run("import-map", data).stderr == f"{note}\n"


def test_a_map_that_begins_within_a_square_keeps_its_grid_on_ours(site):
    data = uvtt(line_of_sight=[spots((3, -9), (3, 1))], origin=(2.5, -0.75))
    found, map = imported(data), site.open(data).board.setting.map
    assert found["map"] == {"width": 10, "height": 12, "x": 0.5, "y": 0.25}
    assert [(wall["from"], wall["to"]) for wall in found["walls"]] == [([1, 0.25], [1, 2])]
    assert (map.x, map.y) == (0.5, 0.25)


@pytest.mark.parametrize("order", [1, -1], ids=["east to west", "north to south"])
@pytest.mark.parametrize(
    ("drawn", "ends", "laid"),
    [
        ([6.62, 8.65], (0, 10), [7, 9]),
        ([6.3, 8.2], (0, 10), [6, 8]),
        ([3.5, 4.4], (0, 10), [3, 4]),
        ([6.62, 7.635, 8.65], (0, 10), [7, 8, 9]),
        ([6.62, 8.65], (0, 8.65), [6, 8]),
        ([6.62, 8.65], (6.62, 8.65), [6.62, 8.65]),
        ([6.8, 9.3], (0, 10), [6.8, 9.3]),
        ([6.2, 6.7], (0, 10), [6.2, 6.7]),
    ],
)
def test_a_door_slides_onto_whole_squares_and_leaves_no_gap(drawn, ends, laid, order):
    def lines(pairs):
        return [[(at, 4.5)[::order] for at in pair] for pair in pairs]

    beside = lines([(ends[0], drawn[0]), (drawn[-1], ends[1])])
    found = imported(uvtt(beside, lines(pairwise(drawn))))["walls"]
    parts = sorted((w["from"][::order][0], w["to"][::order][0], "door" in w) for w in found)
    assert [(start, end) for start, end, door in parts if door] == [*pairwise(laid)]
    assert [ends[0], *(end for _, end, _ in parts)] == [*(start for start, *_ in parts), ends[1]]


def test_a_10_ft_wagon_passes_a_10_ft_door_that_was_drawn_off_the_grid():
    gate = imported(uvtt([[(0, 4), (3.62, 4)], [(5.65, 4), (10, 4)]], [[(3.62, 4), (5.65, 4)]]))
    gate["walls"][-1]["open"] = True
    order = {"vehicle": "wagon", "action": "keep_going", "rolls": {"check": [20]}}
    job = json.dumps({"scene": gate | scene(), "order": order})
    result = json.loads(run("resolve", job).stdout)
    assert (result["contacts"], result["scene"]["vehicles"][0]["y"]) == ([], 1)


@pytest.mark.parametrize("format", [1.0, 2, "1.0"])
def test_every_wall_may_be_among_the_objects(format):
    fields = {"line_of_sight": None, "objects_line_of_sight": [spots((1, 1), (1, 2))]}
    assert walls(format=format, **fields) == [((1, 1), (1, 2))]


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"{}", 'no "resolution"'),
        (street_map()[:-9], "not JSON"),
        (b"[" * 2_000_001, "2,000,000 values"),
        (uvtt(size=(0, 5)), "map_size.x"),
        (uvtt(size=(5, 1001)), "at most 1000"),
        (uvtt(origin=(math.nan, 1)), "map_origin.x"),
        (uvtt(portals=[{"bounds": "door"}]), 'Portal number 1, field "bounds"'),
        (uvtt([[(1, 1)] * 200_001]), "200,000 points"),
        (uvtt([[(0, y), (1000, y)] for y in range(21)], size=(1000, 30)), "10,000 sections"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_map_is_refused_with_its_cause(data, named):
    result = run("import-map", data)
    assert (result.exit_code, result.stdout) == (2, "")
    assert named in result.stderr


@pytest.mark.parametrize(
    "portal", [None, {}, {"bounds": None}, {"bounds": []}, {"bounds": spots((1, 1))}]
)
def test_a_portal_with_no_bounds_costs_only_itself(portal):
    whole = {"bounds": spots((3, 1), (3, 2)), "closed": None}
    data = uvtt(line_of_sight=[None, spots((1, 1), (2, 1))], portals=[portal, whole])
    found = [(wall["from"], wall.get("door"), wall.get("name")) for wall in imported(data)["walls"]]
    assert found == [([1, 1], None, None), ([3, 1], True, None)]
    said = 'One door has no two "bounds" in the file, so it was left out.\n'
    assert run("import-map", data).stderr == said


@pytest.mark.parametrize(
    ("wall", "doors"),
    [
        ([(0, 4), (10, 4)], [[(4, 4), (6, 4)]]),
        ([(0, 4), (5, 4)], [[(6, 4), (4, 4)]]),
        ([(0, 4), (10, 4)], [[(4, 4), (5, 4)], [(5, 4), (6, 4)]]),
        ([(0, 4.5), (10, 4.5)], [[(3.62, 4.3), (5.65, 4.3)]]),
        ([(0, 3), (10, 5)], [[(3.5, 3.7), (6.5, 4.3)]]),
        ([(0, 6), (4, 4.2), (5, 4), (6, 4.2), (10, 6)], [[(4, 4.2), (6, 4.2)]]),
    ],
)
def test_a_wall_that_runs_on_behind_a_door_makes_way_for_it(wall, doors):
    gate = imported(uvtt([wall], doors))
    for one in gate["walls"]:
        one["open"] = one.get("door", False)
    assert min(one["from"][0] for one in gate["walls"] if not one["open"]) == 0
    order = {"vehicle": "wagon", "action": "keep_going", "rolls": {"check": [20]}}
    job = json.dumps({"scene": gate | scene(), "order": order})
    result = json.loads(run("resolve", job).stdout)
    assert (result["contacts"], result["scene"]["vehicles"][0]["y"]) == ([], 1)


def test_a_door_cuts_no_wall_that_it_only_meets_or_stands_before():
    lines = [(5, 3), (5, 5)], [(4, 4.5), (6, 4.5)]
    assert len(walls(*lines, doors=[[(4, 4), (6, 4)]])) == 3
