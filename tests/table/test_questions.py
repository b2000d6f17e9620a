"""Each question reaches the right person, and survives a restart."""

import re

import pytest
from msgspec.structs import replace

from tests.table.casting import wizard
from tests.tactics.test_casters import spell
from wideturn.rules.turn.game import Pending
from wideturn.storage.pages import Page

AHEAD = "a .\n. .\nW W\nW W"
WALL = "# #\n. .\nW W\nW W"
CORNER = "# . . .\n. . . .\n. . . .\n. . . .\n. . W W\n. . W W\n. . W W\n. . W W"
TEAM = {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 40}, {"hp": 40}]}


def seat_of(person):
    return [person.viewer.seat.id]


def test_the_target_chooses_whether_to_step_aside(table):
    night = table(AHEAD, W={"speed": 10})
    ana, ben = night.join("Ana", "W"), night.join("Ben", "a")
    ana.drive("keep_going")
    ana.answer({})
    assert night.screen.prompt["seats"] == seat_of(ben)
    assert "someone else" in ana.refusal("answer", value="no")
    assert "yes, no" in ben.refusal("answer", value="maybe")
    ben.answer("yes")
    assert "a steps aside from W." in ana.told


def test_the_gm_answers_for_anyone(table):
    night = table(AHEAD, W={"speed": 10})
    night.join("Ben", "a")
    night.join("Ana", "W", real_dice=True).drive("keep_going")
    for answer in (15, {}, "no", 20, 7):
        night.gm.answer(answer)
    assert night["a"].hp == 43


def test_the_gms_creatures_step_aside_unasked(table):
    night = table(AHEAD, W={"speed": 10})
    night.gm.drive("keep_going")
    night.gm.answer({})
    assert "a steps aside from W." in night.gm.told


def test_a_hidden_vehicle_puts_a_players_choice_to_the_gm(table):
    night = table(AHEAD, W={"speed": 10, "hidden": True})
    ben = night.join("Ben", "a")
    night.gm.drive("keep_going")
    night.gm.answer({})
    assert (night.gm.prompt["kind"], ben.prompt) == ("choice", {"kind": "wait", "seats": []})


def test_a_typed_total_must_fit_its_dice(table):
    ana = table().join("Ana", "W", real_dice=True)
    ana.drive("accelerate")
    assert ana.prompt | {"dice": "1d20", "totals": [1, 20], "dc": 20, "bonus": 10} == ana.prompt
    assert ana.refusal("answer", value=21) == "1d20 shows 1 to 20, so it cannot show 21."
    for nonsense in (0, True, 9.5, "ten", [10]):
        ana.refusal("answer", value=nonsense)
    ana.answer(12)
    assert "12 (typed) + 10 = 22 against DC 20" in ana.told[0]


def test_a_player_with_real_dice_may_leave_one_roll_to_the_server(table):
    ana = table().join("Ana", "W", real_dice=True)
    ana.drive("accelerate")
    ana.answer(None)
    assert "10 + 10 = 20" in ana.told[0]


def test_only_the_typed_roll_is_marked(table):
    rider = {"id": "r", "x": 1, "y": 3, "hp": 50, "aboard": "W"}
    night = table(WALL, W={"speed": 10}, creatures=[rider])
    ben = night.join("Ben", "r", real_dice=True)
    night.gm.drive("keep_going", hold_course=True)
    assert ben.prompt["seats"] == seat_of(ben)
    ben.answer(4)
    ben.answer(19)
    log = str(ben.view["lines"])
    assert "r takes 4 damage (typed)." in log
    assert "19 (typed) + 0" in log
    assert "W's driver takes 2 damage." in log
    assert "10 (typed)" not in log


