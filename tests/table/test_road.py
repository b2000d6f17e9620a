"""What a driver is told of the way ahead, and where a turn is put for her."""

import pytest

LANE = "# #\n. .\n. .\n. .\nW W\nW W"


def at_a_side_street(table, speed, **options):
    """It leaves the road to the left, two squares ahead of the wagon, and is as wide."""
    blocks = [(-20, -20, 20, 16), (-20, -2, 20, 9), (2, -20, 9, 27)]
    houses = [
        {"id": f"house{n}", "x": x, "y": y, "width": w, "height": h, "solid": True, "hp": 500}
        for n, (x, y, w, h) in enumerate(blocks)
    ]
    return table("W W\nW W", W={"speed": speed}, objects=houses, options=options)


def at_a_dead_end(table):
    wall = {"id": "wall", "x": -20, "y": -4, "width": 40, "height": 1, "solid": True, "hp": 500}
    sides = [wall | {"id": f"side{x}", "x": x, "width": 1, "height": 9} for x in (-1, 2)]
    return table("W W\nW W", W={"speed": 5}, objects=[wall, *sides])


def hand(night):
    return night.gm.ask("hand", vehicle="W", action="uncontrolled")


def card(night, action):
    return next(one for one in hand(night)["cards"] if one["action"] == action)


def told(night, action):
    choices = card(night, action)["choices"]
    return {one["speed"]: one.get("outlook") or one.get("then") for one in choices}


def test_each_speed_says_what_is_left_before_a_wall(table):
    night = at_a_dead_end(table)
    assert hand(night)["ahead"].endswith(" in 15 ft")
    assert told(night, "keep_going") == {5: "10 ft to spare"}
    faster = told(night, "accelerate")
    assert [faster[feet] for feet in (10, 15, 20)] == [
        "5 ft to spare",
        "0 ft to spare",
        "no room ahead",
    ]


def before_a_corner(table, y=0, speed=0, **scene):
    """A street 4 squares wide crosses the end of the lane, and a wide turn takes 2 of them."""
    blocks = [(-30, -6, 30, 40), (2, -6, 30, 40), (-30, -20, 62, 10)]
    houses = [
        {"id": f"house{n}", "x": x, "y": top - y, "width": w, "height": h, "solid": True, "hp": 500}
        for n, (x, top, w, h) in enumerate(blocks)
    ]
    wagon = {"speed": speed, "acceleration": 60, "max_speed": 100}
    return table("W W\nW W", W=wagon, objects=houses, options={"wide_turns": True}, **scene)


def test_each_speed_says_whether_the_corner_can_be_taken_next(table):
    night = before_a_corner(table)
    faster = told(night, "accelerate")
    assert [faster[feet] for feet in (10, 15, 40, 45, 55)] == [
        "20 ft to a turn",
        "can then turn",
        "can then turn",
        "past the turn",
        "no room ahead",
    ]
    assert card(night, "accelerate")["preferred"] == 40


