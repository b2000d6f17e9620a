"""Whatever the GM does to the order, each piece acts once a round."""

from itertools import permutations

import pytest

ROW = "a b c d"
ORDER = {id: {"initiative": n} for id, n in zip("abcd", (40, 30, 20, 10), strict=True)}


@pytest.mark.parametrize("way", ["edit", "set_initiative"])
@pytest.mark.parametrize("typed", [*permutations([("k", 17), ("g", 15), ("W", 4)])], ids=str)
def test_the_highest_starts_however_initiative_is_typed(table, way, typed):
    night = table("W W k g", k={"initiative": 0}, g={"initiative": 0})
    for id, initiative in typed:
        if way == "edit":
            night.gm.edit(id, initiative=initiative)
        else:
            night.gm.do(way, turn=id, initiative=initiative)
    assert (night.turns(3), night.gm.view["round"]) == ("k g W", 1)


def test_those_passed_over_by_a_given_turn_still_act(table):
    night = table(ROW, **ORDER)
    night.gm.do("give_turn", turn="d")
    assert (night.screen.view["turn"], night.turns(8)) == ("d", "d a b c a b c d")


def test_one_who_is_raised_above_the_turn_under_way_still_acts(table):
    night = table(ROW, **ORDER)
    night.turns(2)
    night.gm.do("set_initiative", turn="d", initiative=50)
    assert night.turns(7) == "b d c d a b c"


def test_a_tie_goes_to_the_higher_modifier_and_decimals_are_taken(table):
    night = table(ROW, **ORDER | {"d": {"initiative": 1, "initiative_bonus": 2}})
    for id, initiative in (("a", 15), ("d", 15), ("b", 15.07)):
        night.gm.do("set_initiative", turn=id, initiative=initiative)
    order = [(turn["key"], turn["initiative"]) for turn in night.screen.view["order"]]
    assert order == [("c", 20), ("b", 15.07), ("d", 15), ("a", 15)]


def test_all_who_are_typed_into_a_group_or_added_to_it_share_its_turn(table):
    night = table()
    goblins = [night.gm.do("add", kind="goblin", x=x, y=9)["id"] for x in range(3)]
    for id in goblins:
        night.gm.edit(id, group="Raiders")
    night.gm.do("roll_initiative")
    goblins.append(night.gm.do("add", kind="goblin", x=5, y=9)["id"])
    turns = {turn["name"]: turn["members"] for turn in night.screen.view["order"]}
    assert turns == {"W": ["W"], "Raiders": goblins}


def test_a_groups_default_mover_is_one_who_can_act(table):
    goblin = {"initiative": 9, "group": "Goblins"}
    night = table(ROW, a=goblin | {"hp": -1}, b=goblin | {"conditions": ["dazed"]}, c=goblin)
    assert (night.gm.prompt["subject"], night.gm.prompt["walkers"]) == ("c", ["c"])


def test_going_back_takes_everything_since_the_turn_began(table):
    goblin = {"initiative": 1, "group": "Goblins"}
    night = table("W W a b", W={"initiative": 9}, a=goblin, b=goblin)
    night.gm.do("end_turn")
    start = night.state.game
    night.gm.do("harm", id="W", amount=9)
    night.gm.do("walk", id="a", x=5, y=5)
    night.gm.do("rewind", ask=True)
    assert night.state.game == start


def test_going_back_stops_at_the_last_initiative_and_asks_before_removing(table):
    night = table(W={"speed": 10})
    night.gm.drive("keep_going", hold_course=True)
    for x in range(10):
        night.gm.do("add", kind="goblin", x=x, y=9)
    night.gm.do("roll_initiative")
    start = night.state.game
    assert "nothing to take back" in night.gm.refusal("rewind")
    night.gm.do("add", kind="ogre", x=20, y=9)
    assert night.gm.refusal("rewind", ask=True) == "Going back also removes Ogre."
    night.gm.do("rewind")
    assert night.state.game == start