def test_real_dice_are_marked_among_the_saves_that_a_spell_tells_of_together(table):
    heroes = {id: {"side": "Party", "initiative": 1} for id in "bcd"}
    night = table("a . . . . . . b c d", a=wizard("Web"), **heroes)
    cy, di = night.join("Cy", "c", real_dice=True), night.join("Di", "d", real_dice=True)
    night.gm.do("cast", id="a", power=spell("Web"), at=[9, 0])
    cy.answer(19)
    di.answer(18)
    log = str(cy.view["lines"])
    assert set(re.findall(r"(\w) \w+ the Reflex save[^:]*: (\d+) \(typed\)", log)) == {
        ("c", "19"),
        ("d", "18"),
    }


def test_the_same_question_twice_has_two_keys(table):
    night = table(AHEAD, W={"speed": 15}, a={"cmd": 40, "conditions": ["prone"]})
    ana = night.join("Ana", "W", real_dice=True)
    ana.drive("keep_going", hold_course=True)
    ana.answer({})
    first = ana.prompt
    ana.answer(2)
    assert ana.prompt["text"] == first["text"]
    assert ana.patch["prompt"]["key"] != first["key"]


@pytest.mark.parametrize(("skill", "kind"), [(0, "path"), (-6, "roll")])
def test_out_of_combat_ten_is_taken_whenever_it_is_enough(table, skill, kind):
    night = table(options={"in_combat": False}, W={"driver": {"driving": skill}})
    ana = night.join("Ana", "W", real_dice=True)
    ana.drive("accelerate")
    assert ana.prompt["kind"] == kind


def test_a_forced_path_is_not_asked_for(table):
    night = table(W={"speed": 10})
    night.dice.append(1)
    night.gm.drive("accelerate")
    assert (night["W"].y, night.state.game.pending) == (-2, None)


def test_the_gm_overrules_a_check_and_the_die_stands(table):
    night = table(W={"speed": 10})
    night.dice.append(3)
    night.gm.drive("turn")
    assert "failed already" in night.gm.refusal("overrule", success=False)
    key = night.gm.prompt["key"]
    night.gm.do("overrule", success=True)
    assert night.gm.prompt["key"] != key
    assert night.screen.told == ["W's driver succeeds at Turn by the GM's call (d20 roll: 3)."]
    assert night.gm.told == [
        "W's driver succeeds at Turn by the GM's call: 3 + 10 = 13 against DC 20."
    ]
    night.gm.answer({"steps": ["turn_left"]})
    assert night["W"].facing == "west"
    night.gm.do("harm", id="W", amount=1)
    assert "No check" in night.gm.refusal("overrule", success=False)


def test_overruling_does_not_tell_a_change_of_mode_twice(table):
    sails = {"name": "Sails", "propulsion": ["air_current"], "max_speed": 60, "acceleration": 30}
    night = table(W={"speed": 10, "modes": [sails]})
    night.gm.drive("turn", mode="Sails")
    night.gm.do("overrule", success=True)
    assert len(night.screen.log) == 2


def standing(night):
    return [line["text"] for line in night.gm.view["lines"] if not line.get("undone")]


def test_a_try_to_force_the_team_is_the_check_to_overrule_and_the_first_call_stands(table):
    night = table("# #\n. .\nW W\nW W\nW W", W={"speed": 20, **TEAM})
    night.dice.append(1)
    night.gm.drive("accelerate")
    assert night.gm.view["history"]["checked"] == "the Accelerate check"
    night.gm.do("overrule", success=True)
    night.gm.answer({})
    night.dice.append(1)
    night.gm.answer("force")
    before = standing(night)
    assert night.gm.view["history"]["checked"] == "forcing the team"
    night.restart()
    night.gm.do("overrule", success=True)
    now = standing(night)
    assert now[: len(before) - 1] == before[:-1]
    assert "by the GM's call" in now[len(before) - 1]
    assert not any("fails to force" in line for line in now)


