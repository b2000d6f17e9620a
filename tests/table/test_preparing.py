"""From a blank table to Start, and back."""

import pytest
from msgspec.structs import replace

from tests.rules.drawing import draw
from tests.table.blank import Blank
from wideturn import simulation
from wideturn.library import samples
from wideturn.rules.engine.events import Attacked
from wideturn.rules.model.objective import StopThem
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.game import Game, new_game, open_scene
from wideturn.table.seats import Roster
from wideturn.table.state import State


def test_nobody_has_a_turn_and_nothing_is_logged_or_judged(night, wagon):
    hero = night.add("archer", 9, 9)
    night.gm.do("place", id=hero, x=20, y=9)
    night.add("grease", 20, 9)
    night.gm.do("place", id=wagon, x=0, y=-30)
    night.gm.do("harm", id=hero, amount=2)
    night.gm.do("undo")
    for view in (night.gm.view, night.screen.view):
        shown = [view[part] for part in ("preparing", "turn", "prompt", "result", "lines")]
        assert shown == [True, None, None, None, []]
    assert (night[hero].prone, night[hero].initiative) == (False, 0)


def test_cargo_that_is_dragged_off_an_airship_does_not_fall(night):
    night.gm.edit(ship := night.add("airship", 0, 0), altitude=100)
    barrel = night.board("barrel", ship)
    night.gm.do("place", id=barrel, x=40, y=40)
    assert (night[barrel].aboard, night[barrel].state) == (None, "sound")


def test_each_piece_gets_a_likely_side_and_only_a_monster_a_tactic(night, wagon):
    chariot = night.add("medium_chariot", 20, 0)
    orc, wolf, horse = (
        night.board("orc", chariot),
        night.add("wolf", 9, 9),
        night.add("horse", 5, 9),
    )
    sides = [night[id].side for id in (wagon, night[wagon].driver, chariot, orc, wolf, horse)]
    assert sides == ["Party", "Party", "Foes", "Foes", "Foes", ""]
    assert [night[id].tactic for id in (wagon, orc, wolf, horse)] == [
        None,
        "attack",
        "attack",
        None,
    ]
    assert night[chariot].tactic.target == wagon
    assert len({one.rect for one in night.state.board.aboard(night[wagon])}) == 2


def test_start_rolls_for_those_who_have_none_and_leaves_out_loose_horses(night, wagon):
    goblins = [night.add("goblin", x, 9) for x in range(3)]
    night.add("horse", 9, 9)
    night.add("commoner", 12, 9)
    night.gm.do("set_initiative", turn=wagon, initiative=30)
    assert night.gm.view["preparing"]
    night.gm.do("start")
    order = [(turn["name"], turn["initiative"]) for turn in night.screen.view["order"]]
    assert order == [("Medium wagon", 30), ("Goblin group", 16), ("Knight", 11)]
    assert (night.turn, night.gm.view["order"][1]["members"]) == (wagon, goblins)
    assert night.gm.refusal("start") == "The encounter has started already."


def test_no_horse_of_a_chase_gets_a_turn_by_a_roll_for_all(store):
    night = Blank(store, samples.street_chase())
    night.gm.do("remove", ids=["rider-1"])
    night.gm.do("roll_initiative")
    night.gm.do("remove", ids=["rider-2"])
    assert [turn for turn in night.gm.view["order"] if "Courser" in turn["name"]] == []


def test_what_people_say_is_logged_all_the_same(night):
    night.join("Ana").do("say", text="Ready")
    assert night.screen.log == ["Ana joins the table.", "Ana says: “Ready”"]


def test_an_empty_table_cannot_start(night):
    assert night.gm.refusal("start").startswith("Nobody is there to play.")


@pytest.mark.parametrize("sender", ["gm", "player"])
def test_a_deed_starts_the_table_and_has_the_first_turn(night, wagon, sender):
    night.add("goblin", 30, 30)
    person = night.gm if sender == "gm" else night.join("Bot", wagon)
    person.drive("accelerate", wagon)
    assert (person.view["preparing"], person.prompt["kind"]) == (False, "path")
    assert night[wagon].speed


def test_a_deed_that_is_refused_starts_nothing(night, wagon):
    night.guest.refusal("drive", declared={"vehicle": wagon, "action": "accelerate"})
    night.guest.refusal("end_turn")


@pytest.mark.parametrize("kind", ["archer", "troll", "cart"])
def test_a_newcomer_rolls_initiative_and_takes_nobodys_turn(night, wagon, kind):
    night.gm.do("start")
    turn = night.turn
    night.dice.append(20)
    assert (night[night.add(kind, 20, 20)].initiative >= 20, night.turn) == (True, turn)


def test_an_accepted_character_rolls_initiative(night, wagon):
    night.gm.do("start")
    ana, figures = night.join("Ana"), {"type": "creature", "hp": 9, "initiative_bonus": 3}
    ana.do("propose", figures=figures)
    id = night.gm.do("add", figures=figures, x=9, y=9, seat=ana.viewer.seat.id)["id"]
    assert night[id].initiative == 13


def test_the_switch_for_tactics_can_wait_for_start(night, wagon):
    night.gm.do("self_play", on=True, wait=True)
    assert (night.gm.view["preparing"], night.gm.view["self_play"]) == (True, True)
    night.gm.do("start")
    assert night.gm.view["self_play"]