@pytest.mark.parametrize(("speed", "opens"), [(10, False), (15, True), (40, True), (45, False)])
def test_what_a_speed_says_of_the_corner_comes_true(table, speed, opens):
    night = before_a_corner(table, y=-speed // 5, speed=speed)
    assert (card(night, "turn").get("openings") != "no opening") is opens


def test_mud_puts_a_corner_out_of_the_next_moves_reach(table):
    mud = {"x": 0, "y": -6, "width": 2, "height": 2, "kind": "mud", "difficult": True}
    faster = told(before_a_corner(table, ground=[mud]), "accelerate")
    assert faster[15] == "15 ft to a turn"


@pytest.mark.parametrize(("painted", "said"), [(False, "can then turn left"), (True, None)])
def test_a_gap_beside_a_painted_road_is_no_side_street(table, painted, said):
    night = at_a_side_street(table, 0)
    if painted:
        night.gm.do("paint", kind="road", block={"x": 0, "y": -90, "width": 2, "height": 99})
    assert told(night, "accelerate")[10] == said


def test_reverse_says_how_far_back_there_is_room_to_turn(table):
    reverse = card(before_a_corner(table, y=-10), "reverse")
    roomy = [one["amount"] for one in reverse["choices"] if "outlook" in one]
    assert (roomy[0], reverse["preferred"]) == (15, 15)


def test_a_speed_that_passes_one_street_says_so_before_it_tells_of_the_next(table):
    blocks = [(-20, -2, 20, 9), (-20, -20, 20, 16), (-20, -60, 20, 38), (2, -60, 9, 67)]
    houses = [
        {"id": f"house{n}", "x": x, "y": y, "width": w, "height": h, "solid": True, "hp": 500}
        for n, (x, y, w, h) in enumerate(blocks)
    ]
    night = table("W W\nW W", W={"speed": 25}, objects=houses)
    assert told(night, "keep_going") == {25: "past the turn left"}


def test_what_can_be_steered_round_is_no_dead_end(table):
    assert told(table(LANE, W={"speed": 5}), "accelerate")[20] == "must swerve"


@pytest.mark.parametrize(
    ("speed", "words"), [(5, ("may swerve", None)), (20, (None, "must swerve"))]
)
def test_keep_it_going_says_may_swerve_or_must_and_never_both(table, speed, words):
    going = card(table(LANE, W={"speed": speed}), "keep_going")
    assert (going.get("gist"), going["choices"][0].get("outlook")) == words


def test_the_width_of_a_road_is_no_opening(table):
    night = at_a_side_street(table, 5)
    night.gm.do("edit", id="house2", fields={"x": 9})
    assert "openings" not in card(night, "turn")


@pytest.mark.parametrize(("hold_course", "kept"), [(False, True), (True, False)])
def test_an_armed_racer_keeps_the_action_that_her_card_leaves_her(table, hold_course, kept):
    race = {"x": 0, "y": -40, "width": 9, "height": 1, "facing": "north", "laps": 1}
    archer = {"attacks": [{"name": "Bow", "bonus": 5, "damage": "1d8", "range": 100}]}
    own, rival = {"speed": 10, "initiative": 9, "driver": archer}, {"speed": 10, "initiative": 1}
    night = table("W W . X X\nW W . X X", W=own, X=rival, race=race)
    night.gm.drive("keep_going", hold_course=hold_course, verdict=None if hold_course else False)
    assert (night.gm.view["turn"] == "W") is kept


def test_a_hidden_wall_is_not_told_of(table):
    night = table(LANE, W={"speed": 5})
    for wall in [one for one in night.state.board.things if one != "W"]:
        if night.state.board.thing(wall).rect.y == 0:
            night.gm.do("edit", id=wall, fields={"hidden": True})
    assert hand(night).get("ahead") is None


@pytest.mark.parametrize(("laps", "ahead"), [(1, "finish in 20 ft"), (2, None)])
def test_the_last_lap_says_which_speeds_cross_the_line(table, laps, ahead):
    race = {"x": 0, "y": -4, "width": 2, "height": 1, "facing": "north", "laps": laps}
    night = table("W W\nW W", W={"speed": 10}, race=race)
    assert hand(night).get("ahead") == ahead
    faster = told(night, "accelerate")
    assert [faster[15], faster[25]] == (
        ["5 ft to the finish", "crosses the line"] if ahead else [None, None]
    )


@pytest.mark.parametrize(("speed", "words"), [(5, "no opening"), (30, "open left")])
def test_the_turn_card_says_when_a_side_street_is_in_reach(table, speed, words):
    night = at_a_side_street(table, speed)
    assert card(night, "turn")["openings"] == words


def test_a_side_street_is_told_from_the_width_of_a_broad_road(table):
    night = at_a_side_street(table, 30)
    night.gm.do("edit", id="house2", fields={"x": 9})
    assert card(night, "turn")["openings"] == "open left"


def test_a_turn_is_previewed_turning_with_its_area(table):
    night = at_a_side_street(table, 30, wide_turns=True)
    (turn,) = night.gm.ask("preview", vehicle="W", action="turn")["success"]["turns"]
    assert (turn["facing"], turn["rect"][1], turn["area"][2:]) == ("west", -4, [2, 2])


def test_a_wide_turn_is_put_into_the_side_street(table):
    night = at_a_side_street(table, 30, wide_turns=True)
    night.gm.drive("turn", verdict=True)
    plan = night.gm.sketch(side="left")
    assert (plan["trail"][-1][1], plan["turn"]["faces"]) == (-4, None)


def test_a_turn_says_what_it_leaves_her_facing(table):
    night = table(
        "# . . . .\n# . . . .\n# . . W W\n# . . W W", W={"speed": 30}, options={"wide_turns": True}
    )
    night.gm.drive("turn", verdict=True)
    assert night.gm.sketch(side="left", at=0)["turn"]["faces"] == ["#", 10]


def test_a_turn_says_after_how_many_feet_it_comes(table):
    night = table("W W\nW W", W={"speed": 25})
    night.gm.drive("turn", verdict=True)
    assert [night.gm.sketch(side="left", at=at)["turn"]["feet"] for at in (0, 3)] == [0, 15]


def test_a_turn_that_would_face_a_house_is_put_where_the_street_is(table):
    """The road is wide enough to turn in anywhere."""
    night = at_a_side_street(table, 40, wide_turns=True)
    night.gm.do("edit", id="house2", fields={"x": 6})
    night.gm.do("place", id="W", x=3, y=0)
    night.gm.drive("turn", verdict=True)
    assert night.gm.sketch(side="left")["trail"][-1][1] == -4


def test_reverse_says_what_is_behind_and_stops_short_of_it(table):
    wall = {"id": "wall", "x": -20, "y": 5, "width": 40, "height": 1, "solid": True, "hp": 500}
    night = table("W W\nW W", W={"speed": 0, "acceleration": 40}, objects=[wall])
    reverse = card(night, "reverse")
    assert hand(night)["ahead"].endswith(" 15 ft behind")
    assert [one["outlook"] for one in reverse["choices"]][1:3] == ["5 ft to spare", "0 ft to spare"]
    night.gm.do("edit", id="wall", fields={"y": 3})
    reverse = card(night, "reverse")
    assert (reverse["choices"][-1]["outlook"], reverse["preferred"]) == ("no room behind", 5)
    night.gm.do("edit", id="wall", fields={"hidden": True})
    assert hand(night).get("ahead") is None


@pytest.mark.parametrize(
    ("line", "attains"),
    [
        ({}, "finishes"),
        ({"laps": 2}, "ends lap 1"),
        ({"facing": "south"}, "loses a lap"),
        ({"y": -9}, None),
    ],
)
def test_a_path_says_what_it_does_for_the_race(table, line, attains):
    race = {"x": 0, "y": -4, "width": 2, "height": 1, "facing": "north"} | line
    night = table("W W\nW W", W={"speed": 25}, race=race)
    night.gm.drive("keep_going", verdict=True)
    assert night.gm.prompt["plan"]["attains"] == attains


SPINE = {"id": "spine", "x": -5, "y": 8, "width": 1, "height": 30, "solid": True, "hp": 500}
CIRCUIT = {"x": -4, "y": 30, "width": 8, "height": 1, "facing": "north"}


def test_a_racers_turn_is_put_where_it_gets_her_farthest_round(table):
    night = table("W W\nW W", W={"speed": 50, "facing": "west"}, race=CIRCUIT, objects=[SPINE])
    night.gm.drive("turn", verdict=True)
    x, _, width, _ = night.gm.sketch(side="left")["trail"][-1]
    assert x + width == SPINE["x"]


def test_racers_have_their_places_while_the_race_is_on(table):
    racer = {"speed": 5, "facing": "west"}
    own, rival = racer | {"initiative": 9}, racer | {"initiative": 1}
    night = table("X X . . . W W\nX X . . . W W", W=own, X=rival, race=CIRCUIT, objects=[SPINE])
    night.gm.drive("keep_going", hold_course=True)
    assert night.gm.view["circuit"]["standings"] == ["X", "W"]
