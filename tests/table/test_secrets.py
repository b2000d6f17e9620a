"""What is hidden never reaches a player, a guest or the screen."""

import re

import pytest

DRIVER = "W's driver"
LURKER = {"id": "lurker", "hidden": True}
BOW = {"bonus": 5, "damage": "1d8", "range": 100}
WAITING = {"kind": "wait", "seats": []}


def everything(person):
    """The view, the latest patch, the whole replay and the log's export, as text."""
    frames = [person.replay(n) for n in range(person.evening.state.revision + 1)]
    return str([person.view, person.patch, frames, person.exported_log])


def test_figures_are_secret_unless_played_or_opened(table):
    night = table("a b", a={"note": "A spy"})
    night.join("Ana", "a")
    things = night.screen.view["things"]
    assert ("hp" in things["a"], "hp" in things["b"], "cmd" in things["b"]) == (True, False, False)
    night.gm.do("configure", fields={"options": {"open_figures": True}})
    assert night.screen.patch["things"]["b"]["hp"] == 50
    assert "spy" not in everything(night.screen)


def test_a_secret_cmd_is_in_no_prompt_plan_or_line(table):
    night = table("a .\nW W", W={"speed": 5}, a={"cmd": 777, "conditions": ["dazed"]})
    ana = night.join("Ana", "W", real_dice=True)
    ana.drive("keep_going", hold_course=True)
    assert "hit" not in ana.prompt["plan"]["targets"][0]
    assert ana.prompt["plan"]["targets"][0]["dice"] == "1d8 (2d8 if it hits by 5)"
    ana.answer({})
    assert (ana.prompt["dc"], night.gm.prompt["dc"]) == (None, 777)
    ana.answer(5)
    assert not re.search(r"\b777\b", everything(ana))
    assert "against CMD 777" in night.gm.told[0]


def test_a_hidden_turn_shows_only_as_a_wait(table):
    night = table("a b", a=LURKER | {"initiative": 9, "group": "Ambush"}, b={"initiative": 1})
    night.gm.do("walk", id="lurker", x=0, y=5)
    assert night.guest.prompt == WAITING
    night.gm.do("wait", how="ready")
    night.gm.do("roll_initiative")
    assert not any(word in everything(night.guest) for word in ("lurker", "Ambush"))
    night.gm.do("reveal", turn="group Ambush")
    assert "lurker" in night.guest.patch["things"]


def test_a_hidden_thing_is_hit_with_the_gms_dice_and_stays_hidden(table):
    night = table("# #\n. .\nW W", W={"speed": 20}, **{"#": LURKER})
    ana = night.join("Ana", "W", real_dice=True)
    ana.drive("keep_going", hold_course=True)
    assert night["lurker"].hp == 499
    assert ana.told[-1].startswith("W comes to a sudden stop")
    assert "lurker" not in everything(ana)


def test_a_hidden_creature_in_a_chain_of_pushes_goes_unnamed(table):
    night = table("b .\na .\nW W", W={"speed": 5}, a={"cmd": 21}, b=LURKER)
    ana = night.join("Ana", "W")
    ana.drive("keep_going")
    ana.answer({"bull_rush": ["a"]})
    ana.answer("ahead")
    assert night["lurker"].y == -1
    assert "lurker" not in everything(ana)


def test_a_hidden_driver_goes_unnamed_and_her_typed_roll_is_marked(table):
    night = table()
    night.gm.edit(DRIVER, hidden=True)
    night.gm.do("choose_dice", real=True)
    night.gm.drive("accelerate")
    night.gm.answer(15)
    assert night.screen.told[0].startswith("W succeeds at Accelerate (d20 roll: 15, typed)")
    assert DRIVER not in everything(night.screen)
    night.gm.answer({})
    night.gm.do("reveal", turn="W")
    assert night.screen.view["things"]["W"]["driver"] == DRIVER


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("walk", {"id": DRIVER, "x": 9, "y": 9}),
        ("harm", {"id": "W", "amount": 100}),
        ("copy", {"id": DRIVER}),
        ("copy", {"id": "W"}),
    ],
)
def test_whom_a_hidden_vehicle_hid_stays_hidden(table, command, fields):
    night = table("W\nW", W={"hidden": True, "speed": 30})
    night.gm.do(command, **fields)
    assert (night.guest.view["things"], night.guest.patch["cues"]) == ({}, [])
    assert not [line for line in night.guest.told if not line.startswith("Round")]


def test_nobody_boards_a_hidden_deck(table):
    night = table("W W a", W={"hidden": True}, a={"initiative": 9})
    ana = night.join("Ana", "a")
    measured = ana.ask("measure", id="a", x=1, y=0)
    assert measured == {
        "cost": "a free 5-foot step",
        "end": [1, 0, 1, 1],
        "objection": None,
        "feet": 5,
        "walked": 0,
        "jump": "",
        "leap": None,
        "over": False,
        "hazards": [],
        "climbs": None,
        "provokes": [],
        "withdraws": False,
        "safer": [],
        "altitude": None,
    }
    ana.do("walk", id="a", x=1, y=0)
    assert ana.view["things"]["a"]["aboard"] is None