def test_again_and_the_replay_go_back_to_start(night, wagon):
    night.gm.do("place", id=night.add("archer", 9, 9), x=12, y=12)
    night.add("troll", 5, 5)
    started = night.gm.do("start")["revision"]
    start = night.state.game
    night.gm.do("self_play", on=True, everyone=True)
    while not night.gm.view["result"]:
        night.gm.do("follow_tactic")
    for person in (night.gm, night.screen):
        frame = person.replay(person.view["started"])
        assert (frame["earlier"], frame["things"].keys()) == (None, start.board.things.keys())
        assert frame["revision"] >= started
    night.gm.do("again")
    assert (night.state.game, night.gm.view["self_play"]) == (start, False)


@pytest.mark.parametrize("again", [True, False])
def test_she_can_go_back_to_preparing_and_undo_that(night, wagon, again):
    night.gm.do("start")
    night.turns(4)
    night.gm.do("harm", id=wagon, amount=7)
    played = night.state.game
    night.gm.do("prepare", again=again)
    view = night.gm.view
    assert (view["preparing"], view["round"], view["prompt"]) == (True, 1, None)
    assert night[wagon].max_hp - night[wagon].hp == (0 if again else 7)
    night.gm.do("undo")
    assert night.state.game == played


def test_a_trial_plays_what_start_would(night, wagon):
    for x in (-3, 3):
        night.add("troll", x, 0)
    started, *played = simulation.play_out(night.state.game, "1")
    assert all(one.initiative for one in started.board.things.values())
    blows = [one for outcome in played for one in outcome.events if isinstance(one, Attacked)]
    assert any(night[blow.subject].kind == "troll" for blow in blows)


def test_a_scene_opens_started_only_if_it_has_initiatives():
    assert open_scene(draw("W W a").scene()).clock.preparing
    game = open_scene(draw("W W a", W={"initiative": 5}, a={"tactic": "attack"}).scene())
    assert (game.clock.turn, game.board.things["a"].initiative) == ("W", 0)


@pytest.mark.parametrize(("initiative", "preparing"), [(None, True), (7, False)])
def test_an_older_table_is_in_preparation_if_it_never_began(night, initiative, preparing):
    board = new_game(draw("W W a", W={"initiative": initiative}).scene()).board
    board.setting = replace(board.setting, objective=StopThem(pieces=("a", "gone")))
    old = State(0, Game(board, TurnState(turn="W", serial=1)), Roster.new("Old"))
    night.table.store.create(id := f"01d{initiative or 0}", old.roster.code, old.encode(), (), None)
    state = type(night.table)(id, night.table.store, lambda _: None).state
    assert (bool(state.game.clock.preparing), state.marks.undo) == (preparing, None)
    assert state.board.setting.objective.pieces == ("a",)


def test_one_goblins_tactic_changes_alone_or_with_her_group(night):
    goblins = [night.add("goblin", x, 9) for x in range(3)]
    night.gm.do("set_tactic", id=goblins[0], tactic="board", alone=True)
    assert [night[id].tactic for id in goblins] == ["board", "attack", "attack"]
    night.gm.do("set_tactic", id=goblins[0], tactic="board")
    assert {night[id].tactic for id in goblins} == {"board"}


def test_a_blank_table_is_named_at_start_after_what_everyone_sees(night, wagon):
    night.add("troll", 20, 0, hidden=True)
    night.add("goblin", 20, 10)
    night.gm.do("start")
    assert night.gm.view["name"] == "Medium wagon against Goblin"


def test_a_name_of_her_own_outlasts_start(night, wagon):
    night.gm.do("rename", name="The toll road")
    night.gm.do("start")
    assert night.gm.view["name"] == "The toll road"


def test_a_start_that_waits_for_the_upper_hand_is_logged(night):
    night.gm.do("configure", fields={"options": {"rules": "naval"}})
    for x, side in ((0, "Party"), (30, "Foes")):
        night.gm.do("edit", id=night.add("keelboat", x, 0), fields={"side": side})
    night.dice += [10, 11, 20, 1]
    night.gm.do("start")
    assert night.state.game.pending
    assert "The encounter starts. Round 1" in night.screen.log
    assert any("initiative" in line for line in night.screen.log)
    assert any("upper hand" in line for line in night.screen.log)


@pytest.mark.parametrize(("chosen", "played"), [(None, True), (False, False)])
def test_start_brings_in_the_penalty_for_shooting_into_a_melee(night, chosen, played):
    night.add("knight", 0, 0)
    night.gm.do("configure", fields={"options": {"into_melee": chosen}})
    night.gm.do("start")
    assert night.state.board.options.into_melee is played


def test_from_start_a_dying_hero_rolls_her_own_die_and_a_monster_rolls_unasked(night):
    for x, (initiative, npc) in enumerate([(20, False), (10, False), (5, True)]):
        night.add("knight", 2 * x, 0)
        id = [*night.state.board.things][-1]
        night.gm.edit(id, initiative=initiative, npc=npc, name="ABC"[x])
    _, hero, monster = night.state.board.things
    ann = night.join("Ann", hero, real_dice=True)
    night.gm.do("choose_dice", real=True)
    night.gm.do("start")
    for id in (hero, monster):
        night.gm.edit(id, hp=-5)
    night.dice.append(1)
    night.gm.do("end_turn")
    ann.answer(20)
    assert (night[hero].state, night[monster].hp) == ("stable", -6)
    assert [line[:2] for line in night.screen.log if "stabilise" in line] == ["B ", "C "]
