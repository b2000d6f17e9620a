from functools import partial, reduce
from itertools import permutations

import pytest

from tests.rules.drawing import DRIVER
from tests.rules.playing import Encounter, initiatives, rider
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.turn_state import ActionsSpent
from wideturn.rules.turn.actions_left import why_unpaid
from wideturn.rules.turn.acts.reins import TakeReins
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.amending import remove, retype_initiative
from wideturn.rules.turn.deeds import EndTurn, GiveTurn, RollInitiative, StepIn, Wait
from wideturn.rules.turn.initiative import named_turn, turn_order
from wideturn.rules.turn.rounds import actors, current_turn

CREW = "W W . a\nW W . ."


def row():
    return Encounter("a b c d", **initiatives(a=4, b=3, c=2, d=1))


def order(game):
    return [turn.key for turn in turn_order(game.board)]


@pytest.mark.parametrize("typed", [*permutations([("k", 17), ("g", 15), ("W", 4)])])
@pytest.mark.parametrize("on_cards", [True, False])
def test_before_any_play_the_highest_starts_however_it_is_typed(typed, on_cards):
    game = Encounter("W k g\nW . .", **({} if on_cards else initiatives(k=0, g=0)))
    for id, initiative in typed:
        if on_cards:
            game.edit(id, initiative=initiative)
        else:
            turn = named_turn(game.board, id)
            game.amend(partial(retype_initiative, turn=turn, initiative=initiative))
    assert (game.turns(3), game.game.clock.round) == ("k, g, W", 1)


def test_those_passed_over_still_act():
    assert row().do(GiveTurn("c")).turns(5) == "c, a, b, d, a"
    assert row().do(EndTurn()).edit("d", initiative=9).turns(5) == "b, d, c, d, a"


def test_one_who_has_acted_gets_no_second_turn():
    game = row().do(EndTurn())
    with pytest.raises(Refusal, match="had its turn"):
        game.do(GiveTurn("a"))
    assert game.edit("a", initiative=0.5).turns(4) == "b, c, d, b"


def test_a_turn_that_is_put_aside_goes_on_where_it_was():
    game = row().do(Walk("a", 0, 2)).do(GiveTurn("d")).do(EndTurn())
    assert (game.turn, game.left("a")[3]) == ("a", 50)


def test_a_tie_goes_to_the_modifier_then_to_a_roll_off_that_stays_put():
    game = row().edit("d", initiative_bonus=2).edit("d", initiative=4)
    assert (order(game), game.asked) == (["d", "a", "b", "c"], [])
    assert order(game.edit("c", 1, 900, initiative=4)) == ["d", "c", "a", "b"]
    assert order(game.edit("b", 500, initiative=4)) == ["d", "c", "b", "a"]
    assert order(game.edit("a", initiative=4.07)) == ["a", "d", "c", "b"]


def test_rolling_initiative_starts_round_1():
    game = row()
    game.turns(6)
    game.do(RollInitiative(), 1, 20, 5, 9)
    assert (game.turns(4), game.game.clock.round) == ("b, d, c, a", 1)


def test_a_group_has_one_turn_however_its_members_join():
    game = Encounter("a b c d", **initiatives(a=4, d=1))
    for id in "bac":
        game.edit(id, group="Goblins")
    assert [len(turn.people) for turn in turn_order(game.board)] == [1, 3]
    game = Encounter("a b", a={"group": "Goblins"}, b={"group": "Goblins", "initiative": 3})
    assert [len(turn.people) for turn in turn_order(game.board)] == [2]


def test_joining_a_group_leaves_its_place_and_its_hidden_members_alone():
    goblin = {"group": "Goblins", "initiative": 4, "roll_off": 700}
    game = Encounter("a b c", a={"initiative": 4, "roll_off": 5}, c=goblin)
    assert (order(game.edit("b", group="Goblins")), game.asked) == (["group Goblins", "a"], [])
    game = Encounter("b c", c=goblin | {"hidden": True}).edit("b", group="Goblins")
    assert (game["b"].initiative, game["c"].initiative) == (0, 4)


def test_a_groups_first_mover_is_one_who_can_act():
    goblin = {"group": "Goblins", "initiative": 4}
    game = Encounter("a b c", a=goblin | {"hp": -1}, b=goblin | {"conditions": ["dazed"]}, c=goblin)
    _, clock, _ = game.game
    assert [one.id for one in actors(current_turn(game.board, clock), clock)] == ["c", "b"]


def test_removing_whoever_has_the_turn_passes_it_on():
    game = row()
    assert game.amend(partial(remove, thing=game["a"])).turns(4) == "b, c, d, b"