def test_a_late_joiner_learns_nothing_of_what_was_hidden_or_removed_since(table):
    night = table("a b", a={"id": "lurker"}, b={"id": "mistake"})
    night.gm.do("harm", id="lurker", amount=3)
    night.gm.edit("lurker", hidden=True)
    night.gm.do("remove", ids=["mistake"])
    late = everything(night.join("Ana"))
    assert "lurker" not in late
    assert "mistake" not in late


def test_naming_a_hidden_thing_is_refused_like_naming_nothing(table):
    night = table("W W . V V", W={"initiative": 9}, V={"hidden": True})
    ana = night.join("Ana", "W")

    def refusals(id):
        return [
            ana.refusal("walk", id=id, x=0, y=0),
            ana.refusal("take", piece=id),
            ana.refusal("take_reins", id=id),
            ana.refusal("step_in", turn=id),
            ana.refusal("attack", id=DRIVER, target=id, attack=BOW).replace(f'"{id}"', ""),
            ana.refusal("cut_loose", id=DRIVER, vehicle=id).replace(f'"{id}"', ""),
            ana.refusal("drive", declared={"vehicle": id, "action": "reverse"}),
        ]

    assert refusals("V") == refusals("V's driver") == refusals("nothing")


FIELD = """
    . . . . # . . . .
    . b . . . . V V .
    . . . % . . V V .
    . . . . . a . . .
    . . * . . . . . .
    . . . W W . . . .
    . . . W W . . . .
    . . . W W . . . .
"""
TEAM = {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 15}]}


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("action", ["turn", "decelerate", "accelerate"])
def test_a_twin_table_without_the_hidden_things_shows_players_the_same(table, wide, action):
    def shown(picture, **hidden):
        wagon = {"speed": 20, "initiative": 9, **TEAM}
        night = table(picture, W=wagon, options={"wide_turns": wide}, **hidden)
        ana = night.join("Ana", "W")
        declared = {"vehicle": "W", "action": action}
        seen = [ana.ask(query, **declared) for query in ("hand", "preview")]
        night.dice.extend([20, 4])
        ana.drive(action)
        sketches = [{"to": [x, y]} for x in range(0, 9, 2) for y in range(0, 5, 2)]
        for sketch in [*sketches, {"side": "left"}, {"side": "right"}, {"bull_rush": ["a", "V"]}]:
            seen.append(ana.sketch(**sketch))
        return seen, ana.prompt["plan"], ana.view["order"], list(ana.view["things"])

    without = FIELD.translate(str.maketrans("%aV", "..."))
    assert shown(FIELD, **{mark: {"hidden": True} for mark in "%aV"}) == shown(without)


@pytest.mark.parametrize(("hardness", "told"), [(5, []), (0, ["W takes 4 damage."])])
def test_ramming_something_hidden_is_told_only_if_it_leaves_a_mark(table, hardness, told):
    wagon = {"speed": 5, "hardness": hardness}
    night = table("# a\nW W", W=wagon, **{"#": LURKER | {"hp": 1}})
    night.join("Ana", "W")
    night.dice.append(8)
    night.gm.drive("keep_going", hold_course=True)
    night.gm.answer({})
    assert [line for line in night.screen.told if "takes" in line] == told


def test_names_and_groups_do_not_count_the_hidden(table):
    night = table()
    ana = night.join("Ana")
    for hidden in (True, True, False):
        night.gm.do("add", kind="goblin", x=9, y=9, hidden=hidden)
    night.gm.do("roll_initiative")
    assert [turn["name"] for turn in ana.view["order"] if "Goblin" in turn["name"]] == ["Goblin"]


def test_the_replay_keeps_a_removed_thing_that_players_saw(table):
    night = table("a b", b={"initiative": 1})
    ana = night.join("Ana")
    night.gm.do("end_turn")
    night.gm.do("remove", ids=["a"])
    assert "a" in ana.replay(1)["things"]


def test_the_gms_preparation_is_in_no_replay(table):
    night = table("W W a", a={"name": "Duke", "group": "Plotters"}, W={"speed": 10})
    night.gm.do("configure", fields={"map": {"width": 9, "height": 9, "image": "treasure"}})
    night.gm.do("configure", fields={"goal": "Rob the mint"})
    night.gm.do("undo")
    night.gm.do("undo")
    night.gm.do("harm", id="a", amount=1)
    night.gm.edit("a", name="Beggar")
    ana = night.join("Ana", "W")
    for _ in range(2):
        assert not re.search("Duke|Plotters|treasure|mint", everything(ana))
        ana.drive("keep_going", hold_course=True)
    assert "treasure" in str(night.gm.replay(1))


