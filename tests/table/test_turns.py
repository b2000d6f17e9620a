"""Nobody's turn is lost or doubled, and a vehicle moves once a round."""

import pytest

ROW = "a b c d"
CREW = "W W . a\nW W . ."
RIDER = {"id": "r", "x": 1, "y": 1, "hp": 50, "aboard": "W", "driving": 10}


def initiatives(**values):
    return {id: {"initiative": value} for id, value in values.items()}


def test_turns_run_by_initiative_and_bystanders_take_none(table):
    night = table(ROW, **initiatives(a=5, b=20, c=10))
    assert night.turns(4) == "b c a b"
    assert (night.screen.view["round"], night.screen.told) == (2, ["Round 2"])


def test_a_group_shares_a_turn(table):
    goblin = {"initiative": 9, "group": "Goblins"}
    night = table(ROW, a=goblin, b=goblin, c={"initiative": 5})
    assert night.gm.prompt["walkers"] == ["a", "b"]
    assert night.turns(3) == "group Goblins c group Goblins"


def test_the_dying_and_the_dead_are_skipped(table):
    night = table(ROW, **initiatives(a=4, b=3, c=2, d=1))
    night.gm.edit("b", hp=-1)
    night.gm.edit("c", hp=-10)
    assert night.turns(3) == "a d a"


def test_rolled_initiative_starts_round_one_with_someone_who_can_act(table):
    a = {"initiative": 1, "initiative_bonus": 3}
    night = table("W W a b", W={"driver": None}, a=a, b={"kind": "commoner"})
    night.turns(3)
    night.dice.extend([2, 20])
    night.gm.do("roll_initiative")
    assert night.gm.told[1:] == ["a: initiative 5.", "W: initiative 20."]
    assert night.gm.patch["lines"][1]["sums"][0]["terms"] == [["d20", 2], ["Initiative", 3]]
    assert (night.turn, night.gm.view["round"]) == ("a", 1)


def test_rolling_initiative_brings_in_the_gms_creatures_kind_by_kind(table):
    orc = {"kind": "orc", "npc": True}
    night = table("W W a b c", a=orc, b=orc, c={"kind": "ogre", "npc": True})
    night.gm.do("roll_initiative")
    turns = {turn["name"]: turn["members"] for turn in night.gm.view["order"]}
    assert turns == {"W": ["W"], "Orc group": ["a", "b"], "c": ["c"]}


@pytest.mark.parametrize("initiative", [1, 99])
def test_changing_the_initiative_of_the_turn_under_way_counts_from_next_round(table, initiative):
    night = table(ROW, **initiatives(a=30, b=20, c=10, d=5))
    night.turns(2)
    night.gm.do("set_initiative", turn="b", initiative=initiative)
    assert night.turns(5) == ("b c d a c" if initiative == 1 else "b c d b a")


def test_initiative_typed_before_anyone_has_played_decides_who_starts(table):
    night = table(ROW, **initiatives(a=30, b=20, c=10, d=5))
    night.gm.do("set_initiative", turn="c", initiative=40)
    assert night.turns(5) == "c a b d c"


@pytest.mark.parametrize("how", ["delay", "ready"])
@pytest.mark.parametrize("values", [(40, 30, 20, 10), (0, 0, 0, 0), (5, 5, 5, 1)])
def test_stepping_in_takes_a_new_place_and_costs_nobody_a_turn(table, how, values):
    night = table(ROW, **initiatives(**dict(zip("abcd", values, strict=True))))
    ana = night.join("Ana", "a")
    ana.do("wait", how=how)
    assert night.turns(2) == "b c"
    assert "not delayed" in night.join("Ben", "b").refusal("step_in", turn="a")
    ana.do("step_in", turn="a")
    assert night.turns(8) == "a c d b a c d b"
    assert "not delayed" in ana.refusal("step_in", turn="a")


def test_a_delay_lapses_when_the_turn_comes_round(table):
    night = table(ROW, **initiatives(a=2, b=1))
    night.gm.do("wait", how="delay")
    assert night.gm.view["order"][0]["waiting"] == "delay"
    night.turns(3)
    assert "not delayed" in night.gm.refusal("step_in", turn="a")


def test_a_driver_who_delays_loses_control_and_her_vehicle_moves_once(table):
    night = table(CREW, W={"speed": 75, "initiative": 9}, a={"initiative": 1})
    night.gm.do("wait", how="delay")
    night.gm.do("step_in", turn="W")
    turning = {"vehicle": "W", "action": "turn"}
    assert "had its move" in night.gm.refusal("drive", declared=turning)
    assert (night.turns(3), night["W"].y) == ("W a W", -10)
    assert "out of control" in night.gm.refusal("drive", declared=turning)


def test_the_turn_cannot_be_given_to_one_who_has_acted(table):
    night = table(ROW, **initiatives(a=4, b=3, c=2, d=1))
    night.turns(3)
    assert "has had its turn" in night.gm.refusal("give_turn", turn="a")
    assert night.turns(3) == "c d a"


def test_a_driverless_vehicle_rolls_on_until_it_is_parked(table):
    night = table(CREW, W={"speed": 50, "driver": None}, a={"initiative": 1})
    places = []
    for _ in range(3):
        assert night.turns(2) == "a a"
        places.append(night["W"].y)
    assert (places, night.gm.told) == ([-5, -6, -6], ["Round 4"])


def test_with_nobody_to_act_the_gm_passes_each_turn(table):
    engine = {"speed": 10, "driver": None, "propulsion": ["magic"]}
    night = table("W W . V V", W=dict(engine), V=dict(engine))
    assert night.turns(4) == "V W V W"
    assert (night["V"].y, night["W"].y) == (-4, -2)


