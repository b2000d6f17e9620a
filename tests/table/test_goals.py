"""What a goal still lacks, and the ways on once every foe is down."""

from functools import partial

import pytest

from wideturn.files.next_scene import of_sample
from wideturn.table.autopilot import is_due
from wideturn.table.commands.party import Company


def test_a_goal_names_the_officers_in_sight_who_still_hold_a_ship(night):
    junk = night.sea_fight()
    x, y, _, _ = night[junk].hull
    night.add("goblin", x + 1, y + 3, hidden=True)
    night.gm.do("start")
    told = "Junk is taken once Pilot 2 and Orc are down, or she strikes her colours. "
    told += "Wrecking her also counts."
    assert [one.view["outstanding"] for one in (night.gm, night.screen)] == [told, told]


def test_everyone_is_told_when_only_the_way_to_the_goal_is_left(night, wagon):
    orc = night.add("orc", 9, 9)
    night.add("goblin", 20, 9, hidden=True)
    night.gm.do("start")
    assert night.screen.view["outstanding"] == ""
    night.gm.do("harm", id=orc, amount=50)
    assert night.screen.view["outstanding"].startswith("Every foe in sight is down.")
    assert (night.screen.view["as_won"], night.gm.view["as_won"]) == (None, None)


@pytest.fixture
def won(night, wagon):
    """The only foe falls as round 2 begins."""
    orc = night.add("orc", 9, 9)
    night.gm.do("set_initiative", turn=orc, initiative=1)
    night.gm.do("start")
    assert night.gm.refusal("call_victory").startswith("That is for when every foe is down")
    night.turns(4)
    night.gm.do("harm", id=orc, amount=50)


@pytest.mark.parametrize("with_a_goal", [True, False])
def test_a_called_victory_keeps_the_goal_and_counts_the_rounds_played(night, won, with_a_goal):
    if not with_a_goal:
        night.gm.do("configure", fields={"objective": None})
    goal = night.state.board.setting.objective
    night.guest.refusal("call_victory")
    night.gm.do("call_victory")
    ending = night.screen.view["result"]["ending"]
    assert (ending["winner"], ending["rounds"], night.gm.view["round"]) == ("Party", 1, 2)
    assert night.state.board.setting.objective == goal
    night.gm.do("play_on")
    assert (night.gm.view["result"], night.gm.view["as_won"]) == (None, None)


def test_driving_on_skips_passengers_until_combat_begins_again(night, wagon, won):
    night.gm.do("drive_on")
    assert not night.state.board.options.in_combat
    assert night.turns(3).split() == [wagon] * 3
    night.gm.do("configure", fields={"options": {"in_combat": True}})
    assert len(set(night.turns(3).split())) == 2


def test_passengers_have_turns_again_once_the_driver_is_down(night, wagon, won):
    night.gm.do("drive_on")
    night.gm.do("harm", id=night[wagon].driver, amount=50)
    assert night[night.turn].kind == "knight"


def test_what_is_prepared_after_driving_on_is_in_combat(night, won):
    night.gm.do("drive_on")
    night.gm.do("prepare")
    assert night.state.board.options.in_combat


def test_a_blank_next_scene_keeps_the_name_until_start_and_parts_the_log(night, won):
    night.gm.do("drive_on")
    coming = of_sample("blank", night.state.board.options)
    night.table.change(night.gm.key, partial(coming.move_to, night.table, Company()))
    view = night.screen.view
    assert (view["name"], view["lines"][-1]["tone"]) == (
        "Medium wagon against Orc: the next scene",
        "scene",
    )
    assert night.state.board.options.in_combat
    night.add("troll", 30, 30)
    night.gm.do("start")
    assert night.gm.view["name"] == "Medium wagon against Troll"


