"""Effects and hazards run out at the place in the order where they began."""

from functools import partial

import pytest

from tests.rules.playing import Encounter, initiatives
from wideturn.rules.combat.effects import give_effect
from wideturn.rules.engine.events import Stopped, Tried
from wideturn.rules.engine.happenings import LostTurn
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.effect import Effect
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.parts import WHOLE, Aim, PartName
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Block
from wideturn.rules.turn import amending
from wideturn.rules.turn.acts.casting import PlaceHazard
from wideturn.rules.turn.deeds import EndTurn, StepIn, Wait


def three(**more):
    return Encounter("a . b . c", **initiatives(a=3, b=2, c=1) | more)


def give(game, id, *dice, **effect):
    found = read({"name": "Spell", **effect}, Effect)
    return game.amend(partial(give_effect, piece=game[id], aim=WHOLE, effect=found), *dice)


def turns_while(game, lasts):
    """Whose turns begin while it holds."""
    found = []
    while lasts(game.do(EndTurn())) and len(found) < 20:
        found.append(game.turn)
    return "".join(found)


@pytest.mark.parametrize(("maker", "turns"), [(0, "bcabc"), (1, "cabca"), (2, "abcab")])
def test_two_rounds_end_just_before_the_makers_place(maker, turns):
    game = three()
    game.turns(maker + 1)
    assert turns_while(give(game, "a", rounds=2), lambda game: game["a"].effects) == turns


def test_a_hazard_of_one_round_lasts_a_round_though_the_last_in_the_order_lays_it():
    game = three()
    game.turns(3)
    game.do(PlaceHazard("c", "Oil", Block(x=9, y=9), Hazard(dc=1, rounds=1)))
    assert turns_while(game, lambda game: len(game.board.things) == 4) == "ab"


def test_it_keeps_its_place_when_its_maker_is_gone():
    game = give(three().do(EndTurn()), "a", rounds=1).do(EndTurn())
    game.amend(partial(amending.remove, thing=game["b"]))
    assert turns_while(game, lambda game: game["a"].effects) == "a"


def test_one_who_has_stepped_in_makes_it_at_her_new_place():
    game = three().do(Wait("delay")).do(EndTurn()).do(StepIn("a"))
    assert turns_while(give(game, "b", rounds=1), lambda game: game["b"].effects) == "cb"


def test_giving_it_again_starts_its_rounds_anew():
    game = give(give(three(), "a", rounds=1).do(EndTurn()), "a", rounds=1)
    assert turns_while(game, lambda game: game["a"].effects) == "ca"


def test_nobody_who_cannot_act_is_asked_to():
    game = give(three(), "b", rounds=1, conditions=["stunned"])
    assert (game.do(EndTurn()).turn, game.happenings) == ("c", [LostTurn])
    assert game.turns(3) == "c, a, b"


def test_one_who_is_stunned_on_her_own_turn_loses_it():
    assert give(three().do(EndTurn()), "b", conditions=["stunned"]).turn == "c"


def test_when_nobody_can_act_the_gm_passes_the_turns_until_someone_can():
    game = Encounter(
        "a",
        a={"initiative": 1, "effects": [{"name": "Stun", "conditions": ["stunned"], "rounds": 2}]},
    )
    assert [game.do(EndTurn())["a"].can_act for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("die", "held"), [(14, True), (15, False)])
def test_a_save_each_turn_ends_it_but_takes_that_turn(die, held):
    game = give(three(), "b", conditions=["paralyzed"], save={"kind": "will", "dc": 15})
    assert (game.do(EndTurn(), die).turn, bool(game["b"].effects), len(game.told(Tried))) == (
        "c",
        held,
        1,
    )


def test_an_effect_repeats_each_round_that_it_lasts():
    game = give(three(), "c", rounds=3, repeats={"damage": "4", "energy": "acid"})
    game.turns(13)
    assert (game["c"].hp, game["c"].effects) == (42, ())


def test_a_hazard_repeats_on_whoever_stays_in_it():
    game = three().do(
        PlaceHazard("a", "Fire", Block(x=4, y=0), Hazard(dc=99, damage="3", rounds=2, repeats=True))
    )
    game.turns(9)
    assert game["c"].hp == 44


def test_a_paralyzed_puller_stops_its_wagon():
    game = Encounter(
        W={"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 9}], "speed": 10}
    )
    hold = Effect(name="Hold", conditions=(Condition.PARALYZED,))
    game.amend(partial(give_effect, piece=game["W"], aim=Aim(PartName.PULLER), effect=hold))
    assert (game["W"].speed, len(game.told(Stopped))) == (0, 1)