def test_the_first_piece_on_an_empty_board_gets_the_turn(table):
    night = table(".")
    assert night.gm.prompt is None
    id = night.gm.do("add", kind="cart", x=0, y=0)["id"]
    assert (night.turn, night.gm.prompt["kind"]) == (id, "action")
    night.gm.do("remove", ids=[id])
    assert night.gm.prompt is None


def test_removing_the_turn_under_way_skips_what_is_parked(table):
    night = table("W W a b", W={"driver": None, "initiative": 5}, **initiatives(a=9, b=1))
    night.gm.do("remove", ids=["a"])
    assert night.turn == "b"


def test_a_new_driver_waits_a_turn_and_the_old_one_keeps_hers(table):
    night = table(
        CREW, W={"initiative": 5}, a={"initiative": 9}, creatures=[RIDER | {"initiative": 20}]
    )
    ben = night.join("Ben", "r")
    assert "Someone else is driving" in ben.refusal("take_reins", id="r", driving=12)
    night.gm.do("take_reins", id="r", driving=12)
    assert "will drive with a skill of +12" in ben.told[0]
    assert (ben.prompt["kind"], ben.prompt["walkers"]) == ("walk", ["r"])
    assert ben.view["things"]["W"]["sits_out"]
    assert night.turns(4) == "W a W's driver W"
    assert ben.view["things"]["W"]["sits_out"]
    assert ben.told == ["Round 2", "W does not move on its new driver's first turn."]
    assert "had its move" in ben.refusal("drive", declared={"vehicle": "W", "action": "reverse"})
    night.turns(4)
    assert "sits_out" not in ben.view["things"]["W"]
    ben.drive("accelerate")
    assert "10 + 12 = 22" in ben.told[0]


def test_taking_the_reins_among_equal_initiatives_keeps_the_order(table):
    night = table(CREW, a={"initiative": 0}, creatures=[RIDER | {"initiative": 0}])
    assert night.turns(3) == "W a r"
    night.gm.do("take_reins", id="r")
    night.gm.do("end_turn")
    assert (night.gm.view["round"], night.gm.told[0]) == (2, "Round 2")


def test_taking_the_reins_skips_no_equal_initiative(table):
    night = table(CREW, a={"id": "B", "initiative": 0}, creatures=[RIDER | {"id": "A"}])
    night.gm.edit("A", initiative=0)
    night.gm.do("give_turn", turn="A")
    night.gm.do("take_reins", id="A")
    assert night.turns(3) == "W B W's driver"


def test_taking_loose_reins_needs_a_check(table):
    night = table(W={"driver": None}, creatures=[RIDER | {"initiative": 1}])
    night.dice.append(2)
    night.gm.do("take_reins", id="r", driving=10)
    assert night["W"].driver is None
    night.gm.do("take_reins", id="r", driving=10)
    assert night["W"].driver == "r"


def test_a_player_who_jumps_off_ends_her_own_turn_and_the_vehicle_rolls_on(table):
    night = table(CREW, W={"speed": 50, "initiative": 9}, a={"initiative": 1})
    ana = night.join("Ana", "W")
    ana.do("walk", id="W's driver", x=-1, y=0)
    ana.do("walk", id="W's driver", x=-2, y=0)
    # The jump and standing up were her two actions.
    assert "more than a turn usually allows" in ana.told[0]
    assert ana.told[1:] == ["W's driver stands up.", "W's driver moves 5 ft."]
    ana.do("end_turn")
    assert (night.turn, night["W"].y) == ("a", -5)


def test_a_driver_who_is_thrown_off_gets_no_second_turn(table):
    night = table("# # .\nW W a", W={"speed": 20, "initiative": 9}, a={"initiative": 1})
    night.gm.edit("#", hp=1, hardness=0)
    night.gm.edit("W", hp=1)
    night.dice.append(8)
    night.gm.drive("keep_going", hold_course=True)
    assert night["W"].driver is None
    assert night.turns(2) == "a W's driver"


def test_a_wrecked_ship_goes_under_in_ten_rounds(table):
    night = table(CREW, W={"travels": "water", "driver": None}, a={"initiative": 1})
    night.gm.do("harm", id="W", amount=100)
    night.turns(10)
    assert night.screen.told == ["Round 10", "W sinks in 1 round."]
    night.turns(2)
    assert night.screen.told == ["Round 11", "W goes under."]
    assert [turn["key"] for turn in night.gm.view["order"]] == ["a"]


def test_a_wrecked_flier_falls_each_round(table):
    night = table(W={"travels": "air", "altitude": 80})
    night.gm.do("harm", id="W", amount=100)
    night.turns(2)
    assert night.gm.told == ["Round 2", "W falls to 30 ft."]
    night.turns(2)
    assert night.gm.told[:2] == ["Round 3", "W hits the ground."]
    assert night.gm.told[2].startswith("W falls 80 ft, takes 8 damage and is destroyed.")


def test_a_player_gets_one_try_for_the_reins_and_cannot_delay_for_another(table):
    night = table(CREW, W={"driver": None}, creatures=[RIDER | {"initiative": 20}])
    ben = night.join("Ben", "r")
    ben.do("take_reins", id="r")
    assert night["W"].driver is None
    assert "had her try" in ben.refusal("take_reins", id="r")
    assert "cannot be delayed" in ben.refusal("wait", how="delay")


def test_a_next_step_that_rams_a_thin_wall_is_shaded(table):
    night = table("W W\nW W", W={"speed": 10}, walls=[{"from": [2, -0.5], "to": [4, -0.5]}])
    night.gm.drive("keep_going", verdict=True)
    steps = {step["step"]: step.get("beyond", False) for step in night.gm.plan["next"]}
    assert steps == {"straight": False, "left": False, "right": True}