def test_rivals_who_are_let_race_do_so_unasked_and_a_win_is_told(night):
    own, rival = night.add("light_chariot", 0, 40), night.add("light_chariot", 5, 0)
    night.gm.edit(own, speed=20)
    night.gm.do("set_initiative", turn=rival, initiative=30)
    line = {"x": -2, "y": -3, "width": 20, "height": 1, "facing": "north"}
    night.gm.do("configure", fields={"race": line})
    night.gm.do("mend", spoiler="rivals")
    night.gm.do("start")
    assert (night.gm.view["self_play"], night.gm.view["unplayed"]) == (True, [own])
    while not night[rival].laps:
        night.gm.do("end_turn" if night.turn == own else "follow_tactic")
    assert night.screen.view["outstanding"].startswith("Light chariot 2 has won.")


def test_after_playing_on_from_a_loss_a_victory_can_be_called(night, wagon):
    orc = night.add("orc", 9, 9)
    night.gm.do("start")
    night.turns(2)
    night.gm.edit(wagon, hp=0, speed=0)
    assert not night.gm.view["result"]["ending"]["met"]
    night.gm.do("play_on")
    assert night.gm.view["as_won"] is None
    night.gm.do("harm", id=orc, amount=50)
    assert night.gm.view["as_won"]["pieces"] == [orc]
    night.gm.do("call_victory")
    assert night.screen.view["result"]["ending"]["winner"] == "Party"


@pytest.mark.parametrize("again", [True, False])
def test_those_who_played_by_themselves_do_so_again_after_a_change(night, wagon, again):
    night.add("orc", 9, 9)
    night.gm.do("start")
    night.turns(2)
    night.gm.do("self_play", on=True)
    night.gm.do("prepare", again=again)
    assert night.gm.view["preparing"]
    night.gm.do("start")
    assert night.gm.view["self_play"]


def test_combat_that_is_switched_off_after_the_fight_skips_passengers_for_one_scene(
    night, wagon, won
):
    night.gm.do("configure", fields={"options": {"in_combat": False}})
    night.turns(2)
    assert night.turns(3).split() == [wagon] * 3
    coming = of_sample("blank", night.state.board.options)
    night.table.change(night.gm.key, partial(coming.move_to, night.table, Company()))
    assert night.state.board.options.in_combat


@pytest.fixture(params=["no goal", "a goal to stop"])
def heroes(night, request):
    """Two of them, against an orc whose turn it is."""
    *heroes, orc = night.add("knight", 0, 0), night.add("knight", 1, 0), night.add("orc", 9, 9)
    if request.param != "no goal":
        night.goal("stop", pieces=[orc], side="Party")
    for id, initiative in zip((*heroes, orc), (30, 2, 20), strict=True):
        night.gm.do("set_initiative", turn=id, initiative=initiative)
    night.gm.do("start")
    night.gm.do("end_turn")
    return heroes


def test_a_party_that_is_wholly_down_has_lost_and_the_tactics_stop(night, heroes):
    night.gm.do("self_play", on=True)
    night.gm.edit(heroes[0], hp=-1)
    assert (night.gm.view["result"], is_due(night.state)) == (None, True)
    night.gm.edit(heroes[1], hp=-99)
    assert night.screen.told[-1] == "The whole party is down. Victory: Foes."
    assert not night.screen.view["result"]["ending"]["met"]
    assert not is_due(night.state)
    night.gm.do("play_on")
    night.turns(2)
    assert night.gm.view["result"] is None
    night.gm.do("again")
    assert night[heroes[1]].hp > 0


def test_a_hero_who_will_wake_is_not_down(night, heroes):
    night.gm.edit(heroes[0], hp=-1)
    night.gm.edit(heroes[1], effects=[{"name": "Sleep", "conditions": ["asleep"], "rounds": 3}])
    assert night.gm.view["result"] is None


@pytest.mark.parametrize("heroes", ["no goal"], indirect=True)
def test_a_party_that_has_got_up_again_can_fall_again(night, heroes):
    for id in heroes:
        night.gm.edit(id, hp=-1)
    night.gm.do("play_on")
    night.gm.edit(heroes[0], hp=5)
    night.gm.edit(heroes[0], hp=-1)
    assert night.gm.view["result"]["text"] == "The whole party is down."