def test_one_who_steps_in_keeps_that_place():
    game = row().do(Wait("delay")).do(EndTurn()).do(StepIn("a"))
    assert game.turns(7) == "a, c, d, b, a, c, d"


def test_a_delay_lapses_when_her_turn_comes_round():
    game = row().do(Wait("delay"))
    game.turns(4)
    with pytest.raises(Refusal, match="not delayed"):
        game.do(StepIn("a"))


def test_a_driver_who_delays_loses_control_of_a_moving_vehicle():
    game = Encounter(CREW, W={"speed": 75, "initiative": 9}, **initiatives(a=1))
    game.do(Wait("delay")).do(StepIn("W"))
    with pytest.raises(Refusal, match="had its move"):
        game.drive()
    assert (game.turns(3), game["W"].y) == ("W, a, W", -10)
    with pytest.raises(Refusal, match="out of control"):
        game.drive()


def test_a_parked_vehicle_waits_for_her():
    game = Encounter(CREW, **initiatives(W=9, a=1)).do(Wait("delay"))
    assert game.do(StepIn("W")).drive("accelerate")["W"].speed == 25


def test_a_delayed_turn_stays_hers_when_the_reins_change_hands():
    game = Encounter(CREW, **initiatives(W=9, a=1), creatures=[rider(initiative=12)])
    game.do(EndTurn()).do(Wait("delay")).do(TakeReins("r"))
    assert game.game.clock.waiting == ((DRIVER, "delay"),)
    with pytest.raises(Refusal, match="not delayed"):
        game.do(StepIn("W"))
    assert game.do(StepIn(DRIVER)).turns(2) == f"{DRIVER}, a"


def test_one_who_waits_and_joins_a_group_keeps_her_delay_and_gives_it_no_second_turn():
    game = row().do(Wait("delay")).edit("b", group="Orcs").edit("a", group="Orcs").do(EndTurn())
    board, clock, _ = game.do(StepIn("a")).game
    assert [one.id for one in actors(current_turn(board, clock), clock)] == ["a"]


def test_one_who_acts_with_a_group_next_round_waits_no_longer():
    game = row().do(Wait("delay")).edit("a", initiative=0.5).edit("b", group="Orcs")
    game.turns(4)
    assert game.edit("a", group="Orcs").game.clock.waiting == ()


def test_a_driverless_vehicle_rolls_on_by_itself_until_it_is_parked():
    game = Encounter(CREW, W={"speed": 50, "driver": None}, **initiatives(a=1))
    places = [game.do(EndTurn())["W"].y for _ in range(3)]
    assert (places, game.turn, game.game.clock.round) == ([-5, -6, -6], "a", 4)


def test_a_driver_who_jumps_off_keeps_her_turn_and_the_vehicle_rolls_on_after():
    game = Encounter(CREW, W={"speed": 25, "initiative": 9}, **initiatives(a=1))
    assert game.do(Walk(DRIVER, -1, 0)).turns(3) == f"{DRIVER}, a, {DRIVER}"
    assert (game["W"].y, game["W"].speed) == (-1, 0)


def readied(*first):
    game = Encounter("a . . . b", **initiatives(a=4, b=3))
    for deed in (*first, Wait("ready"), StepIn("a")):
        game.do(deed)
    return game


def unpaid(game, *paid, **cost):
    spent = reduce(ActionsSpent.plus, paid, game.game.clock.spent_by("a"))
    return bool(why_unpaid(spent, game["a"], ActionsSpent(**cost)))


@pytest.mark.parametrize("first", ["standard", "attacks", "move", "swift"])
@pytest.mark.parametrize("second", ["standard", "attacks", "move", "swift"])
def test_a_readied_action_is_one_action(first, second):
    assert not unpaid(readied(), **{first: 1})
    assert unpaid(readied(), ActionsSpent(**{first: 1}), **{second: 1})


def test_a_readied_action_has_a_step_unless_she_moved_before_it():
    blow = ActionsSpent(attacks=1)
    assert not unpaid(readied(), blow, feet=5, steps=1)
    assert unpaid(readied(Walk("a", 2, 0)), blow, feet=5, steps=1)


def test_a_readied_action_is_not_put_off_again_and_her_next_turn_is_whole():
    game = readied()
    with pytest.raises(Refusal, match="put off again"):
        game.do(Wait("delay"))
    game.do(EndTurn()).do(EndTurn())
    assert (game.game.clock.turn, unpaid(game, standard=1, move=1)) == ("a", False)
    with pytest.raises(Refusal, match="standard action"):
        game.do(Walk("a", 0, 9)).do(Wait("ready"))