def test_players_replay_the_start_the_plays_that_stand_and_now(table):
    night = table("a b", a={"initiative": 9}, b={"initiative": 1})
    start = night.gm.do("harm", id="a", amount=1)["revision"]
    first = night.gm.do("walk", id="a", x=0, y=1)["revision"]
    night.gm.do("walk", id="a", x=0, y=2)
    night.gm.do("undo")
    night.gm.do("harm", id="a", amount=1)
    second = night.gm.do("end_turn")["revision"]
    now = night.gm.do("harm", id="a", amount=1)["revision"]
    frames = {night.screen.replay(revision)["revision"] for revision in range(now + 2)}
    assert frames == {start, first, second, now}


def test_one_who_is_hidden_and_then_removed_leaves_the_log(table):
    night = table("W W a", a={"id": "lurker", "initiative": 1})
    ana = night.join("Ana")
    night.gm.do("roll_initiative")
    night.gm.edit("lurker", hidden=True)
    assert ana.patch["retracted"] == ["lurker"]
    night.gm.do("remove", ids=["lurker"])
    assert "lurker" not in everything(ana)


def test_an_undone_reveal_takes_its_lines_off_open_screens(table):
    night = table("W W a", a=LURKER | {"initiative": 1})
    night.gm.do("reveal", turn="lurker")
    assert night.screen.patch["lines"][0]["about"] == ["lurker"]
    night.gm.do("undo")
    assert (night.screen.patch["retracted"], night.screen.told) == (["lurker"], [])


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("build", {"block": {"x": 5, "y": 5}, "kind": "door", "hidden": True}),
        ("edit", {"id": "W", "fields": {"hardness": 9, "note": "A trap"}}),
    ],
)
def test_undoing_a_secret_is_a_secret(table, command, fields):
    night = table()
    night.gm.do(command, **fields)
    for travel in ("undo", "redo", "rewind"):
        night.gm.do(travel)
        assert (night.screen.told, len(night.gm.told)) == ([], 1)


def test_a_groups_one_visible_member_tells_nothing_of_the_rest(table):
    band = {"group": "Ambush", "initiative": 9}
    night = table("a b", a=band, b=band | LURKER | {"initiative": 17})
    night.gm.do("wait", how="ready")
    assert [turn["key"] for turn in night.screen.view["order"]] == ["a"]
    assert not re.search(r"Ambush|\b17\b", everything(night.screen))


def test_a_tie_with_a_hidden_piece_leaves_no_trace(table):
    night = table("a b", a={"initiative": 1}, b=LURKER | {"initiative": 9})
    ana = night.join("Ana", "a")
    night.gm.do("set_initiative", turn="a", initiative=9)
    assert night["a"].roll_off
    assert "roll_off" not in everything(ana)


def test_why_gives_away_neither_hardness_nor_a_drivers_modifiers(table):
    wall, driver = {"hardness": 3}, {"driving": 77}
    night = table(
        "# # . .\nW W V V", **{"#": wall}, W={"speed": 5, "initiative": 9}, V={"driver": driver}
    )
    ana = night.join("Ana", "W")
    night.dice.extend([8, 1, 20])
    ana.drive("keep_going", hold_course=True)
    night.gm.drive("accelerate", "V")
    assert re.search(r"Hardness.*\b77\b", str(night.gm.view["lines"]))
    assert not re.search(r"Hardness|\b(77|87)\b", everything(ana))


def test_the_odds_of_forcing_the_gms_team_are_hers(table):
    night = table("# #\n. .\nW W\nW W\nW W", W={"speed": 20, **TEAM})
    night.gm.drive("keep_going", hold_course=True)
    assert "%" in str(night.gm.prompt["options"])
    assert night.screen.prompt["options"] == []


def test_a_vehicle_with_a_hidden_driver_looks_empty(table):
    driven, empty = (table(W={"driver": driver}) for driver in ({"hidden": True}, None))
    assert driven.guest.view["things"] == empty.guest.view["things"]


def test_a_hidden_winner_goes_unnamed(table):
    goal = {"kind": "reach", "area": {"x": 0, "y": -2}}
    night = table(W={"speed": 10, "hidden": True, "name": "Ghost ship"}, objective=goal)
    night.gm.drive("keep_going", hold_course=True)
    assert night.screen.view["result"]["ending"]["met"]
    assert "Ghost ship" not in everything(night.screen)


def test_retyped_hit_points_show_only_in_the_state_that_follows(table):
    night = table()
    night.gm.edit("W", hp=0)
    assert night.gm.told[0] == "W takes 100 damage."
    assert (night.screen.told, night.screen.patch["cues"]) == (["W is wrecked."], [])