def test_the_gms_walk_off_its_turn_only_places_it(table):
    night = table(ROW, **ORDER)
    night.gm.do("end_turn")
    night.gm.do("walk", id="d", x=30, y=0)
    assert (night["d"].x, night.state.game.clock.efforts) == (30, ())
    assert night.screen.told == ["The GM moves d."]


@pytest.mark.parametrize("ids", ["ab", "ba"])
def test_the_same_dice_give_the_same_order_whatever_the_ids(table, ids):
    names = dict(zip(ids, ("Eel", "Gull"), strict=True))
    night = table("a b", **{id: {"name": name, "initiative": 0} for id, name in names.items()})
    night.dice.extend((10, 5))
    night.gm.do("roll_initiative")
    assert [night[id].initiative for id in ids] == [10, 5]


@pytest.fixture
def rolled(table):
    """The server has rolled 15, 10 and 5, and Bo plays `b`, with +2, on real dice."""
    heroes = {id: {"initiative": 0, "npc": False} for id in "abc"}
    night = table("a b c", **heroes | {"b": heroes["b"] | {"initiative_bonus": 2}})
    bo = night.join("Bo", "b", real_dice=True)
    night.dice.extend((8, 15, 5))
    night.gm.do("roll_initiative")
    assert [night[id].initiative for id in "abc"] == [15, 10, 5]
    return night, bo


@pytest.mark.parametrize(
    ("played", "die", "turns"),
    [(0, 18, "b a c b"), (0, 1, "a c b a"), (1, 1, "c b a c"), (1, 18, "b c b a")],
)
def test_her_real_d20_takes_the_place_of_the_servers(rolled, played, die, turns):
    night, bo = rolled
    night.turns(played + 1)
    assert bo.view["initiative_dice"] == ["b"]
    bo.do("give_initiative", id="b", die=die)
    assert bo.told == [f"b: initiative {die + 2} (typed)."]
    assert not (played and die == 1) or night["b"].unready
    assert "too late" in bo.refusal("give_initiative", id="b", die=20)
    assert (bo.view["initiative_dice"], night.turns(4)) == ([], turns)


def test_a_mistapped_initiative_can_be_corrected(rolled):
    night, bo = rolled
    bo.do("give_initiative", id="b", die=18)
    bo.do("correct_die")
    assert (bo.view["initiative_dice"], bo.view["turn"], night["b"].initiative) == (["b"], "a", 10)


def test_another_players_die_leaves_the_question_of_whoever_has_the_turn(rolled):
    night, bo = rolled
    asked = night.gm.prompt["key"]
    bo.do("give_initiative", id="b", die=1)
    assert night.gm.prompt["key"] == asked


@pytest.mark.parametrize(
    "closing",
    [
        ("walk", {"id": "b", "x": 1, "y": 1}),
        ("end_turn", {}),
        ("wait", {"how": "delay"}),
        ("set_initiative", {"turn": "b", "initiative": 9}),
    ],
    ids=lambda one: one[0],
)
def test_it_is_too_late_for_her_d20_once_she_has_acted_or_the_gm_has_typed(rolled, closing):
    night, bo = rolled
    night.turns(2)
    assert "not yours" in bo.refusal("give_initiative", id="c", die=20)
    night.gm.do(closing[0], **closing[1])
    assert "too late" in bo.refusal("give_initiative", id="b", die=20)
    night.turns(3)
    assert bo.view["initiative_dice"] == []


def test_she_can_give_her_d20_while_anothers_move_waits_but_not_her_own(table):
    night = table("W W . V V", W={"speed": 10}, V={"speed": 10})
    ana, bo = (night.join(name, id, real_dice=True) for name, id in (("Ana", "W"), ("Bo", "V")))
    night.dice.extend((5, 15))
    night.gm.do("roll_initiative")
    ana.drive("turn")
    assert "too late" in ana.refusal("give_initiative", id=night["W"].driver, die=20)
    bo.do("give_initiative", id=night["V"].driver, die=20)
    assert (night.turn, ana.prompt["kind"], night["V"].initiative) == ("W", "roll", 20)
