import pytest

from tests.table.evening import Evening, sent
from wideturn.library import samples
from wideturn.library.school import LESSONS, PUPIL
from wideturn.table.commands.scenes import lesson_game
from wideturn.table.views.advice import advice

FIRST = next(iter(LESSONS))


@pytest.fixture
def school(store):
    evening = Evening(store, samples.blank())
    evening.table.change(evening.gm.key, lambda draft: draft.replace_game(lesson_game(FIRST)))
    return evening


def follow_hints(pupil):
    while not (view := pupil.view)["result"]:
        if view["help"] == "plays":
            pupil.do("follow_tactic")
            continue
        assert view["help"] == "hints"
        assert view["round"] < 10
        hint = sent(advice(pupil.evening.state, pupil.viewer))
        pupil.answer(hint["course"]) if "course" in hint else pupil.send(hint["command"])
    return view["result"]


def test_the_hints_pass_every_lesson_in_par_at_one_table(school):
    pupil, scores = school.gm, {}
    while True:
        lesson, ending = pupil.view["lesson"], follow_hints(pupil)["ending"]
        scores[lesson["key"]] = ending["met"] and ending["rounds"] <= lesson["par"]
        if not lesson["next"]:
            break
        pupil.do("take_lesson", lesson=lesson["next"])
    assert scores == dict.fromkeys(LESSONS, True)


def test_again_undo_and_a_restart_keep_the_lesson_with_its_board(school):
    pupil = school.gm
    pupil.do("take_lesson", lesson="swerving")
    start = school[PUPIL]
    assert not follow_hints(pupil)["to_school"]
    pupil.do("again")
    school.restart()
    assert (school[PUPIL], pupil.view["lesson"]["number"]) == (start, 2)
    pupil.do("take_lesson", lesson="gateway")
    pupil.do("undo")
    assert (school[PUPIL], pupil.view["lesson"]["number"]) == (start, 2)


def test_a_lesson_is_refused_if_unknown_or_at_another_table(school, store):
    assert "The lessons are speeding-up" in school.gm.refusal("take_lesson", lesson="flying")
    assert "Only the GM" in school.join("Ann").refusal("take_lesson", lesson=FIRST)
    other = Evening(store, samples.blank())
    assert "a table of their own" in other.gm.refusal("take_lesson", lesson=FIRST)


def test_the_market_corner_leads_on_to_the_school(store):
    gm = Evening(store, samples.market_corner()).gm
    gm.do("rename", name="Tuesday")
    gm.do("end_turn")
    gm.do("place", id="wagon", x=-4, y=4)
    assert gm.view["result"]["to_school"]


def drive(pupil, action, steps=(), **more):
    pupil.evening.dice.extend([20] * (action == "turn"))
    pupil.drive(action, PUPIL, **more)
    if pupil.prompt["kind"] == "path":
        pupil.answer({"steps": list(steps)})


def failure(pupil):
    view = pupil.view
    assert not view["result"]["ending"]["met"]
    assert view["lesson"]["advice"] == LESSONS[view["lesson"]["key"]].advice
    return view["result"]["text"]


def test_reining_in_at_the_wall_is_no_way_to_stop(school):
    pupil = school.gm
    pupil.do("take_lesson", lesson="stopping")
    while pupil.prompt["kind"] == "action":
        drive(pupil, "keep_going", hold_course=True)
    pupil.answer(pupil.prompt["options"][0][0])
    assert "only its team’s balking saved it" in failure(pupil)


def test_coasting_to_rest_in_the_box_is_not_braking(school):
    pupil = school.gm
    pupil.do("take_lesson", lesson="stopping")
    drive(pupil, "keep_going", hold_course=True)
    drive(pupil, "decelerate", amount=15)
    while not pupil.view["result"]:
        drive(pupil, "uncontrolled")
    assert failure(pupil) == "Wagon got there without braking to a stop."


def choices(pupil, action):
    card = next(one for one in pupil.prompt["hand"]["cards"] if one["action"] == action)
    return {one["amount"]: one for one in card["choices"]}


def test_the_cards_alone_bring_the_wagon_to_rest_in_the_box(school):
    pupil = school.gm
    pupil.do("take_lesson", lesson="stopping")
    assert pupil.ask("hand", vehicle="wagon", action="uncontrolled")["ahead"] == "goal in 90 ft"
    assert choices(pupil, "keep_going")[0]["outlook"] == "goal then in 40 ft"
    assert choices(pupil, "accelerate")[25]["outlook"] == "too fast to stop"
    drive(pupil, "keep_going", hold_course=True)
    assert {feet: one["outlook"] for feet, one in choices(pupil, "decelerate").items()} == {
        5: "too fast to stop",
        10: "too fast to stop",
        15: "may overshoot",
        20: "can stop in goal",
        25: "goal then in 15 ft",
    }
    assert [one.get("preferred") for one in pupil.prompt["hand"]["cards"][:2]] == [None, 20]
    drive(pupil, "decelerate", amount=20)
    drive(pupil, "decelerate")
    assert choices(pupil, "decelerate")[5]["outlook"] == "stops in the goal"
    drive(pupil, "decelerate")
    assert pupil.view["result"]["ending"]["met"]