@pytest.mark.parametrize("calls", [1, 2, 3])
def test_all_that_an_overruled_check_led_to_is_struck_out_but_an_edit_stands(table, calls):
    night = table("# # a\n. . .\nW W .\nW W .\nW W .", W={"speed": 20, **TEAM})
    night.dice.append(1)
    night.gm.drive("turn")
    night.gm.edit("a", note="Watches")
    night.gm.answer({})
    before = standing(night)
    assert "balks" in before[-1]
    for success in (True, False, True)[:calls]:
        night.gm.do("overrule", success=success)
    (line,) = (one for one in standing(night) if "Turn" in one or "balks" in one or "moves" in one)
    assert ("succeeds" in line, night["a"].note) == (calls != 2, "Watches")
    for _ in range(calls):
        night.gm.do("undo")
    assert standing(night)[: len(before)] == before


@pytest.mark.parametrize(
    ("picture", "wagon", "action", "course", "kinds"),
    [
        (AHEAD, {"speed": 10}, "keep_going", {}, {"check", "path", "step_aside"}),
        (AHEAD, {"speed": 10}, "keep_going", {"bull_rush": ["a"]}, {"push", "push_damage"}),
        (AHEAD, {"speed": 10}, "decelerate", {}, {"slide"}),
        (WALL, {"speed": 20}, "keep_going", {}, {"damage", "stop_damage", "save"}),
        (WALL + "\nW W", {"speed": 20, **TEAM}, "keep_going", {}, {"balk", "force"}),
        (CORNER, {"speed": 10}, "turn", {"steps": ["turn_left"]}, {"rest"}),
    ],
)
def test_every_question_is_still_waiting_after_a_restart(
    table, picture, wagon, action, course, kinds
):
    night = table(picture, W=dict(wagon), options={"wide_turns": True})
    ana = night.join("Ana", "W", real_dice=True)
    if picture == AHEAD:
        night.join("Ben", "a")
    ana.drive(action)
    asked = set()
    while night.state.live:
        asked.add(night.state.live.question.key.partition(":")[0])
        views = night.gm.view, ana.view
        night.restart()
        assert (night.gm.view, ana.view) == views
        match night.gm.prompt:
            case {"kind": "roll", "totals": [_, most]}:
                night.gm.answer(most)
            case {"kind": "choice", "options": [*_, [last, _]]}:
                night.gm.answer(last)
            case {"kind": "rest", "places": [first, *_]}:
                assert "someone else" in ana.refusal("answer", value=first["pose"])
                night.gm.answer(first["pose"])
            case _:
                night.gm.answer(course)
    assert kinds <= asked


def test_a_stored_move_that_no_longer_fits_starts_over(table, store):
    night = table()
    night.gm.drive("accelerate")
    state = night.state
    older = Pending(state.game.pending.deed, (("a question of older rules", 3),))
    saved = type(state)(2, state.game._replace(pending=older), state.roster, state.marks)
    store.append(night.table.id, Page(2, "from-before", b"{}", None, saved.encode()))
    night.restart()
    assert night.guest.told == ["The rules have changed since that move began, so it starts over."]
    assert (night.gm.prompt["kind"], night["W"].speed) == ("action", 0)


def test_a_move_stored_under_other_rules_keeps_the_answers_that_fit(table, store):
    night = table()
    night.dice.append(20)
    night.gm.drive("accelerate")
    state, pending = night.state, night.state.game.pending
    older = replace(pending, answers=(*pending.answers, ("a question of old", 1)))
    saved = type(state)(2, state.game._replace(pending=older), state.roster, state.marks)
    store.append(night.table.id, Page(2, "from-before", b"{}", None, saved.encode()))
    night.restart()
    assert (night.gm.prompt["kind"], night["W"].speed) == ("path", 25)


def test_a_deed_can_be_taken_back_until_its_first_die_is_rolled(table):
    night = table(W={"speed": 5})
    ana, start = night.join("Ana", "W", real_dice=True), night.state.game
    ana.drive("accelerate")
    assert "someone else" in night.join("Bo").refusal("take_back")
    ana.do("take_back")
    assert (night.state.game, night.screen.told) == (start, ["W: taken back before the roll."])
    ana.drive("decelerate")
    ana.answer(20)
    assert (ana.prompt["kind"], ana.prompt["may_take_back"]) == ("roll", False)
    assert "too late" in ana.refusal("take_back")