def test_braking_as_the_lesson_says_makes_its_par(school):
    pupil = school.gm
    pupil.do("take_lesson", lesson="turn-dc")
    drive(pupil, "decelerate")
    assert choices(pupil, "decelerate")[5]["turn_dc"] == 20
    drive(pupil, "decelerate", amount=5)
    pupil.evening.dice.append(20)
    pupil.drive("turn", PUPIL)
    pupil.answer({"steps": pupil.sketch(side="left")["steps"]})
    ending = pupil.view["result"]["ending"]
    assert (ending["met"], ending["rounds"]) == (True, LESSONS["turn-dc"].par)


def test_a_lucky_turn_at_speed_does_not_pass(school):
    pupil = school.gm
    pupil.do("take_lesson", lesson="turn-dc")
    drive(pupil, "keep_going", hold_course=True)
    drive(pupil, "turn", ["straight"] * 9 + ["turn_left"])
    assert failure(pupil) == "Wagon turned at 75 ft, which took luck."


@pytest.mark.parametrize("key", LESSONS)
def test_no_lesson_is_passed_by_just_being_at_its_goal(school, key):
    pupil = school.gm
    pupil.do("take_lesson", lesson=key)
    area = school.state.board.setting.objective.area
    pupil.edit(PUPIL, speed=0)
    while pupil.prompt["kind"] == "choice":
        pupil.answer(pupil.prompt["options"][0][0])
    pupil.do("end_turn")
    pupil.do("place", id=PUPIL, x=area.x, y=area.y)
    assert " got there without " in failure(pupil)


def test_the_replay_opens_at_the_scene_that_is_on_the_table(school):
    pupil = school.gm
    follow_hints(pupil)
    pupil.do("take_lesson", lesson="swerving")
    start = list(school[PUPIL].rect)
    follow_hints(pupil)
    frame = pupil.replay(pupil.view["started"])
    assert frame["setting"]["goal"] == LESSONS["swerving"].goal
    assert (frame["round"], frame["things"][PUPIL]["rect"]) == (1, start)


def test_braking_as_the_lesson_says_makes_par(school):
    pupil = school.gm
    pupil.do("take_lesson", lesson="turn-dc")
    drive(pupil, "decelerate", amount=25)
    drive(pupil, "decelerate", amount=5)
    pupil.drive("turn", PUPIL)
    pupil.answer({"steps": pupil.sketch(side="left")["steps"]})
    ending = pupil.view["result"]["ending"]
    assert (ending["met"], ending["rounds"]) == (True, LESSONS["turn-dc"].par)


def as_offered(pupil, action, side=None):
    """With the amount and the path that she gets by changing nothing."""
    cards = pupil.ask("hand", vehicle=PUPIL, action="uncontrolled")["cards"]
    card = next(one for one in cards if one["action"] == action)
    pupil.drive(action, PUPIL, amount=card.get("preferred"))
    if pupil.prompt["kind"] == "path":
        plan = pupil.sketch(side=side) if side else pupil.prompt["plan"]
        pupil.answer({"steps": plan["steps"]})


@pytest.mark.parametrize(
    ("key", "moves"),
    [
        ("turn-dc", [("decelerate",), ("decelerate",), ("turn", "left")]),
        ("gateway", [("accelerate",), ("turn", "left"), ("accelerate",)]),
    ],
)
def test_the_defaults_pass_a_lesson_on_corners(school, key, moves):
    pupil = school.gm
    pupil.do("take_lesson", lesson=key)
    for move in moves:
        as_offered(pupil, *move)
    assert pupil.view["result"]["ending"]["met"]


def test_the_gateways_turn_is_lined_up_with_the_lane(school):
    pupil = school.gm
    pupil.do("take_lesson", lesson="gateway")
    pupil.drive("turn", PUPIL)
    assert pupil.sketch(side="left")["turn"]["faces"] is None


def test_running_aground_ends_a_lesson(school):
    pupil = school.gm
    pupil.do("take_lesson", lesson="the-wind")
    drive(pupil, "turn", ["turn_left"])
    while not pupil.view["result"]:
        assert pupil.view["round"] < 6
        drive(pupil, "keep_going" if school[PUPIL].speed else "accelerate")
    assert failure(pupil) == "Kestrel has run aground."


def test_backing_up_to_the_pillar_is_warned_of_and_reining_in_there_is_no_failure(school):
    pupil = school.gm
    pupil.do("take_lesson", lesson="reversing")
    pupil.drive("reverse", PUPIL)
    assert pupil.prompt["plan"]["backs_toward"] == ["Pillar", 0]
    pupil.answer({"steps": []})
    hand = pupil.ask("hand", vehicle=PUPIL, action="uncontrolled")
    reverse = next(one for one in hand["cards"] if one["action"] == "reverse")
    assert hand["ahead"] == "Pillar 0 ft behind"
    assert {one["outlook"] for one in reverse["choices"]} == {"no room behind"}
    drive(pupil, "reverse")
    pupil.answer(pupil.prompt["options"][0][0])
    assert not pupil.view["result"]
    assert follow_hints(pupil)["ending"]["met"]


@pytest.mark.parametrize("side", ["left", "right"])
def test_the_ship_in_irons_can_come_round_either_way(school, side):
    pupil = school.gm
    pupil.do("take_lesson", lesson="the-wind")
    for move in ("turn", side), ("accelerate",), ("turn", side):
        as_offered(pupil, *move)
    while not pupil.view["result"]:
        as_offered(pupil, "accelerate")
    ending = pupil.view["result"]["ending"]
    assert (ending["met"], ending["rounds"]) == (True, LESSONS["the-wind"].par)
